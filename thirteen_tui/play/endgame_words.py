"""An endgame and its answer in words, for the screen and for the plain front."""

from collections.abc import Iterator

from thirteen_tui.analysis.evaluator import Advice
from thirteen_tui.analysis.prospects import banks_left, chance_figure, likely_stakes, name_of
from thirteen_tui.bots.characters import character_of
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.questions import Question
from thirteen_tui.i18n import Translator


def situation(game: Game, me: str, _: Translator) -> str:
    """Who holds the bank, and who is still to bank."""
    now = _("You are to open the bank.")
    if game.capital:
        banker = name_of(game, game.banker, _)
        now = _("{banker} holds a bank of {capital}.", banker=banker, capital=game.capital)
    later = still_to_bank(game, me, _) or _("It is the last one.")
    return f"{now} {later}"


def still_to_bank(game: Game, me: str, _: Translator) -> str:
    """The bankers after this one, in order. It is empty in the last bank."""
    coming = ([*game.punters, game.banker] * 2)[: (banks_left(game) or 1) - 1]
    names = ", ".join(_("you") if each == me else name_of(game, each, _) for each in coming)
    return _("Still to bank: {names}.", names=names) if coming else ""


def seats(game: Game, question: Question, _: Translator) -> Iterator[str]:
    """Everyone's chips, most first, and what each rival stakes if there is room for it."""
    stakes = likely_stakes(game, question, question.least if game.capital else question.most)
    for _place, player, chips in game.standings():
        name = name_of(game, player, _)
        if player == question.player:
            yield _("You have {chips}.", chips=chips)
        elif player in stakes:
            stake = "–".join(map(_.number, dict.fromkeys(stakes[player])))
            yield _(
                "{player} has {chips}, and wants to stake {stake}.",
                player=name,
                chips=chips,
                stake=stake,
            )
        else:
            yield _("{player} has {chips}.", player=name, chips=chips)


def habits(game: Game, _: Translator) -> list[str]:
    """How each bot plays, which the runs to come depend on."""
    characters = {name_of(game, bot, _): character_of(game, bot) for bot in game.bots}
    return [f"{name}: {_(each.about)}" for name, each in characters.items() if each]


def loss_words(points: int, advice: Advice, _: Translator) -> str:
    """The first words of a verdict on an answer that lost so many points.

    One that is near enough loses none, even if it is not as good as the best.
    """
    if not points:
        is_best = chance_figure(advice.chance, _) == chance_figure(advice.best_chance, _)
        return _("Solved!") if is_best else _("Solved! It is near enough.")
    return _.plural("Not this time: {n} point lost.", "Not this time: {n} points lost.", points)
