"""The commands and their options. docs/commands.md is the manual for these."""

import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from typing import TYPE_CHECKING

from thirteen_tui.cli.parser import (
    BadOption,
    CommandParser,
    PrintVersion,
    Values,
    argparse_speaking,
)
from thirteen_tui.cli.server_options import add_admin_options, add_serve_options
from thirteen_tui.engine.events import Table
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import LANGUAGES, Translator
from thirteen_tui.play.terms import TERMS, Terms
from thirteen_tui.settings import SETTINGS
from thirteen_tui.store.database import Database, data_folder

if TYPE_CHECKING:
    from thirteen_tui.play.profile import Profile

_THINK = 10
PLAYERS = 4
"""How many seats `simulate` fills, unless it is told or given a cast."""


class Options(Namespace):
    """A parsed command line, and the saved data that its command works on.

    `run` names a module of this package, and the function to call there.
    """

    def __init__(self, cleanup: ExitStack) -> None:
        super().__init__(**dict.fromkeys(SETTINGS), plain=None)
        self._cleanup = cleanup

    @cached_property
    def profile(self) -> "Profile":
        """The saved data. It is opened on first use, since many commands need none."""
        from thirteen_tui.play.profile import Profile

        return Profile(self._cleanup.enter_context(closing(Database(data_folder()))))

    @property
    def settings(self) -> dict[str, str]:
        """The settings that were given as options."""
        given = {name: getattr(self, name) for name, setting in SETTINGS.items() if setting.option}
        return {name: value for name, value in given.items() if value is not None}

    @property
    def terms(self) -> Terms:
        """The terms that were given as options. A cast alone says how many bots play."""
        given = {name: getattr(self, name) for name in TERMS if TERMS[name].option and name in self}
        if self.cast:
            given = {"bots": len(self.cast), "cast": ",".join(self.cast)} | given
        terms = Terms(**given)
        if len(self.cast) > terms.bots:
            raise Refusal(
                N_("the cast is too long: it names {named}, and the seats for bots are {bots}"),
                named=len(self.cast),
                bots=terms.bots,
            )
        return terms

    def remember_settings(self) -> None:
        if self.settings:
            self.profile.preferences.save(self.settings)


def language_in(arguments: Sequence[str] | None) -> str | None:
    """What `--lang` asks for. It is needed first, since the help and the errors are in it."""
    parser = ArgumentParser(add_help=False)
    parser.add_argument("--lang", nargs="?", type=str.lower)
    language: str | None = parser.parse_known_args(arguments)[0].lang
    return language if language in LANGUAGES else None


def parse(arguments: Sequence[str] | None, cleanup: ExitStack, _: Translator) -> Options | None:
    """The options, or None if only the help or the version was wanted, and has been printed."""
    description = _("Thirteen, the old banking card game. With no command, opens the menu.")
    options = Options(cleanup)
    with argparse_speaking(_.language):
        root = CommandParser(prog="thirteen", description=description)
        _add_commands(root, _)
        try:
            root.parse_args(arguments, options)
        except SystemExit:
            return None
    if getattr(options, "ladder", False):
        _check_no_terms(options)
    return options


def _check_no_terms(options: Options) -> None:
    if options.terms != Terms() or options.seed or len(options.name) > 1:
        raise BadOption(N_("--ladder sets the whole table: give it no terms, and one name at most"))


def _add_commands(root: ArgumentParser, _: Translator) -> None:
    root.set_defaults(run="screens.menu")
    root.add_argument("--version", action=PrintVersion, nargs=0, help=_("show the version"))
    _screen(root, _)
    commands = root.add_subparsers(title=_("commands"), metavar=_("COMMAND"))

    def command(
        run: str, about: str, *adders: Callable[[ArgumentParser, Translator], None]
    ) -> None:
        parser = commands.add_parser(run.split(".")[1], help=about, description=about)
        parser.set_defaults(run=run)
        for add_options in adders:
            add_options(parser, _)

    command("screens.play", _("go straight to a new table"), _play, _terms, _screen)
    command("screens.resume", _("go on with a saved game"), _resume, _screen)
    command("screens.daily", _("five positions, the same for everyone today"), _daily, _screen)
    command("history.history", _("list the saved games"), _json)
    command("screens.replay", _("watch a game again"), _source, _screen)
    command("review.review", _("tell luck from skill in a game"), _source, _json)
    command("export.export", _("print a game's record"), _export)
    command("verify.verify", _("check a record against the rules"), _verify)
    command("odds.odds", _("the exact chance that a run survives"), _odds, _json)
    command(
        "simulate.simulate",
        _("play bots and programs, and compare with the odds"),
        _simulate,
        _terms,
        _json,
    )
    command("serve.serve", _("host tables over SSH and for browsers"), _serve)
    command("admin.admin", _("look after a server on this machine"), add_admin_options)


def _screen(parser: ArgumentParser, _: Translator) -> None:
    parser.add_argument(
        "--plain",
        action=BooleanOptionalAction,
        default=SUPPRESS,
        help=_("line by line, for screen readers and dumb terminals"),
    )
    add = parser.add_argument_group(_("settings, kept for next time")).add_argument
    for name, setting in SETTINGS.items():
        if setting.option and name != "language":  # Every command has that one.
            _setting(add, name, _(setting.help))


