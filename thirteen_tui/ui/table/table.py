"""The table: felt, seats, cards, and everything that moves across it."""

from collections import Counter
from collections.abc import Iterator, Mapping

from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from thirteen_tui.analysis.prospects import (
    WEIGHED,
    Span,
    chance_figure,
    has_chances,
    likely_stakes,
    name_of,
)
from thirteen_tui.bots.characters import character_of
from thirteen_tui.bots.remarks import Remark
from thirteen_tui.engine.events import Flip, Lot, Settle
from thirteen_tui.engine.game import NOBODY, Phase
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.engine.score import Score
from thirteen_tui.i18n import Translator
from thirteen_tui.play.handle import Company
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.art.bubble import draw_bubble
from thirteen_tui.ui.art.chips import pile_for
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
from thirteen_tui.ui.art.seats import Parties, TablePlan, parties, plan_for, seats_around
from thirteen_tui.ui.common.canvas import FAINT, Canvas, Cells, cells, centre
from thirteen_tui.ui.common.figures import figure
from thirteen_tui.ui.table.scene_widget import SceneWidget

_SMALLEST = Size(30, 8)
_LEAST_WITH_CHANCE = 12
"""The fewest rows that can spare one for the chance, when there is no ledger to show it."""


class TableWidget(SceneWidget):
    """Draws the table. It keeps what stands still: the seats in a run, and the cards in a flip."""

    question: var[Question | None] = var(None)
    chances: var[Mapping[str, float]] = var(NOBODY)
    score = var(Score())
    company = var(Company())
    remark: var[Remark | None] = var(None)

    watch_scene = watch_question = watch_chances = SceneWidget.redraw
    watch_score = watch_company = watch_remark = SceneWidget.redraw

    _seated_for: tuple[object, ...] = ()
    _seated: Canvas
    _still_for: tuple[object, ...] = ()
    _still: Canvas

    class FeltClicked(Message):
        """The felt has been clicked or tapped."""

    @property
    def asked(self) -> str:
        """The player whose seat is lit, since the table is waiting for them.

        A banker's is lit for the whole run, or it would blink with every card.
        """
        game = self.scene.game
        if game.phase is Phase.FLIP and game.banker in self.people:
            return game.banker
        return self.question.player if self.question else ""

    def on_click(self) -> None:
        self.post_message(self.FeltClicked())

    def draw(self, size: Size) -> Canvas:
        if size.width < _SMALLEST.width or size.height < _SMALLEST.height:
            return Canvas.blank(*size)  # The screen is saying that the window is too small.
        scene, line_art, _ = self.scene, self.palette.line_art, self.translator
        tells_chance = size.height >= _LEAST_WITH_CHANCE and self.screen.has_class("-narrow")
        plan = plan_for(size.width, size.height - tells_chance, line_art)
        still = scene.motion in (Motion.REST, Motion.CALL, Motion.TURN)
        seating = self.people, self.asked, self.score, self.company
        looks = size, plan, line_art, _
        key = scene.game, turns_last_card(scene), seating, self.chances, self.remark, looks
        if not still or key != self._still_for:
            self._still_for, self._still = key if still else (), self._draw_table(plan, seating)
            if tells_chance:
                line = centre(_chance_line(self.chances.get(self.me), _), size.width)
                self._still = Canvas([*self._still.rows, line])
        if scene.motion is not Motion.TURN or not isinstance(flip := scene.event, Flip):
            return self._still
        canvas = Canvas(self._still.rows)
        canvas.stamp(*card_in_air(plan, flip.card, scene.progress, line_art, _))
        return canvas

    def _draw_table(self, plan: TablePlan, seating: object) -> Canvas:
        scene, game, me, remark = self.scene, self.scene.game, self.me, self.remark
        line_art, _ = self.palette.line_art, self.translator
        notable = (game.banker, self.asked) if self.asked and not me else (game.banker,)
        groups = parties(tuple(game.purses), next(iter(self.people), ""), notable, plan.capacity)
        seats = seats_around(plan, len(groups))
        flights = flights_in(scene, groups)
        cheering = _is_cheered(scene, me)

        looks = plan, line_art, _, cheering, scene.motion is Motion.PASS, _is_lot(scene)
        position = game.purses, game.stakes, game.away, game.banker, game.phase in WEIGHED
        if flights or (key := (looks, position, seating)) != self._seated_for:
            self._seated_for = () if flights else key
            rail = "shine" if cheering else "rail"
            self._seated = Canvas(felt(plan.width, plan.height, line_art, rail))
            if flights:  # Chips fly over the cards, and under the names and figures.
                draw_cards(self._seated, plan, scene, line_art, _)
                draw_flights(self._seated, plan, seats, flights, scene)
            places = _places(self, groups, flights, line_art, _)
            for seat, place in zip(seats, places, strict=True):
                draw_place(self._seated, plan, seat, place, _)
        canvas = Canvas(self._seated.rows)

        if not flights:
            draw_cards(canvas, plan, scene, line_art, _)
        if cheering:
            moment = int(scene.progress * 12) + 12 * (scene.motion is Motion.CHIPS)
            for x, y, glyph in sparks(plan.width, plan.height, moment):
                if canvas.ground(x, y) == "felt" and _is_clear(canvas, x, y):
                    canvas.put(x, y, cells(glyph, "bold shine on felt"))
        if remark and (remark.bot,) in groups:
            draw_bubble(canvas, plan, len(groups), groups.index((remark.bot,)), _(remark.text))
        if scene.motion is Motion.PASS:
            draw_marker(canvas, seats, groups, scene)
        elif _is_lot(scene):
            draw_lot(canvas, plan, seats, groups, scene, _)
        return canvas


