"""Who is at a table, and what can be done about them."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from thirteen_tui.club.views import Person, RoomView
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.lobby.invitation import InvitationLines, QrScreen, link_of


def describe(person: Person, _: Translator) -> Content:
    """The name, and what there is to know of them."""
    states = [_("you")] * person.is_me + list(map(_, person.states)) + [_("muted")] * person.muted
    return Content.assemble((person.name, "bold"), "  ", ", ".join(states))


class PeopleScreen(PanelScreen):
    """The list of people. Its keys, mostly the owner's, act on the one under the cursor."""

    TITLE = N_("At the table")
    CSS_PATH = stylesheets("common/panel", "lobby/lobby")
    RECOMPOSES = False
    BINDINGS = [
        Binding("enter", "let_in", N_("Let in"), priority=True),
        Binding("m", "mute(True)", N_("Mute")),
        Binding("m", "mute(False)", N_("Unmute")),
        Binding("x", "remove", N_("Remove")),
        Binding("k", "lock(True)", N_("Lock")),
        Binding("k", "lock(False)", N_("Unlock")),
        Binding("i", "qr_code", N_("QR code")),
    ]

    def __init__(self, room: RoomView) -> None:
        super().__init__()
        self._room, self._list = room, OptionList()

    @property
    def chosen(self) -> Person | None:
        """The person under the cursor, unless that is the player themselves."""
        option = self._list.highlighted_option
        others = (person for person in self._room.people if not person.is_me)
        return next((person for person in others if option and person.id == option.id), None)

    def panel(self) -> ComposeResult:
        yield self._list
        yield InvitationLines(self._room, self.translator)

    def on_mount(self) -> None:
        self._relist()
        self._list.highlighted = 0

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.app.say(str(event.option.prompt).strip())
        self.refresh_bindings()

    def follow_room(self, room: RoomView) -> None:
        before, self._room = self._room, room
        if (room.people, room.locked) != (before.people, before.locked):
            self._relist()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        room, chosen = self._room, self.chosen
        possible = {
            "let_in": room.is_owner and chosen and chosen.asking,
            "mute": chosen and parameters != (chosen.muted,),
            "remove": room.is_owner and chosen,
            "lock": room.is_owner and parameters != (room.locked,),
            "qr_code": link_of(room),
        }
        return bool(possible.get(action, True))

    def action_let_in(self) -> None:
        assert self.chosen
        self.session.let_in(self.chosen.id)

    def action_mute(self, on: bool) -> None:
        assert self.chosen
        self.session.mute(self.chosen.id, on)

    def action_remove(self) -> None:
        assert self.chosen
        _, person = self.translator, self.chosen
        text = _("Remove {name} from this table for good?", name=person.name)
        self.app.push_screen(Dialog(text, partial(self.session.remove, person.id)))

    def action_lock(self, on: bool) -> None:
        _ = self.translator
        lock = _("Lock the table, so that nobody new can join or watch?")
        text = lock if on else _("Unlock the table?")
        self.app.push_screen(Dialog(text, partial(self.session.lock, on)))

    def action_qr_code(self) -> None:
        self.app.push_screen(QrScreen(link_of(self._room)))

    def _relist(self) -> None:
        """List the people afresh.

        The cursor stays with its person, so that no key hits someone who has just moved up.
        """
        _, people, was = self.translator, self._room.people, self._list.highlighted_option
        for_a_thumb = "\n " * self.app.touch
        self._list.set_options(Option(describe(each, _) + for_a_thumb, each.id) for each in people)
        places = (place for place, person in enumerate(people) if was and person.id == was.id)
        self._list.highlighted = next(places, None)
        self.set_subtitle(_("locked") if self._room.locked else "")
        self.refresh_bindings()
