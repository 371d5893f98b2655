"""The table's keys, in the order of its footer, and the help that lists them."""

from textual.binding import Binding

from thirteen_tui.errors import N_
from thirteen_tui.ui.common.screen import HELP_KEYS, Topics


def _key(keys: str, action: str, label: str = "", sign: str = "", button: str = "") -> Binding:
    """A key of the table. It is in the footer if it has a label, and for a thumb if it has either.

    Each has priority, so that what is left for `on_key` is only what is typed into an amount.
    """
    return Binding(keys, action, label, bool(label), sign or None, True, button or label)


# A `command` is the source's to carry out, and works only while the source offers it.
KEYS = [
    _key("enter", "command('join')", N_("Join")),
    _key("enter", "command('refill')", N_("Fresh purse")),
    _key("enter", "command('skip')", N_("Skip to the result")),
    _key("enter", "confirm", N_("Stake")),
    _key("space", "turn", N_("Turn")),
    _key("space", "command('pause')", N_("Pause")),
    _key("space", "command('play_on')", N_("Play on")),
    _key("enter", "command('standings')", N_("Standings")),
    _key("space,enter", "command('hurry')", N_("Skip")),
    _key("left", "scale(0.5)", button="÷2"),
    _key("down", "step(-1)", button="-"),
    _key("up", "step(1)", N_("Step"), "↑↓", button="+"),
    _key("tab", "hint", N_("Hint")),
    _key("a", "auto", N_("Auto")),
    _key("t", "app.talk", N_("Chat")),
    _key("right", "scale(2)", button="×2"),
    _key("home", "extreme(False)"),
    _key("end", "extreme(True)"),
    _key("backspace,ctrl+h", "erase(False)"),
    _key("delete,ctrl+u,ctrl+w,alt+backspace", "erase(True)"),
    *(_key(digit, f"type('{digit}')") for digit in "0123456789"),
    _key("n", "command('next_game')", N_("Next game")),
    _key("up,pageup", "command('previous_run')", button="←←"),
    _key("left", "command('back')", button="←"),
    _key("right", "command('forward')", N_("Step"), "←→", button="→"),
    _key("down,pagedown", "command('next_run')", N_("Run"), "↑↓", button="→→"),
    _key("home", "command('to_start')"),
    _key("end", "command('to_end')"),
    _key("escape", "untype"),
    _key("w", "app.people", N_("Who")),
    _key("escape", "app.leave", N_("Leave"), "esc"),
    _key("escape", "back", N_("Back"), "esc"),
    _key("l", "ledger", N_("Ledger")),
    _key("c", "chances", N_("Chances")),
    _key("o", "odds", N_("Odds")),
    _key("p", "pace", N_("Pace")),
    _key("s", "settings", N_("Settings")),
    _key(HELP_KEYS, "help", N_("Help"), "?"),
    _key("q", "app.ask_to_quit", N_("Quit")),
]

# Each topic is a key, the label of its button, and what it does.
Help = tuple[tuple[str, str, str], ...]

PLAYING_HELP: Help = (
    ("enter", N_("Stake"), N_("Confirm the amount or the cut on offer")),
    ("0-9", "", N_("Type an amount. 2k is 2,000")),
    ("", "123", N_("Give an exact amount")),
    ("↑ ↓", "+ -", N_("Raise or lower it by a step")),
    ("← →", "÷2 ×2", N_("Halve or double it")),
    ("home end", "", N_("The least or the most allowed")),
    ("tab", N_("Hint"), N_("The best amount, and why. Once more puts it on offer")),
    ("space", N_("Turn"), N_("Turn a card when you hold the bank; skip an animation")),
    ("a", N_("Auto"), N_("Have the deck cut and your cards turned for you")),
)
SHARED_HELP: Help = (
    ("t", N_("Chat"), N_("Say something to the table")),
    ("w", N_("Who"), N_("Who is here: mute, invite, and the owner's powers")),
    ("esc", N_("Leave"), N_("Leave the table. If you are alone, it waits under Continue")),
)
SOLO_HELP: Help = (("esc", N_("Back"), N_("Back to the menu. Every move is saved")),)
REPLAY_HELP: Help = (
    ("space", N_("Pause"), N_("Pause, or play on")),
    ("← →", "← →", N_("One step back or forward")),
    ("↑ ↓", "←← →→", N_("The run before, or the run after")),
    ("home end", "", N_("The start or the end of the game")),
    ("n", N_("Next game"), N_("The next game, if there are several")),
)
WATCHING_HELP: Help = (
    ("l", N_("Ledger"), N_("The full ledger")),
    ("c", N_("Chances"), N_("Hide or show each player's chance of first place")),
    ("o", N_("Odds"), N_("The exact chance that the run survives")),
    ("p", N_("Pace"), N_("Change the pace")),
    ("s", N_("Settings"), N_("Settings: language, look, colours")),
)


def topics(lines: Help, *, without: set[str], touch: bool) -> Topics:
    """The help for all but some keys. For a finger it names the buttons."""
    named = ((button if touch else key, text) for key, button, text in lines if key not in without)
    return [(name, text) for name, text in named if name]
