"""One visitor's time at one table, which lasts through every change of screen."""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass

from textual.message import Message

from thirteen_tui.club.chat import Line
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.club.reception import Reception
from thirteen_tui.club.room import Room
from thirteen_tui.club.seating import Sitter
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_
from thirteen_tui.play.viewer import Viewer
from thirteen_tui.ui.common.app import ThirteenApp


@dataclass
class RoomChosen(Message):
    """The visitor is to be shown this table."""

    room: Room
    sit: bool = False
    """Whether to ask for a seat there too."""


class GameBegun(Message):
    """The table has been started, or its rematch has."""


@dataclass
class RoomLeft(Message):
    """The visitor is to go back to the lobby."""

    why: str = ""
    """Untranslated, if it was not by choice."""


class Sitting:
    """Keeps the visitor at the table, and tells its screens when anything there changes."""

    def __init__(
        self,
        app: ThirteenApp,
        room: Room,
        visitor: Visitor,
        invitations: Invitations,
        reception: Reception,
    ) -> None:
        self.room, self.visitor = room, visitor
        self.invitations, self.reception = invitations, reception
        self.viewer = Viewer(visitor.name, self.wake)
        self.listeners: list[Callable[[], None]] = []
        self.draft = ""
        """What has been typed into the chat, and not yet sent."""
        self.typing = False
        self._app, self._stage = app, (room.number, room.started)
        self._context = copy_context()  # Another player's app may be the one to wake this.
        self._due: asyncio.Handle | None = None
        self._ended = False
        room.watch(self.viewer)

    @property
    def sitter(self) -> Sitter | None:
        sitter = self.room.people.get(self.visitor.name)
        return sitter if sitter and not sitter.leaving else None

    @property
    def is_owner(self) -> bool:
        return self.room.access.owner == self.visitor.name

    @property
    def is_knocking(self) -> bool:
        return self.visitor.identity in self.room.access.knocking

    def heard(self) -> list[Line]:
        """Someone who may have been removed hears nothing until they are let in."""
        room = self.room
        return [] if room.access.suspects(self.visitor) else room.chat.heard_by(self.visitor)

    def wake(self) -> None:
        if not (self._due or self._ended):
            self._due = asyncio.get_running_loop().call_soon(
                self._app.guarded, self._look, context=self._context
            )

    def leave(self) -> None:
        self.room.stand(self.visitor.name)
        self._go_to_lobby()

    def end(self) -> None:
        """Stop watching. Any seat is kept."""
        if not self._ended:
            self._ended = True
            self.room.unwatch(self.viewer)
            self.room.set_auto_turn(self.visitor.name, False)

    def _look(self) -> None:
        room, self._due = self.room, None
        if self._ended:
            return
        if self.visitor.identity in room.access.removed:
            self._go_to_lobby(N_("The owner has removed you from the table."))
        elif room.closed:
            self._go_to_lobby(N_("The table has closed."))
        elif self._stage != (room.number, room.started):
            self._stage = room.number, room.started
            self.viewer.steps.clear()
            self._app.post_message(GameBegun())
        else:
            for listener in tuple(self.listeners):
                listener()

    def _go_to_lobby(self, why: str = "") -> None:
        self.end()
        self._app.post_message(RoomLeft(why))
