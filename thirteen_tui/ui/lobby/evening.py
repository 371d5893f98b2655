"""A shared table between games: the standings, with the chat and the vote."""

from textual.app import ComposeResult
from textual.widgets import Static

from thirteen_tui.club.shared_game import SharedGame
from thirteen_tui.club.views import RoomView
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.screen import WHO
from thirteen_tui.ui.games.standings import GameStandings
from thirteen_tui.ui.lobby.chat import Transcript


class EveningScreen(GameStandings):
    """The final standings, for people who are still at the table."""

    CSS_PATH = stylesheets("common/panel", "common/lists", "games/standings", "lobby/lobby")
    BINDINGS = [WHO]

    handle: SharedGame

    def panel_title(self) -> str:
        _, guest_pass = self.translator, self.session.me().guest_pass
        own = " · " + _("your pass {letters}", letters=guest_pass) if guest_pass else ""
        return super().panel_title() + own

    def panel(self) -> ComposeResult:
        yield from super().panel()
        yield Transcript(classes="pane")
        self.call_after_refresh(self.session.viewer.wake)

    def follow_room(self, room: RoomView) -> None:
        self.handle.read()
        for transcript in self.query(Transcript):
            transcript.show(room.chat)
        for line in self.query("#status").results(Static):
            if line.content != (status := self.status()):
                line.update(status, layout=False)
        self.refresh_bindings()
