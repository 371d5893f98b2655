"""The daily: its five endgames, and then the result, the line to share and the others' scores."""

from datetime import date
from itertools import starmap

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from thirteen_tui.errors import N_
from thirteen_tui.play.daily import Daily
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.canvas import FAINT, GOLD, TEXT, Cells, cells, left
from thirteen_tui.ui.common.fields import NumberField
from thirteen_tui.ui.common.rows import RowTable
from thirteen_tui.ui.practice.endgames import CourseScreen

_CLOCK_SECONDS = 1


class DailyScreen(CourseScreen):
    """The daily. With no date it turns at the player's midnight, once a begun day is done."""

    BINDINGS = [
        *CourseScreen.BINDINGS,  # Textual would otherwise drop those that share a key with these.
        Binding("enter", "new_day", N_("New day")),
        Binding("c", "copy", N_("Copy")),
    ]

    course: Daily

    def __init__(self, date: date | None = None) -> None:
        super().__init__()
        self._date = date
        self.course = Daily(self.app.profile, self.app.now().date(), date)

    def panel_title(self) -> str:
        return self.translator(N_("Daily {day}"), day=self.course.day)

    def panel_subtitle(self) -> str:
        return self.course.progress(self.endgame, self.translator) if self.endgame else ""

    def panel(self) -> ComposeResult:
        _, daily = self.translator, self.course
        if not self._at_result:
            yield from super().panel()
            return
        perfect = not any(daily.losses)
        yield Banner(BannerView(str(sum(daily.losses)), _("Points of chance lost"), perfect))
        yield Static(self.inked(daily.line_to_share(_), GOLD), id="share")
        yield Static(daily.streak_line(_), id="streak")
        if daily.members_scores():
            yield RowTable(self._fill_scores, cursor=False)

    def on_mount(self) -> None:
        self.set_interval(_CLOCK_SECONDS, self._follow_clock)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "new_day":
            return self._at_result and self._day_has_turned
        return self._at_result if action == "copy" else super().check_action(action, parameters)

    def action_new_day(self) -> None:
        self.course, self.endgame = Daily(self.app.profile, self.app.now().date()), None
        self.follow_appearance()
        self.run_worker(self.put_next())

    def action_copy(self) -> None:
        self.app.share(self.course.line_to_share(self.translator))

    @property
    def _at_result(self) -> bool:
        return self.course.finished and not self.endgame

    @property
    def _day_has_turned(self) -> bool:
        return not self._date and self.app.now().date() != self.course.day

    def _follow_clock(self) -> None:
        if not self._day_has_turned:
            return
        self.refresh_bindings()
        untouched = any(not field.value for field in self.query(NumberField))
        if untouched and not self.course.losses:
            self.action_new_day()

    def _fill_scores(self, table: RowTable, width: int) -> None:
        _ = self.translator
        titles = "", _("Members"), _("Points lost")

        def row(place: int, name: str, lost: int) -> list[Cells]:
            ink = GOLD if name == self.app.player_name else TEXT
            who = left(cells(name, ink), width - len(titles[2]) - 9)
            return [cells(str(place), FAINT), who, cells(str(lost), ink)]

        table.fill(titles, starmap(row, self.course.members_scores()), figures=[2])
