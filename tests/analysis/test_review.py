import json

import pytest

from tests.support.games import (
    MISSES,
    Rigged,
    matching_on,
    next_move,
    play_until,
    record_of,
    saved_host,
    table_of,
)
from thirteen_tui.analysis.evaluator import advise, chances
from thirteen_tui.analysis.review import review
from thirteen_tui.engine.events import Join
from thirteen_tui.engine.rules import apply
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.replay import Replay
from thirteen_tui.record.lines import write_line


def timid_ending():
    """Ann is 400 behind at the last bank, and stakes 10 where 201 was needed."""
    table = Rigged(("Ann", "Bea"), circuits=1).lot().bank(500, MISSES).run(Bea=200)
    return table.bank(500, MISSES).run(Ann=10)


def written(path, *games):
    path.write_text("\n".join(line for game in games for line in game), encoding="utf-8")
    return path


def lines_of(table):
    return list(map(write_line, table.events))


async def test_the_review_finds_the_mistake_and_tells_it_from_luck():
    table, told = timid_ending(), []
    found = await review(table.events[0], table.events[1:], lambda *step: told.append(step))
    large_bank, timid = found.mistakes("Ann")
    assert (large_bank.run, large_bank.advice.best) == (1, 10)
    assert (timid.run, timid.advice.offered, timid.advice.best) == (2, 10, 201)
    assert timid.advice.loss == pytest.approx(0.209, abs=0.003)
    account = found.account("Ann")
    assert account.lost >= 21
    assert round(100 * account.start) - account.lost + account.luck == account.end == 0
    assert [point.runs for point in found.points] == [0, 1, 2]
    assert found.turning_points()[-1].player == "Bea"
    assert [done for done, _total in told] == sorted(done for done, _total in told)
    assert told[-1] == (7, 7)

    replay = Replay(table.events[0], table.events[1:])
    replay.seek(timid.game.length)
    assert replay.game == timid.game


async def test_a_mistake_whose_run_is_unfinished_is_not_taken_for_luck():
    table = Rigged(("Ann", "Bea"), circuits=1, bots={"Bea": "steady"}).lot()
    table.bank(1000, MISSES).run(Bea=200).bank(500).stake(Ann=10)
    found = await review(table.events[0], table.events[1:])
    assert found.account("Ann").end == pytest.approx(0.38, abs=0.005)


async def test_a_latecomer_is_reviewed_from_sitting_down():
    table = Rigged(circuits=1).lot().bank(400, matching_on("2")).run().play(Join("Zed", 1000)).run()
    found = await review(table.events[0], table.events[1:])
    assert found.line_of("Zed")[0] == 0
    assert found.account("Zed").start > 0


def test_the_command_says_what_was_best(thirteen, tmp_path):
    status, out, _ = thirteen("review", written(tmp_path / "a.jsonl", lines_of(timid_ending())))
    assert status == 0
    assert "Run 2. Staked 10, but 201 was best: the chance fell from 59% to 38%." in out
    assert "This game is unfinished." in out


def test_json_has_each_decision_of_each_person_at_its_line(thirteen, tmp_path):
    lines = ["", *record_of(people=["Ann", "Bea"], bots=1), "", "", *lines_of(timid_ending())]
    status, out, errors = thirteen("review", written(tmp_path / "a.jsonl", lines), "--json")
    made = [
        (number, event["player"], event.get("amount", event.get("capital")), event["event"])
        for number, event in enumerate((json.loads(line or "{}") for line in lines), 1)
        if event.get("event") in ("stake", "bank") and event["player"] != "Boris"
    ]
    decisions = json.loads(out)["decisions"]
    kinds = {"stake": "stake", "capital": "bank"}
    assert (status, errors) == (0, "")
    assert [(d["line"], d["player"], d["amount"], kinds[d["kind"]]) for d in decisions] == made
    assert all(0 <= each["chance"] <= each["best_chance"] <= 1 for each in decisions)
    assert decisions[-1]["best"] == 201


def test_a_saved_game_is_reviewed_as_its_export_is(thirteen, database, tmp_path):
    play_until(saved_host(database), lambda game: game.runs_done == 2).journal.close()
    exported = written(tmp_path / "a.jsonl", thirteen("export")[1].splitlines())
    assert thirteen("review", "--json") == thirteen("review", exported, "--json")
    assert "Ann" in thirteen("--lang", "ru", "review", 1)[1]


def test_a_table_alone_can_be_reviewed(thirteen, tmp_path):
    path = written(tmp_path / "a.jsonl", lines_of(Rigged()))
    assert "No decision to judge yet." in thirteen("review", path)[1]
    assert json.loads(thirteen("review", path, "--json")[1]) == {"decisions": []}


def test_a_game_with_no_circuit_limit_says_why_it_has_no_review(thirteen, tmp_path):
    path = written(tmp_path / "a.jsonl", lines_of(Rigged(circuits=0).lot().lose_bank()))
    status, out, errors = thirteen("review", path)
    assert (status, out) == (1, "")
    assert "no circuit limit" in errors


@pytest.mark.parametrize("seed", ["h7", "2"])
async def test_the_review_gives_a_position_the_chance_that_the_table_and_the_hint_do(seed):
    host, events = Host(table_of(), Dealer(seed)), []
    while step := next_move(host):
        events += step.events
    found = await review(host.game.table, events)
    assert len(found.decisions) > 3
    for game, question, advice in found.decisions:
        hint = advise(game, question, question.most)
        assert advice.best_chance == chances(game)["Ann"] == hint.best_chance
    for mistake in found.mistakes("Ann"):
        after = apply(mistake.game, events[mistake.game.length])
        assert mistake.span[1] == pytest.approx(chances(after)["Ann"])
    assert all(point.chances == chances(point.game) for point in found.points)
