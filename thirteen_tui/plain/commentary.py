"""What happens at the table, in whole sentences."""

from collections.abc import Iterator

from thirteen_tui.analysis.prospects import name_of
from thirteen_tui.bots.remarks import Remark, remark
from thirteen_tui.engine.cards import Card, rank_of, suit_of
from thirteen_tui.engine.events import (
    Away,
    Back,
    Bank,
    Cut,
    End,
    Event,
    Flip,
    Join,
    Leave,
    Lot,
    Refill,
    Settle,
    Shuffle,
    Stake,
)
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.plain.reports import MOST_NAMED, banks_to_go, final_standings
from thirteen_tui.play.narration import RANK_NAMES, announce, outcome

_CARDS = {
    "c": N_("the {rank} of clubs"),
    "d": N_("the {rank} of diamonds"),
    "h": N_("the {rank} of hearts"),
    "s": N_("the {rank} of spades"),
}
_SEATING = {
    Join: N_("{player} joins the table."),
    Leave: N_("{player} leaves the table."),
    Refill: N_("{player} takes a fresh purse."),
    Away: N_("{player} sits out."),
    Back: N_("{player} is back in the game."),
}


class Commentary:
    """Puts each step into sentences. `me` is the player called "you", or "" if there is none."""

    def __init__(self, me: str, _: Translator, *, remarks: bool) -> None:
        self.brief = False
        """Whether to tell only the card that ends a run."""
        self.me, self._translator, self._remarks = me, _, remarks
        self._heard: set[Remark] = set()

    def tell(self, step: Step) -> Iterator[str]:
        _, game = self._translator, step.after
        match event := step.event:
            case Lot():
                yield from self._lot(event, game)
            case Bank() | Shuffle() | Cut():
                yield self._announce(event, game)
            case Stake():
                yield " ".join(self._stakes(step))
            case Flip():
                yield self._flip(event, game)
            case Settle():
                yield from self._settle(step)
            case End():
                yield from final_standings(game, self.me, _)
            case Join() | Leave() | Refill() | Away() | Back():
                yield _(_SEATING[type(event)], player=name_of(game, event.player, _))
        if self._remarks and (said := remark(step)) and said not in self._heard:
            self._heard.add(said)  # Each is said once, since a listener cannot skim a repeat.
            yield _("{player} says: {words}", player=name_of(game, said.bot, _), words=_(said.text))

    def _announce(self, event: Event, game: Game) -> str:
        """The shared narration, but with "you" for the listener's own name."""
        _, me = self._translator, self.me
        match event:
            case Lot() if game.banker and game.banker == me:
                return _("You draw the lowest card and take the bank.")
            case Bank(player, capital) if player == me:
                return _("You open the bank with {capital}.", capital=capital)
            case Shuffle() if game.banker == me and not game.run:
                return _("You shuffle.")
            case Cut(player, at) if player == me:
                return _.plural("You cut {n} card.", "You cut {n} cards.", at)
            case Settle() if game.banker == me:
                return _("The bank passes to you.")
        return announce(event, game, _).line

    def _lot(self, lot: Lot, game: Game) -> Iterator[str]:
        _ = self._translator
        for player in filter(lot.cards.__contains__, game.purses):
            card = self._card(lot.cards[player])
            if player == self.me:
                yield _("Your card is {card}.", card=card)
            elif len(lot.cards) <= MOST_NAMED or player == game.banker:
                yield _("{player}'s card is {card}.", player=name_of(game, player, _), card=card)
        yield self._announce(lot, game)

    def _stakes(self, step: Step) -> Iterator[str]:
        _, game = self._translator, step.after
        players = [event.player for event in step.events if isinstance(event, Stake)]
        if len(players) > MOST_NAMED:
            yield _("On the table: {total}.", total=sum(game.stakes.values()))
            return
        for player in players:
            name, amount = name_of(game, player, _), game.stakes[player]
            if player == self.me:
                yield _("You stake {amount}.", amount=amount)
            else:
                yield _("{player} stakes {amount}.", player=name, amount=amount)

    def _flip(self, flip: Flip, game: Game) -> str:
        _ = self._translator
        facts = {"call": _(RANK_NAMES[flip.call]), "card": self._card(flip.card)}
        if self.brief and not game.winner:
            return ""
        if len(game.run) == 1 and game.banker != self.me:
            banker = name_of(game, game.banker, _)
            return _("{player} calls {call} and turns {card}.", player=banker, **facts)
        return _("On {call} comes {card}.", **facts)

    def _settle(self, step: Step) -> Iterator[str]:
        _, game = self._translator, step.after
        assert game.result
        yield outcome(game.result, self.me, _)
        broke = [p for p in (game.result.banker, *game.result.stakes) if not game.chips(p)]
        if len(broke) > MOST_NAMED:
            yield _.plural(
                "{n} player has no chips left.", "{n} players have no chips left.", len(broke)
            )
        else:
            names = [name_of(game, player, _) for player in broke if player != self.me]
            yield from (_("{player} has no chips left.", player=name) for name in names)
        if game.result.winner == "punters" and not game.decided:
            yield f"{self._announce(step.event, game)} {banks_to_go(game, _)}".strip()

    def _card(self, card: Card) -> str:
        _ = self._translator
        return _(_CARDS[suit_of(card)], rank=_(RANK_NAMES[rank_of(card)]).lower())
