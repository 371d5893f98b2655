"""Every frame of whole games, drawn at awkward sizes with awkward names."""

import pytest
from rich.cells import cell_len

from tests.support.apps import at_table, text_of
from tests.support.games import next_move, saved_host, table_of
from thirteen_tui.engine.events import Flip, Settle, Stake
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.narration import RANK_NAMES
from thirteen_tui.play.pace import Motion, duration
from thirteen_tui.play.scene import Scene, frames

LONGEST = "Щ" * 20


def letters(row):
    return "".join(letter for letter, _ in row)


def shown(app, scene):
    app.screen.playback.close()
    app.screen.playback.busy = True
    app.screen.show(scene)
    return text_of(app)


async def test_a_card_is_called_first_and_nothing_gives_it_away_before_it_lands(database):
    app, host = at_table(database, pace="slow")
    async with app.run_test():
        flips = 0
        while host.game.runs_done < 3:
            step = next_move(host)
            if not isinstance(step.event, Flip):
                continue
            if step.after.winner:
                host.advance()  # As at a shared table, the host is ahead of the screen.
            scenes = [scene for scene, _ in frames(step)]
            assert [scene.motion for scene in scenes] == [
                Motion.CALL,
                *[Motion.TURN] * 4,
                Motion.REST,
            ]
            *before, landed = (shown(app, scene).splitlines() for scene in scenes)
            assert f"calls “{RANK_NAMES[step.event.call]}!”" in before[0][22]
            for lines in before:
                assert lines[16:] == before[0][16:]
                assert f"Run {step.before.runs_done + 1}:" not in "".join(lines)
            assert landed[20] != before[0][20]
            flips += 1
        assert flips > 10


async def test_every_stake_and_payout_travels(database):
    app, host = at_table(database, pace="slow")
    async with app.run_test():
        while host.game.circuits_done == 0:
            step = next_move(host)
            if isinstance(step.event, Stake | Settle):
                scenes = [scene for scene, _ in frames(step) if scene.motion is Motion.CHIPS]
                tables = [shown(app, scene).splitlines()[1:16] for scene in scenes]
                chips = {tuple(line[:56].find("●") for line in table) for table in tables}
                assert len(chips) >= 4


@pytest.mark.parametrize("seats", [2, 9, 30, 1000])
@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
async def test_awkward_tables_keep_their_columns_and_their_figures(database, seats, size):
    people = [LONGEST, "李雷e\u0301[b]x"]
    terms = {"bots": seats - 2, "purse": 5_000_000, "minimum": 1000, "language": "ru"}
    app, host = at_table(
        database, saved_host(database, people=people, **terms), language="ru", pace="slow"
    )
    async with app.run_test(size=size):
        while host.game.runs_done < 1:
            for scene, _ in list(frames(next_move(host)))[::4]:
                lines = shown(app, scene).splitlines()
                assert [cell_len(line) for line in lines] == [size[0]] * size[1]
        felt = "\n".join(
            shown(app, Scene(host.game)).splitlines()[1 : app.screen.felt.size.height + 1]
        )
        assert "Щ…" in felt or LONGEST in felt
        assert "李雷e\u0301[b]x" in felt
        for player in (*people, host.game.banker):
            assert translator("ru").number(host.game.purses[player]) in felt


def test_a_runs_stakes_take_no_longer_at_1000_seats_than_at_10():
    def time_for_stakes(seats):
        host, total = Host(table_of(bots=seats - 1, purse=10**6), Dealer("2")), 0
        while not host.game.run:
            step = next_move(host)
            total += duration(step, "normal") * isinstance(step.event, Stake)
        return total

    assert 0 < time_for_stakes(1000) <= time_for_stakes(10)
