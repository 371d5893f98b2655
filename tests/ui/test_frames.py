"""Every frame of whole games, drawn at awkward sizes with awkward names."""

from itertools import combinations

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
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.canvas import GOLD, Canvas, cells, fit, wrap
from thirteen_tui.ui.seats import parties, plan_for, seats_around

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
                *[Motion.TURN] * 5,
                Motion.REST,
            ]
            *before, landed = (shown(app, scene).splitlines() for scene in scenes)
            assert f"calls “{RANK_NAMES[step.event.call]}!”" in before[0][22]
            for lines in before:
                assert lines[16:] == before[0][16:]
                assert f"Run {step.before.runs_done + 1}:" not in "".join(lines)
            assert landed[21] != before[0][21]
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
        assert "Щ…" in felt
        assert "李雷e\u0301[b]x" in felt
        for player in (*people, host.game.banker):
            assert translator("ru").number(host.game.purses[player]) in felt


@pytest.mark.parametrize("width", [56, 60, 61, 70, 79, 80, 87, 88, 106, 117, 156, 256])
def test_no_seat_overlaps_another_or_the_cards(width):
    for height in (*range(11, 36), 48, 88):
        plan = plan_for(width, height)
        card = plan.card
        for count in range(1, plan.capacity + 1):
            boxes = [(x, y, card.width, card.height) for x, y in (plan.deck, plan.pile)]
            seats = seats_around(plan, count)
            assert len(seats) == count
            for (x, y), (spot_x, spot_y) in seats:
                room = plan.plate_width - 2
                boxes.append((x - plan.plate_width // 2, y, plan.plate_width, 2))
                boxes.append(
                    (spot_x - room // 2, spot_y + 1 - plan.spot_height, room, plan.spot_height)
                )
            where = (width, height, count)
            for x, y, w, h in boxes:
                assert 0 <= x <= width - w, where
                assert 0 <= y <= height - h, where
            for (x, y, w, h), (a, b, c, d) in combinations(boxes, 2):
                assert x + w <= a or a + c <= x or y + h <= b or b + d <= y, where


@pytest.mark.parametrize("capacity", [8, 10, 16])
def test_at_a_crowded_table_the_banker_you_and_your_neighbours_keep_full_seats(capacity):
    players = tuple(f"p{n}" for n in range(30))
    for banker in players:
        for asked in ((), ("p11",)):
            groups = parties(players, "p20", (banker, *asked), capacity)
            assert len(groups) <= capacity
            assert sum(groups, ()) == players[20:] + players[:20]
            assert {(banker,), ("p19",), ("p20",), ("p21",), *zip(asked)} <= set(groups)


def test_your_left_hand_neighbour_is_on_the_left_of_the_screen():
    you, left, across, right = (seat.plate for seat in seats_around(plan_for(56, 15), 4))
    assert left[0] < you[0] == across[0] < right[0]
    assert you[1] > left[1] > across[1]


def test_a_runs_stakes_take_no_longer_at_1000_seats_than_at_10():
    def time_for_stakes(seats):
        host, total = Host(table_of(bots=seats - 1, purse=10**6), Dealer("2")), 0
        while not host.game.run:
            step = next_move(host)
            total += duration(step, "normal") * isinstance(step.event, Stake)
        return total

    assert 0 < time_for_stakes(1000) <= time_for_stakes(10)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_call_is_large_even_at_60_columns(language):
    _ = translator(language)
    for word in (*(_(name) + "!" for name in RANK_NAMES.values()), _("Match!"), _("Thirteen!")):
        assert "█" in letters(large(word, GOLD, 60, 3, False)[1]), word


def test_cutting_and_overwriting_wide_letters_keeps_the_columns():
    row = cells("李雷李雷")
    assert letters(fit(row, 6)) == "李雷… "
    assert [letters(line) for line in wrap(row, 5)] == ["李雷", "李雷"]
    canvas = Canvas([row])
    canvas.put(1, 0, cells("ab"))
    assert letters(canvas.rows[0]) == " ab 李雷"


def test_control_codes_never_become_cells():
    assert letters(cells("a\x1b[2J\x9b\u202e\n")) == "a[2J"
