"""The pure drawing: seats, cards, letters, figures and charts, at every size."""

from itertools import combinations, product

import pytest
from textual.geometry import Region

from thirteen_tui.analysis.prospects import chance_figure
from thirteen_tui.engine.cards import PACK
from thirteen_tui.i18n import translator
from thirteen_tui.play.narration import RANK_NAMES
from thirteen_tui.ui.art.bubble import draw_bubble
from thirteen_tui.ui.art.cards import HUGE, LARGE, MEDIUM, SIZES, face
from thirteen_tui.ui.art.chart import chart
from thirteen_tui.ui.art.chips import pile_for, row_of_chips
from thirteen_tui.ui.art.gauges import timeline
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.art.places import score_marks
from thirteen_tui.ui.art.seats import parties, plan_for, seats_around
from thirteen_tui.ui.art.track import track
from thirteen_tui.ui.common.canvas import GOLD, Canvas, cells, fit, wrap
from thirteen_tui.ui.common.figures import figure

EN, RU = translator("en"), translator("ru")


def letters(row):
    return "".join(letter for letter, _ in row)


def text(sprite):
    return "\n".join(map(letters, sprite))


@pytest.mark.parametrize("width", [40, 43, 51, 52, 56, 60, 61, 70, 79, 86, 88, 106, 136, 156, 256])
def test_no_seat_overlaps_another_or_the_cards(width):
    for height, line_art in product((*range(11, 34), 42, 43, 48, 88), (False, True)):
        plan = plan_for(width, height, line_art)
        for count in range(1, plan.capacity + 1):
            seats = seats_around(plan, count)
            assert len(seats) == count
            areas = [plan.deck, plan.pile, *(area for seat in seats for area in seat)]
            assert all(area in Region(0, 0, width, height) for area in areas), (plan, count)
            assert not any(a.overlaps(b) for a, b in combinations(areas, 2)), (plan, count)


def test_cards_and_chips_grow_with_the_table():
    plans = [plan_for(*size, False) for size in ((56, 15), (88, 27), (156, 43))]
    assert [(plan.card, plan.chip_height) for plan in plans] == [(MEDIUM, 1), (LARGE, 2), (HUGE, 3)]


@pytest.mark.parametrize("capacity", [6, 8, 10, 16])
def test_at_a_crowded_table_you_the_banker_and_whoever_is_asked_keep_full_seats(capacity):
    players = tuple(f"p{n}" for n in range(30))
    for banker, asked in product(players, ((), ("p11",))):
        groups = parties(players, "p20", (banker, *asked), capacity)
        assert len(groups) <= capacity
        assert sum(groups, ()) == players[20:] + players[:20]
        assert {(banker,), ("p20",), *zip(asked)} <= set(groups)
        assert capacity < 8 or {("p19",), ("p21",)} <= set(groups)


@pytest.mark.parametrize("size", [(56, 15), (40, 12)])
def test_your_left_hand_neighbour_is_on_the_left_of_the_screen(size):
    seats = seats_around(plan_for(*size, False), 4)
    you, left, across, right = (seat.plate.center for seat in seats)
    assert left[0] < you[0] == across[0] < right[0]
    assert you[1] > left[1] >= across[1]


@pytest.mark.parametrize("size", [(40, 12), (60, 11), (56, 15), (88, 27)])
def test_a_remark_is_whole_and_hides_no_name(size):
    plan, remark = plan_for(*size, False), "The system was sound. The cards erred."
    for speaker in range(1, 4):
        canvas = Canvas.blank(*size)
        draw_bubble(canvas, plan, 4, speaker, remark)
        assert [word for word in text(canvas.rows).split() if word.isascii()] == remark.split()
        for (x, y, width, _), _spot in seats_around(plan, 4):
            assert not any(letter.isalpha() for letter, _ in canvas.rows[y][x + 1 : x + width - 1])


@pytest.mark.parametrize("line_art", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_every_card_has_a_face_of_its_own(size, line_art):
    faces = {face(card, size, line_art, RU) for card in PACK}
    assert len(faces) == len(PACK)
    assert {(len(row), len(sprite)) for sprite in faces for row in sprite} == {size}


def test_russian_cards_have_russian_letters():
    corners = [letters(face(card, MEDIUM, False, RU)[1])[1] for card in ("Js", "Qs", "Ks", "As")]
    assert corners == ["В", "Д", "К", "Т"]
    calls, cards = track(("Qh",), False, 56, 1, False, RU)
    assert letters(calls).split()[-5:] == ["10", "В", "Д", "К", "Т"]
    assert letters(cards).split()[0] == "Д♥"


@pytest.mark.parametrize("_", [EN, RU])
def test_every_call_is_large_even_at_40_columns(_):
    for word in (*(_(name) + "!" for name in RANK_NAMES.values()), _("Match!"), _("Thirteen!")):
        sprite = large(word, GOLD, 40, 3, False)
        assert len(sprite[0]) <= 40
        assert "│" not in text(sprite), word


@pytest.mark.parametrize(
    ("amount", "width", "written"),
    [
        (1_234_567_890, 13, "1,234,567,890"),
        (1_234_567_890, 10, "1234567890"),
        (1_234_567_890, 8, "~1.235B"),
        (1_234_567_890, 5, "~1.2B"),
        (1_000_000_000, 8, "1B"),
        (12_500_000, 7, "12.5M"),
        (999, 2, "999"),
    ],
)
def test_a_figure_is_rounded_rather_than_cut(amount, width, written):
    assert figure(amount, width, EN) == written


def test_an_open_chance_is_never_called_certain():
    written = [chance_figure(chance, EN) for chance in (0, 0.004, 0.5, 0.996, 1)]
    assert written == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_chart_rises_and_hangs_from_its_baseline():
    assert text(chart([100, 200, 100, 0], 100, range(201), 4, 2)) == "▁█▁▁\n   █"
    assert text(chart([100, 200, 100, 0], 100, range(201), 4, 1)) == "─▀─▄"


def test_a_timeline_runs_from_end_to_end():
    start, end = (letters(timeline(done, 20, 24, EN)) for done in (0, 20))
    assert (start, end) == ("◆────────── run 1 of 20", "══════════◆ run 20 of 20")


def test_cutting_and_overwriting_wide_letters_keeps_the_columns():
    row = cells("李雷李雷")
    assert letters(fit(row, 6)) == "李雷… "
    assert [letters(line) for line in wrap(row, 5)] == ["李雷", "李雷"]
    canvas = Canvas([row])
    canvas.put(1, 0, cells("ab"))
    assert letters(canvas.rows[0]) == " ab 李雷"


def test_control_codes_never_become_cells():
    assert letters(cells("a\x1b[2J\x9b\u202e\n")) == "a[2J"


@pytest.mark.parametrize(("width", "height"), [(6, 1), (3, 1), (15, 2), (15, 3)])
def test_ten_times_the_stake_is_a_longer_row_of_chips(width, height):
    small, big = (row_of_chips(pile_for(stake, 10), width, height) for stake in (40, 400))
    assert 0 < len(small[0]) < len(big[0]) <= width


def test_a_series_score_is_in_marks_or_else_a_count():
    assert [score_marks(1, wins, False) for wins in (3, 0, 10)] == ["★☆☆", "★", "★1"]
    assert score_marks(2, 3, True) == "**-"
    assert score_marks(0, 0, False) == ""
