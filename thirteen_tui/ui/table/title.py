"""The row above the table. It changes with most steps, so it draws cells too."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.engine.cards import SEAL_DIGITS
from thirteen_tui.engine.game import Game
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.canvas import FAINT, GOLD, Canvas, cells, fit
from thirteen_tui.ui.common.canvas_widget import CanvasWidget


class Heading(NamedTuple):
    """What the top row says. When there is no room, the aside goes first, then the last detail."""

    title: str
    details: tuple[str, ...] = ()
    aside: str = ""


class TitleBar(CanvasWidget[Heading]):
    """The table's name, and where the game stands."""

    def draw(self, shown: Heading, size: Size) -> Canvas:
        canvas, room = Canvas.blank(*size), size.width - 2 * (size.width >= 60)
        line = fit(cells(shown.title, GOLD), room)
        for detail in shown.details:
            more = cells(" · ", FAINT) + cells(detail)
            if len(line) + len(more) > room:
                break
            line += more
        canvas.put(int(len(line) < size.width), 0, line)
        if len(line) + len(aside := cells(shown.aside, FAINT)) + 2 <= room:
            canvas.put(size.width - len(aside) - 1, 0, aside)
        return canvas


def heading_of(game: Game, _: Translator) -> Heading:
    run, seal = game.runs_done + (not game.decided), game.deck.commitment[:SEAL_DIGITS]
    table = game.table
    return _heading(
        banks_left(game), game.circuits_done + 1, run, table.minimum, table.seeded, seal, _
    )


@lru_cache(maxsize=256)
def _heading(
    banks: int | None, circuit: int, run: int, minimum: int, seeded: bool, seal: str, _: Translator
) -> Heading:
    if banks is None:
        length = _("circuit {n}", n=circuit)
    else:
        length = _.plural("{n} bank left", "{n} banks left", banks)
    details = (
        _("the last bank") if banks == 1 else length,
        _("minimum {amount}", amount=minimum),
        _("run {n}", n=run),
        *([_("seeded")] if seeded else []),
    )
    return Heading(_("Thirteen"), details, seal and _("deck {seal}", seal=seal))
