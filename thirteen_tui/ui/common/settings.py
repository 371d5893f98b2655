"""The settings screen, which follows from the declarations in settings.py."""

from textual.app import ComposeResult
from textual.widgets import Input, Select

from thirteen_tui.engine.names import LONGEST_NAME, typed_name
from thirteen_tui.errors import N_
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.common.fields import Choice, TextField
from thirteen_tui.ui.common.form import FormScreen, Row


class SettingsScreen(FormScreen):
    """The form of settings. Each choice takes effect at once, and the name on Enter."""

    TITLE = N_("Settings")
    SUBMIT = N_("Done")

    _typed: str | None = None
    """A name not yet submitted. A new language or look builds its field afresh."""

    def rows(self) -> ComposeResult:
        _, on_server = self.translator, bool(self.app.session)
        for name, setting in SETTINGS.items():
            if setting.choices and (setting.at_home or on_server):
                names = {choice: _(label) for choice, label in setting.choices.items()}
                field = Choice(names, getattr(self.app.settings, name), id=name)
                yield Row(_(setting.label), _(setting.help), field)
        setting = SETTINGS["name"]
        help_text = _("Everyone on this server sees it.") if on_server else _(setting.help)
        name = self.app.player_name if self._typed is None else self._typed
        yield Row(_(setting.label), help_text, TextField(name, most=LONGEST_NAME))

    def submit(self) -> None:
        text = self.query_one(TextField).value
        if self.app.session:
            self.app.session.rename(text)
        elif text != self.app.player_name:
            self.app.change_settings(name=typed_name(text) if text.strip() else "")
        self.app.pop_screen()

    def on_input_changed(self, changed: Input.Changed) -> None:
        self._typed = None if changed.value == self.app.player_name else changed.value

    def on_select_changed(self, changed: Select.Changed) -> None:
        name, value = str(changed.select.id), str(changed.value)
        if value != getattr(self.app.settings, name):
            with self.app.showing_refusals():
                self.app.change_settings(**{name: value})
        self.follow_appearance()


class NameScreen(SettingsScreen):
    """The settings, with the cursor on the name."""

    AUTO_FOCUS = "TextField"
