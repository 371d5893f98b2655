"""What is sent for a frame, as an emulated terminal shows it."""

from random import Random

import pyte.screens
import pytest
from rich.cells import split_graphemes

from tests.support.window import Display
from thirteen_tui.terminal.frame_diff import FrameDiff, Pen

WIDTH, HEIGHT = 24, 3
BACKS = {"red": "41", "green": "42", "blue": "44"}
NAMES = ["सीता", "Ann❤️", "👨‍👩‍👧", "🇺🇦", "李雷", "\U0001faea", "ab"]


def pen(ink):
    return Pen("0", "", BACKS[ink])


def cells(text, ink):
    spans, _ = split_graphemes(text)
    return [(part, ink) for a, b, width in spans for part in (text[a:b], "")[:width]]


def random_row(chance, words):
    row = []
    while len(row) < WIDTH - 5:
        row += cells(chance.choice(words), chance.choice(list(BACKS)))
    return row + cells("7" * (WIDTH - len(row)), "red")


def frames(words):
    """Random frames, half of which are dropped. Gives the others, and the terminal after each."""
    chance, diff, display = Random(1), FrameDiff(), Display((WIDTH, HEIGHT))
    display.feed(b"\x1b[?7l")
    rows = [random_row(chance, words) for _ in range(HEIGHT)]
    for _ in range(400):
        y, x = chance.randrange(HEIGHT), chance.randrange(WIDTH)
        if chance.random() < 0.3:
            rows[y] = random_row(chance, words)
        elif rows[y][x][0] in tuple(" 0123456789"):
            rows[y][x] = (chance.choice(" 123"), chance.choice(list(BACKS)))
        diff.want((0, y, list(row)) for y, row in enumerate(rows))
        if chance.random() < 0.5:
            display.feed(diff.catch_up(pen).encode())
            yield rows, display.screen.buffer


def test_the_terminal_ends_up_showing_each_frame_however_many_are_dropped():
    for rows, shown in frames(["a", "  ", "李雷", "雷", "hello", "▀▄"]):
        seen = [[(shown[y][x].data, shown[y][x].bg) for x in range(WIDTH)] for y in range(HEIGHT)]
        assert seen == rows


@pytest.mark.parametrize("width", [0, 1, 2])
def test_no_name_moves_or_hides_a_figure_whatever_width_the_terminal_gives_it(width, monkeypatch):
    monkeypatch.setattr(pyte.screens, "wcwidth", lambda letter: 1 if letter.isascii() else width)
    for rows, shown in frames([*NAMES, " ", "  ", "10", "4,500"]):
        for y, row in enumerate(rows):
            for x, (letter, _) in enumerate(row):
                seen = shown[y][x].data[:1]
                assert seen == letter if letter.isdigit() else not seen.isdigit()


def test_a_name_that_the_terminal_draws_wider_is_whole_if_there_is_room(monkeypatch):
    monkeypatch.setattr(pyte.screens, "wcwidth", lambda letter: 1)
    diff, display = FrameDiff(), Display((8, 1))
    for text, shown in [("सीता    10", "सीता  10"), ("Jo    10", "Jo    10")]:
        diff.want([(0, 0, cells(text, "red"))])
        display.feed(diff.catch_up(pen).encode())
        assert display.text == shown


def test_a_name_is_not_sent_again_for_a_change_beyond_its_reach():
    diff = FrameDiff()
    for text in ("सीता       10", "सीता       20"):
        diff.want([(0, 0, cells(text, "red"))])
        sent = diff.catch_up(pen)
    assert sent == "\x1b[0;41m\x1b[1;10H2"
