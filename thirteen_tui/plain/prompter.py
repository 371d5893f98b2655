"""Reading one person's lines, and doing what each word asks."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from thirteen_tui.errors import N_, Refusal, quote, sentence
from thirteen_tui.plain.commentary import Commentary
from thirteen_tui.plain.console import Console, SpokenTranslator
from thirteen_tui.plain.words import Word, word_for
from thirteen_tui.play.rules_text import RULES
from thirteen_tui.settings import Settings
from thirteen_tui.store.database import StoreError


class GoBack(Exception):
    """The person has asked to go back to the menu."""


class Listener:
    """The person at a console, and how they like to be spoken to. It lasts from game to game."""

    def __init__(self, console: Console, settings: Settings) -> None:
        self.console = console
        self.follow(settings)

    def follow(self, settings: Settings) -> None:
        self.settings = settings
        self.translator = SpokenTranslator(settings.language)
        self.commentary = Commentary("", self.translator, remarks=settings.remarks == "on")
        self.auto = settings.auto == "on"
        """Whether the deck is cut and the cards are turned without asking."""

    @property
    def name(self) -> str:
        """The person's name at home. On a server the session has it."""
        return self.settings.name or self.translator(N_("Player"))


class Prompter:
    """Reads words and obeys those that work everywhere. `quit` raises EOFError, as Ctrl+D does."""

    def __init__(self, listener: Listener, *words: Word) -> None:
        self.listener, self.console = listener, listener.console
        self.words = [*words, Word.RULES, Word.HELP, Word.QUIT]

    @property
    def translator(self) -> SpokenTranslator:
        return self.listener.translator

    async def pause(self, prompt: str) -> None:
        """Obey words until an empty line is typed."""
        while line := await self.console.ask(prompt):
            with self.explaining():
                await self.interpret(line)

    async def agrees(self, question: str) -> bool:
        _ = self.translator
        how = _("Type yes, or press Enter for no.")
        return word_for(await self.console.ask(f"{question} {how}"), [Word.YES]) is not None

    async def interpret(self, line: str) -> None:
        """Obey a line. One that merely begins with a word, such as "quit it", is refused."""
        first, *rest = line.split(maxsplit=1)
        word = word_for(first, self.words)
        if not word or (rest and not word.takes_more):
            raise Refusal(N_("{text} is not a word here: help lists them"), text=quote(line))
        self.console.say(*await self.obey(word, "".join(rest)))

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        """Do what a word asks, and give the lines to say. A subclass adds its own words."""
        _ = self.translator
        match word:
            case Word.RULES:
                return (f"{_(heading)}. {_(text)}" for heading, text in RULES)
            case Word.HELP:
                return (_(each.value) for each in self.words)
            case Word.LEAVE:
                raise GoBack
            case _:
                raise EOFError

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Say any refusal in the block, so that the person may try again."""
        try:
            yield
        except StoreError:
            raise
        except Refusal as refusal:
            self.console.say(sentence(self.translator.explain(refusal)))
