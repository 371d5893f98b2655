"""The words that can be typed at a prompt."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import TypeVar

from thirteen_tui.errors import N_
from thirteen_tui.i18n import on_latin_layout, translators

T = TypeVar("T")

_SHORTEST = 3
"""The fewest letters that may stand for a word. With two, "hi" would ask for a hint."""


class Word(Enum):
    """A command. Its value is its line of the help, which gives its names before the colon."""

    STANDINGS = N_("standings: everyone's place and chips.")
    TABLE = N_("table: the bank, the stakes and the deck.")
    CHANCES = N_("chances: everyone's chance of first place.")
    ODDS = N_("odds: the chance of no match in this run.")
    IF = N_("if 50: where that amount would put you.")
    HINT = N_("hint: the best amount, and why. The history will note it.")
    REVIEW = N_("review: your luck and your decisions so far.")
    RETRY = N_("retry: after a lost series, answer its costliest mistake again.")
    BRIEF = N_("brief: tell only the last card of a run, or every card again.")
    AUTO = N_("auto: have the deck cut and the cards turned for you, or be asked again.")

    SKIP = N_("skip: go straight to the result, if you can no longer come first.")
    NEXT = N_("next, rematch: play another game, or take your vote for one back.")
    PLAY = N_("play: play now.")
    OLD = N_("old: the old game, with the bank going round for as long as you like.")
    LADDER = N_("ladder: play your next rung.")
    DAILY = N_("daily: today's five positions.")
    ANSWERS = N_("answers 2026-12-31: go over that day's daily, or with no date your latest.")
    ENDGAMES = N_("endgames: one position after another, each with one amount to find.")
    CAREER = N_("career: your rung, wins, accuracy, endgames and dailies.")
    HISTORY = N_("history: your games and series, to review or go on with.")
    BOTS = N_("bots 3: play one game against so many bots.")
    CONTINUE = N_("continue: go on with your unfinished game.")
    SETTINGS = N_("settings: your language, your name and more.")
    TABLES = N_("tables: list the tables.")
    JOIN = N_("join CODE: sit at a table, by its code or its number in the list.")
    WATCH = N_("watch CODE: the same, but only to watch.")
    OPEN = N_("open: open a table of your own.")
    WHO = N_("who: who is here.")
    NAME = N_("name NAME: change your name.")
    LEADERBOARD = N_("leaderboard: this server's best players.")
    DEVICES = N_("devices: play as yourself with another key, or in a browser.")

    MORE = N_("more: the next ten in the list.")
    REVIEW_GAME = N_("review 12: your luck and your decisions in that game or series.")
    CONTINUE_GAME = N_("continue 12: go on with that game or series.")
    DELETE = N_("delete 12: delete that game or series for good.")
    CODE = N_("code: get a code to enter on your other device.")
    LINK = N_("link CODE: enter the code that your other device shows.")
    REMOVE_DEVICE = N_("remove 2: make that device a stranger again.")

    SAY = N_("say WORDS: chat.")
    MUTE = N_("mute NAME: stop hearing someone, or hear them again.")
    SIT = N_("sit: ask for a seat, or for a fresh purse.")
    START = N_("start: begin the game, if the table is yours.")
    ADMIT = N_("admit NAME: give a seat at your table to someone who asks.")
    LOCK = N_("lock: keep newcomers from your table, or let them come again.")
    REMOVE = N_("remove NAME: put someone out of your table.")

    LEAVE = N_("leave: go back to the menu.")
    RULES = N_("rules: how the game is played.")
    HELP = N_("help: this list.")
    QUIT = N_("quit: leave. Every move is saved.")
    YES = N_("yes: do it.")

    @property
    def takes_more(self) -> bool:
        """Whether anything may follow it on the line."""
        return " " in self.value.partition(":")[0]


_OTHER_NAMES = {"?": Word.HELP, "h": Word.HELP, "q": Word.QUIT, "exit": Word.QUIT}


def is_word(line: str) -> bool:
    """Whether a line is meant as a word, and not as an amount."""
    return line[:1].isalpha() or line == "?"


def word_for(typed: str, among: Iterable[Word]) -> Word | None:
    """The word typed, in any language or keyboard layout, whole or by its first letters."""
    words = set(among)
    names = {
        name.split()[0]: word
        for _ in translators()
        for word in words
        for name in _(word.value).partition(":")[0].split(",")
    } | {name: word for name, word in _OTHER_NAMES.items() if word in words}
    return _find(typed, names)


def named(typed: str, labels: Mapping[T, str]) -> T | None:
    """The key whose untranslated label was typed, in any of the ways that a word may be."""
    names = {_(label).lower(): key for _ in translators() for key, label in labels.items()}
    return _find(typed, names)


def _find(typed: str, names: Mapping[str, T]) -> T | None:
    # The text is tried as typed first, since a Russian word may use an English one's keys.
    for text in (typed.lower(), on_latin_layout(typed)):
        if text in names:
            return names[text]
        fitting = {key for name, key in names.items() if name.startswith(text)}
        if len(text) >= _SHORTEST and len(fitting) == 1:
            return fitting.pop()
    return None
