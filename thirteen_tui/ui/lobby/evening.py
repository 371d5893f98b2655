"""A shared table between games: the standings with the evening's score, the chat and the vote."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from thirteen_tui.club.views import RoomView
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.games.standings import StandingsScreen
from thirteen_tui.ui.lobby.chat import Transcript
from thirteen_tui.ui.table.entries import Company, LedgerView


class EveningScreen(StandingsScreen):
    """The final standings, for people who are still at the table."""

    CSS_PATH = stylesheets("common/panel", "common/lists", "games/standings", "lobby/lobby")
    BINDINGS = [
        Binding("enter", "vote(True)", N_("Next game"), priority=True),
        Binding("enter", "vote(False)", N_("Not yet"), priority=True),
        Binding("escape", "app.command('leave')", N_("Leave")),
    ]

    def __init__(self, room: RoomView) -> None:
        turn = self.session.turn()
        view = LedgerView(turn.game, turn.ledger, room.seat_name, Company(removed=room.removed))
        recordings = partial(self.app.profile.recordings, [room.number])
        super().__init__(view, recordings if room.seat_name else None, score=room.score)
        self._room = room
        self.session.standings_seen()

    def panel_title(self) -> str:
        _, guest_pass = self.translator, self.session.me().guest_pass
        own = " · " + _("your pass {letters}", letters=guest_pass) if guest_pass else ""
        return super().panel_title() + own

    def panel(self) -> ComposeResult:
        yield from super().panel()
        yield Transcript(classes="pane")
        self.call_after_refresh(self._follow)

    def follow_room(self, room: RoomView) -> None:
        self._room = room
        self._follow()
        self.refresh_bindings()

    def status(self) -> str:
        _, room = self.translator, self._room
        seconds = self.session.room() and self.session.turn().seconds_left
        if room.role == "asking":
            return _("You have asked the owner for a seat.")
        when = _("Next game in {n} s", n=seconds) if seconds else ""
        if not room.voters:
            return when or _("Another game?")
        names = ", ".join(room.voters)
        ready = _("Ready, {n} of {all}: {names}", n=len(room.voters), all=room.present, names=names)
        return " · ".join(filter(None, (when, ready)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needless = action == "vote" and parameters == (self._room.voted,)
        return not needless and super().check_action(action, parameters)

    async def action_vote(self, wanted: bool) -> None:
        if await self.app.keyboard.confirms():
            self.session.vote(wanted)

    def _follow(self) -> None:
        for transcript in self.query(Transcript):
            transcript.show(self._room.chat)
        for line in self.query("#status").results(Static):
            if line.content != (status := self.status()):
                line.update(status, layout=False)
