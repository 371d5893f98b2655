"""Frames of whole games as the terminal shows them, at awkward sizes and with awkward names."""

import re
from contextlib import asynccontextmanager

import pytest

from tests.support.apps import (
    PyteTerminal,
    at_table,
    confirm,
    drawn_by,
    press,
    running,
    see,
    settled,
    text_of,
    until,
)
from tests.support.games import next_move, play_until, saved_host, table_of
from thirteen_tui.bots.remarks import Remark
from thirteen_tui.engine.events import Flip, Settle, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.handle import Company
from thirteen_tui.play.host import Host
from thirteen_tui.play.narration import RANK_NAMES
from thirteen_tui.play.pace import Motion, duration
from thirteen_tui.play.scene import Scene, frames
from thirteen_tui.ui.table.table import TableWidget

LONGEST = "Щ" * 20
SIZES = [(40, 24), (45, 30), (60, 20), (80, 24), (120, 40)]


@asynccontextmanager
async def asked(database, size=(80, 24), host=None, **settings):
    """At the first question."""
    app, host = at_table(database, host, PyteTerminal(size), **settings)
    async with running(app):
        await settled(app)
        yield app, host


def shown(app, scene):
    """Stops the screen's own playback, and shows one frame."""
    app.screen.playback.pause()
    app.screen.playback.busy = True
    app.screen.show(scene)
    return text_of(app).splitlines()


async def test_a_card_is_called_first_and_nothing_gives_it_away_before_it_lands(database):
    async with asked(database) as (app, host):
        flips = 0
        while host.game.runs_done < 3:
            step = next_move(host)
            if not isinstance(step.event, Flip):
                continue
            if step.after.winner:
                host.advance()  # As at a shared table, the host is ahead of the screen.
            scenes = [scene for scene, _ in frames(step)]
            motions = [scene.motion for scene in scenes]
            assert motions == [Motion.CALL, *[Motion.TURN] * 4, Motion.REST]
            *before, landed = (shown(app, scene) for scene in scenes)
            assert f"calls “{RANK_NAMES[step.event.call]}!”" in before[0][22]
            assert len({tuple(lines[:16]) for lines in before}) == len(before)
            for lines in before:
                assert lines[16:] == before[0][16:]
                assert [line[56:] for line in lines[:16]] == [line[56:] for line in before[0][:16]]
            assert landed[20] != before[0][20]
            flips += 1
        assert flips > 10


async def test_every_stake_and_payout_travels(database):
    async with asked(database) as (app, host):
        while host.game.circuits_done == 0:
            step = next_move(host)
            if isinstance(step.event, Stake | Settle):
                scenes = [scene for scene, _ in frames(step) if scene.motion is Motion.CHIPS]
                tables = [shown(app, scene)[1:16] for scene in scenes]
                chips = {tuple(line[:56].find("●") for line in table) for table in tables}
                assert len(chips) >= 4


@pytest.mark.parametrize("seats", [2, 9, 1000])
@pytest.mark.parametrize("size", SIZES)
async def test_awkward_tables_keep_their_names_and_their_figures(database, seats, size):
    people = [LONGEST, "李雷[b]x"]
    terms = {"bots": seats - 2, "purse": 5_000_000, "minimum": 1000, "language": "ru"}
    host = saved_host(database, people=people, **terms)
    async with asked(database, size, host, language="ru", chances="off") as (app, host):
        while host.game.runs_done < 1:
            for scene, _ in list(frames(next_move(host)))[::6]:
                assert not re.search(r"\d[ ,]?…", "\n".join(shown(app, scene)[1:-1]))
        felt = "\n".join(
            shown(app, Scene(host.game))[1 : app.screen.query_one(TableWidget).size.height + 1]
        )
        assert "Щ…" in felt or LONGEST in felt
        assert "李雷[b]x" in felt
        for player in (*people, host.game.banker):
            assert translator("ru").number(host.game.chips(player)) in felt


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("size", SIZES)
async def test_no_figure_is_cut_with_a_purse_of_a_billion(database, size, language):
    host = saved_host(database, purse=10**9, minimum=10**8)
    async with asked(database, size, host, language=language) as (app, _host):
        question, _ = app.screen.prompt.question, translator(language)
        await see(app, f"{_.number(question.least)} – {_.number(question.most)}")
        await until(lambda: app.screen.chances)
        assert not re.search(r"\d[ ,]?…", "\n".join(text_of(app).splitlines()[1:-2]))


@pytest.mark.parametrize(("size", "chances"), [((40, 24), 1), ((80, 24), 4), ((120, 40), 4)])
async def test_the_first_question_shows_what_is_needed_and_each_chance_once(
    database, size, chances
):
    async with asked(database, size) as (app, _host):
        await see(app, "if you make no mistake")
        assert len(re.findall(r"\d+%", text_of(app))) == chances
        assert re.search(r"likely (stake )?40", text_of(app))
        for text in ("Ann banks next", "If you win, you trail Boris by 30.", "Your stake"):
            assert text in text_of(app)


@pytest.mark.parametrize("size", SIZES)
async def test_a_dropped_player_and_a_remark_are_shown_at_their_seats(database, size):
    async with asked(database, size, chances="off") as (app, _host):
        app.screen.company = Company(dropped={"Boris"})
        app.screen.remark = Remark("Gleb", "Deal!")
        await see(app, "dropped")
        await see(app, "Deal!")


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
async def test_the_call_is_centred_on_the_table_and_the_odds_have_a_figure(database, size):
    async with asked(database, size) as (app, host):
        play_until(host, lambda game: game.phase is Phase.FLIP)
        scene, _ = next(frames(next_move(host)))
        lines, felt = shown(app, scene), app.screen.query_one(TableWidget).region
        word = lines[felt.bottom + 1][: felt.width]
        assert abs(len(word.lstrip()) - len(word.rstrip())) <= 1
        aside = "".join(line[felt.width :] for line in lines[felt.bottom :])
        assert "Chance of no match" in aside
        assert "36%" in aside or "█" in aside


async def test_the_ledger_inside_its_border_is_up_to_date_after_a_full_repaint(database):
    async with asked(database) as (app, host):
        await confirm(app)
        await until(lambda: text_of(app) == drawn_by(app), lambda: text_of(app))
        assert host.game.runs_done == 1
        assert "│Ann loses" in text_of(app)


async def test_the_table_comes_back_whole_from_a_window_of_any_size(database):
    async with asked(database) as (app, _host):
        for size in ((1, 50), (200, 1), (5, 18), (80, 24)):
            app.terminal.resize(size)
            await until(lambda: app.crash or app.screen.outer_size == size)  # noqa: B023
            await press(app, "up")
        await see(app, "[-_-] Boris")


async def test_a_frame_does_not_paint_over_a_notice(database):
    async with asked(database) as (app, _host):
        app.notify("The disk is full", timeout=60)
        await see(app, "The disk is full")
        await press(app, "up", "o")
        await until(lambda: text_of(app) == drawn_by(app), lambda: text_of(app))
        assert "The disk is full" in text_of(app)


def test_a_runs_stakes_take_no_longer_at_1000_seats_than_at_10():
    def time_for_stakes(seats):
        host, total = Host(table_of(bots=seats - 1, purse=10**6), Dealer("2")), 0
        while not host.game.run:
            step = next_move(host)
            total += duration(step, "normal") * isinstance(step.event, Stake)
        return total

    assert 0 < time_for_stakes(1000) <= time_for_stakes(10)
