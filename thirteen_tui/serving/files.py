"""The server's own files: their folder, the host key, and a backup of both."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import NamedTemporaryFile

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.database import Database, data_folder

SERVER_LOCK = 0
"""The number of the lock that a running server holds. Games' locks are numbered from 1."""


def server_folder() -> Path:
    """The server's data folder. It is apart, so that no visitor can reach a game played at home."""
    return data_folder() / "server"


def host_key_path(database: Database) -> Path:
    return database.path.with_name("host_key")


def write_privately(path: Path, content: bytes) -> None:
    """Write a file that only its owner can ever read. It gets its name only once it is whole."""
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)


def back_up(database: Database, path: Path) -> None:
    """Copy the database, live or after a crash, with the host key inside the copy."""
    key = host_key_path(database)
    keys = [(key.read_bytes(),)] if key.exists() else []
    database.copy_to(path)
    try:
        with closing(sqlite3.connect(path)) as copy, copy:
            copy.executemany("INSERT INTO host_key VALUES (?)", keys)
    except sqlite3.Error as error:
        path.unlink()
        raise Refusal(N_("cannot use {path}: {why}"), path=path, why=error) from None


def restore_host_key(database: Database) -> None:
    """If the database is a backup, put its host key back in place, unless there is one."""
    for (key,) in database.read("SELECT private_key FROM host_key"):
        if not host_key_path(database).exists():
            write_privately(host_key_path(database), key)
        database.write("DELETE FROM host_key")
