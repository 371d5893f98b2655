"""Claims that the copies of the program on one data folder hold against each other."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_LONGEST_WAIT = 30
"""The most seconds to wait for another copy of the program, which may be migrating a large file."""


class Locks:
    """A locked file for each number claimed. The system frees them if the process dies."""

    def __init__(self, folder: Path) -> None:
        self.turn = FileLock(folder / "thirteen.lock", _LONGEST_WAIT, poll_interval=0.001)
        """The lock that lets one copy of the program at a time make or delete lock files.

        It is held for a moment, so that no copy deletes a file that another is about to lock.
        """
        self._folder = folder / "locks"
        self._held: dict[int, FileLock] = {}
        self._lately: list[int] = []

    def acquire(self, number: int) -> bool:
        if number not in self._held:
            with self.turn, suppress(Timeout):
                lock = FileLock(self._folder / f"{number}.lock")
                lock.acquire(blocking=False)
                self._held[number] = lock
                self._lately.append(number)
        return number in self._held

    def release(self, number: int) -> None:
        if lock := self._held.pop(number, None):
            lock.release()
            self._delete_if_free(Path(lock.lock_file))

    @contextmanager
    def released_on_failure(self) -> Iterator[None]:
        """Give up the claims made in a block if it fails, as its new games then do not exist."""
        self._lately = []
        try:
            yield
        except BaseException:
            for number in self._lately:
                self.release(number)
            raise

    def release_all(self) -> None:
        for number in list(self._held):
            self.release(number)

    def sweep(self) -> None:
        """Delete the files of copies that have died."""
        for path in self._folder.glob("*.lock"):
            self._delete_if_free(path)

    def _delete_if_free(self, path: Path) -> None:
        with suppress(OSError), self.turn:
            lock = FileLock(path)
            lock.acquire(blocking=False)
            lock.release()
            path.unlink(missing_ok=True)
