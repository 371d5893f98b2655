"""A player's preferences, and what they default to on a given terminal."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from thirteen_tui.pace import PACES
from thirteen_tui.words import LANGUAGES, language_of

CHOICES: Mapping[str, Collection[str]] = {
    "language": LANGUAGES,
    "pace": PACES,
    "look": ("felt", "light", "contrast", "ascii"),
    "colours": ("auto", "truecolor", "256", "16", "none"),
}


class Settings(NamedTuple):
    name: str = ""
    language: str = "en"
    pace: str = "normal"
    look: str = "felt"
    colours: str = "auto"

    def changed(self, changes: Mapping[str, str]) -> "Settings":
        """With every change that this version understands. A newer one may have saved others."""
        known = {
            key: value
            for key, value in changes.items()
            if key == "name" or value in CHOICES.get(key, ())
        }
        return self._replace(**known)


def defaults_for(environ: Mapping[str, str]) -> Settings:
    locale = next((environ[key] for key in ("LC_ALL", "LC_CTYPE", "LANG") if environ.get(key)), "")
    encoding = locale.partition(".")[2].lower()
    legacy = locale in ("C", "POSIX") or encoding[:3] not in ("", "utf")
    bare = legacy or environ.get("TERM", "").startswith(("linux", "vt"))
    return Settings(language=language_of(environ), look="ascii" if bare else "felt")


def colours_of(environ: Mapping[str, str]) -> str:
    """How many colours a terminal says that it has."""
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or term.startswith(("vt", "dumb")):
        return "none"
    modern = ("direct", "kitty", "alacritty", "ghostty", "wezterm", "foot")
    # xterm has them all, but clears COLORTERM.
    xterm = term.startswith("xterm") and "XTERM_VERSION" in environ
    if (
        xterm
        or environ.get("COLORTERM") in ("truecolor", "24bit")
        or any(name in term for name in modern)
    ):
        return "truecolor"
    return "256" if "256" in term else "16"
