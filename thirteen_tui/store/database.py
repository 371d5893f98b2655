"""Opening the file, sharing it with other processes, and saying what is wrong with it."""

import errno
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from time import time_ns
from typing import Any

from platformdirs import user_data_path

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.store.locks import Locks

APPLICATION_ID = 0x54523133  # "TR13"
MIGRATIONS = tuple(
    path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).with_name("migrations").glob("*.sql"))
)
"""The scripts that build the schema, in order. A released one is never edited."""

DAMAGED = N_("{path} is damaged, or is not Thirteen's; it has been left as it is")
_FULL = N_("cannot save to {path}: the disk is full")
_READ_ONLY = N_("cannot save to {path}: it or its folder is read-only")
_TOO_LARGE = N_("cannot save to {path}: the limit on a file's size (ulimit -f) is reached")

_PAGE_BYTES = 4096
_GROWTH_BYTES = 65536
"""A bound on what SQLite adds to a file in one write. With less room, the file cannot grow."""


class StoreError(Refusal):
    """The saved data cannot be read or written."""


def data_folder() -> Path:
    chosen = os.environ.get("THIRTEEN_DATA")
    return Path(chosen).expanduser() if chosen else user_data_path("thirteen", appauthor=False)


class Database:
    """The SQLite file in a data folder. Every failure comes out as a `StoreError`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "thirteen.db"
        self._brief_wait: float | None = None
        self._refused = False
        with _explained(self.path):
            # Private, because the file holds the deck in play.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._locks = Locks(folder)
            # One at a time: SQLite does not wait for others when it switches a file to WAL.
            with self._locks.turn:
                if not self.path.exists():
                    _create(self.path)
                if _is_cut_short(self.path):
                    raise StoreError(DAMAGED, path=self.path)
                self._connection = sqlite3.connect(self.path, timeout=5, isolation_level=None)
                try:
                    self._prepare()
                except BaseException:
                    self._connection.close()  # Windows cannot move a file that is open.
                    raise
            self._locks.sweep()

    def close(self) -> None:
        self._connection.close()
        self._locks.release_all()

    def wait_at_most(self, seconds: float) -> None:
        """From now on, give up this soon when another process holds the file or the locks.

        After giving up, it does not wait at all until a write has succeeded, so that a server's
        many tables can try again and again at no cost.
        """
        self._brief_wait = self._locks.turn.timeout = seconds
        self._set_wait(seconds)

    def read(self, sql: str, *values: object) -> list[Any]:
        with _explained(self.path):
            return self._connection.execute(sql, values).fetchall()

    def write(self, sql: str, *values: object) -> int:
        """Run one statement, and give the id of the row if it made one."""
        with self._writing():
            return self._connection.execute(sql, values).lastrowid or 0

    def write_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self.transaction():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self, *, synced: bool = False) -> Iterator[None]:
        """Make some writes all or nothing. An inner transaction is part of the outer one.

        Any write outlasts a crash of the program. A `synced` transaction, which cannot be an inner
        one, waits for the disk, so that it and all before it outlast a power cut too.
        """
        if self._connection.in_transaction and not synced:
            yield
            return
        with self._locks.released_on_failure(), self._writing(), ExitStack() as afterwards:
            if synced:
                self._connection.execute("PRAGMA synchronous = FULL")
                afterwards.callback(self._connection.execute, "PRAGMA synchronous = NORMAL")
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield

    def copy_to(self, path: Path) -> None:
        """Make a whole, private copy in a new file, even while another process writes."""
        with _explained(path):
            path.touch(mode=0o600, exist_ok=False)
            try:
                with closing(sqlite3.connect(path)) as copy:
                    self._connection.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
            except BaseException:
                path.unlink()
                raise

    def lock(self, number: int) -> bool:
        """Claim a game's number, unless another process has. It is freed if this one dies."""
        with _explained(self.path):
            return self._locks.acquire(number)

    def unlock(self, number: int) -> None:
        self._locks.release(number)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with _explained(self.path):
            try:
                yield
            except sqlite3.OperationalError:
                if self._brief_wait:
                    self._set_wait(0)
                raise
            if self._refused and self._brief_wait:
                self._set_wait(self._brief_wait)

    def _set_wait(self, seconds: float) -> None:
        self._refused = not seconds
        self.read(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def _prepare(self) -> None:
        # Look before writing anything, so that a file we cannot use stays untouched.
        ((version, owner, tables),) = self.read(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        )
        if tables and owner != APPLICATION_ID:
            raise StoreError(DAMAGED, path=self.path)
        if version > len(MIGRATIONS):
            raise StoreError(
                N_("{path} was saved by a newer version of Thirteen: upgrade to open it"),
                path=self.path,
            )
        self._connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
            "PRAGMA fullfsync = ON;"  # On macOS, a plain sync stops at the disk's cache.
        )
        for reached, migration in enumerate(MIGRATIONS[version:], version + 1):
            self._connection.executescript(
                f"BEGIN IMMEDIATE; {migration}"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {reached}; COMMIT"
            )


def _create(path: Path) -> None:
    """Make a new database. It is named only once it has a page, so an empty one is always damaged.

    If the last one was moved away after a crash, its log is still here. SQLite would play that onto
    the new file, and it holds the old one's last moves, so it is kept under another name.
    """
    if (log := Path(f"{path}-wal")).exists():
        log.rename(f"{log}.{time_ns()}")
    Path(f"{path}-shm").unlink(missing_ok=True)
    new = path.with_suffix(".new")
    new.unlink(missing_ok=True)
    new.touch(mode=0o600)
    with closing(sqlite3.connect(new)) as connection:
        connection.executescript(f"PRAGMA page_size = {_PAGE_BYTES}; PRAGMA journal_mode = WAL")
    new.replace(path)


def _is_cut_short(path: Path) -> bool:
    """Whether a database is empty or ends in half a page, neither of which SQLite notices.

    Half a page is no damage if there is a log, which can make it whole.
    """
    size, has_log = path.stat().st_size, Path(f"{path}-wal").exists()
    return size < _PAGE_BYTES or (size % _PAGE_BYTES > 0 and not has_log)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn a failure to use a file into a `StoreError` that names the cause."""
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise StoreError(_cause(error, path), path=path, why=why) from error


def _cause(error: Exception, path: Path) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    number = getattr(error, "errno", None)
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return _FULL
    # A full disk shows as a plain I/O error when it stops the log's index from growing.
    if code == sqlite3.SQLITE_IOERR and shutil.disk_usage(path.parent).free < _GROWTH_BYTES:
        return _FULL
    if code == sqlite3.SQLITE_IOERR and _is_at_size_limit(path):
        return _TOO_LARGE
    if code == sqlite3.SQLITE_READONLY or number in (errno.EACCES, errno.EPERM, errno.EROFS):
        return _READ_ONLY
    if code == sqlite3.SQLITE_CANTOPEN and not os.access(path.parent, os.W_OK):
        return _READ_ONLY
    if code == sqlite3.SQLITE_BUSY or isinstance(error, TimeoutError):
        return N_("cannot save to {path}: another program is holding it")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or not (code or number):
        return DAMAGED
    return N_("cannot use {path}: {why}")


def _is_at_size_limit(path: Path) -> bool:
    if sys.platform == "win32":
        return False
    import resource

    limit = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    largest = max((file.stat().st_size for file in path.parent.glob(f"{path.name}*")), default=0)
    return limit != resource.RLIM_INFINITY and largest + _GROWTH_BYTES > limit
