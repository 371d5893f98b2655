"""Mouse reports, as Textual's events."""

import re

from textual import events

_SGR = re.compile(rb"\x1b\[<(\d+);(\d+);(\d+)([Mm])")
_WHEEL = (
    events.MouseScrollUp,
    events.MouseScrollDown,
    events.MouseScrollLeft,
    events.MouseScrollRight,
)
_BUTTON, _SHIFT, _ALT, _CTRL, _MOVED, _SCROLLED, _EXTRA_BUTTON = 3, 4, 8, 16, 32, 64, 128


def mouse_for(report: bytes) -> events.MouseEvent | None:
    """The event in a report of either form, unless it is damaged."""
    if match := _SGR.fullmatch(report):
        code, column, row = map(int, match.groups()[:3])
        released = match[4] == b"m"
    elif report.startswith(b"\x1b[M") and len(report) == 6:
        # The old form is three raw bytes, and does not say which button was let go.
        code, column, row = (byte - 32 for byte in report[3:])
        released = code & (_BUTTON | _MOVED | _SCROLLED) == _BUTTON
        if released:
            code -= _BUTTON
    else:
        return None
    if not (0 <= code < _EXTRA_BUTTON and column > 0 and row > 0):
        return None

    kind: type[events.MouseEvent] = events.MouseUp if released else events.MouseDown
    button = (code + 1) & _BUTTON
    if code & _SCROLLED:
        kind, button = _WHEEL[code & _BUTTON], 0
    elif code & _MOVED or not button:
        kind = events.MouseMove
    shift, alt, ctrl = (bool(code & bit) for bit in (_SHIFT, _ALT, _CTRL))
    return kind(None, column - 1, row - 1, 0, 0, button, shift, alt, ctrl)
