import io
import json
import re
from datetime import UTC, datetime

import pytest

from tests.support.games import play_until, saved_host
from thirteen_tui.engine.events import Join, Leave
from thirteen_tui.engine.game import Phase
from thirteen_tui.store.preferences import Preferences


def test_history_gives_your_own_place_as_text_and_as_json(thirteen, database):
    assert json.loads(thirteen("history", "--json")[1]) == {"games": []}
    host = saved_host(database, people=["Smith, Ann"], bots=7)
    host.mark_hinted()
    game = play_until(host).game
    saved_host(database)
    place = next(each.place for each in game.standings() if each.player == "Smith, Ann")
    assert thirteen("history")[1].endswith(f"; your place: {place} of 8; with hints)\n")

    newer, older = json.loads(thirteen("history", "--json")[1])["games"]
    assert datetime.fromisoformat(older.pop("started")) <= datetime.now(UTC)
    assert older == {
        "number": 1,
        "players": list(game.purses),
        "finished": True,
        "winners": game.leaders(),
        "chips": max(game.purses.values()),
        "place": place,
        "hints": True,
    }
    assert (newer["finished"], newer["winners"], newer["place"]) == (False, [], None)


def test_a_shared_table_lists_those_who_played(thirteen, database):
    host = saved_host(database, circuits=0)
    database.write("INSERT INTO rooms (game, pace, bots, walk_in) VALUES (1, 'normal', 4, 1)")
    host.play(Join("Bea", 1000))
    host.play(Leave("Gleb", 1000))
    game = play_until(host, lambda game: game.runs_done).game
    host.play(Leave("Boris", game.purses["Boris"]))
    assert "  Ann, Bea, Boris, Vera  " in thirteen("history")[1]


@pytest.mark.parametrize(
    "damage",
    ["started = 1e300", "started = 'soon'", "started = -1e18", "chips = 'x'", "chips = NULL"],
)
def test_a_damaged_game_is_named_and_the_others_are_listed(thirteen, database, damage):
    for _ in range(2):
        play_until(saved_host(database))
    database.write(f"UPDATE games SET {damage} WHERE id = 2")
    status, out, _ = thirteen("history")
    assert (status, ["damaged" in line for line in out.splitlines()]) == (0, [True, False])
    damaged, whole = json.loads(thirteen("history", "--json")[1])["games"]
    assert (damaged, whole["finished"]) == ({"number": 2, "damaged": True}, True)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET sealed = NULL WHERE id = 1",
        "UPDATE games SET sealed = '' WHERE id = 1",
        "UPDATE games SET sealed = (SELECT sealed FROM games WHERE id = 2) WHERE id = 1",
        "UPDATE events SET line = CAST(x'ff' AS TEXT) WHERE game = 1 AND number = 2",
        "UPDATE events SET line = '[]' WHERE game = 1 AND number = 0",
        "DELETE FROM events WHERE game = 1",
        "INSERT INTO bookmarks VALUES (1, -99999, '[[], 1, 2, 3, 4]')",
    ],
)
def test_a_damaged_game_is_refused_and_the_others_open(thirteen, database, monkeypatch, damage):
    for seed in "12":
        host = play_until(saved_host(database, seed), lambda game: game.phase is Phase.FLIP)
        host.journal.close()
    database.write(damage)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    why = f"thirteen: game 1 is damaged; it has been left as it is in {database.path}\n"
    assert thirteen("resume", 1, "--plain") == (1, "", why)
    assert database.lock(1)
    assert thirteen("resume", 2, "--plain")[0] == 0
    assert thirteen("history")[0] == thirteen("history", "--json")[0] == 0


@pytest.mark.parametrize("line", ["min", "max"])
def test_a_finished_game_with_a_line_that_is_not_text_hides_no_other(thirteen, database, line):
    for _ in range(2):
        play_until(saved_host(database))
    database.write(
        "UPDATE events SET line = CAST(x'ff' AS TEXT)"
        f" WHERE game = 1 AND number = (SELECT {line}(number) FROM events WHERE game = 1)"
    )
    status, out, _ = thirteen("history")
    assert (status, ["your place" in row for row in out.splitlines()]) == (0, [True, False])


def test_history_speaks_the_saved_language_and_names_the_bots_in_it(thirteen, database):
    saved_host(database, people=["Nina"])
    Preferences(database).save({"language": "ru"})
    assert re.search(r"  Nina, Борис, Глеб, Вера  \([а-я ]+\)\n$", thirteen("history")[1])
    assert "нет партии 7" in thirteen("export", 7)[2]
    assert "Nina, Boris, Gleb, Vera  (unfinished)" in thirteen("history", "--lang", "en")[1]