def _setting(add: Callable[..., object], name: str, about: str) -> None:
    option, choices = SETTINGS[name].option, list(SETTINGS[name].choices) or None
    read = str.lower if choices else str
    add(option, dest=name, type=read, choices=choices, default=SUPPRESS, help=about)


def _terms(parser: ArgumentParser, _: Translator) -> None:
    add, values = parser.add_argument, Values(_)
    for name, term in TERMS.items():
        if term.option and name != "bots":  # `simulate` counts all the players.
            _term(parser, name, _)
    add(
        "--cast",
        type=values.cast,
        default=(),
        metavar=_("LIST"),
        help=_("the bots' characters in seating order, as in master,steady"),
    )
    add("--seed", type=values.text, metavar=_("SEED"), help=_("the same seed gives the same cards"))


def _term(parser: ArgumentParser, name: str, _: Translator) -> None:
    term = TERMS[name]
    about = _(term.help) + (" " + _("0: {name}.", name=_(term.zero)) if term.zero else "")
    about = _with_default(about, getattr(Terms, name), _)
    if name in Table.__annotations__:  # The rules refuse one that is too large, with status 1.
        term = term._replace(most=sys.maxsize)
    read = Values(_).term(term)
    parser.add_argument(
        term.option, dest=name, type=read, default=SUPPRESS, metavar="N", help=about
    )


def _play(parser: ArgumentParser, _: Translator) -> None:
    add, values = parser.add_argument, Values(_)
    about = _("a person's name; repeat it to share the keyboard")
    add("--name", action="append", type=values.text, default=[], metavar=_("NAME"), help=about)
    _term(parser, "bots", _)
    add("--ladder", action="store_true", help=_("your next rung, which sets the table"))


def _simulate(parser: ArgumentParser, _: Translator) -> None:
    add, values = parser.add_argument, Values(_)
    about = _("seat a program of your own; repeat it to seat another")
    add(
        "--program",
        action="append",
        type=values.command,
        default=[],
        metavar=_("COMMAND"),
        help=about,
    )
    about = _with_default(_("how long a program may be silent, or 0 for no limit"), _THINK, _)
    add("--think", type=values.whole(0), default=_THINK, metavar=_("SECONDS"), help=about)
    about = _with_default(_("how many seats there are"), PLAYERS, _)
    add("--players", type=values.whole(0), metavar="N", help=about)
    about = _with_default(_("how many games, or with --wins how many series"), 1, _)
    add("--games", type=values.whole(1), default=1, metavar="N", help=about)
    add("--record", type=values.output, metavar=_("FILE"), help=_("write the record to this file"))


def _daily(parser: ArgumentParser, _: Translator) -> None:
    about = _("another day's, which adds to no streak")
    parser.add_argument("--date", type=Values(_).date, metavar=_("YYYY-MM-DD"), help=about)


def _resume(parser: ArgumentParser, _: Translator) -> None:
    _game(parser.add_argument, _)


def _game(add: Callable[..., object], _: Translator) -> None:
    about = _("a number from the history; by default the latest")
    add("game", nargs="?", type=Values(_).whole(1), metavar=_("GAME"), help=about)


def _source(parser: ArgumentParser, _: Translator) -> None:
    about = _("a number from the history, or a record")
    parser.add_argument("source", nargs="?", metavar=_("GAME|FILE"), help=about)


def _verify(parser: ArgumentParser, _: Translator) -> None:
    about = _("a number from the history, a record, or - for standard input")
    parser.add_argument("source", type=Values(_).file, metavar=_("GAME|FILE"), help=about)


def _export(parser: ArgumentParser, _: Translator) -> None:
    which = parser.add_mutually_exclusive_group().add_argument
    _game(which, _)
    which("--all", action="store_true", help=_("every saved game, oldest first"))
    add = parser.add_argument
    about = _("write the record to this file")
    add("--output", "-o", type=Values(_).output, metavar=_("FILE"), help=about)
    about = _("csv gives the ledger's transfers")
    add("--format", type=str.lower, choices=["jsonl", "csv"], help=about)
    about = _("what stands between the columns of the csv")
    add("--separator", type=str.lower, choices=[",", ";", "tab"], metavar=",|;|tab", help=about)


def _odds(parser: ArgumentParser, _: Translator) -> None:
    add = parser.add_argument
    about = _("cards turned since the shuffle")
    add("--seen", action="append", default=[], metavar=_("CARDS"), help=about)
    add("--call", default="2", metavar=_("RANK"), help=_("the next call"))


def _json(parser: ArgumentParser, _: Translator) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def _serve(parser: ArgumentParser, _: Translator) -> None:
    _setting(parser.add_argument, "pace", _("how fast the cards turn"))
    add_serve_options(parser, _)


def _with_default(about: str, default: int, _: Translator) -> str:
    return _("{about} (default: {default})", about=about, default=default)
