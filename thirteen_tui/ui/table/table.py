"""The table: felt, seats, cards, and everything that moves across it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from textual.geometry import Size

from thirteen_tui.bots.characters import character_of
from thirteen_tui.engine.events import Flip, Lot, Settle
from thirteen_tui.engine.game import NOBODY
from thirteen_tui.i18n import Translator
from thirteen_tui.play.narration import name_of
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.art.bubble import draw_bubble
from thirteen_tui.ui.art.dealing import card_in_air, draw_cards, turns_last_card
from thirteen_tui.ui.art.felt import felt, sparks
from thirteen_tui.ui.art.flights import (
    Flights,
    Pocket,
    draw_flights,
    draw_lot,
    draw_marker,
    flights_in,
    gone_and_landed,
)
from thirteen_tui.ui.art.places import Place, draw_place, score_marks
from thirteen_tui.ui.art.seats import Parties, Plan, parties, plan_for, seats_around
from thirteen_tui.ui.common.canvas import Canvas, cells
from thirteen_tui.ui.common.canvas_widget import CanvasWidget
from thirteen_tui.ui.table.entries import state_of

_SMALLEST = Size(30, 8)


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
    removed: frozenset[str] = frozenset()
    """Whom the table's owner has removed."""
    score: Mapping[str, int] = NOBODY
    """The games that each player has won in the match."""
    wins: int = 0
    """How many games win the match, or 0 if no number does."""


class TableWidget(CanvasWidget[TableView]):
    """Keeps what stands still: the seats through a run, and the deck and pile through a flip."""

    _seated_for: tuple[object, ...] = ()
    _seated: Canvas
    _still_for: tuple[object, ...] = ()
    _still: Canvas

    def draw(self, shown: TableView, size: Size) -> Canvas:
        if size.width < _SMALLEST.width or size.height < _SMALLEST.height:
            return Canvas.blank(*size)  # The screen is saying that the window is too small.
        scene, line_art, _ = shown.scene, self.palette.line_art, self.translator
        plan = plan_for(*size, line_art)
        if scene.motion not in (Motion.REST, Motion.CALL, Motion.TURN):
            return self._draw_table(shown, plan, line_art, _)
        key = scene.game, turns_last_card(scene), shown[1:], plan, line_art, _
        if key != self._still_for:
            self._still_for, self._still = key, self._draw_table(shown, plan, line_art, _)
        if scene.motion is not Motion.TURN or not isinstance(flip := scene.event, Flip):
            return self._still
        canvas = Canvas(self._still.rows)
        canvas.stamp(*card_in_air(plan, flip.card, scene.progress, line_art, _))
        return canvas

    def _draw_table(self, shown: TableView, plan: Plan, line_art: bool, _: Translator) -> Canvas:
        scene, game, size = shown.scene, shown.scene.game, (plan.width, plan.height)
        notable = (game.banker, *shown.asked[:1]) if not shown.me else (game.banker,)
        groups = parties(tuple(game.purses), shown.anchor, notable, plan.capacity)
        seats = seats_around(plan, len(groups))
        flights = flights_in(scene, groups)
        cheering = _is_cheered(scene, shown.me)

        key = (
            *(plan, line_art, _, shown[1:], cheering, scene.motion is Motion.PASS, _is_lot(scene)),
            *(game.purses, game.stakes, game.away, game.banker, flights and scene.progress),
        )
        if key != self._seated_for:
            self._seated_for = key
            self._seated = Canvas(felt(*size, line_art, "shine" if cheering else "rail"))
            for seat, place in zip(
                seats, _places(shown, groups, flights, line_art, _), strict=True
            ):
                draw_place(self._seated, plan, seat, place, _)
        canvas = Canvas(self._seated.rows)

        draw_cards(canvas, plan, scene, line_art, _)
        if cheering:
            moment = int(scene.progress * 12) + 12 * (scene.motion is Motion.CHIPS)
            for x, y, glyph in sparks(*size, moment):
                if canvas.ground(x, y) == "felt" and _is_clear(canvas, x, y):
                    canvas.put(x, y, cells(glyph, "bold shine on felt"))
        if shown.bubble and (shown.bubble.player,) in groups:
            speaker = groups.index((shown.bubble.player,))
            draw_bubble(canvas, plan, len(groups), speaker, shown.bubble.text)
        if flights:
            draw_flights(canvas, plan, seats, flights, scene.progress)
        elif scene.motion is Motion.PASS:
            draw_marker(canvas, seats, groups, scene)
        elif _is_lot(scene):
            draw_lot(canvas, plan, seats, groups, scene, _)
        return canvas


def _places(
    shown: TableView, groups: Parties, flights: Flights, line_art: bool, _: Translator
) -> Iterator[Place]:
    scene, game = shown.scene, shown.scene.game
    moved: Counter[Pocket] = Counter()
    for (source, target), amount in flights.items():
        gone, landed = gone_and_landed(amount, scene.progress)
        moved[source] -= gone
        moved[target] += landed

    for seat, group in enumerate(groups):
        player = group[0] if len(group) == 1 else ""
        character = character_of(game, player) if player else None
        state = state_of(game, player, shown.dropped, shown.removed, _) if player else ""
        banks = game.banker in group and scene.motion is not Motion.PASS
        staked = sum(game.stakes.get(member, 0) for member in group)
        chances = [shown.chances[member] for member in group if member in shown.chances]
        yield Place(
            name=name_of(game, player, _) if player else _("{n} more", n=len(group)),
            portrait=character.portrait if character else "",
            character=_(character.title) if character else "",
            state=state,
            marks=score_marks(shown.score.get(player, 0), shown.wins, line_art) if player else "",
            purse=sum(game.purses[member] for member in group) - staked + moved[Pocket(seat, True)],
            chance=sum(chances) if chances else None,
            chips=staked + game.capital * banks + moved[Pocket(seat, False)],
            banks=banks,
            asked=player in shown.asked,
            idle=bool(state) or not player,
            bare=_is_lot(scene) or bool(flights and isinstance(scene.event, Settle)),
        )


def _is_lot(scene: Scene) -> bool:
    return isinstance(scene.event, Lot) and scene.motion is not Motion.REST


def _is_cheered(scene: Scene, me: str) -> bool:
    """A win of mine is cheered; so is any run that survives, unless I am the one to pay."""
    if not isinstance(scene.event, Settle) or scene.motion not in (Motion.VERDICT, Motion.CHIPS):
        return False
    return (scene.game.banker == me) == (scene.event.winner == "bank")


def _is_clear(canvas: Canvas, x: int, y: int) -> bool:
    """With no colour to tell felt from a card or an amount, a spark needs room around it."""
    return all(letter == " " for letter, _ in canvas.rows[y][max(0, x - 1) : x + 2])
