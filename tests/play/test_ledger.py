import pytest

from tests.support.games import MISSES, Rigged, next_move, table_of
from thirteen_tui.engine.events import Flip, Reveal
from thirteen_tui.engine.game import Result
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.replay import Replay


def replay_of(table):
    return Replay(table.events[0], table.events[1:])


def test_the_odds_predict_a_loss_for_punters_and_that_gain_for_the_banker():
    expected = replay_of(Rigged().lot().bank(400, MISSES).run(Boris=100)).ledger.expected
    assert expected["Boris"] == pytest.approx(100 * (2 * 0.356935 - 1), abs=0.001)
    assert expected["Ann"] == pytest.approx(-expected["Boris"] - expected["Vera"])


def test_the_ledger_gives_no_result_away_before_it_has_happened():
    replay = replay_of(Rigged().lot().lose_bank())
    results = []
    while step := replay.forward():
        entries = replay.ledger.latest(step.after)
        results.append(sum(isinstance(entry.what, Result) for entry in entries))
    assert results == [0] * (len(results) - 1) + [1]


def test_a_long_game_is_kept_in_a_fixed_size():
    host = Host(table_of(["Ann", "Bea"], bots=0, purse=10**6, circuits=0), Dealer("1"))
    while host.game.runs_done < 1500:
        next_move(host)
    assert len(host.ledger.entries) == 5000
    assert (host.ledger.stride, len(host.ledger.fortunes)) == (16, 1500 // 16 + 1)


def test_a_replay_walks_by_step_and_by_run_in_both_directions():
    replay = replay_of(Rigged().lot().lose_bank().lose_bank())
    replay.next_run()
    assert (replay.game.runs_done, replay.runs) == (1, 2)
    replay.back()
    assert isinstance(replay.last_step.event, Flip)
    replay.next_run()
    replay.next_run()
    assert replay.at_end
    replay.previous_run()
    assert replay.game.runs_done == 1
    replay.to_end()
    while replay.last_step:
        replay.back()
        assert not (replay.last_step and isinstance(replay.last_step.event, Reveal))
    assert replay.game.length == 0
