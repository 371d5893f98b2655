"""The daily: its five endgames at the table, and then the score, with a line to share."""

from datetime import date
from functools import partial
from itertools import starmap

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from thirteen_tui.errors import N_
from thirteen_tui.play.daily import Daily
from thirteen_tui.ui.common.app import BaseApp, stylesheets
from thirteen_tui.ui.common.banner import Banner, BannerView
from thirteen_tui.ui.common.canvas import FAINT, GOLD, TEXT, Cells, cells, left
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import RowTable
from thirteen_tui.ui.practice.endgames import EndgameScreen

_CLOCK_SECONDS = 1


def daily_screen(app: BaseApp, day: date | None = None) -> Screen[None]:
    """The table with a day's next position or, once all are answered, the day's score."""
    daily = Daily(app.profile, app.now().date(), day)
    return DailyScoreScreen(daily) if daily.finished else _DailyTable(daily)


class _DailyTable(EndgameScreen):
    """The table for a daily. A day that nobody has begun gives way to the next at midnight."""

    def __init__(self, daily: Daily) -> None:
        super().__init__(daily, partial(DailyScoreScreen, daily))
        self._daily = daily

    def on_mount(self) -> None:
        self.set_interval(_CLOCK_SECONDS, self._follow_clock)

    def _follow_clock(self) -> None:
        untouched = self.is_active and self.prompt and self.prompt.typed is None
        if untouched and self._daily.is_superseded(self.app.now().date()):
            self.app.switch_screen(daily_screen(self.app))


class DailyScoreScreen(PanelScreen):
    """A finished day: its score, the line to share, the streak and the other members' scores."""

    CSS_PATH = stylesheets("common/panel", "common/lists", "practice/endgames")
    BINDINGS = [
        Binding("enter", "new_day", N_("New day"), priority=True),
        Binding("a", "answers", N_("Answers")),
        Binding("c", "copy", N_("Copy")),
    ]

    def __init__(self, daily: Daily) -> None:
        super().__init__()
        self._daily = daily

    def panel_title(self) -> str:
        return self._daily.title(None, self.translator)[0]

    def panel(self) -> ComposeResult:
        _, daily = self.translator, self._daily
        yield Banner(BannerView(str(daily.points), _("Points of chance lost"), not daily.points))
        yield Static(self.app.palette.text(cells(daily.line_to_share(_), GOLD)), id="share")
        yield Static(daily.streak_line(_), id="streak")
        if daily.members_scores():
            yield RowTable(self._fill_scores, cursor=False)

    def on_mount(self) -> None:
        self.set_interval(_CLOCK_SECONDS, self.refresh_bindings)  # For the new day, at midnight.

    def on_screen_resume(self) -> None:
        self.call_later(self.app.say, " ".join(self._daily.score_lines(self.translator)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "new_day" or self._daily.is_superseded(self.app.now().date())

    def action_new_day(self) -> None:
        self.app.switch_screen(daily_screen(self.app))

    def action_answers(self) -> None:
        self._daily.go_over_answers()
        self.app.push_screen(EndgameScreen(self._daily))

    def action_copy(self) -> None:
        self.app.share(self._daily.line_to_share(self.translator))

    def _fill_scores(self, table: RowTable, width: int) -> None:
        _ = self.translator
        titles = "", _("Members"), _("Points lost")

        def row(place: int, name: str, lost: int) -> list[Cells]:
            ink = GOLD if name == self.app.player_name else TEXT
            who = left(cells(name, ink), width - len(titles[2]) - 9)
            return [cells(str(place), FAINT), who, cells(str(lost), ink)]

        table.fill(titles, starmap(row, self._daily.members_scores()), figures=[2])
