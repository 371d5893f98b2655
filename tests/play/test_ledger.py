from tests.support.games import Rigged, next_move, table_of
from thirteen_tui.engine.events import Flip, Reveal
from thirteen_tui.engine.game import Result
from thirteen_tui.play import checkpoint
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.replay import Replay


def replay_of(table):
    return Replay(table.events[0], table.events[1:])


def test_a_checkpoint_that_version_1_wrote_is_still_read():
    stored = (
        '[{"purses": {"Ann": 980, "Boris": 1010, "Vera": 1010}, "bots": {}, "refills": {},'
        ' "first_banker": "Ann", "banker": "Boris", "circuits_done": 0, "runs_done": 1,'
        ' "turn": 18, "length": 21}, [], {"Ann": 5.7, "Boris": -2.9, "Vera": -2.9},'
        ' [{"Ann": 1000, "Boris": 1000, "Vera": 1000}], 2]'
    )
    game, ledger = checkpoint.read(stored, Rigged().game)
    assert (game.banker, game.punters, game.chips("Ann")) == ("Boris", ("Vera", "Ann"), 980)
    assert (ledger.fortunes, ledger.stride) == ([Rigged().game.purses], 2)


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
