from random import Random

from tests.support.games import Rigged, matching_on, table_of
from thirteen_tui.bots.characters import CHARACTERS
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
