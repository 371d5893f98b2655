"""The settings screen, which follows from the declarations in settings.py."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.widgets import Input, Select

from thirteen_tui.engine.names import LONGEST_NAME, typed_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.common.fields import Choice, TextField
from thirteen_tui.ui.common.form import FormScreen, Row


class SettingsScreen(FormScreen):
    """Each choice takes effect at once."""

    SUBMIT = N_("Done")

    def panel_title(self) -> str:
        return self.translator(N_("Settings"))

    def rows(self) -> ComposeResult:
        _ = self.translator
        for name in self.app.offered_settings():
            setting, value = SETTINGS[name], getattr(self.app.settings, name)
            names = {choice: _(label) for choice, label in setting.choices.items()}
            field = (
                Choice(names, value, id=name)
                if names
                else TextField(value, most=LONGEST_NAME, id=name)
            )
            yield Row(_(setting.label), _(setting.help), field)

    def submit(self) -> None:
        self.app.pop_screen()

    async def on_select_changed(self, changed: Select.Changed) -> None:
        self._change(str(changed.select.id), str(changed.value))
        await self.follow_settings()

    def on_input_changed(self, changed: Input.Changed) -> None:
        text = ""
        with suppress(Refusal):  # Blank text is none, and the default is used.
            text = typed_name(changed.value)
        self._change(str(changed.input.id), text)

    def _change(self, name: str, value: str) -> None:
        if value != getattr(self.app.settings, name):
            with self.app.showing_refusals():
                self.app.change_settings(**{name: value})
