"""The ladder: its rungs, who sits on each, and what each teaches."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from thirteen_tui.bots.characters import CHARACTERS, bot_name
from thirteen_tui.errors import N_
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.series import Series
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.messages import SeriesOpened
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.common.rows import Menu


class LadderScreen(PanelScreen):
    """The list of rungs. Those that have been climbed can be played again."""

    TITLE = N_("Ladder")
    CSS_PATH = stylesheets("common/panel", "practice/ladder")

    def panel(self) -> ComposeResult:
        rungs = Menu(*(Option(self._line(rung)) for rung in range(len(RUNGS))))
        rungs.highlighted = self.app.profile.next_rung()
        yield rungs
        yield Static(id="about")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#about", Static).update(about := self._about(event.option_index))
        self.app.say(f"{event.option.prompt}. {about}")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        app = self.app
        with app.showing_refusals():
            series = Series.begin_rung(
                app.profile, app.player_name, app.translator, event.option_index
            )
            self.post_message(SeriesOpened(series))

    def _line(self, rung: int) -> Content:
        _, profile = self.translator, self.app.profile
        state = ""
        if rung < profile.rungs_climbed():
            state = _("climbed")
        elif rung not in profile.open_rungs():
            state = _("not open yet")
        return Content(f"{rung + 1}  {_(RUNGS[rung].title):<22}{state}" + "\n " * self.app.touch)

    def _about(self, number: int) -> Content:
        _, rung = self.translator, RUNGS[number]
        bots = rung.table(self.app.player_name, _).bots
        faces = [
            f"{CHARACTERS[key].portrait} {bot_name(name, _)}, {_(CHARACTERS[key].title)}"
            for name, key in bots.items()
        ]
        terms = _.plural("A series to {n} win.", "A series to {n} wins.", rung.wins)
        lines = [
            (_(rung.lesson), "bold $primary"),
            (f"\n{terms}\n\n" if number else "\n\n", "$faint"),
        ]
        return Content.assemble(*lines, "\n".join(faces))
