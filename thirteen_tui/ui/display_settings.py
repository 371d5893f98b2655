"""One viewer's language and look. It belongs to an app: a server runs many at once."""

from collections.abc import Mapping

from thirteen_tui.i18n import Translator, translator
from thirteen_tui.settings import Settings, colours_of, defaults_for
from thirteen_tui.ui.palette import Palette, palette


class DisplaySettings:
    settings: Settings
    translator: Translator
    palette: Palette

    def __init__(self, environ: Mapping[str, str], chosen: Mapping[str, str]) -> None:
        self._colours = colours_of(environ)
        self.settings = defaults_for(environ)
        self.change(chosen)

    def change(self, changes: Mapping[str, str]) -> None:
        self.settings = settings = self.settings.changed(changes)
        self.translator = translator(settings.language)
        colours = self._colours if settings.colours == "auto" else settings.colours
        self.palette = palette(settings.look, colours)