def _chance_line(share: float | None, _: Translator) -> Cells:
    if share is None:
        return ()
    chance = chance_figure(share, _)
    return cells(_("First place: {chance} if you make no mistake", chance=chance), FAINT)


def _places(
    shown: TableWidget, groups: Parties, flights: Flights, line_art: bool, _: Translator
) -> Iterator[Place]:
    scene, game, score, likely = shown.scene, shown.scene.game, shown.score, _likely_stakes(shown)
    asked, company = shown.asked, shown.company
    moved: Counter[Pocket] = Counter()
    won: Counter[int] = Counter()
    for (source, target), amount in flights.items():
        gone, landed = gone_and_landed(amount, scene.progress)
        moved[source] -= gone
        moved[target] += landed
        if source.seat != target.seat:
            won[source.seat] -= gone
            won[target.seat] += landed

    for seat, group in enumerate(groups):
        player = group[0] if len(group) == 1 else ""
        character = character_of(game, player) if player else None
        state = company.state_of(game, player, _) if player else ""
        banks = game.banker in group and scene.motion is not Motion.PASS
        staked = sum(game.stakes.get(member, 0) for member in group)
        chips = staked + game.capital * banks + moved[Pocket(seat, False)]
        foretold = character and player in likely
        yield Place(
            name=name_of(game, player, _) if player else _("{n} more", n=len(group)),
            portrait=character.portrait if character else "",
            character=_(character.title) if character else "",
            state=state,
            marks=score_marks(score.won.get(player, 0), score.wins, line_art) if player else "",
            owned=sum(map(game.chips, group)) + won[seat],
            chips=chips,
            pile=pile_for(chips, game.table.minimum),
            notes=_foretell(likely[player], _) if foretold else _readiness(shown, player, _),
            banks=banks,
            asked=bool(player) and player == asked,
            idle=bool(state) or not player,
            bare=_is_lot(scene) or bool(flights and isinstance(scene.event, Settle)),
        )


def _likely_stakes(shown: TableWidget) -> Mapping[str, Span]:
    """What the rivals would stake if the amount that is asked for left them all the room.

    It serves to plan for first place, so a game with no end shows none.
    """
    game = shown.scene.game
    question = question_for(game, shown.asked)
    if not (question and question.phase in WEIGHED and has_chances(game)):
        return NOBODY
    amount = question.most if question.phase is Phase.CAPITAL else question.least
    return likely_stakes(game, question, amount)


def _foretell(stake: Span, _: Translator) -> tuple[str, ...]:
    """Ways to say a likely stake or its range, longest first."""
    ends = dict.fromkeys(stake)
    amounts, short = "–".join(map(_.number, ends)), "–".join(figure(n, 4, _) for n in ends)
    worded = _("likely stake {amount}", amount=amounts), _("likely {amount}", amount=amounts)
    return *worded, amounts + "?", short + "?"


def _readiness(shown: TableWidget, player: str, _: Translator) -> tuple[str, ...]:
    """Ways to say that it is a person's turn to stake, or that their stake is held."""
    company = shown.company
    if not player or shown.scene.game.phase is not Phase.STAKES:
        return ()
    if player == shown.me and company.held:
        return _("held {amount}", amount=company.held), _("ready")
    if player == company.staker:
        return ("▶ " + (_("your turn") if player == shown.me else _("to stake")),)
    return (_("ready"),) if player in company.ready else ()


def _is_lot(scene: Scene) -> bool:
    return isinstance(scene.event, Lot) and scene.motion is not Motion.REST


def _is_cheered(scene: Scene, me: str) -> bool:
    """Whether to cheer: for the viewer's own win, or for any payout that is not theirs to make."""
    if not isinstance(scene.event, Settle) or scene.motion not in (Motion.VERDICT, Motion.CHIPS):
        return False
    return (scene.game.banker == me) == (scene.event.winner == "bank")


def _is_clear(canvas: Canvas, x: int, y: int) -> bool:
    """Whether a spark has room. With no colour, one beside a card or an amount would join it."""
    return all(letter == " " for letter, _ in canvas.rows[y][max(0, x - 1) : x + 2])
