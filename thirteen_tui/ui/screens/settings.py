"""Name, language, pace, look and colours. A choice takes effect at once."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from thirteen_tui.engine.names import typed_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import LANGUAGES
from thirteen_tui.ui.keys import Field
from thirteen_tui.ui.screens.form import Blank, Choice, FormPage

if TYPE_CHECKING:
    from thirteen_tui.ui.app import ThirteenApp

PACE_NAMES = {
    "slow": N_("slow"),
    "normal": N_("normal"),
    "fast": N_("fast"),
    "instant": N_("instant"),
}
_LOOK_NAMES = {
    "felt": N_("green felt"),
    "light": N_("light"),
    "contrast": N_("high contrast"),
    "ascii": N_("plain ASCII"),
}
_COLOUR_NAMES = {
    "auto": N_("as the terminal says"),
    "truecolor": N_("millions"),
    "256": "256",
    "16": "16",
    "none": N_("none"),
}
_CHOICES = {
    "language": (N_("Language"), N_("English or Russian, with the traditional calls."), LANGUAGES),
    "pace": (N_("Pace"), N_("At the normal pace a card takes about a second."), PACE_NAMES),
    "look": (N_("Look"), N_("Choose plain ASCII if the cards look broken."), _LOOK_NAMES),
    "colours": (N_("Colours"), N_("A terminal may have more colours than it says."), _COLOUR_NAMES),
}


class SettingsPage(FormPage):
    def __init__(self, app: "ThirteenApp") -> None:
        settings = app.display_settings.settings
        self._rows: list[Blank | Choice] = [
            Choice(*choice, getattr(settings, key), partial(self._choose, key))
            for key, choice in _CHOICES.items()
            if key in app.SETTINGS
        ]
        if "name" in app.SETTINGS:
            help_text = N_("The name that your new games start with.")
            self._rows.append(Blank(N_("Your name"), help_text, Field(settings.name)))
        super().__init__(app, N_("Settings"), N_("Done"))

    def rows(self) -> Sequence[Blank | Choice]:
        return self._rows

    def edited(self) -> None:
        assert self.field
        name = ""
        with suppress(Refusal):  # A blank name is none: new games then use the default.
            name = typed_name(self.field.text)
        self.thirteen.change_settings(name=name)

    def submit(self) -> None:
        self.thirteen.back()

    def _choose(self, key: str, value: str) -> None:
        self.thirteen.change_settings(**{key: value})
