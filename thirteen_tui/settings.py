"""A player's preferences, and what they default to on a given terminal.

Each setting is declared once, in `Settings`. The command line, both fronts' forms and the store
all follow from that.
"""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Literal, NamedTuple, TypeAlias, get_args
from zoneinfo import ZoneInfo

from thirteen_tui.errors import N_
from thirteen_tui.i18n import LANGUAGES, language_of

_LONGEST_ZONE = 40


WayIn: TypeAlias = Literal["home", "ssh", "web"]


class Setting(NamedTuple):
    """How one setting is offered. Its texts are untranslated."""

    label: str
    help: str
    choices: Mapping[str, str]
    """Each value, and its name. With none, the setting is free text."""
    option: str = ""
    """Its flag on the command line, if it has one."""
    ways_in: tuple[WayIn, ...] = get_args(WayIn)
    """The ways of coming to the game for which this setting is offered."""
    in_lines: bool = True
    """Whether the plain front, which goes line by line, offers this setting too."""


def _declare(default: str, setting: Setting) -> str:
    return field(default=default, metadata={"setting": setting})


_SWITCH = {"on": N_("on"), "off": N_("off")}


@dataclass(frozen=True)
class Settings:
    """What one player has chosen."""

    language: str = _declare(
        "en",
        Setting(N_("Language"), N_("Each has its traditional calls."), LANGUAGES, "--lang"),
    )
    pace: str = _declare(
        "normal",
        Setting(
            N_("Pace"),
            N_("At the normal pace a card takes about a second."),
            {
                "slow": N_("slow"),
                "normal": N_("normal"),
                "fast": N_("fast"),
                "instant": N_("instant"),
            },
            "--pace",
            in_lines=False,
        ),
    )
    look: str = _declare(
        "felt",
        Setting(
            N_("Look"),
            N_("Choose plain ASCII if the cards look broken."),
            {
                "felt": N_("green felt"),
                "light": N_("light"),
                "contrast": N_("high contrast"),
                "ascii": N_("plain ASCII"),
            },
            "--look",
            in_lines=False,
        ),
    )
    colours: str = _declare(
        "auto",
        Setting(
            N_("Colours"),
            N_("A terminal may have more colours than it says."),
            {
                "auto": N_("as the terminal says"),
                "truecolor": N_("millions"),
                "256": "256",
                "16": "16",
                "none": N_("none"),
            },
            "--colours",
            in_lines=False,
        ),
    )
    chances: str = _declare(
        "on", Setting(N_("Chances"), N_("Show each player's chance of first place."), _SWITCH)
    )
    remarks: str = _declare(
        "on", Setting(N_("Bots' remarks"), N_("Now and then a bot has its say."), _SWITCH)
    )
    auto: str = _declare(
        "off", Setting(N_("Auto"), N_("Have the deck cut and your cards turned for you."), _SWITCH)
    )
    bell: str = _declare(
        "on",
        Setting(N_("Bell"), N_("It rings when it is your turn."), _SWITCH, ways_in=("ssh", "web")),
    )
    name: str = _declare(
        "",
        Setting(N_("Your name"), N_("What everyone at your table calls you."), {}),
    )
    front: str = _declare(
        "screen",
        Setting(
            N_("Display"),
            N_("Line by line suits a screen reader. It holds from your next start."),
            {"screen": N_("full screen"), "plain": N_("line by line")},
            ways_in=("home", "ssh"),
        ),
    )

    def changed(self, changes: Mapping[str, str]) -> "Settings":
        """A copy of these settings with the changes made.

        Any that this version does not understand is passed over, since a newer one may have saved
        it.
        """
        known = {
            name: value
            for name, value in changes.items()
            if name in SETTINGS and (value in SETTINGS[name].choices or not SETTINGS[name].choices)
        }
        return replace(self, **known)


SETTINGS: Mapping[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}


def defaults_for(environ: Mapping[str, str]) -> Settings:
    locale = next((environ[key] for key in ("LC_ALL", "LC_CTYPE", "LANG") if environ.get(key)), "")
    encoding = locale.partition(".")[2].lower()
    legacy = locale in ("C", "POSIX") or encoding[:3] not in ("", "utf")
    bare = legacy or environ.get("TERM", "").startswith("linux") or _is_dec(environ)
    return Settings(language=language_of(environ), look="ascii" if bare else "felt")


def zone_of(environ: Mapping[str, str]) -> ZoneInfo | None:
    """The time zone that a terminal's `TZ` names. None stands for this machine's own."""
    name = environ.get("TZ", "").removeprefix(":")
    try:
        return ZoneInfo(name[:_LONGEST_ZONE])
    except (KeyError, OSError, TypeError, ValueError):  # A visitor may send any text.
        return None


def colours_of(environ: Mapping[str, str]) -> str:
    """How many colours a terminal says that it has."""
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or term == "dumb" or _is_dec(environ):
        return "none"
    if not term and sys.platform == "win32":  # The Windows console has them all, and sets no TERM.
        return "truecolor"
    modern = ("direct", "kitty", "alacritty", "ghostty", "wezterm", "foot")
    # xterm has them all, but clears COLORTERM.
    xterm = term.startswith("xterm") and "XTERM_VERSION" in environ
    if (
        xterm
        or environ.get("COLORTERM") in ("truecolor", "24bit")
        or any(name in term for name in modern)
    ):
        # GNU screen inherits what the terminal around it says, but passes on only 256 colours.
        in_screen = "STY" in environ or (term.startswith("screen") and "TMUX" not in environ)
        return "256" if in_screen else "truecolor"
    return "256" if "256" in term else "16"


def _is_dec(environ: Mapping[str, str]) -> bool:
    """Whether the terminal is a VT100 or one of its family, as against GNOME's `vte`."""
    return bool(re.match(r"vt\d", environ.get("TERM", "")))
