"""The ledger's lines, for the panel beside the table and for the full ledger."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from thirteen_tui.analysis.prospects import chance_figure, name_of
from thirteen_tui.bots.characters import bot_name
from thirteen_tui.engine.cards import SEAL_DIGITS, commit, rank_of
from thirteen_tui.engine.events import Away, Back, Cut, Lot, Reveal, Shuffle
from thirteen_tui.engine.game import NOBODY, Game, Result
from thirteen_tui.engine.transfers import Transfer
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.handle import Company
from thirteen_tui.play.ledger import Entry, Ledger, NewRun
from thirteen_tui.play.narration import RANK_NAMES
from thirteen_tui.ui.common.canvas import (
    BOLD,
    FAINT,
    GOLD,
    LINE,
    TEXT,
    Cells,
    by_sign,
    cells,
    fit,
    right,
    spread,
)
from thirteen_tui.ui.common.figures import figure, first_fitting

_SHORTEST_NAME = 4
_CHANCE_WIDTH = 5

# The ways to word each transfer, longest first.
_TRANSFERS = {
    "capital": (N_("{player} puts into the bank"), N_("{player}'s bank")),
    "stake": (N_("{player} stakes"),),
    "match": (N_("{player} loses"),),
    "payout": (N_("{player} wins"),),
    "bank closed": (N_("{player} closes the bank and keeps"), N_("{player} keeps")),
    "join": (N_("{player} joins the table with"), N_("{player} joins with")),
    "leave": (N_("{player} leaves the table with"), N_("{player} quits with")),
    "removal": (N_("{player} is removed, with"), N_("{player} removed")),
    "refill": (N_("{player} takes a fresh purse of"), N_("{player} refills")),
}
_SIGNS = {"match": -1, "payout": 1}


class LedgerView(NamedTuple):
    """The ledger as it stood at one moment of a game."""

    game: Game
    ledger: Ledger
    me: str
    company: Company = Company()
    chances: Mapping[str, float] = NOBODY


def entry_line(entry: Entry, view: LedgerView, width: int, _: Translator) -> Cells:
    def named(player: str) -> str:
        return bot_name(player, _) if player in entry.bots else player

    match entry.what:
        case Transfer() as transfer:
            return _transfer_line(transfer, named(_whose(transfer)), view, width, _)
        case Result() as result:
            return _result_line(result, view.me, width, _)
        case NewRun():
            title = cells("─ ", LINE) + cells(_("Run {run}", run=entry.run) + " ", BOLD)
            return fit(title, width) + cells("─" * (width - len(title)), LINE)
    name = named(getattr(entry.what, "player", entry.banker))
    return fit(cells(_naming(_news(entry, name, _), name, width), FAINT), width)


def standing_lines(
    view: LedgerView, players: Sequence[str], width: int, _: Translator
) -> list[Cells]:
    """A line for each player: chips, gain or loss if there is room, and any chance."""
    game, _ledger, me, company, chances = view
    digits = width - _SHORTEST_NAME - 3 - _CHANCE_WIDTH * bool(chances)
    chips = [cells(figure(game.chips(p), digits, _)) for p in players]
    nets = [cells(_.signed(n) if n else "", by_sign(n)) for n in map(game.net, players)]
    odds = [
        right(cells(chance_figure(chances.get(p, 0), _), "gain on room"), _CHANCE_WIDTH)
        if chances
        else ()
        for p in players
    ]
    chips_width, net_width, odds_width = (max(map(len, c), default=0) for c in (chips, nets, odds))
    room = width - chips_width - odds_width - 2
    net_width = net_width + 1 if net_width and room - net_width >= 8 else 0

    def name(player: str) -> Cells:
        state = company.state_of(game, player, _)
        ink = BOLD if player == me else FAINT if state else TEXT
        mark = "◆ " if player == game.banker else "× " if player in company.dropped else "  "
        written = cells(mark, GOLD) + cells(name_of(game, player, _), ink)
        noted = written + cells(" " + state, FAINT)
        return noted if len(noted) - 2 < room - net_width else written

    return [
        spread(name(player), right(held, chips_width) + right(net, net_width) + chance, width)
        for player, held, net, chance in zip(players, chips, nets, odds, strict=True)
    ]


def _whose(transfer: Transfer) -> str:
    return transfer.payee if transfer.reason == "payout" else transfer.payer


def _transfer_line(
    transfer: Transfer, name: str, view: LedgerView, width: int, _: Translator
) -> Cells:
    mine, sign = _whose(transfer) == view.me, _SIGNS.get(transfer.reason, 0)
    removed = transfer.reason == "leave" and _whose(transfer) in view.company.removed
    templates = _TRANSFERS["removal" if removed else transfer.reason]
    words = len(_(templates[-1], player="")) + 1
    amount = figure(transfer.amount, width - words - min(len(name), _SHORTEST_NAME), _)
    said = _naming([_(text, player=name) for text in templates], name, width - len(amount) - 1)
    end = cells(amount, by_sign(sign * mine, TEXT))
    return spread(cells(said, BOLD if mine else TEXT), end, width)


def _result_line(result: Result, me: str, width: int, _: Translator) -> Cells:
    """How a run ended, and what that brought the bank."""
    if result.winner == "bank":
        call = _(RANK_NAMES[rank_of(result.cards[-1])])
        wordings = [_("The {call} came: the bank wins", call=call), _("Bank wins")]
    else:
        wordings = [_("Thirteen misses: the bank pays"), _("Bank pays")]
    gain = result.gain(result.banker)
    amount = figure(abs(gain), width - len(wordings[-1]) - 1, _)
    end = cells(amount, by_sign(gain * (result.banker == me), GOLD))
    said = first_fitting((cells(words, GOLD) for words in wordings), width - len(end) - 1)
    return spread(said, end, width)


def _news(entry: Entry, name: str, _: Translator) -> list[str]:
    """The ways to word an entry that moves no chips, longest first."""
    match entry.what:
        case Lot() if entry.banker:
            drawn = _("{player} draws the lowest card, and banks", player=name)
            return [drawn, _("{player} banks first", player=name)]
        case Lot():
            return [_("A tie for the lowest card"), _("The lot is tied")]
        case Shuffle(commitment):
            sealed = _("Shuffled, and the order sealed as {seal}", seal=commitment[:SEAL_DIGITS])
            return [sealed, _("The deck is shuffled")]
        case Reveal(salt, deck):
            seal = commit(salt, deck)[:SEAL_DIGITS]
            checked = _("The deal was fair: it matches seal {seal}", seal=seal)
            return [checked, _("The deal checks out")]
        case Cut(at=at):
            cut = _.plural("{player} cuts {n} card", "{player} cuts {n} cards", at, player=name)
            return [cut, _("{player} cuts", player=name)]
        case Away():
            return [_("{player} sits out", player=name)]
        case Back():
            return [_("{player} is back", player=name)]
    raise AssertionError(entry)


def _naming(wordings: list[str], name: str, width: int) -> str:
    """The longest wording that fits. If none does, the name in the shortest one is cut."""
    text = next((text for text in wordings if len(cells(text)) <= width), wordings[-1])
    letters = cells(name)
    kept = fit(letters, max(2, len(letters) + width - len(cells(text))))
    return text.replace(name, "".join(letter for letter, _ink in kept), 1)
