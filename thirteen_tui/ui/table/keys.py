"""The table's keys, in the order of its footer, and the help that lists them."""

from typing import NamedTuple

from textual.binding import Binding

from thirteen_tui.errors import N_
from thirteen_tui.ui.common.screen import HELP_KEYS, Topics


class TableKey(NamedTuple):
    """A key, and the name of its command. It works only while the screen offers that command."""

    keys: str
    command: str
    label: str = ""
    """With one, it is in the footer and has a button."""
    sign: str = ""
    button: str = ""

    def binding(self) -> Binding:
        """It has priority, so that `on_key` is left only what is typed into an amount."""
        return Binding(self.keys, f"command('{self.command}')", show=False, priority=True)


KEYS = [
    TableKey("enter", "join", N_("Join")),
    TableKey("enter", "refill", N_("Fresh purse")),
    TableKey("enter", "come_back", N_("Play again")),
    TableKey("enter", "skip", N_("Skip to the result")),
    TableKey("enter", "try_again", N_("Try again")),
    TableKey("enter", "stake", N_("Stake")),
    TableKey("enter", "bank", N_("Open the bank")),
    TableKey("enter", "cut", N_("Cut")),
    TableKey("space", "turn", N_("Turn")),
    TableKey("n", "concede", N_("Skip to the result")),
    TableKey("space", "pause", N_("Pause")),
    TableKey("space", "play_on", N_("Play on")),
    TableKey("enter", "standings", N_("Standings")),
    TableKey("space,enter", "hurry", N_("Skip")),
    TableKey("left", "halve", button="÷2"),
    TableKey("down", "down", button="-"),
    TableKey("up", "up", N_("Step"), "↑↓", button="+"),
    TableKey("tab", "hint", N_("Hint")),
    TableKey("tab", "take", N_("Take {n}")),
    TableKey("tab", "habits", N_("Habits")),
    TableKey("a", "auto", N_("Auto")),
    TableKey("a", "by_hand", N_("By hand")),
    TableKey("t", "talk", N_("Chat")),
    TableKey("right", "double", button="×2"),
    TableKey("home", "least"),
    TableKey("end", "most"),
    TableKey("backspace,ctrl+h", "erase"),
    TableKey("delete,ctrl+u,ctrl+w,alt+backspace", "erase_all"),
    TableKey("n", "next_game", N_("Next game")),
    TableKey("up,pageup", "previous_run", button="←←"),
    TableKey("left", "backward", button="←"),
    TableKey("right", "forward", N_("Step"), "←→", button="→"),
    TableKey("down,pagedown", "next_run", N_("Run"), "↑↓", button="→→"),
    TableKey("home", "to_start"),
    TableKey("end", "to_end"),
    TableKey("escape", "untype"),
    TableKey("w", "people", N_("Who")),
    TableKey("escape", "leave", N_("Leave"), "esc"),
    TableKey("escape", "back", N_("Back"), "esc"),
    TableKey("l", "ledger", N_("Ledger")),
    TableKey("c", "chances", N_("Chances")),
    TableKey("o", "odds", N_("Odds")),
    TableKey("p", "pace", N_("Pace: {pace}")),
    TableKey("s", "settings", N_("Settings")),
    TableKey(HELP_KEYS, "help", N_("Help"), "?"),
    TableKey("q", "ask_to_quit", N_("Quit")),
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
    ("t", N_("Chat"), N_("Say something to the table")),
    ("w", N_("Who"), N_("Who is here: mute, invite, and the owner's powers")),
    ("esc", N_("Leave"), N_("Leave the table. If you are alone, it waits under Continue")),
)
ENDGAME_HELP: Help = (
    *PLAYING_HELP[:6],
    ("tab", N_("Habits"), N_("How each bot plays, which the runs to come depend on")),
)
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
