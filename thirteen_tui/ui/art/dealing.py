"""The deck and the pile: shuffled, cut, and turned card by card."""

from functools import lru_cache
from math import cos, pi, sin

from thirteen_tui.engine.cards import RANKS, Card, rank_of
from thirteen_tui.engine.events import Lot
from thirteen_tui.i18n import Translator
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.art.cards import back, empty_place, face, turning
from thirteen_tui.ui.art.seats import TablePlan
from thirteen_tui.ui.common.canvas import Canvas, Stamp, cells


def draw_cards(
    canvas: Canvas, plan: TablePlan, scene: Scene, line_art: bool, _: Translator
) -> None:
    """Draw the deck and the pile, without the card that is turning."""
    if scene.motion is Motion.SHUFFLE:
        _shuffle(canvas, plan, scene.progress, line_art)
        return
    size, deck = plan.card, scene.game.deck
    top = _top_of_pile(scene)
    canvas.stamp(*plan.pile.offset, face(top, size, line_art, _) if top else empty_place(size))

    left = 0 if turns_last_card(scene) else deck.left
    canvas.stamp(*plan.deck.offset, back(size, line_art) if left else empty_place(size))
    if left and deck.commitment:
        x, y = plan.deck.offset
        count = cells(f"{left:^4}", "bold card on back")
        canvas.put(x + size.width // 2 - 2, y + size.height // 2, count)

    if scene.motion is Motion.CUT:
        _cut(canvas, plan, scene.progress, line_art)
    elif scene.game.winner == "bank" and (scene.motion is not Motion.VERDICT or _lit(scene)):
        _ring(canvas, plan)


def turns_last_card(scene: Scene) -> bool:
    return scene.motion is Motion.TURN and scene.game.deck.left == 1


def _top_of_pile(scene: Scene) -> Card | None:
    if isinstance(scene.event, Lot) and scene.motion is Motion.LOWEST:
        return min(scene.event.cards.values(), key=lambda card: RANKS.index(rank_of(card)))
    turned = scene.game.deck.turned
    return turned[-1] if turned else None


@lru_cache(maxsize=512)
def card_in_air(
    plan: TablePlan, card: Card, progress: float, line_art: bool, _: Translator
) -> Stamp:
    """The turning card: it leaves the deck, narrows to its edge, and opens face up."""
    (start, y), end = plan.deck.offset, plan.pile.x
    facing = cos(pi * progress)
    width = int(plan.card.width * abs(facing) ** 1.4) | 1  # Odd, to keep the middle pips.
    middle = start + (end - start) * (1 - facing) / 2 + plan.card.width / 2
    sprite = turning(card if facing < 0 else None, plan.card, line_art, _, width)
    return round(middle - width / 2) - 1, y, sprite


def _shuffle(canvas: Canvas, plan: TablePlan, progress: float, line_art: bool) -> None:
    """Draw a shuffle: two halves part and run together three times, and rest as the deck."""
    (home, y), far = plan.deck.offset, plan.pile.x
    apart = round((far - home) / 2 * abs(cos(3 * pi * progress)))
    middle = (home + far) // 2
    halves = [middle - apart, middle + apart]
    if progress > 5 / 6:
        halves[1] = halves[0]
    for x in halves[:: 1 if int(progress * 3 + 0.5) % 2 else -1]:
        canvas.stamp(x, y, back(plan.card, line_art))


def _cut(canvas: Canvas, plan: TablePlan, progress: float, line_art: bool) -> None:
    """Draw a cut: the top of the deck slides aside, and goes back underneath."""
    (home, y), far = plan.deck.offset, plan.pile.x
    canvas.stamp(home + round((far - home) * sin(pi * progress)), y, back(plan.card, line_art))
    if progress > 0.5:
        canvas.stamp(home, y, back(plan.card, line_art))


def _lit(scene: Scene) -> bool:
    return int(scene.progress * 7) % 2 == 0


def _ring(canvas: Canvas, plan: TablePlan) -> None:
    """Marks the card that matched."""
    x, y, width, height = plan.pile
    for row in range(y + 1, y + height - 1):
        canvas.put(x - 1, row, cells("›", "bold reverse shine on felt"))
        canvas.put(x + width, row, cells("‹", "bold reverse shine on felt"))
