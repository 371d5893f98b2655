from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.games import MISSES, Rigged, matching_on, table_of
from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.bots.habits import larger, smaller
from thirteen_tui.engine.questions import question_for


def stake_of(character, table):
    game = table.game
    return CHARACTERS[character].habit.answer(game, question_for(game, "Vera"), Random(0).random)


def before_and_after_a_loss(character, **terms):
    table = Rigged(**terms).lot().bank(900, matching_on("2"))
    first = stake_of(character, table)
    return first, stake_of(character, table.run(Vera=first))


def test_the_cautious_bot_stakes_the_minimum():
    assert before_and_after_a_loss("cautious") == (10, 10)


def test_the_steady_bot_never_changes_its_stake():
    assert before_and_after_a_loss("steady") == (40, 40)


def test_the_chaser_doubles_after_a_loss():
    assert before_and_after_a_loss("chaser") == (20, 40)


def test_the_tactician_stakes_enough_to_lead_in_the_last_circuit_and_little_before():
    def behind_by_210(circuits):
        return Rigged(circuits=circuits).lot().bank(900, matching_on("2")).run(Vera=100)

    assert stake_of("tactician", behind_by_210(circuits=1)) == 220
    assert stake_of("tactician", behind_by_210(circuits=3)) == 40


def test_bots_have_every_character_and_never_a_persons_name():
    table = table_of(["boris"], bots=999)
    assert "Boris" not in table.players
    assert set(table.bots.values()) == {"cautious", "steady", "chaser", "tactician"}


@pytest.mark.parametrize(
    ("character", "span"),
    [
        ("cautious", (10, 20)),
        ("tactician", (220, 220)),
        ("gambler", (10, 130)),
        ("hunter", (220, 400)),
        ("fox", (120, 250)),
    ],
)
def test_a_bot_stakes_across_the_range_that_is_expected_of_it(character, span):
    table = Rigged(circuits=1, bots={"Vera": character}).lot().bank(900, matching_on("2"))
    game = table.run(Vera=100).game
    habit, question, roll = (
        CHARACTERS[character].habit,
        question_for(game, "Vera"),
        Random(0).random,
    )
    stakes = {habit.answer(game, question, roll) for _ in range(400)}
    assert habit.span(game, question) == span
    assert stakes == set(range(span[0], span[1] + 1, 10))


@pytest.mark.parametrize(
    "stake",
    [
        *(character.habit.stake for character in CHARACTERS.values() if character.habit),
        lambda seat: smaller(larger(seat.minimum, seat.gap), 2 * seat.lost),
    ],
)
@pytest.mark.parametrize("last_circuit", [False, True])
def test_a_habit_stakes_the_same_on_arrays_as_on_numbers(stake, last_circuit):
    """If this fails for a new habit, write it with `larger` and `smaller`, and with no `if`."""

    def wish(gap, lost):
        terms = {"minimum": 10, "starting_purse": 1000, "last_circuit": last_circuit}
        pick = lambda low, high: (low + high) // 2 + 0 * gap  # noqa: E731
        return stake(SimpleNamespace(gap=gap, lost=lost, pick=pick, **terms)) + 0 * gap

    gaps, losses = [0, 5, 300, 300], [0, 40, 0, 400]
    assert wish(np.array(gaps), np.array(losses)).tolist() == list(map(wish, gaps, losses))


def test_the_fox_opens_the_least_bank_only_when_it_leads():
    table = Rigged(bots={"Boris": "fox"}).lot().bank(400, MISSES)
    ahead = table.game
    behind = table.run(Vera=50).game
    table.game = ahead
    ahead = table.run(Boris=50).game
    fox = CHARACTERS["fox"].habit
    assert fox.span(ahead, question_for(ahead, "Boris")) == (20, 20)
    assert fox.span(behind, question_for(behind, "Boris")) == (910, 910)


def test_a_record_of_every_character_verifies(thirteen, tmp_path):
    path, cast = tmp_path / "games.jsonl", ",".join(CHARACTERS)
    terms = f"--players {len(CHARACTERS)} --cast {cast} --circuits 1 --games 1 --seed 1"
    thirteen("simulate", *terms.split(), "--record", path)
    assert all(f'"{character}"' in path.read_text() for character in CHARACTERS)
    assert thirteen("verify", path)[0] == 0
