"""A shared table between games: the standings, the evening's score, the chat and the vote."""

from contextlib import suppress
from functools import partial
from math import ceil

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from thirteen_tui.bots.characters import bot_name
from thirteen_tui.club.archive import recording_to_review
from thirteen_tui.club.clock import now
from thirteen_tui.errors import N_
from thirteen_tui.store.database import StoreError
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.games.standings import StandingsScreen
from thirteen_tui.ui.lobby.chat import ChatPane
from thirteen_tui.ui.lobby.seated import TALKING_KEYS, SeatedScreen
from thirteen_tui.ui.lobby.sitting import Sitting
from thirteen_tui.ui.table.ledger import LedgerView


class EveningScreen(StandingsScreen, SeatedScreen):
    """The final standings, for people who are still at the table."""

    CSS_PATH = stylesheets("common/panel", "common/lists", "games/standings", "lobby/club")
    AUTO_FOCUS = "RowTable"
    BINDINGS = [
        *TALKING_KEYS,
        Binding("r", "vote(True)", N_("Rematch")),
        Binding("r", "vote(False)", N_("Not yet")),
        Binding("t", "talk", N_("Chat")),
        Binding("w", "people", N_("Who")),
        Binding("escape", "leave", N_("Leave")),
    ]

    def __init__(self, sitting: Sitting) -> None:
        room, visitor = sitting.room, sitting.visitor
        view = LedgerView(room.game, room.host.ledger, visitor.name)
        recording = partial(recording_to_review, room.house, visitor, room.number, room.game)
        super().__init__(view, recording=recording)
        self.sitting = sitting
        self._shown: object = None
        with suppress(StoreError):  # At worst the result is shown again.
            room.house.past_games.mark_told(room.number, visitor.identity)

    def panel_title(self) -> str:
        _, guest_pass = self.translator, self.sitting.visitor.guest_pass
        own = " · " + _("your pass {letters}", letters=guest_pass) if guest_pass else ""
        return super().panel_title() + own

    def panel(self) -> ComposeResult:
        self._shown = None
        yield from super().panel()
        with Container(id="panes"):
            with VerticalScroll(classes="pane", can_focus=False) as score:
                score.border_title = self.translator(N_("This evening"))
                yield Static(id="company")
            yield ChatPane(self.sitting)
        yield Static(id="status", markup=False)
        self.call_after_refresh(self.sitting.wake)

    def on_mount(self) -> None:
        self.set_interval(0.5, self._count_down)

    def follow(self) -> None:
        if not (panes := self.query(ChatPane)):
            return
        panes.first().follow()
        if (shown := (self._score(), self._status())) != self._shown:
            self._shown = shown
            self.query_one("#company", Static).update(shown[0])
            self.query_one("#status", Static).update(shown[1])
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        voted = self.sitting.visitor.identity in self.sitting.room.votes
        needless = action == "vote" and parameters == (voted,)
        return not needless and self.allows(action) and super().check_action(action, parameters)

    def action_vote(self, _wanted: bool) -> None:
        self.sitting.room.vote(self.sitting.visitor)

    def _count_down(self) -> None:
        if self.sitting.room.deadline:
            self.follow()

    def _score(self) -> Content:
        """The figures come first, so that no name can push them out of sight."""
        _, room = self.translator, self.sitting.room
        wins = [_.plural("{n} win", "{n} wins", row.wins) for row in room.score]
        nets = [_.signed(row.net) for row in room.score]
        wide, wider = (max(map(len, column), default=0) for column in (wins, nets))
        return Content("\n").join(
            Content.assemble(
                (f"{won:<{wide}} ", "$primary" if row.wins else "$faint"),
                (f"{net:>{wider}}  ", "$success" if row.net > 0 else "$error" if row.net else ""),
                (bot_name(row.name, _), "$faint") if row.bot else (row.name, "bold"),
            )
            for row, won, net in zip(room.score, wins, nets, strict=True)
        )

    def _status(self) -> str:
        _, room = self.translator, self.sitting.room
        if self.sitting.is_knocking:
            return _("You have asked the owner for a seat.")
        if not (voters := room.voters()):
            return _("Another game? Vote for a rematch.")
        votes = _(
            "{n} of {all}: {names}", n=len(voters), all=len(room.present), names=", ".join(voters)
        )
        if room.deadline:
            return _(
                "Rematch in {n} s · {votes}", n=max(1, ceil(room.deadline - now())), votes=votes
            )
        return _("For a rematch · {votes}", votes=votes)
