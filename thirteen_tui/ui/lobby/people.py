"""Who is at a table, and what can be done about them."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from thirteen_tui.club import owner
from thirteen_tui.club.company import Person, company
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.panel import PanelScreen
from thirteen_tui.ui.lobby.invitation import QrScreen, has_qr_code, invitation
from thirteen_tui.ui.lobby.sitting import Sitting


def describe(sitting: Sitting, _: Translator) -> dict[Person, Content]:
    """A line for each person: the name, and what there is to know of them."""
    muted, lines = sitting.room.chat.muted_by(sitting.visitor), {}
    for person in company(sitting.room):
        states = [*map(_, person.states), *([_("muted")] if person.identity in muted else [])]
        if person.name == sitting.visitor.name:
            states.insert(0, _("you"))
        lines[person] = Content.assemble((person.name, "bold"), "  ", ", ".join(states))
    return lines


class PeopleScreen(PanelScreen):
    """The keys act on the person under the cursor. Most of them are the owner's."""

    CSS_PATH = stylesheets("common/panel", "lobby/club")
    BINDINGS = [
        Binding("y", "let_in", N_("Let in")),
        Binding("m", "mute(True)", N_("Mute")),
        Binding("m", "mute(False)", N_("Unmute")),
        Binding("x", "remove", N_("Remove")),
        Binding("k", "lock(True)", N_("Lock")),
        Binding("k", "lock(False)", N_("Unlock")),
        Binding("i", "qr_code", N_("QR code")),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting, self._room = sitting, sitting.room
        self._lines: dict[Person, Content] = {}
        self._list = OptionList()

    @property
    def chosen(self) -> Person | None:
        """Anyone but oneself."""
        people, index = list(self._lines), self._list.highlighted
        person = people[index] if index is not None and index < len(people) else None
        return person if person and person.name != self._sitting.visitor.name else None

    def panel_title(self) -> str:
        return self.translator(N_("At the table"))

    def panel(self) -> ComposeResult:
        yield self._list
        yield invitation(self._sitting, self.translator)

    def on_mount(self) -> None:
        self._sitting.listeners.append(self._follow)
        self._follow()

    def on_unmount(self) -> None:
        self._sitting.listeners.remove(self._follow)

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        sitting, access, chosen = self._sitting, self._room.access, self.chosen
        match action:
            case "let_in":
                return (
                    sitting.is_owner and chosen is not None and chosen.identity in access.knocking
                )
            case "mute":
                muted = self._room.chat.muted_by(sitting.visitor)
                return chosen is not None and parameters != (chosen.identity in muted,)
            case "remove":
                return sitting.is_owner and chosen is not None
            case "lock":
                return sitting.is_owner and parameters != (access.locked,)
        return action != "qr_code" or has_qr_code(sitting)

    def action_let_in(self) -> None:
        assert self.chosen
        owner.let_in(self._room, self._sitting.visitor, self.chosen.identity)

    def action_mute(self, _muted: bool) -> None:
        assert self.chosen
        self._room.chat.toggle_mute(self._sitting.visitor, self.chosen.identity)
        self._sitting.wake()

    def action_remove(self) -> None:
        assert self.chosen
        _, person = self.translator, self.chosen
        text = _("Remove {name} from this table for good?", name=person.name)
        by = self._sitting.visitor
        self.app.push_screen(Dialog(text, lambda: owner.remove(self._room, by, person.identity)))

    def action_lock(self, locked: bool) -> None:
        owner.lock(self._room, self._sitting.visitor, locked)

    def action_qr_code(self) -> None:
        self.app.push_screen(QrScreen(self._sitting))

    def _follow(self) -> None:
        _, lines = self.translator, describe(self._sitting, self.translator)
        subtitle = _("locked") if self._room.access.locked else ""
        for panel in self.query("#panel"):
            if list(lines.items()) != list(self._lines.items()) or subtitle != (
                panel.border_subtitle or ""
            ):
                self.set_subtitle(subtitle)
                self._relist(lines)

    def _relist(self, lines: dict[Person, Content]) -> None:
        """The cursor stays with its person, so that no key hits someone who has just moved up."""
        index, identities = self._list.highlighted, [person.identity for person in lines]
        was = list(self._lines)[index].identity if index is not None else None
        first_time, self._lines = not self._lines, lines
        for_a_thumb = "\n " if self.has_class("-upright") else ""
        self._list.set_options(Option(line + for_a_thumb) for line in lines.values())
        self._list.highlighted = (
            identities.index(was) if was in identities else 0 if first_time else None
        )
        self.refresh_bindings()
