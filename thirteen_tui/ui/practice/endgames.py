"""Endgames: a last bank to answer, the best answer and why, and a streak to keep."""

from time import monotonic
from typing import NamedTuple

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Label, Static

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import Advice, advise, chance_by_amount
from thirteen_tui.analysis.prospects import foreseen_stakes, prospect_line
from thirteen_tui.analysis.reasons import reason
from thirteen_tui.bots.characters import bot_name, character_of
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.play.endgames import Endgame, new_endgame, solves
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.replay import Replay
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import BOLD, FAINT, GAIN, GOLD, LOSS, TEXT, cells, left
from thirteen_tui.ui.common.charts import Chart, ChartView, Series
from thirteen_tui.ui.common.fields import NumberField
from thirteen_tui.ui.common.figures import chance_figure
from thirteen_tui.ui.common.messages import ReplayAsked
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import RowTable, flush_right


class _Answer(NamedTuple):
    """What is shown once an endgame has been answered."""

    advice: Advice
    curve: dict[int, float]
    shown_at: float


class EndgamesScreen(PanelScreen):
    """The same endgame comes back until it is answered, so leaving cannot save a streak."""

    CSS_PATH = stylesheets("common/panel", "common/lists", "practice/endgames")
    AUTO_FOCUS = "NumberField"
    BINDINGS = [
        Binding("enter", "answer", N_("Answer"), priority=True),
        Binding("enter", "next_by_key", N_("Next one"), priority=True),
        Binding("w", "watch", N_("Watch")),
    ]

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._streaks, self._score = profile.streaks, profile.streaks.score()
        self._endgame: Endgame | None = None
        self._answer: _Answer | None = None

    def panel_title(self) -> str:
        return self.translator(N_("Endgames"))

    def panel(self) -> ComposeResult:
        _ = self.translator
        if not self._endgame:
            yield Label(_("Setting out the chips…"), classes="empty")
            return
        self.call_after_refresh(self.refresh_bindings)
        yield Static(self._situation(self._endgame), id="situation", markup=False)
        seats = RowTable(self._fill, cursor=False)
        seats.can_focus, seats.styles.height = False, len(self._endgame.game.purses) + 1
        yield seats
        with Vertical(id="stage"):
            if self._answer:
                yield Static(self._verdict(self._endgame, self._answer.advice), id="verdict")
                yield Chart(self._chart_view(self._answer))
            else:
                yield from self._asking(self._endgame)
        with Horizontal(classes="buttons") as buttons:
            buttons.can_focus_children = False  # Their keys work wherever the focus is.
            if self._answer:
                yield Button(_("Next one"), variant="primary", action="screen.next")
                yield Button(_("Watch"), action="screen.watch")
            else:
                yield Button(_("Answer"), variant="primary", action="screen.answer")

    def appearance(self) -> object:
        return super().appearance(), self._endgame, self._answer

    def on_mount(self) -> None:
        self.run_worker(self.action_next())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer":
            return not self._answer and bool(self.query(NumberField))
        return action not in ("next_by_key", "watch") or self._answer is not None

    @on(Input.Changed)
    def show_range(self) -> None:
        if self._endgame:
            question, _ = self._endgame.question, self.translator
            self._note(_("From {least} to {most}.", least=question.least, most=question.most))

    async def action_answer(self) -> None:
        assert self._endgame
        game, question = self._endgame.game, self._endgame.question
        try:
            amount = self.query_one(NumberField).number
            question.check(amount)
        except Refusal as refusal:
            self._note(self.app.explain(refusal), refused=True)
            return
        advice = await think(advise, game, question, amount)
        assert advice
        curve = await think(chance_by_amount, game, question, advice)
        self._score = self._score.after(solves(advice))
        with self.app.showing_refusals():
            self._score = self._streaks.note(solves(advice))
        self._answer = _Answer(advice, curve, monotonic())
        await self.follow_settings()

    async def action_next_by_key(self) -> None:
        if self._answer and await self.app.keyboard.confirms(self._answer.shown_at):
            await self.action_next()

    async def action_next(self) -> None:
        _ = self.translator
        name = self.app.settings.name or _("Player")
        self._endgame, self._answer = await new_endgame(name, str(self._score.answered), _), None
        self.call_next(self.follow_settings)

    async def action_watch(self) -> None:
        assert self._endgame
        assert self._answer
        events = await think(self._endgame.play_out, self._answer.advice.best)
        self.post_message(ReplayAsked(Replay(self._endgame.game, events)))

    def _asking(self, endgame: Endgame) -> ComposeResult:
        _ = self.translator
        banking = endgame.question.phase is Phase.CAPITAL
        yield Label(_("Which amount gives the best chance of first place?"), id="question")
        with Horizontal(id="amount"):
            yield Label(_("Your capital") if banking else _("Your stake"))
            yield NumberField("", endgame.game.table.minimum)
        yield Static(id="note", markup=False)
        self.call_after_refresh(self.show_range)

    def _note(self, text: str, *, refused: bool = False) -> None:
        for note in self.query("#note").results(Static):
            note.update(text, layout=False)
            note.set_class(refused, "-refused")

    def _situation(self, endgame: Endgame) -> str:
        _, game = self.translator, endgame.game
        if not game.capital:
            return _("The last bank of the game is yours to open.")
        banker = bot_name(game.banker, _)
        return _(
            "The last bank: {banker} has put up {capital}.", banker=banker, capital=game.capital
        )

    def _fill(self, table: RowTable, width: int) -> None:
        assert self._endgame
        _, text, score = self.translator, self.app.palette.text, self._score
        game, question = self._endgame.game, self._endgame.question
        me = question.player
        stakes = foreseen_stakes(game, question, question.least if game.capital else question.most)
        self.set_subtitle(
            _("Streak {streak}, best {best}", streak=score.streak, best=score.best_streak)
        )
        titles = _("Chips"), _("Will stake")
        room = width - sum(map(len, titles)) - 9

        def row(place: int, player: str, chips: int) -> list[Text]:
            ink = GOLD if player == me else TEXT
            who = cells(f"      {player}", ink)
            if character := character_of(game, player):
                who = cells(f"{character.portrait} ", FAINT) + cells(bot_name(player, _))
                who += cells(f", {_(character.title)}" * (room >= 26), FAINT)
            stake = "?" if player == me else _.number(stakes.get(player, 0))
            return [
                text(cells(str(place), FAINT)),
                text(left(who, room)),
                flush_right(text(cells(_.number(chips), GOLD if player == me else BOLD))),
                flush_right(
                    text(cells(_("bank"), FAINT) if player == game.banker else cells(stake, ink))
                ),
            ]

        table.fill(("", "", *titles), (row(*standing) for standing in game.standings()))

    def _verdict(self, endgame: Endgame, advice: Advice) -> Text:
        _, text, position = self.translator, self.app.palette.text, (endgame.game, endgame.question)
        word = cells(_("Solved!"), GAIN) if solves(advice) else cells(_("Not this time."), LOSS)
        line = _(
            "{offered} gives {chance}. The best is {best}, with {best_chance}.",
            offered="●" + _.number(advice.offered),
            chance=chance_figure(advice.chance, _),
            best="▲" + _.number(advice.best),
            best_chance=chance_figure(advice.best_chance, _),
        )
        why = cells(reason(*position, advice, _))
        where = cells(prospect_line(*position, advice.best, _), FAINT)
        return Text("\n").join(map(text, (word + cells(f" {line}", BOLD), why, where)))

    def _chart_view(self, answer: _Answer) -> ChartView:
        _, amounts, top = self.translator, list(answer.curve), max(answer.curve.values())
        margin = [cells(_("Chance"), FAINT)]
        series = Series([chance / top for chance in answer.curve.values()], FAINT, margin)
        yours = {amounts.index(answer.advice.offered): cells("●", BOLD)}
        best = amounts.index(answer.advice.best)
        return ChartView([series], _.number(amounts[0]), _.number(amounts[-1]), yours, best)
