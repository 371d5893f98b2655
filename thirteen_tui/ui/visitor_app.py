"""The app that a visitor gets: the lobby and shared tables, and nothing of the server's own."""

import logging
from contextlib import suppress
from functools import partial

from textual.events import Event, Key
from textual.screen import Screen

from thirteen_tui.club.archive import last_position, recording_to_review
from thirteen_tui.club.club import Club
from thirteen_tui.club.room import Room
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.settings import SETTINGS
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.past_games import PastGame
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.terminal.driver import Terminal
from thirteen_tui.ui.common.app import ThirteenApp
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.messages import ReviewAsked
from thirteen_tui.ui.games.review import ReviewScreen
from thirteen_tui.ui.games.standings import StandingsScreen
from thirteen_tui.ui.lobby.alerts import Alerts
from thirteen_tui.ui.lobby.codes import PassScreen
from thirteen_tui.ui.lobby.evening import EveningScreen
from thirteen_tui.ui.lobby.lobby import LobbyScreen
from thirteen_tui.ui.lobby.past_games import ResultWanted
from thirteen_tui.ui.lobby.shared import SharedScreen
from thirteen_tui.ui.lobby.sitting import RoomChosen, RoomLeft, Sitting
from thirteen_tui.ui.lobby.waiting import WaitingScreen
from thirteen_tui.ui.table.ledger import LedgerView

log = logging.getLogger(__name__)


def for_visitors(refusal: Refusal) -> Refusal:
    """The store's troubles name the server's files, so they go to the log instead."""
    if not isinstance(refusal, StoreError):
        return refusal
    log.error("%s", refusal)
    return Refusal(N_("the server cannot save just now"))


class VisitorApp(ThirteenApp):
    """Opens on the table that was asked for, or the one where a seat is kept, or the lobby."""

    def __init__(
        self, terminal: Terminal, club: Club, visitor: Visitor, code: str | None = None
    ) -> None:
        """`code` is what came with `join` or the link: a table's code, or a guest's pass."""
        member = visitor.key if visitor.member else None
        preferences = Preferences(club.house.database, member) if member else None
        super().__init__(terminal, terminal.environ, preferences)
        self.club, self.visitor = club, visitor
        self.sitting: Sitting | None = None
        self._alerts: Alerts | None = None
        self._asked_for: Room | None = None
        self._not_found: Refusal | None = None
        self._arrived = False
        try:
            self._asked_for = club.find(visitor, code) if code else None
        except Refusal as refusal:
            self._not_found = refusal

    @property
    def parting(self) -> Refusal | None:
        """What to print once the terminal is restored."""
        visitor = self.visitor
        if not (visitor.guest_pass and self.club.room_of(visitor)):
            return None
        line = self.club.invitations.ssh_line(visitor.guest_pass, "guest")
        return Refusal(N_("your seat is kept; to come back: {line}"), line=line)

    def offered_settings(self) -> list[str]:
        return [name for name, setting in SETTINGS.items() if setting.on_server]

    def explain(self, refusal: Refusal) -> str:
        return super().explain(for_visitors(refusal))

    def first_screen(self) -> Screen[None]:
        if self.club.reception.may_be_returning(self.visitor):
            return PassScreen(self.club, self.visitor)
        return self.home_screen()

    def home_screen(self) -> Screen[None]:
        if not self._arrived:
            self._arrive()
        if not (sitting := self.sitting):
            return LobbyScreen(self.club, self.visitor)
        if sitting.room.game.ended:
            return EveningScreen(sitting)
        return SharedScreen(sitting) if sitting.room.started else WaitingScreen(sitting)

    def input_arrived(self, event: Event) -> bool:
        """The key that brings a player back is not an answer too."""
        if (sitting := self.sitting) and self._alerts:
            woke = sitting.sitter and sitting.sitter.idle and isinstance(self.screen, SharedScreen)
            sitting.room.stirred_by(self.visitor.name)
            self._alerts.key_pressed()
            if woke and isinstance(event, Key) and event.key in ("enter", "space"):
                return False
        return super().input_arrived(event)

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._screen_changed)

    def on_unmount(self) -> None:
        self._get_up()

    def on_room_chosen(self, chosen: RoomChosen) -> None:
        with self.showing_refusals():
            self._enter(chosen.room, sit=chosen.sit)
            self.go_home()

    def on_game_begun(self) -> None:
        self.go_home()

    def on_room_left(self, left: RoomLeft) -> None:
        self._get_up()
        self.go_home()
        if left.why:
            self.push_screen(Dialog(self.translator(left.why)))

    def on_review_asked(self, asked: ReviewAsked) -> None:
        self.push_screen(ReviewScreen(*asked.recording, asked.player))

    def on_result_wanted(self, wanted: ResultWanted) -> None:
        self.run_worker(self._show_result(wanted.game), group="result", exclusive=True)

    def _screen_changed(self, _screen: object) -> None:
        if self.sitting:
            self.sitting.wake()

    def _arrive(self) -> None:
        self._arrived = True
        with self.showing_refusals():
            if self._not_found:
                raise self._not_found
            if self._asked_for:
                self._enter(self._asked_for, sit=True)
        self._asked_for = self._not_found = None
        with self.showing_refusals():
            if not self.sitting and (room := self.club.room_of(self.visitor)):
                self._enter(room, sit=False)
        self.call_later(self._tell_of_missed_game)

    def _enter(self, room: Room, *, sit: bool) -> None:
        """Someone who may look but cannot sit is told why, and watches."""
        room.access.check_entry(self.visitor)
        self._get_up()
        if sit:
            with self.showing_refusals():
                room.sit(self.visitor)
        club = self.club
        self.sitting = Sitting(self, room, self.visitor, club.invitations, club.reception)
        self._alerts = Alerts(self, self.sitting)

    def _get_up(self) -> None:
        if self.sitting and self._alerts:
            self.sitting.end()
            self._alerts.end()
        self.sitting = self._alerts = None

    def _tell_of_missed_game(self) -> None:
        _, past, identity = self.translator, self.club.house.past_games, self.visitor.identity
        with suppress(StoreError):
            if not (game := past.untold(identity)):
                return
            if game.winners:
                self.post_message(ResultWanted(game))
            else:
                text = _("Table {number} was closed while you were away.", number=str(game.number))
                self.push_screen(Dialog(text))
            past.mark_told(game.number, identity)

    async def _show_result(self, past: PastGame) -> None:
        with self.showing_refusals():
            saved = SavedGame(self.club.house.database, past.number)
            game, ledger = await last_position(saved)
            view = LedgerView(game, ledger, past.name)
            house, visitor = self.club.house, self.visitor
            recording = partial(recording_to_review, house, visitor, past.number, game)
            self.push_screen(StandingsScreen(view, recording=recording))
