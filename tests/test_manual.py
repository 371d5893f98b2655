"""The manual's links, names and figures, each held against the running program."""

import asyncio
import io
import json
import re
from pathlib import Path
from random import Random

import pytest

from tests.support.apps import PyteTerminal, at_table, press, running, see, text_of
from tests.support.clubs import is_asked, play
from tests.support.games import MISSES, Rigged, play_until, saved_host
from tests.support.punters import at_the_first_stakes
from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import question_for
from thirteen_tui.plain.words import Word
from thirteen_tui.play.ladder import RUNGS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def rows(name, heading):
    """The cells of the table whose first column has this heading."""
    table = page(name).partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    assert table
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_to_a_page_and_a_heading(path):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", path.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = path.parent / (file or path.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_architecture_names_only_files_and_code_that_exist():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("thirteen_tui/**/*.py"))
    for name in re.findall(r"`([\w./]+)`", page("architecture")):
        if name.endswith(("/", ".py")):
            assert (ROOT / name).exists() or (ROOT / "thirteen_tui" / name).exists(), name
        elif re.match(r"_?[A-Z]", name):
            for part in name.split("."):
                assert re.search(rf"(class|def|import) {part}\b|\b{part}(:| =)", source), name


def test_every_word_of_the_plain_front_is_listed():
    listed = set(re.findall(r"`(\w+)", str(rows("plain", "Where"))))
    assert listed == {re.match(r"\w+", word.value)[0] for word in Word} - {"yes"}


@pytest.mark.parametrize(
    ("name", "heading", "command", "key"),
    [("commands", "Field", "history", "games"), ("skill", "Field", "review", "decisions")],
)
def test_json_has_the_fields_that_are_listed(thirteen, monkeypatch, name, heading, command, key):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    thirteen("play", "--plain", "--seed", 3, "--circuits", 1)
    entry = json.loads(thirteen(command, "--json")[1])[key][0]
    assert entry.keys() == set(re.findall(r"`(\w+)`", str([row[0] for row in rows(name, heading)])))


def test_a_simulations_json_has_the_fields_that_are_listed(thirteen):
    summary = json.loads(thirteen("simulate", "--circuits", 1, "--json")[1])
    seat = summary["seats"][0]
    listed = set(re.findall(r"`(\w+)`", str(rows("bots", "In `--json`")))) - {"null"}
    assert {*summary, *seat, *seat["by_banking_order"][0]} == listed


def test_the_bots_put_the_listed_share_of_their_purse_into_the_bank():
    listed = {name: capital for name, _stake, capital in rows("rules", "Character")}
    assert listed.keys() == CHARACTERS.keys()
    for name in listed.keys() - {"master"}:
        table = Rigged(bots={"Boris": name}).lot().bank(400, MISSES).run(Boris=10, Vera=50)
        game = table.game
        capital = CHARACTERS[name].habit.answer(game, question_for(game, "Boris"), Random().random)
        assert 0 <= capital - game.purses["Boris"] * int(listed[name][:2]) / 100 < 10


def test_the_rungs_have_the_listed_opponents_and_wins():
    for (_number, against, wins, _lesson), rung in zip(
        rows("practice", "Rung"), RUNGS[1:], strict=True
    ):
        assert (against.partition(";")[0], int(wins)) == (", ".join(rung.cast), rung.wins)


def test_the_chances_of_so_many_tries_follow_from_the_odds(thirteen):
    lost = 1 - json.loads(thirteen("odds", "--json")[1])["percent"] / 100
    assert rows("skill", "Tries")[0][1:] == [f"{1 - lost**tries:.0%}" for tries in range(1, 7)]


def test_settings_that_are_given_as_options_are_kept(thirteen, monkeypatch, database):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    thirteen("play", "--plain", *"--name Ann --lang ru --pace fast --look light".split())
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert "Партия сохранена" in thirteen("play", "--plain", "--colours", 16)[1]
    games = json.loads(thirteen("history", "--json")[1])["games"]
    assert [game["players"][0] for game in games] == ["Ann", "Ann"]
    assert {"fast", "light", "16"} <= {
        row[0] for row in database.read("SELECT value FROM settings")
    }


@pytest.mark.parametrize(
    ("size", "has_ledger", "has_buttons"),
    [
        ((80, 24), True, False),
        ((79, 24), False, False),
        ((60, 30), False, False),
        ((59, 30), False, True),
        ((59, 29), False, False),
        ((40, 20), False, False),
    ],
)
async def test_the_window_folds_at_the_sizes_given(database, size, has_ledger, has_buttons):
    async with running(at_table(database, terminal=PyteTerminal(size))[0]) as app:
        await see(app, "Your stake")
        assert ("─ Ledger" in text_of(app), "×2" in text_of(app)) == (has_ledger, has_buttons)


async def test_ctrl_l_draws_a_garbled_screen_again(database):
    async with running(at_table(database)[0]) as app:
        await see(app, "Your stake")
        app.terminal.write(b"\x1b[2J")
        assert "Your stake" not in text_of(app)
        await press(app, "\x0c")
        await see(app, "Your stake")


async def test_r_and_not_enter_starts_a_rematch(database):
    async with running(at_table(database, play_until(saved_host(database)))[0]) as app:
        await see(app, "Final standings")
        await press(app, "enter")
        assert database.read("SELECT id FROM games") == [(1,)]
        await press(app, "r")
        await see(app, "4 banks left")
        assert database.read("SELECT id FROM games ORDER BY id") == [(1,), (2,)]


async def test_the_clock_gives_half_the_time_for_a_card(start_club):
    banker, punter = await at_the_first_stakes(start_club(20), 1)
    now = asyncio.get_running_loop().time
    assert 10 < punter.turn().deadline - now() <= 20
    await play([punter], lambda: is_asked(banker, Phase.FLIP) and banker.turn().deadline)
    assert 0 < banker.turn().deadline - now() <= 10
