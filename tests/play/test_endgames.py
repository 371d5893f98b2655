from collections import Counter

from tests.support.dailies import answer
from tests.support.formulas import solving_formulas
from thirteen_tui.engine.events import End
from thirteen_tui.engine.steps import steps
from thirteen_tui.i18n import translator
from thirteen_tui.play.endgames import Endgame, Endgames
from thirteen_tui.play.positions import KINDS, Diagram
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.streaks import EndgameScore

_ = translator("en")


async def test_no_formula_solves_half_of_a_sample_of_each_kind():
    solved = [await solving_formulas(kind, f"test {at}") for at, kind in enumerate(KINDS)]
    ((name, count),) = Counter(name for names in solved for name in names).most_common(1)
    assert 0 < count < len(solved) / 2, name


def test_the_level_follows_the_results():
    score, levels = EndgameScore(), []
    for solved in [False] + [True] * 13 + [False, False]:
        score = score.after(solved)
        levels.append(score.level)
    assert levels == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 4, 3]
    assert (score.streak, score.best_streak) == (0, 13)


async def test_an_endgame_stays_until_it_is_answered_and_plays_out_by_the_rules(database):
    first = await Endgames(Profile(database)).next("Ann", _)
    assert await answer(Endgames(Profile(database)), None) == first
    second = await Endgames(Profile(database)).next("Ann", _)
    assert (first.game.capital > 0, second.game.capital) == (True, 0)
    for endgame in (first, second):
        *_earlier, last = steps(endgame.game, endgame.play_out(endgame.question.least))
        assert isinstance(last.event, End)


def test_a_position_names_the_banks_to_come_and_the_rivals_ranges():
    position = Diagram(["gambler", "steady", "chaser"], [900, 1000, 1000, 1100], 3, 3, 500)
    endgame = Endgame.at(position, "Ann", "", _)
    assert endgame.description(_)[:5] == [
        "Gleb holds a bank of 500. Still to bank: you, Alexei.",
        "Gleb has 1,100.",
        "Alexei has 1,000, and wants to stake 10–130.",
        "Boris has 1,000, and wants to stake 40.",
        "You have 900.",
    ]
