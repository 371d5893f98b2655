"""`thirteen admin`. What needs only the data works whether or not the server is running."""

from argparse import Namespace
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from time import time

from rich.cells import cell_len, set_cell_size

from thirteen_tui.club.visitor import WEB_KEY
from thirteen_tui.engine.names import plain
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import Translator
from thirteen_tui.serving.control import NotRunning, ask
from thirteen_tui.serving.files import SERVER_LOCK, back_up, server_folder
from thirteen_tui.store.bans import Ban, Bans
from thirteen_tui.store.database import Database
from thirteen_tui.store.roster import Roster

_DAY = 24 * 3600


def admin(options: Namespace, _: Translator) -> None:
    folder = server_folder()
    if not (folder / "thirteen.db").exists():
        raise Refusal(N_("no server has used {path}: set THIRTEEN_DATA as it does"), path=folder)
    with closing(Database(folder)) as database:
        match options.action:
            case "who":
                _who(database, _)
            case "kick":
                print(
                    _("{name} has been sent away.", name=ask(folder, "kick", plain(options.name)))
                )
            case "ban":
                _ban(database, plain(options.name), _)
            case "unban":
                _unban(database, plain(options.name), _)
            case "backup":
                _backup(database, options.file, _)
            case "prune":
                _prune(database, options.days, _)


def _who(database: Database, _: Translator) -> None:
    rows = [
        (name, way, address, _moment(since), str(table or "-"), key or "-")
        for name, way, address, since, table, key in ask(database.path.parent, "who")
    ]
    if rows:
        _print_columns([(_("Name"), _("By"), _("From"), _("Since"), _("Table"), _("Key")), *rows])
    else:
        print(_("Nobody is here."))
    if bans := Bans(database).all():
        print()
        banned = [
            (ban.name, ban.address or "-", _moment(ban.since), ban.key or "-") for ban in bans
        ]
        _print_columns([(_("Banned"), _("From"), _("Since"), _("Key")), *banned])


def _ban(database: Database, name: str, _: Translator) -> None:
    try:
        ban = Ban(*ask(database.path.parent, "ban", name))
    except NotRunning:
        ban = Bans(database).add_member(name)
    if not ban.key:
        done = N_("{name} is banned, by the address {address}.")
    elif not ban.key.startswith(WEB_KEY):
        done = N_("{name} is banned, by key.")
    elif ban.address:
        done = N_("{name} is banned, by the browser's token and by the address {address}.")
    else:
        done = N_("{name} is banned, by the browser's token.")
    print(_(done, name=ban.name, address=ban.address))


def _unban(database: Database, name: str, _: Translator) -> None:
    if not (lifted := Bans(database).lift(name)):
        raise Refusal(N_("nobody called {name} is banned"), name=quote(name))
    _log(database, f"unban {lifted[0].name}")
    print(_("{name} may come in again.", name=lifted[0].name))


def _backup(database: Database, path: Path, _: Translator) -> None:
    back_up(database, path)
    _log(database, f"backup {plain(str(path.absolute()))}")
    print(_("Saved to {path}. It holds the host key, so keep it secret.", path=plain(str(path))))


def _prune(database: Database, days: int, _: Translator) -> None:
    games = Roster(database).prune(time() - days * _DAY)
    if database.lock(SERVER_LOCK):  # Beside a running server, it would stop every table.
        database.write("VACUUM")
    _log(database, f"prune --days {days}: {games} deleted")
    print(_.plural("{n} game was deleted.", "{n} games were deleted.", games))


def _log(database: Database, done: str) -> None:
    """Have the server, if it is running, write an action in its log."""
    with suppress(NotRunning):
        ask(database.path.parent, "note", done)


def _moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def _print_columns(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())
