"""A member's SSH keys and browsers: adding one with a code, and removing one."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from thirteen_tui.club.views import Device
from thirteen_tui.errors import N_
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.fields import TextField
from thirteen_tui.ui.common.form import FormScreen, Row
from thirteen_tui.ui.common.panel import PanelScreen

_LONGEST_TYPED = 40


class DevicesScreen(PanelScreen):
    """The list of one's devices."""

    TITLE = N_("Devices")
    CSS_PATH = stylesheets("common/panel", "lobby/devices")
    BINDINGS = [
        Binding("s", "show_code", N_("Show a code")),
        Binding("e", "enter_code", N_("Enter a code")),
        Binding("d,delete", "remove", N_("Remove device")),
    ]

    def __init__(self, on_linked: Callable[[], None]) -> None:
        """`on_linked` is called once this device has become another member."""
        super().__init__()
        self._on_linked, self._devices = on_linked, self.session.devices
        self._listed = self._devices.listed(self.translator, self.app.zone)

    def panel(self) -> ComposeResult:
        yield OptionList(*(Content(device.description) for device in self._listed))
        yield Static(note := self._devices.introduction(self.translator), id="note")
        self.app.say(note)

    def appearance(self) -> object:
        return super().appearance(), len(self._listed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "remove" or len(self._listed) > 1

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.app.say(str(event.option.prompt))

    def action_show_code(self) -> None:
        devices = self._devices
        self.app.push_screen(Dialog(devices.how_to_use(devices.new_code(), self.translator)))

    def action_enter_code(self) -> None:
        self.app.push_screen(DeviceCodeScreen(self._on_linked))

    def action_remove(self) -> None:
        device = self._listed[self.query_one(OptionList).highlighted or 0]
        question = self._devices.question_for_removal(device, self.translator)
        self.app.push_screen(Dialog(question, partial(self._remove, device)))

    def _remove(self, device: Device) -> None:
        self._devices.remove(device)
        self._listed.remove(device)
        self.follow_appearance()


class DeviceCodeScreen(FormScreen):
    """Takes the code that another device shows, and asks before acting on it."""

    TITLE = N_("Enter a code")
    SUBMIT = N_("Continue")

    def __init__(self, on_linked: Callable[[], None]) -> None:
        super().__init__()
        self._on_linked = on_linked

    def rows(self) -> ComposeResult:
        _ = self.translator
        help_text = _("The code that your other device shows, in Settings under Devices.")
        yield Row(_("Code"), help_text, TextField(most=_LONGEST_TYPED))

    def submit(self) -> None:
        devices, typed = self.session.devices, self.query_one(TextField).value

        def link() -> None:
            devices.link(typed)
            self._on_linked()

        self.app.push_screen(Dialog(devices.question_for_link(typed, self.translator), link))
