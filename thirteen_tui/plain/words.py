"""The words that work at any prompt."""

from enum import Enum

from thirteen_tui.errors import N_
from thirteen_tui.i18n import on_latin_layout, translators


class Word(Enum):
    """Each value is a line of the help. Before the colon stand its names, in any language."""

    STANDINGS = N_("standings: everyone's place and chips.")
    TABLE = N_("table: the bank, the stakes and the deck.")
    CHANCES = N_("chances: everyone's chance of first place.")
    ODDS = N_("odds: the chance of no match in this run.")
    IF = N_("if 50: where that amount would put you.")
    HINT = N_("hint: the best amount, and why. The history will note it.")
    REVIEW = N_("review: your luck and your decisions so far.")
    BRIEF = N_("brief: tell only the last card of a run, or every card again.")
    RULES = N_("rules: how the game is played.")
    HELP = N_("help: this list.")
    QUIT = N_("quit: leave. Every move is saved.")


_OTHER_NAMES = {"?": Word.HELP, "h": Word.HELP, "exit": Word.QUIT}


def word_for(typed: str) -> Word | None:
    """In any language and keyboard layout. The first letters will do, if they fit only one."""
    names = {
        name.split()[0]: word
        for _ in translators()
        for word in Word
        for name in _(word.value).partition(":")[0].split(",")
    }
    typed = typed.lower()
    # As typed comes first: a Russian word's first letter may lie on the key of an English one's.
    for text in (typed, on_latin_layout(typed)):
        if word := (names | _OTHER_NAMES).get(text):
            return word
        if fitting := {word for name, word in names.items() if name.startswith(text)}:
            return fitting.pop() if len(fitting) == 1 else None
    return None
