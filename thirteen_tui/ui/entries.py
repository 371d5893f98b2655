"""The ledger's lines, for the panel beside the table and for the full ledger."""

from thirteen_tui.engine.cards import commit, rank_of
from thirteen_tui.engine.events import Away, Back, Cut, Lot, Reveal, Shuffle
from thirteen_tui.engine.game import Game, Result
from thirteen_tui.engine.transfers import Transfer
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.ledger import Entry
from thirteen_tui.play.narration import RANK_NAMES
from thirteen_tui.ui.canvas import (
    BOLD,
    FAINT,
    GOLD,
    TEXT,
    Cells,
    by_sign,
    cells,
    fit,
    right,
    spread,
)

SEAL_DIGITS = 8

_WHO = {
    "capital": N_("{payer} → bank"),
    "stake": N_("{payer} stakes"),
    "match": N_("{payer} → bank"),
    "payout": N_("bank → {payee}"),
    "bank closed": N_("bank → {payee}"),
    "join": N_("{payee} joins"),
    "leave": N_("{payer} leaves"),
    "refill": N_("{payee} refills"),
}
_WHY = {
    "capital": N_("capital"),
    "match": N_("stake lost"),
    "payout": N_("stake paid"),
    "bank closed": N_("bank closed"),
    "refill": N_("fresh purse"),
}


def entry_line(entry: Entry, me: str, width: int, _: Translator) -> Cells:
    what = entry.what
    if not isinstance(what, Transfer):
        return fit(cells(_news(entry, _), GOLD if isinstance(what, Result) else FAINT), width)
    mine = me in (what.payer, what.payee)
    won = what.reason in ("match", "payout") and mine
    ink = by_sign(1 if what.payee == me else -1) if won else TEXT
    end = cells(_.number(what.amount), ink)
    if width >= 40:
        end = cells(_(_WHY[what.reason]) if what.reason in _WHY else "", FAINT) + right(end, 11)
    # A long name gives way, so that the words around it stay.
    room = width - len(end) - len(_(_WHO[what.reason], payer="", payee="")) - 2
    payer, payee = (_shortened(name, room) for name in (what.payer, what.payee))
    who = _(_WHO[what.reason], payer=payer, payee=payee)
    return spread(cells(" " + who, BOLD if mine else TEXT), end, width)


def standing_lines(
    game: Game, players: list[str], me: str, width: int, _: Translator
) -> list[Cells]:
    """Chips, and gain or loss too if the names can spare the room."""
    chips = [cells(_.number(game.chips(player))) for player in players]
    nets = [
        cells(_.signed(game.net(p)) if game.net(p) else "", by_sign(game.net(p))) for p in players
    ]
    chips_width, net_width = max(map(len, chips), default=0), max(map(len, nets), default=0)
    if width - chips_width - net_width < 10:
        net_width = 0
    return [
        spread(
            cells("◆ " if player == game.banker else "  ", GOLD)
            + cells(player, BOLD if player == me else TEXT if game.chips(player) else FAINT),
            right(amount, chips_width) + (right(net, net_width + 1) if net_width else ()),
            width,
        )
        for player, amount, net in zip(players, chips, nets, strict=True)
    ]


def _news(entry: Entry, _: Translator) -> str:
    match entry.what:
        case Result(winner="bank", cards=cards):
            call = _(RANK_NAMES[rank_of(cards[-1])])
            return _("Run {run}: the {call} came", run=entry.run, call=call)
        case Result():
            return _("Run {run}: no match", run=entry.run)
        case Lot() if entry.banker:
            return _("Lot: {player} banks", player=entry.banker)
        case Lot():
            return _("Lot: a tie")
        case Shuffle(commitment):
            return _("Deck {seal} sealed", seal=commitment[:SEAL_DIGITS])
        case Reveal(salt, deck):
            return _("Deck {seal} √ true", seal=commit(salt, deck)[:SEAL_DIGITS])
        case Cut(player, at):
            return _("{player} cuts {at}", player=player, at=at)
        case Away(player):
            return _("{player} sits out", player=player)
        case Back(player):
            return _("{player} is back", player=player)
    raise AssertionError(entry)


def _shortened(name: str, width: int) -> str:
    return "".join(letter for letter, _ in fit(cells(name), max(2, width)))
