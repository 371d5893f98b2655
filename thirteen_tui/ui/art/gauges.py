"""The two measures under the table: the odds of the run, and a replay's timeline."""

from functools import lru_cache

from thirteen_tui.analysis.prospects import chance_figure
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.art.letters import large
from thirteen_tui.ui.common.canvas import (
    BOLD,
    FAINT,
    GAIN,
    GOLD,
    LINE,
    Cells,
    Ink,
    Sprite,
    cells,
    centre,
    wrap,
)


def odds_line(chance: float, exact: bool, _: Translator) -> Cells:
    """The odds where there is no room for a gauge."""
    return cells(_title(_) + " ", FAINT) + cells(_figure(chance, exact, _), _ink(chance))


@lru_cache(maxsize=256)
def odds_gauge(
    chance: float, exact: bool, width: int, height: int, ascii_only: bool, _: Translator
) -> Sprite:
    """The odds of the run: a title, the figure, and a bar that fills as the calls miss."""
    text, ink = _figure(chance, exact, _), _ink(chance)
    title = wrap(cells(_title(_), FAINT), width)
    figure = (
        large(text, ink, width, 3, False) if height >= 8 and not ascii_only else (cells(text, ink),)
    )
    length = min(width, 30)
    filled = round(chance * length)
    bar = cells("═" * filled, ink.removeprefix("bold ")) + cells("─" * (length - filled), LINE)
    return tuple(centre(row, width) for row in (*title, *figure, bar))


def timeline(done: int, runs: int, width: int, _: Translator) -> Cells:
    label = cells(" " + _("run {n} of {runs}", n=min(done + 1, runs), runs=runs), FAINT)
    length = width - len(_("run {n} of {runs}", n=runs, runs=runs)) - 1
    at = round((length - 1) * min(1, done / max(1, runs)))
    return cells("═" * at, FAINT) + cells("◆", GOLD) + cells("─" * (length - at - 1), LINE) + label


def _title(_: Translator) -> str:
    return _("Chance of no match")


def _figure(chance: float, exact: bool, _: Translator) -> str:
    return _.percent(chance, 2) if exact else chance_figure(chance, _)


def _ink(chance: float) -> Ink:
    return GAIN if chance > 0.8 else GOLD if chance > 0.55 else BOLD
