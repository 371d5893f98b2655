"""The table's keys, in the order of its footer, and the grid that their buttons sit on."""

from textual.geometry import Region, Size
from textual.reactive import var

from thirteen_tui.errors import N_
from thirteen_tui.ui.common.key_bar import KeyBar, KeyCommand, Keys, Layout, divided
from thirteen_tui.ui.common.screen import HELP_KEYS

# A key works, and is listed, only while the screen offers its command.
KEYS = (
    KeyCommand("enter", "join", N_("Join"), N_("Take a seat")),
    KeyCommand("enter", "refill", N_("Fresh purse"), N_("Come back in with a fresh purse")),
    KeyCommand("enter", "come_back", N_("Play again"), N_("Stop sitting out")),
    KeyCommand("enter", "skip", N_("Skip to the result"), N_("Have the game played out at once")),
    KeyCommand("enter", "try_again", N_("Try again"), N_("Try again")),
    KeyCommand("enter", "stake", N_("Stake"), N_("Stake the amount on offer")),
    KeyCommand("enter", "bank", N_("Open the bank"), N_("Put the amount on offer in the bank")),
    KeyCommand("enter", "cut", N_("Cut"), N_("Cut as many cards as are on offer")),
    KeyCommand("space", "turn", N_("Turn"), N_("Turn the next card")),
    KeyCommand(
        "n",
        "concede",
        N_("Skip to the result"),
        N_("Have the game played out at once"),
        place="tab",
    ),
    KeyCommand("space", "pause", N_("Pause"), N_("Pause, or play on")),
    KeyCommand("space", "play_on", N_("Play on"), N_("Pause, or play on")),
    KeyCommand("enter", "standings", N_("Standings"), N_("Final standings")),
    KeyCommand("space,enter", "hurry", N_("Skip"), N_("Finish the animation")),
    KeyCommand("0-9", "keypad", help=N_("Type an amount. 2k is 2,000"), button="123"),
    KeyCommand("up", "up", N_("Step"), N_("Raise it by a step"), "↑↓", button="+"),
    KeyCommand("down", "down", help=N_("Lower it by a step"), button="-"),
    KeyCommand("left", "halve", help=N_("Halve it"), button="÷2"),
    KeyCommand("right", "double", help=N_("Double it"), button="×2"),
    KeyCommand("home", "least", help=N_("The least allowed")),
    KeyCommand("end", "most", help=N_("The most allowed")),
    KeyCommand("backspace,ctrl+h", "erase", button="←"),
    KeyCommand("delete,ctrl+u,ctrl+w,alt+backspace", "erase_all"),
    KeyCommand("escape", "untype"),
    KeyCommand(
        "tab", "hint", N_("Hint"), N_("The best amount, and why. Once more puts it on offer")
    ),
    KeyCommand("tab", "take", N_("Take {n}"), N_("Put the hint's amount on offer")),
    KeyCommand(
        "tab", "habits", N_("Habits"), N_("How each bot plays, which the runs to come depend on")
    ),
    KeyCommand(
        "a", "auto", N_("Auto"), N_("Have the deck cut and your cards turned for you"), place="tab"
    ),
    KeyCommand("a", "by_hand", N_("By hand"), N_("Cut and turn the cards yourself"), place="tab"),
    KeyCommand("t", "talk", N_("Chat"), N_("Say something to the table")),
    KeyCommand(
        "n", "next_game", N_("Next game"), N_("The next game, if there are several"), place="tab"
    ),
    KeyCommand("left", "backward", help=N_("One step back"), button="←", place="down"),
    KeyCommand("right", "forward", N_("Step"), N_("One step forward"), "←→", "→", place="up"),
    KeyCommand("up,pageup", "previous_run", help=N_("The run before"), button="←←", place="left"),
    KeyCommand("down,pagedown", "next_run", N_("Run"), N_("The run after"), "↑↓", "→→", "right"),
    KeyCommand("home", "to_start", help=N_("The start of the game")),
    KeyCommand("end", "to_end", help=N_("The end of the game")),
    KeyCommand("w", "people", N_("Who"), N_("Who is here: mute, invite, and the owner's powers")),
    KeyCommand(
        "escape",
        "leave",
        N_("Leave"),
        N_("Leave the table. If you are alone, it waits under Continue"),
    ),
    KeyCommand("escape", "back", N_("Back"), N_("Leave the replay")),
    KeyCommand("l", "ledger", N_("Ledger"), N_("The full ledger")),
    KeyCommand(
        "c", "chances", N_("Chances"), N_("Hide or show each player's chance of first place")
    ),
    KeyCommand("o", "odds", N_("Odds"), N_("The exact chance that the run survives")),
    KeyCommand("p", "pace", N_("Pace: {pace}"), N_("Change the pace"), button=N_("Pace")),
    KeyCommand("s", "settings", N_("Settings"), N_("Settings: language, look, colours")),
    KeyCommand(HELP_KEYS, "help", N_("Help"), button="?"),
    KeyCommand("q", "ask_to_quit", N_("Quit")),
    KeyCommand("more", "more", button="…"),
)

# Each page of buttons is three strips of cells, named after their keys. Enter has a fourth strip
# to itself, on every page. Upright they lie two by two, and sideways one over another.
_PAGES = {
    "play": ("left down up right 0-9", "space tab", "escape t more"),
    "keypad": ("1 2 3 4 5", "6 7 8 9 0", "backspace - more"),
    "more": ("l c o", "p s", "w question_mark more"),
}
_DIGITS = tuple(KeyCommand(digit, "", button=digit) for digit in "0123456789")


class TableKeyBar(KeyBar):
    """The table's footer, or its pages of buttons. "…" leads to the rest, and back from any."""

    page = var("play", init=False)

    def turn_page(self, to: str) -> None:
        self.page = to if self.page == "play" else "play"

    def watch_page(self) -> None:
        self.redraw()

    def laid_out(self, keys: Keys, size: Size) -> Layout:
        return super().laid_out(keys + _DIGITS, size)

    def grid(self, size: Size) -> dict[str, Region]:
        if size.height > 2 * self.button_height:
            main, first, second, third = (self.row(size, number) for number in range(4))
        else:
            split = (size.width + 1) * 5 // 8
            first, main = self.row(size, 1).split_vertical(split)
            second, third = self.row(size, 0).split_vertical(split)
        grid = {"enter": main}
        for strip, names in zip((first, second, third), _PAGES[self.page], strict=True):
            grid.update(divided(strip, names.split()))
        return grid
