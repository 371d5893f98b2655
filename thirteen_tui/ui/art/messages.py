"""The lines of text at the foot of the call-out, fitted into the rows that are left."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from thirteen_tui.ui.common.canvas import Canvas, Cells, clipped, wrap

_END_OF_SENTENCE = re.compile(r"[.!?][”»]? ")


class Message(NamedTuple):
    """One thing to say above the status line."""

    text: Cells
    place: int
    """Where the message stands among the others: lower numbers are higher on the screen.

    Of several for one place, the first that fits is shown.
    """
    insists: bool = False
    """Whether it is cut short, rather than left out, if it does not fit."""


def draw_messages(
    canvas: Canvas, status: Cells, messages: Iterable[Message], top: int, span: int
) -> None:
    """Draw the status line and what fits above it, centred on the first `span` columns.

    Messages get room in the order given.
    """
    width, room = canvas.width, canvas.height - top
    foot = clipped(sentence_lines(status, width), width, max(1, room))
    room -= len(foot)
    kept: dict[int, list[Cells]] = {}
    for text, place, insists in messages:
        lines = sentence_lines(text, width)
        if text and place not in kept and (len(lines) <= room or (insists and room > 0)):
            kept[place] = clipped(lines, width, room)
            room -= len(kept[place])
    above = [line for place in sorted(kept) for line in kept[place]]
    # Spare rows go first between the messages and the status line, and then above the messages.
    for y, lines in ((top + (room > 1), above), (canvas.height - len(foot), foot)):
        for down, line in enumerate(lines, y):
            canvas.put(max(int(len(line) < width), (span - len(line)) // 2), down, line)


def sentence_lines(text: Cells, width: int) -> list[Cells]:
    """Text in lines, broken between sentences if that is enough, and otherwise between words."""
    if len(text) <= width:
        return [text]
    letters = "".join(letter[:1] or "_" for letter, _ in text)
    for end in reversed(list(_END_OF_SENTENCE.finditer(letters))):
        if max(end.end() - 1, len(text) - end.end()) <= width:
            return [text[: end.end() - 1], text[end.end() :]]
    return wrap(text, width)
