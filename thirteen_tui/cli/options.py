"""The commands and their options. docs/commands.md is the manual for these."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from thirteen_tui.cli.server_options import add_admin_options, add_serve_options
from thirteen_tui.engine.events import Table
from thirteen_tui.errors import Refusal, quote
from thirteen_tui.i18n import Translator
from thirteen_tui.settings import SETTINGS


class BadOption(Refusal):
    """The command line is at fault."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadOption("{message}", message=message)


def parse(arguments: Sequence[str] | None, _: Translator) -> Namespace:
    def whole(least: int, most: int = 2**62) -> Callable[[str], int]:
        def convert(text: str) -> int:
            if not (text.isascii() and text.removeprefix("-").isdigit() and len(text) < 19):
                raise ArgumentTypeError(_("{text} is not a whole number", text=quote(text)))
            if int(text) < least:
                raise ArgumentTypeError(_("it must be at least {least}", least=least))
            if int(text) > most:
                raise ArgumentTypeError(_("it must be at most {most}", most=most))
            return int(text)

        return convert

    def setting(parser: ArgumentParser, flag: str, name: str, help_text: str) -> None:
        # With no default here, a setting given before the command is not undone by the command.
        choices = list(SETTINGS[name].choices)
        parser.add_argument(
            flag, dest=name, type=str.lower, choices=choices, default=SUPPRESS, help=help_text
        )

    def screen_options(parser: ArgumentParser) -> None:
        setting(parser, "--pace", "pace", _("how fast the cards turn"))
        setting(parser, "--look", "look", _("the colours and glyphs"))
        setting(parser, "--colours", "colours", _("how many colours the terminal has"))

    def table_options(parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--purse", type=whole(1), default=Table.purse, help=_("chips for each player"))
        add("--minimum", type=whole(1), default=Table.minimum, help=_("the smallest stake"))
        add("--circuits", type=whole(0), default=Table.circuits, help=_("0 for no limit"))
        add("--seed", help=_("the same seed gives the same cards"))

    def game_number(parser: ArgumentParser) -> None:
        help_text = _("a number from the history; by default the latest")
        parser.add_argument("game", nargs="?", type=whole(1), metavar="GAME", help=help_text)

    def command(
        run: str, help_text: str, *groups: Callable[[ArgumentParser], None]
    ) -> ArgumentParser:
        parser = commands.add_parser(run.split(".")[1], help=help_text, description=help_text)
        parser.set_defaults(run=run)
        setting(parser, "--lang", "language", _("the language"))
        for group in groups:
            group(parser)
        return parser

    description = _("Thirteen, the old banking card game. With no command, opens the menu.")
    root = _Parser(prog="thirteen", description=description)
    root.set_defaults(run="screens.menu")
    setting(root, "--lang", "language", _("the language"))
    screen_options(root)
    commands = root.add_subparsers(metavar="COMMAND")

    add = command(
        "screens.play", _("go straight to a new table"), table_options, screen_options
    ).add_argument
    add(
        "--name",
        action="append",
        default=[],
        help=_("a person's name; repeat it to share the keyboard"),
    )
    add("--bots", type=whole(0), default=3, help=_("how many bots play"))

    add = command(
        "simulate.simulate", _("play bots only, and compare with the odds"), table_options
    ).add_argument
    add("--players", type=whole(0), default=4, help=_("how many bots play"))
    add("--games", type=whole(1), default=1, help=_("how many games"))
    add("--record", type=Path, metavar="FILE", help=_("write the record to this file"))

    command("screens.resume", _("go on with a saved game"), game_number, screen_options)
    command("records.history", _("list the saved games"))

    add = command("screens.replay", _("watch a game again"), screen_options).add_argument
    add("source", nargs="?", metavar="GAME|FILE", help=_("a number from the history, or a record"))

    add = command("records.export", _("print a game's record"), game_number).add_argument
    add(
        "--format",
        type=str.lower,
        choices=["jsonl", "csv"],
        default="jsonl",
        help=_("csv gives the ledger's transfers"),
    )

    add = command("records.verify", _("check a record against the rules")).add_argument
    add("file", type=Path, metavar="FILE")

    add = command("odds.odds", _("the exact chance that a run survives")).add_argument
    add(
        "--seen",
        action="append",
        default=[],
        metavar="CARDS",
        help=_("cards turned since the shuffle"),
    )
    add("--call", default="2", metavar="RANK", help=_("the next call"))
    add("--json", action="store_true", help=_("print JSON"))

    serve = command("serve.serve", _("host tables over SSH and for browsers"))
    setting(serve, "--pace", "pace", _("how fast the cards turn"))
    add_serve_options(serve, _, whole)
    add_admin_options(command("admin.admin", _("look after a server on this machine")), _, whole)

    return root.parse_args(arguments, Namespace(language=None, pace=None, look=None, colours=None))
