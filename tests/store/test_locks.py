"""Several copies of the program on one data folder."""

import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from filelock import FileLock

from thirteen_tui.store.database import Database, StoreError

OPEN = (
    "from thirteen_tui.store.database import Database, data_folder\n"
    "database = Database(data_folder())\n"
)
HOLDER = OPEN + "print(all([database.lock(n) for n in range(300)]), flush=True); input()"
# Adds one to a number, in a way that loses counts unless the lock keeps the others out.
COUNTER = (
    OPEN
    + """
for _ in range(50):
    while not database.lock(1):
        pass
    ((count,),) = database.read("SELECT count FROM tally")
    database.write("UPDATE tally SET count = ?", count + 1)
    database.unlock(1)
"""
)


@contextmanager
def holder():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER], **pipes) as process:
        try:
            assert process.stdout.readline().strip() == b"True"
            yield
        finally:
            process.kill()


def lock_files(data):
    return sorted(path.name for path in data.glob("locks/*"))


def test_hundreds_of_claims_hold_until_their_process_is_killed(data):
    with holder(), closing(Database(data)) as database:
        assert [number for number in range(302) if database.lock(number)] == [300, 301]
    with closing(Database(data)) as database:
        assert lock_files(data) == []
        assert database.lock(7)


def test_a_claim_that_is_given_up_is_free_and_leaves_no_file(data, database):
    with closing(Database(data)) as other:
        assert [other.lock(1), other.lock(1), other.lock(2)] == [True, True, True]
        database.unlock(1)
        assert not database.lock(1)
        other.unlock(1)
        assert lock_files(data) == ["2.lock"]
        assert database.lock(1)
    assert lock_files(data) == ["1.lock"]


def test_copies_that_race_for_one_claim_never_both_have_it(database):
    database.write("CREATE TABLE tally AS SELECT 0 AS count")
    copies = [subprocess.Popen([sys.executable, "-c", COUNTER]) for _ in range(3)]
    assert [copy.wait() for copy in copies] == [0, 0, 0]
    assert database.read("SELECT count FROM tally") == [(150,)]


def test_a_server_waits_briefly_for_another_writer_and_then_not_at_all(data, database):
    def milliseconds():
        return database.read("PRAGMA busy_timeout")[0][0]

    database.wait_at_most(0.02)
    with closing(Database(data)) as other, other.transaction():
        assert milliseconds() == 20
        with pytest.raises(StoreError, match="another program is holding it"):
            database.write("DELETE FROM bans")
        assert milliseconds() == 0
    database.write("DELETE FROM bans")
    assert milliseconds() == 20


def test_a_server_does_not_wait_for_a_copy_that_is_stuck_at_the_locks(data, database):
    database.wait_at_most(0.02)
    with FileLock(data / "thirteen.lock"), pytest.raises(StoreError, match="holding it"):
        database.lock(1)
    assert database.lock(1)
