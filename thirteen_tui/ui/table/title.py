"""The row above the table: how many banks are left, and whose is next."""

from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.analysis.prospects import banks_left, name_of
from thirteen_tui.engine.cards import SEAL_DIGITS
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.score import Score
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.canvas import FAINT, GOLD, Canvas, cells, fit
from thirteen_tui.ui.common.canvas_widget import CanvasWidget


class Heading(NamedTuple):
    """What the top row says. In a narrow window it keeps the first two details, then the title."""

    title: str
    details: tuple[str, ...] = ()
    aside: str = ""


class TitleBar(CanvasWidget[Heading]):
    """The table's name, and where the game stands."""

    def draw(self, shown: Heading, size: Size) -> Canvas:
        canvas, room = Canvas.blank(*size), size.width - 2 * (size.width >= 60)
        title, dot = cells(shown.title, GOLD), cells(" · ", FAINT)
        parts = [title, *map(cells, shown.details)]
        if len(parts) > 2 and sum(len(part + dot) for part in parts[:3]) - len(dot) > room:
            parts.remove(title)
        line = fit(parts[0], room)
        for part in parts[1:]:
            if len(line + dot + part) > room:
                break
            line += dot + part
        canvas.put(int(len(line) < size.width), 0, line)
        if len(line) + len(aside := cells(shown.aside, FAINT)) + 2 <= room:
            canvas.put(size.width - len(aside) - 1, 0, aside)
        return canvas


def heading_of(
    game: Game, title: tuple[str, ...], score: Score, _: Translator, *, bare: bool = False
) -> Heading:
    """What the row above the table says of a game.

    `title` may go on with details of its own. If `bare`, the seed and the seal are left out.
    """
    banks, seal = banks_left(game), game.deck.commitment[:SEAL_DIGITS]
    if banks is None:
        details = [_("circuit {n}", n=game.circuits_done + 1)]
    elif banks <= 1:
        details = [_("final bank")]
    else:
        details = [_.plural("{n} bank left", "{n} banks left", banks)]
    if game.punters and not game.decided and banks != 1:
        details.append(_("{player} banks next", player=name_of(game, game.punters[0], _)))
    if score.wins:
        details.append(_("game {n}", n=score.games + (not game.ended)))
    if game.table.seeded and not bare:
        details.append(_("seeded"))
    details.append(_("run {n}", n=game.runs_done + (not game.decided)))
    aside = _("deck {seal}", seal=seal) if seal and not bare else ""
    return Heading(title[0], (*title[1:], *details), aside)
