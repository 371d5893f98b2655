"""What anyone could work out at the table: the banks that remain, and where a run would put you."""

from collections.abc import Mapping
from typing import NamedTuple

from thirteen_tui.bots.characters import bot_name, habit_of
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.game import Deck, Game, Phase
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator

WEIGHED = (Phase.STAKES, Phase.CAPITAL)
"""The questions whose answers change anyone's chances."""

_ORDINALS = (N_("first"), N_("second"), N_("third"), N_("fourth"), N_("fifth"), N_("sixth"))


class Span(NamedTuple):
    """The lowest and the highest that an amount may turn out to be."""

    low: int
    high: int


class Outcome(NamedTuple):
    """Where a run leaves a player, beside the richest rival."""

    rival: str
    """The richest of the other players, in the case that is worst for this one."""
    lead: Span
    """How many chips the player is ahead of the richest rival. Below zero, the player trails."""

    @property
    def leads(self) -> bool:
        """Whether the player is alone in first place, whatever the others stake."""
        return self.lead.low > 0


class Prospect(NamedTuple):
    """Where a player stands after the next run, if it goes their way and if it does not."""

    win: Outcome
    lose: Outcome


def has_chances(game: Game) -> bool:
    """Whether a game has chances of first place to weigh. With no circuit limit it has none."""
    return bool(game.table.circuits)


def banks_left(game: Game) -> int | None:
    """How many banks remain, with this one, if nobody goes broke. None with no circuit limit."""
    if not game.table.circuits:
        return None
    if game.decided:
        return 0
    seats = [game.first_banker, *game.left_of(game.first_banker)] if game.banker else game.purses
    playing = [game.chips(player) > 0 and player not in game.away for player in seats]
    passed = list(seats).index(game.banker) if game.banker else 0
    return (game.table.circuits - game.circuits_done) * sum(playing) - sum(playing[:passed])


def likely_stakes(game: Game, question: Question, amount: int) -> dict[str, Span]:
    """Every stake of the run after this answer, made or still to come.

    A bot of habit keeps to its range. A person or a master may stake anything.
    """
    me = question.player
    if question.phase is Phase.CAPITAL:
        purses = {**game.purses, me: game.purses[me] - amount}
        opened = game._replace(purses=purses, capital=amount, deck=Deck(cut=1, retired=False))
        game = ready_for_stakes(opened)
    else:
        uncovered = game.uncovered - (amount - question.least)
        game = game._replace(stakes={**game.stakes, me: amount}, uncovered=uncovered)

    stakes = {punter: Span(stake, stake) for punter, stake in game.stakes.items()}
    # Each stake narrows the next: `game` follows the low stakes, and `surely_left` the high ones.
    surely_left = game.uncovered
    for punter in sorted(game.unstaked, key=lambda punter: punter in game.bots):
        asked, habit = question_for(game, punter), habit_of(game, punter)
        assert asked
        low, high = habit.span(game, asked) if habit else (asked.least, asked.most)
        stakes[punter] = Span(min(low, asked.least + surely_left), high)
        surely_left = max(0, surely_left - (high - asked.least))
        if low > asked.least:
            game = game._replace(uncovered=game.uncovered - (low - asked.least))
    return stakes


def prospect(game: Game, question: Question, amount: int) -> Prospect:
    me, stakes = question.player, likely_stakes(game, question, amount)
    capital = amount if question.phase is Phase.CAPITAL else game.capital
    gains = _gains_if_paid(game.banker, stakes, capital)
    losses = {player: Span(-gain.high, -gain.low) for player, gain in gains.items()}
    paid, taken = _outcome(game, me, gains), _outcome(game, me, losses)
    return Prospect(taken, paid) if me == game.banker else Prospect(paid, taken)


def prospect_line(game: Game, question: Question, amount: int, _: Translator) -> str:
    """Where a win and a loss would put the player. Empty at a cut, or for an illegal amount."""
    if question.phase not in WEIGHED or not question.allows(amount):
        return ""
    if not game.table.circuits:  # With no end there is no first place, so only the chips count.
        chips = game.chips(question.player)
        if question.phase is Phase.CAPITAL:
            return _("Whatever the cards, you keep {n}.", n=chips - amount)
        words = N_("If you win, you have {win}. If you lose, you have {lose}.")
        return _(words, win=chips + amount, lose=chips - amount)
    win, lose = (standing(game, outcome, _) for outcome in prospect(game, question, amount))
    return _("If you win, {win}. If you lose, {lose}.", win=win, lose=lose)


def name_of(game: Game, player: str, _: Translator) -> str:
    """A player's name as it is shown: a bot's is translated, and a person's is not."""
    return bot_name(player, _) if player in game.bots else player


def chance_figure(chance: float, _: Translator) -> str:
    """A chance in whole percent. 0% and 100% are kept for what is certain."""
    if 0 < chance < 0.01:
        return "<" + _.percent(0.01, 0)
    return ">" + _.percent(0.99, 0) if 0.99 < chance < 1 else _.percent(chance, 0)


def ordinal(place: int, _: Translator) -> str:
    return _(_ORDINALS[place - 1]) if place <= len(_ORDINALS) else _("no. {place}", place=place)


def _gains_if_paid(banker: str, stakes: Mapping[str, Span], capital: int) -> dict[str, Span]:
    """What a run brings each player if the bank pays."""
    least = sum(stake.low for stake in stakes.values())
    most = min(capital, sum(stake.high for stake in stakes.values()))
    return {**stakes, banker: Span(-most, -least)}


def _outcome(game: Game, me: str, gains: Mapping[str, Span]) -> Outcome:
    lowest, highest = game.holdings(), game.holdings()
    for player, gain in gains.items():
        lowest[player] += gain.low
        highest[player] += gain.high
    mine = Span(lowest.pop(me), highest.pop(me))
    rival = max(highest, key=highest.__getitem__)
    return Outcome(rival, Span(mine.low - highest[rival], mine.high - max(lowest.values())))


def standing(game: Game, outcome: Outcome, _: Translator) -> str:
    """An outcome as a clause, such as "you trail Vera by 40"."""
    (worst, best), rival = outcome.lead, name_of(game, outcome.rival, _)
    if worst == best:
        if worst > 0:
            return _("you lead by {n}", n=worst)
        if worst < 0:
            return _("you trail {rival} by {n}", rival=rival, n=-worst)
        return _("you tie with {rival}", rival=rival)
    if worst > 0:
        return _("you lead by {n} or more", n=worst)
    if best < 0:
        return _("you trail by {n} or more", n=-best)
    return _("you may trail by up to {n}", n=-worst) if worst else _("you lead or tie")
