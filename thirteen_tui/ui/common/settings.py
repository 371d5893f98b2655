"""The settings screen, which follows from the declarations in settings.py."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Button, Input, Select

from thirteen_tui.engine.names import LONGEST_NAME, typed_name
from thirteen_tui.errors import N_
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.common.fields import Choice, TextField
from thirteen_tui.ui.common.form import FormScreen, Row
from thirteen_tui.ui.common.messages import DevicesAsked


class SettingsScreen(FormScreen):
    """The form of settings. Each choice takes effect at once, and the name on leaving."""

    TITLE = N_("Settings")
    SUBMIT = N_("Done")
    BINDINGS = [Binding("d", "devices", N_("Devices")), Binding("escape", "back", N_("Back"))]

    _typed: str | None = None
    """The name that has been typed and not yet submitted, if any.

    It is kept here because a new language or look builds its field afresh.
    """

    def rows(self) -> ComposeResult:
        _, app = self.translator, self.app
        way_in = (
            "web" if app.terminal and app.terminal.is_page else "ssh" if app.session else "home"
        )
        for name, setting in SETTINGS.items():
            if way_in in setting.ways_in:
                yield Row(_(setting.label), _(setting.help), self._field(name))

    def buttons(self) -> ComposeResult:
        yield from super().buttons()
        if self.check_action("devices", ()):
            yield Button(self.translator(N_("Devices")), action="screen.devices")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "devices":
            return bool(self.app.session and self.app.session.me().kept_by)
        return super().check_action(action, parameters)

    def action_devices(self) -> None:
        self._keep_name()
        self.post_message(DevicesAsked())

    def submit(self) -> None:
        self._keep_name()
        self.app.pop_screen()

    async def action_back(self) -> None:
        """Save the typed name, and leave the screen even if the name is refused."""
        with self.app.showing_refusals():
            self._keep_name()
        await self.app.action_back()

    def on_input_changed(self, changed: Input.Changed) -> None:
        self._typed = None if changed.value == self.app.player_name else changed.value

    def on_select_changed(self, changed: Select.Changed) -> None:
        name, value = str(changed.select.id), str(changed.value)
        if value != getattr(self.app.settings, name):
            with self.app.showing_refusals():
                self.app.change_settings(**{name: value})
        self.follow_appearance()

    def _field(self, name: str) -> Choice | TextField:
        _, app = self.translator, self.app
        if name == "name":
            return TextField(
                app.player_name if self._typed is None else self._typed, most=LONGEST_NAME
            )
        names = {choice: _(label) for choice, label in SETTINGS[name].choices.items()}
        return Choice(names, getattr(app.settings, name), id=name)

    def _keep_name(self) -> None:
        app, text = self.app, self.query_one(TextField).value
        if text == app.player_name:
            return
        if app.session:
            app.session.rename(text)
        else:
            app.change_settings(name=typed_name(text) if text.strip() else "")


class NameScreen(SettingsScreen):
    """The settings, with the cursor on the name."""

    AUTO_FOCUS = "TextField"
