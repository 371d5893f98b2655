"""Endgames: one amount to choose, and then that amount beside the best one, and why."""

import asyncio
from functools import partial
from itertools import starmap
from typing import NamedTuple

from rich.table import Column, Table
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, VerticalScroll
from textual.widgets import Input, Label, Static

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import Advice, advise, chance_by_amount
from thirteen_tui.analysis.prospects import chance_figure, name_of, prospect, prospect_line
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.bots.characters import character_of
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play import endgame_words
from thirteen_tui.play.daily import Daily
from thirteen_tui.play.endgames import Endgame, Endgames
from thirteen_tui.play.positions import solves
from thirteen_tui.play.replay import Replay
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import (
    BOLD,
    FAINT,
    GAIN,
    GOLD,
    LOSS,
    TEXT,
    Cells,
    Ink,
    cells,
    left,
)
from thirteen_tui.ui.common.charts import Chart, ChartView, Series
from thirteen_tui.ui.common.fields import NumberField
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import RowTable
from thirteen_tui.ui.games.replay import replay_from


class _Answer(NamedTuple):
    """What is shown once an endgame has been answered."""

    advice: Advice
    curve: dict[int, float]


class CourseScreen(PanelScreen):
    """Puts one endgame after another. Only a legal amount and Enter answers one."""

    CSS_PATH = stylesheets("common/panel", "common/lists", "practice/endgames")
    AUTO_FOCUS = "NumberField"
    BINDINGS = [
        Binding("enter", "answer", N_("Answer"), priority=True),
        Binding("enter", "next", N_("Continue"), priority=True),
        Binding("b", "watch", N_("Watch the best")),
    ]

    course: Endgames | Daily

    def __init__(self) -> None:
        super().__init__()
        self.endgame: Endgame | None = None
        self._answer: _Answer | None = None
        self._next_is_wanted = asyncio.Event()
        self._next_is_wanted.set()

    def panel(self) -> ComposeResult:
        _, endgame = self.translator, self.endgame
        if not endgame:
            yield Label(_("Setting out the chips…"), classes="empty")
            return
        self.call_after_refresh(self.refresh_bindings)
        with VerticalScroll(id="stage", can_focus=self._answer is not None):
            yield Static(endgame_words.situation(endgame, _), id="situation", markup=False)
            seats = RowTable(partial(self._fill, endgame), cursor=False)
            seats.can_focus, seats.styles.height = False, len(endgame.game.purses) + 1
            yield seats
            yield from (
                self._answered(endgame, self._answer) if self._answer else self._asking(endgame)
            )

    def appearance(self) -> object:
        return super().appearance(), self.course, self.endgame, self._answer

    def on_mount(self) -> None:
        self.run_worker(self.put_next())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer":
            return bool(self.endgame and not self._answer and self.query(NumberField))
        return action not in ("next", "watch") or self._answer is not None

    @on(Input.Changed)
    def show_prospect(self) -> None:
        """Where the amount that is being typed would lead, so that a slip is seen before Enter."""
        if self.endgame and self.query(NumberField):
            game, question, _ = self.endgame.game, self.endgame.question, self.translator
            try:
                self._note(prospect_line(game, question, self.query_one(NumberField).number, _))
            except Refusal:
                self._note("")

    async def action_answer(self) -> None:
        assert self.endgame
        game, question = self.endgame.game, self.endgame.question
        field = self.query_one(NumberField)
        try:
            question.check(field.number)
        except Refusal as refusal:
            field.select_all()
            self._note(self.app.explain(refusal), refused=True)
            return
        advice = await think(advise, game, question, field.number)
        assert advice
        curve = await think(chance_by_amount, game, question, advice)
        self.course.note(self.endgame, advice)
        self._answer = _Answer(advice, curve)
        self.app.keyboard.offer()
        self.follow_appearance()
        self._next_is_wanted.clear()
        self.run_worker(self.put_next())  # It is found while the answer is being read.

    async def action_next(self) -> None:
        if await self.app.keyboard.confirms():
            self.endgame = self._answer = None
            self._next_is_wanted.set()
            self.follow_appearance()

    async def put_next(self) -> None:
        with self.app.showing_refusals():
            endgame = await self.course.next(self.app.player_name, self.translator)
            await self._next_is_wanted.wait()
            self.endgame = endgame
            self.follow_appearance()

    async def action_watch(self) -> None:
        assert self.endgame
        assert self._answer
        events = await think(self.endgame.play_out, self._answer.advice.best)
        self.app.push_screen(replay_from(self.app, Replay(self.endgame.game, events)))

    def inked(self, words: str, ink: Ink = TEXT) -> Text:
        return self.app.palette.text(cells(words, ink))

    def _asking(self, endgame: Endgame) -> ComposeResult:
        _, game, question = self.translator, endgame.game, endgame.question
        yield Label(_("Which amount gives the best chance of first place?"), id="question")
        with Horizontal(id="amount"):
            yield Label(_("Your stake") if game.capital else _("Your capital"))
            yield NumberField("", game.table.minimum)
            yield Static(f"{_.number(question.least)}–{_.number(question.most)}")
        yield Static(id="note", markup=False)
        yield Static("\n".join(endgame_words.habits(endgame, _)), id="habits", markup=False)

    def _note(self, text: str, *, refused: bool = False) -> None:
        note = self.query_one("#note", Static)
        note.update(text.replace(". ", ".\n"), layout=False)
        note.set_class(refused, "-refused")

    def _answered(self, endgame: Endgame, answer: _Answer) -> ComposeResult:
        _, advice = self.translator, answer.advice
        verdict = endgame_words.verdict(advice, _)
        self.app.say(f"{verdict} {hint_line(endgame.game, endgame.question, advice, _)}")
        yield Static(self.inked(verdict, GAIN if solves(advice) else LOSS), id="verdict")
        with Container(id="compared"):
            yield Static(self._side_by_side(endgame, advice))
            yield Chart(self._chart_view(answer))
        yield Static(hint_line(endgame.game, endgame.question, advice, _), markup=False)

    def _fill(self, endgame: Endgame, table: RowTable, width: int) -> None:
        _, game = self.translator, endgame.game
        titles = _("Chips"), _("Will stake")
        stakes = endgame_words.rivals_stakes(endgame, _) | {game.banker: _("bank")}
        room = width - len(titles[0]) - max(map(len, [titles[1], *stakes.values()])) - 9

        def row(place: int, player: str, chips: int) -> list[Cells]:
            ink = GOLD if player == endgame.question.player else TEXT
            character = character_of(game, player)
            portrait = character.portrait if character else ""
            who = cells(f"{portrait:6}", FAINT) + cells(name_of(game, player, _), ink)
            figures = cells(_.number(chips), ink), cells(stakes.get(player, "?"), ink)
            return [cells(str(place), FAINT), left(who, room), *figures]

        table.fill(("", "", *titles), starmap(row, game.standings()), figures=(2, 3))

    def _side_by_side(self, endgame: Endgame, advice: Advice) -> Table:
        _ = self.translator

        def column(title: str, amount: int, chance: float, ink: Ink) -> list[Text]:
            outcomes = prospect(endgame.game, endgame.question, amount)
            won, lost = (endgame_words.standing(outcome.lead, _) for outcome in outcomes)
            figure = chance_figure(chance, _)
            return [self.inked(title, ink), Text(won), Text(lost), self.inked(figure, ink)]

        titles = "", _("If won"), _("If lost"), _("Chance")
        yours, best = (
            _("Yours {amount}", amount=advice.offered),
            _("Best {amount}", amount=advice.best),
        )
        own_column = column(f"● {yours}", advice.offered, advice.chance, BOLD)
        best_column = column(f"▲ {best}", advice.best, advice.best_chance, GOLD)
        grid = Table.grid(
            Column(no_wrap=True), Column(overflow="fold"), Column(overflow="fold"), padding=(0, 2)
        )
        for title, mine, better in zip(titles, own_column, best_column, strict=True):
            grid.add_row(self.inked(title, FAINT), mine, better)
        return grid

    def _chart_view(self, answer: _Answer) -> ChartView:
        _, amounts, top = self.translator, list(answer.curve), max(answer.curve.values())
        series = Series([chance / (top or 1) for chance in answer.curve.values()], FAINT)
        yours = {amounts.index(answer.advice.offered): cells("●", BOLD)}
        best = amounts.index(answer.advice.best)
        return ChartView([series], _.number(amounts[0]), _.number(amounts[-1]), yours, best)


class EndgamesScreen(CourseScreen):
    """The endless endgames. One comes back until it is answered, so leaving saves no streak."""

    course: Endgames

    def __init__(self) -> None:
        super().__init__()
        self.course = Endgames(self.app.profile)

    def panel_title(self) -> str:
        level = self.course.score.level + 1
        return self.translator(N_("Endgames, level {level}"), level=level)

    def panel_subtitle(self) -> str:
        _, score = self.translator, self.course.score
        return _("Streak {streak}, best {best}", streak=score.streak, best=score.best_streak)
