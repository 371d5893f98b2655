"""How things stand, in whole sentences: all that the table would show at a glance."""

from collections.abc import Iterable, Iterator, Mapping

from thirteen_tui.analysis.prospects import (
    WEIGHED,
    banks_left,
    chance_figure,
    likely_stakes,
    name_of,
    ordinal,
)
from thirteen_tui.bots.characters import character_of
from thirteen_tui.engine.cards import SEAL_DIGITS
from thirteen_tui.engine.game import Game, Standing
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.score import Score
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.endgame_words import still_to_bank

MOST_NAMED = 8
"""The most players who are named one by one. A larger table is summed up."""
FIRST_WORDS = N_("At any prompt you can type help, rules or quit. To hear fewer cards, type brief.")


def introduction(game: Game, _: Translator) -> Iterator[str]:
    table = game.table
    yield _.plural(
        "This is Thirteen, for {n} player.", "This is Thirteen, for {n} players.", len(game.purses)
    )
    for player in game.purses if len(game.purses) <= MOST_NAMED else ():
        if character := character_of(game, player):
            name, title, about = name_of(game, player, _), _(character.title), _(character.about)
            yield _("{player} is a bot: {title}.", player=name, title=title) + " " + about
    yield _(
        "Everyone starts with {purse}, and the minimum stake is {minimum}.",
        purse=table.purse,
        minimum=table.minimum,
    )
    if table.least_bank:
        yield _("A banker puts up at least {n}, or their whole purse.", n=table.least_bank)
    if table.circuits:
        yield _.plural(
            "Most chips wins, after {n} circuit of the bank.",
            "Most chips wins, after {n} circuits of the bank.",
            table.circuits,
        )
    if table.seeded:
        yield _("The cards follow from a seed.")


def position(game: Game, _: Translator) -> Iterator[str]:
    """The bank, the stakes and the deck."""
    if game.ended:
        yield _("The game is over.")
        return
    if game.capital:
        banker = name_of(game, game.banker, _)
        yield _("{player} holds the bank, with {capital}.", player=banker, capital=game.capital)
    if game.stakes:
        yield _("On the table: {total}.", total=sum(game.stakes.values()))
    if not game.deck.retired:
        yield _.plural(
            "The deck has {n} card left.", "The deck has {n} cards left.", game.deck.left
        )
    yield banks_to_go(game, _) or _("There is no circuit limit.")


def outlook(game: Game, question: Question | None, _: Translator) -> Iterator[str]:
    """What the felt shows to plan a stake or a capital by: the bankers to come in the last circuit,
    and each bot's likely stake."""
    banks = banks_left(game)
    if not (banks and question and question.phase in WEIGHED) or len(game.purses) > MOST_NAMED:
        return
    if banks <= len(game.punters) + 1:
        yield still_to_bank(game, question.player, _)
    amount = question.least if game.capital else question.most
    for player, stake in likely_stakes(game, question, amount).items():
        if character_of(game, player):
            name, amounts = name_of(game, player, _), "–".join(map(_.number, dict.fromkeys(stake)))
            yield _("{player} is likely to stake {stake}.", player=name, stake=amounts)


def seal(game: Game, _: Translator) -> Iterator[str]:
    if not game.deck.revealed:
        digits = " ".join(game.deck.commitment[:SEAL_DIGITS])
        yield _("The deck's commitment begins {digits}.", digits=digits)


def banks_to_go(game: Game, _: Translator) -> str:
    if not (banks := banks_left(game)):
        return ""
    if banks == 1:
        return _("This is the last bank.")
    return _.plural("{n} bank remains, with this one.", "{n} banks remain, with this one.", banks)


def standings(game: Game, me: str, _: Translator) -> Iterator[str]:
    return (_standing(game, standing, me, _) for standing in game.standings())


def removals(names: Iterable[str], _: Translator) -> Iterator[str]:
    return (_("{name} has been removed.", name=name) for name in sorted(names))


def _standing(game: Game, standing: Standing, me: str, _: Translator) -> str:
    place, player, chips = ordinal(standing.place, _), standing.player, standing.chips
    if player == me:
        return _.plural(
            "You are {place}, with {n} chip.",
            "You are {place}, with {n} chips.",
            chips,
            place=place,
        )
    name = name_of(game, player, _)
    return _.plural(
        "{player} is {place}, with {n} chip.",
        "{player} is {place}, with {n} chips.",
        chips,
        player=name,
        place=place,
    )


def peoples_standings(
    game: Game, me: str, shares: Mapping[str, float], _: Translator
) -> Iterator[str]:
    """One line for each person who is playing or, if they are many, only for the listener."""
    idle = game.away | game.bots.keys()
    people = [each for each in game.standings() if each.chips and each.player not in idle]
    for standing in people:
        if len(people) <= MOST_NAMED or standing.player == me:
            line = _standing(game, standing, me, _)
            if shares:
                chance = _percent(shares[standing.player], _)
                line += " " + _("The chance of first place is {chance}.", chance=chance)
            yield line


def everyones_chances(
    game: Game, me: str, shares: Mapping[str, float], _: Translator
) -> Iterator[str]:
    for player in sorted(game.purses, key=shares.__getitem__, reverse=True):
        chance = _percent(shares[player], _)
        if player == me:
            yield _("Your chance of first place is {chance}.", chance=chance)
        else:
            name = name_of(game, player, _)
            yield _("{player}'s chance of first place is {chance}.", player=name, chance=chance)


def final_standings(game: Game, me: str, _: Translator) -> Iterator[str]:
    yield _("Final standings") + "."
    for rank, standing in enumerate(game.standings()):
        if rank < MOST_NAMED or standing.player not in game.bots:
            yield _standing(game, standing, me, _)
    if game.leaders() == [me]:
        yield _("You win!")


def score(score: Score, game: Game, me: str, _: Translator) -> Iterator[str]:
    if any(score.won.values()):
        best_first = sorted(score.won, key=score.won.__getitem__, reverse=True)[:MOST_NAMED]
        names = {each: _("you") if each == me else name_of(game, each, _) for each in best_first}
        wins = ", ".join(f"{name} {score.won[player]}" for player, name in names.items())
        yield _("Games won: {wins}.", wins=wins)
    if score.winner == me:
        yield _("You win the series!")
    elif score.winner:
        yield _("{player} wins the series.", player=name_of(game, score.winner, _))
    elif score.wins and not game.ended:
        yield _.plural("The series goes to {n} win.", "The series goes to {n} wins.", score.wins)


def _percent(share: float, _: Translator) -> str:
    """A chance as the table shows it, but with words for < and >, which a reader may skip."""
    figure = chance_figure(share, _)
    return {"<": _("under 1%"), ">": _("over 99%")}.get(figure[0], figure)
