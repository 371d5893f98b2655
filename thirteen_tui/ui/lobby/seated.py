"""What a table's three screens share: the waiting room, the game and the standings."""

from typing import ClassVar

from textual.binding import Binding

from thirteen_tui.engine.seating import holds_bank
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.lobby.chat import ChatField
from thirteen_tui.ui.lobby.people import PeopleScreen
from thirteen_tui.ui.lobby.sitting import Sitting

TALKING_KEYS = (
    Binding("enter", "send", N_("Send"), priority=True),
    Binding("escape", "stop_talking", N_("Done"), priority=True),
)
_WHILE_TALKING = "send", "stop_talking"


class SeatedScreen(BaseScreen):
    """Gives the chat, the list of people, and the way out. A subclass lists the keys.

    It goes last among a screen's bases, since Textual's CSS follows only the first.
    """

    KEEPS_TALKING: ClassVar[bool] = True
    """Whether the field keeps the focus once a line has been sent."""

    sitting: Sitting

    @property
    def talking(self) -> bool:
        return isinstance(self.focused, ChatField)

    def follow(self) -> None:
        """Something at the table has changed."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self.sitting.listeners.append(self.follow)
        self.sitting.wake()
        if self.sitting.typing and self.sitting.draft:
            self.action_talk()

    def on_unmount(self) -> None:
        if self.follow in self.sitting.listeners:
            self.sitting.listeners.remove(self.follow)

    def allows(self, action: str) -> bool:
        """For `check_action`. While the field has the focus, no key does anything else."""
        if self.talking or action in _WHILE_TALKING:
            return self.talking and action in _WHILE_TALKING
        return action != "join" or not (self.sitting.sitter or self.sitting.is_knocking)

    def action_join(self) -> None:
        self.sitting.room.sit(self.sitting.visitor)

    def action_talk(self) -> None:
        self.sitting.typing = True
        self.set_focus(self.query_one(ChatField).add_class("-open"))

    def action_send(self) -> None:
        field = self.query_one(ChatField)
        said = field.value
        self.sitting.room.say(self.sitting.visitor, said)
        field.clear()
        if not (said and self.KEEPS_TALKING):
            self.action_stop_talking()

    def action_stop_talking(self) -> None:
        self.sitting.typing = False
        self.set_focus(None)
        self.query_one(ChatField).remove_class("-open")

    def action_people(self) -> None:
        self.app.push_screen(PeopleScreen(self.sitting))

    def action_leave(self) -> None:
        _, room = self.translator, self.sitting.room
        if not self.sitting.sitter:
            self.sitting.leave()
            return
        text = _("Leave the table?")
        if room.started and not room.game.ended:
            kept = _("Your chips stay in the standings.")
            text += " " + (kept if room.game.table.circuits else _("You give up your chips."))
        if holds_bank(room.game, self.sitting.visitor.name):
            text += " " + _("Your bank plays on until it loses.")
        self.app.push_screen(Dialog(text, self.sitting.leave))
