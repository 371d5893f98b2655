"""The table: felt, seats, cards, and everything that moves across it."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.engine.events import Lot, Settle
from thirteen_tui.engine.game import NOBODY
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.art.dealing import draw_cards
from thirteen_tui.ui.art.felt import felt, sparks
from thirteen_tui.ui.art.flights import draw_flights, draw_lot, draw_marker, flights_in
from thirteen_tui.ui.art.places import draw_places, places_at
from thirteen_tui.ui.canvas import Canvas, cells
from thirteen_tui.ui.seats import parties, plan_for, seats_around
from thirteen_tui.ui.widgets.canvas import CanvasWidget


class Bubble(NamedTuple):
    """What a bot is saying, in the viewer's language."""

    player: str
    text: str


class TableView(NamedTuple):
    """All that the table shows in one frame."""

    scene: Scene
    anchor: str
    """Who sits at the bottom."""
    me: str
    asked: tuple[str, ...]
    chances: Mapping[str, float] = NOBODY
    """Each player's chance of first place, unless they are hidden."""
    dropped: frozenset[str] = frozenset()
    """Whose connection is lost."""
    bubble: Bubble | None = None


class TableWidget(CanvasWidget[TableView]):
    _seated_for: tuple[object, ...] = ()
    _seated: Canvas

    def draw(self, shown: TableView, size: Size) -> Canvas:
        scene, game = shown.scene, shown.scene.game
        plan, line_art = plan_for(*size), self.palette.line_art
        notable = (game.banker, *shown.asked[:1]) if not shown.me else (game.banker,)
        groups = parties(tuple(game.purses), shown.anchor, notable, plan.capacity)
        seats = seats_around(plan, len(groups))
        flights = flights_in(scene, groups)
        cheering = _is_cheered(scene, shown.me)

        # The seats stand still through a run, so they are drawn once for all its frames.
        key = (
            *(
                size,
                self.settings,
                shown[1:],
                cheering,
                scene.motion is Motion.PASS,
            ),
            *(game.purses, game.stakes, game.away, game.banker, flights and scene.progress),
        )
        if key != self._seated_for:
            self._seated_for = key
            self._seated = Canvas(felt(*size, line_art, "shine" if cheering else "rail"))
            places = places_at(scene, groups, flights, shown.asked, self.translator)
            draw_places(self._seated, plan, seats, places, line_art)
        canvas = Canvas(self._seated.rows)

        draw_cards(canvas, plan, scene, line_art)
        if cheering:
            moment = int(scene.progress * 12) + 12 * (scene.motion is Motion.CHIPS)
            for x, y, glyph in sparks(*size, moment):
                if canvas.ground(x, y) == "felt" and _is_clear(canvas, x, y):
                    canvas.put(x, y, cells(glyph, "bold shine on felt"))
        if flights:
            draw_flights(canvas, seats, flights, scene.progress)
        elif scene.motion is Motion.PASS:
            draw_marker(canvas, seats, groups, scene)
        elif isinstance(scene.event, Lot) and scene.motion is not Motion.REST:
            draw_lot(canvas, plan, seats, groups, scene)
        return canvas


def _is_cheered(scene: Scene, me: str) -> bool:
    """A win of mine is cheered; so is any run that survives, unless I am the one to pay."""
    if not isinstance(scene.event, Settle) or scene.motion not in (Motion.VERDICT, Motion.CHIPS):
        return False
    return (scene.game.banker == me) == (scene.event.winner == "bank")


def _is_clear(canvas: Canvas, x: int, y: int) -> bool:
    """With no colour to tell felt from a card or an amount, a spark needs room around it."""
    return all(letter == " " for letter, _ in canvas.rows[y][max(0, x - 1) : x + 2])
