"""argparse in the reader's language, with each error as one line, and the kinds of value."""

import datetime
import gettext
import os
import re
import shlex
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from thirteen_tui.bots.characters import check_cast
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import DOMAIN, LANGUAGES, LOCALES, Translator
from thirteen_tui.play.terms import Term

_ARGPARSE_SAYS = {
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
    N_("expected one argument"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
}
"""argparse's own messages, listed here so that they get into the catalogue."""
_LARGEST = 2**62


class BadOption(Refusal):
    """The command line is at fault."""


class CommandParser(ArgumentParser):
    """A parser that raises its errors, where argparse would print the usage and exit.

    Subcommands get parsers of the same class, so `--lang` is taken at every level.
    """

    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
        # With no default here, a choice made before the command is not undone by the command.
        self.add_argument(
            "--lang",
            dest="language",
            type=str.lower,
            choices=list(LANGUAGES),
            default=SUPPRESS,
            help=gettext.gettext(N_("the language")),
        )

    def error(self, message: str) -> NoReturn:
        raise BadOption("{message}", message=message)


class PrintVersion(Action):
    """Prints the version. argparse's own action would look it up at every start, which is slow."""

    def __call__(self, parser: ArgumentParser, *_arguments: Any, **_keywords: Any) -> None:
        from importlib.metadata import version

        print(parser.prog, version("thirteen-tui"))
        parser.exit()


@contextmanager
def argparse_speaking(language: str) -> Iterator[None]:
    """Have argparse's own words translated. It asks gettext, which looks in the environment."""
    gettext.bindtextdomain(DOMAIN, LOCALES)
    gettext.textdomain(DOMAIN)
    original = os.environ.get("LANGUAGE")
    os.environ["LANGUAGE"] = language
    try:
        yield
    finally:
        del os.environ["LANGUAGE"]
        if original is not None:
            os.environ["LANGUAGE"] = original


class Values:
    """Readers for the values of options. Each names the cause when it refuses one."""

    def __init__(self, _: Translator) -> None:
        self._translator = _

    def whole(self, least: int, most: int = _LARGEST) -> Callable[[str], int]:
        _ = self._translator

        def read(text: str) -> int:
            if not re.fullmatch("-?[0-9]+", text):
                raise ArgumentTypeError(_("{text} is not a whole number", text=quote(text)))
            if float(text) < least:
                raise ArgumentTypeError(_("it must be at least {least}", least=least))
            if float(text) > most or len(text) > len(str(_LARGEST)):
                raise ArgumentTypeError(_("it must be at most {most}", most=most))
            return int(text)

        return read

    def term(self, term: Term) -> Callable[[str], int | str]:
        """A reader for a table's term. A number is typed as at the table: 5000, 5,000 or 5k."""

        def read(text: str) -> int | str:
            with self._explained():
                return term.read(text)

        return read

    def date(self, text: str) -> datetime.date:
        with suppress(ValueError):
            if (day := datetime.date.fromisoformat(text)).isoformat() == text:
                return day
        _ = self._translator
        raise ArgumentTypeError(_("{text} is not a date such as 2026-12-31", text=quote(text)))

    def cast(self, text: str) -> list[str]:
        cast = text.lower().replace(",", " ").split() or [""]
        with self._explained():
            check_cast(cast)
        return cast

    def command(self, text: str) -> list[str]:
        """A command's words, split as a shell would. On Windows a backslash escapes nothing."""
        _ = self._translator
        try:
            words = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
        except ValueError:
            raise ArgumentTypeError(_("a quotation mark is not closed")) from None
        if not (words and words[0]):
            raise ArgumentTypeError(_("a command cannot be empty"))
        return words

    def output(self, text: str) -> Path:
        """A file that is to be replaced."""
        _ = self._translator
        if Path(os.path.realpath(self.file(text))).name.lower().startswith("thirteen.db"):
            raise ArgumentTypeError(
                _("{path} is where games are saved: choose another name", path=text)
            )
        return Path(text)

    def file(self, text: str) -> str:
        _ = self._translator
        if not text:
            raise ArgumentTypeError(_("a file's name cannot be empty"))
        return text

    def text(self, text: str) -> str:
        """Any text that the locale can decode. Other bytes arrive as lone surrogates."""
        _ = self._translator
        if re.search("[\ud800-\udfff]", text):
            raise ArgumentTypeError(_("it is not text in this terminal's encoding"))
        return text

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise ArgumentTypeError(self._translator.explain(refusal)) from None
