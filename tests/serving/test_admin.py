"""The operator's commands, beside a running server and without one."""

import asyncio
import os
import re
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.apps import until
from tests.support.guests import new_key, play
from thirteen_tui.store.bans import Ban, Bans
from thirteen_tui.store.database import Database


@pytest.fixture
def admin(thirteen):
    return lambda *arguments: thirteen("admin", *arguments)


async def seated(server, name, key=None, **options):
    guest = await server.guest(name, key, **options)
    await guest.expect("Play now")
    await guest.press("\r", "Ledger")
    return guest


async def is_banned(server, key=None, **options):
    guest = await server.guest("Whoever", key, **options)
    await guest.expect("banned", "Play now", "Table ")
    return "banned" in guest.text


async def test_who_lists_visitors_and_a_kick_ends_one_visit(serve, admin, log):
    server, key = await serve(), new_key()
    assert admin("who") == (0, "Nobody is here.\n", "")
    ann, bea = await seated(server, "Ann", key), await seated(server, "Бея")
    _, first, second = admin("who")[1].splitlines()
    assert re.fullmatch(rf"Ann +ssh +127.0.0.1 .* 1 +{re.escape(key.get_fingerprint())}", first)
    assert re.fullmatch(r"Бея +ssh +127.0.0.1 .* 1 +-", second)

    assert admin("kick", "ANN") == (0, "Ann has been sent away.\n", "")
    assert await ann.ended() == 1
    assert ann.raw.endswith(b"\x1b[?25hthirteen: the server's operator has ended your visit\r\n")
    assert not bea.closed
    assert admin("kick", "Ann") == (1, "", "thirteen: nobody called 'Ann' is here\n")
    assert not await is_banned(server, key)
    for line in ("127.0.0.1: Ann comes in by ssh (SHA256:", "operator: kick Ann", "Ann leaves"):
        assert line in log.read_text(encoding="utf-8")


async def test_a_ban_by_key_is_at_once_and_outlasts_a_restart(serve, admin, log):
    server, key = await serve(), new_key()
    ann = await seated(server, "Ann", key)
    assert admin("ban", "Ann") == (0, "Ann is banned, by key.\n", "")
    assert await ann.ended() == 1
    assert b"you are banned" in ann.raw
    await server.kill()
    server = await serve()
    assert await is_banned(server, key)
    assert "banned" in (await server.run("export 1", key)).stderr
    assert not await is_banned(server)
    assert re.search(r"Banned.*\nAnn ", admin("who")[1])
    assert admin("unban", "ann") == (0, "Ann may come in again.\n", "")
    assert not await is_banned(server, key)
    assert admin("unban", "Ann")[0] == admin("ban", "Nobody")[0] == 1
    assert re.search("operator: ban Ann.*operator: unban Ann", log.read_text("utf-8"), re.DOTALL)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
async def test_a_guest_who_has_left_is_banned_by_address_which_spares_members(serve, admin):
    server, member = await serve(), new_key()
    ann = await seated(server, "Ann", member)
    rude, twin = await seated(server, "Rude"), await seated(server, "Twin")
    rude.channel.write_eof()
    await rude.ended()
    assert admin("ban", "Rude")[1] == "Rude is banned, by the address 127.0.0.1.\n"
    assert await twin.ended() == 1
    assert not ann.closed
    assert await is_banned(server)
    assert await is_banned(server, new_key())
    assert not await is_banned(server, member)
    assert not await is_banned(server, source="127.0.0.2")


@pytest.mark.parametrize(("action", "dropped"), [("kick", False), ("ban", True)])
async def test_a_kick_or_a_ban_takes_a_player_out_of_the_game(serve, admin, action, dropped):
    server, key = await serve(), new_key()
    rude = await seated(server, "Rude")
    await play([rude], lambda: re.search(r"run [2-9]", rude.text))
    ann = await server.guest("Ann", key)
    await ann.expect("Rude")
    if dropped:
        rude.channel.write_eof()
        await rude.ended()
    assert admin(action, "Rude")[0] == 0
    await until(lambda: "Table 1" not in ann.text and "Rude" not in ann.text, lambda: ann.text)
    assert re.search(r'"leave".*"Rude"', (await server.run("export 1", key)).stdout)


async def test_after_a_crash_bans_still_work_and_who_says_that_nothing_runs(serve, admin):
    server, key = await serve(), new_key()
    await seated(server, "Ann", key)
    await server.kill()
    assert admin("who")[2].startswith("thirteen: no server is running")
    assert admin("ban", "Ann")[0] == 0
    assert await is_banned(await serve(), key)


def test_a_ban_is_lifted_by_name_key_or_address_with_no_server_running(admin, data):
    with closing(Database(data / "server")) as database:
        for word in ("ann", "SHA256:abc", "192.0.2.7"):
            Bans(database).add(Ban("Ann", "SHA256:abc", "192.0.2.7", 0), "SHA256:abc")
            assert admin("unban", word) == (0, "Ann may come in again.\n", "")
        assert admin("unban", "Ann")[0] == 1


async def test_the_operator_reads_the_servers_games(serve, thirteen, data, monkeypatch):
    await seated(await serve(), "Ann")
    monkeypatch.setenv("THIRTEEN_DATA", str(data / "server"))
    for command in ("history", "export 1", "replay 1 --plain"):
        status, out, _ = thirteen(*command.split())
        assert (status, "Ann" in out) == (0, True), command


def test_a_folder_that_no_server_has_used_is_named_and_left_alone(admin, data):
    status, _, err = admin("prune", "--days", 0)
    assert (status, str(data) in err, data.exists()) == (1, True, False)


async def test_a_request_without_the_secret_does_nothing(serve, data):
    ann = await seated(await serve(), "Ann")
    port, secret = (data / "server/control").read_text().split()

    async def reply(word, request):
        reader, writer = await asyncio.open_connection("127.0.0.1", int(port))
        writer.write(f"{word}\n{request}\n".encode())
        try:
            return await reader.read()
        finally:
            writer.close()

    assert await reply("0" * 64, '["kick", "Ann"]') == b""
    assert b"Ann" in await reply(secret, '["who", ""]')
    assert not ann.closed


def restore_as_the_manual_says(data, backup):
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
    steps = re.search(r"systemctl stop thirteen\n(.*?)systemctl start", manual, re.DOTALL)[1]
    service_user = os.geteuid() or 65534  # Root's copy must end up as the service's own.
    os.chown(data, service_user, -1)
    script = steps.replace("/var/lib/thirteen", str(data))
    subprocess.run(["sh", "-ec", script], cwd=backup.parent, check=True)
    restored = [path.stat() for path in (data / "server", data / "server/thirteen.db")]
    owners_and_modes = [(each.st_uid, stat.S_IMODE(each.st_mode)) for each in restored]
    assert owners_and_modes == [(service_user, 0o700), (service_user, 0o600)]


@pytest.mark.skipif(sys.platform != "linux", reason="the manual's steps are for Linux")
async def test_one_private_file_brings_back_tables_members_and_the_host_key(
    serve, admin, data, tmp_path
):
    server, key, copy = await serve(), new_key(), tmp_path / "backup.db"
    ann = await seated(server, "Ann", key)
    for secret in ("control", "host_key"):
        assert stat.S_IMODE((data / "server" / secret).stat().st_mode) == 0o600
    assert admin("backup", copy)[0] == 0
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    saved = copy.read_bytes()
    assert admin("backup", copy)[0] == admin("backup", tmp_path / "no/folder")[0] == 1
    assert copy.read_bytes() == saved

    await server.kill()
    after_crash = tmp_path / "after a crash.db"
    assert admin("backup", after_crash)[0] == 0
    for backup in (copy, after_crash):
        with closing(sqlite3.connect(backup)) as inside:
            assert inside.execute("SELECT name FROM members, host_key").fetchall() == [("Ann",)]

    restore_as_the_manual_says(data, copy)
    again = await (await serve()).guest("Other", key)
    await again.expect("Table 1")
    assert again.connection.get_server_host_key() == ann.connection.get_server_host_key()


async def test_pruning_takes_only_closed_tables_that_are_old_enough(serve, admin, data, log):
    server = await serve()
    await seated(server, "Ann", new_key())
    assert admin("kick", "Ann")[0] == 0
    await until(lambda: closed_tables(data) == 1)
    await seated(server, "Bea", new_key())
    assert admin("prune", "--days", 1)[1] == "0 games were deleted.\n"
    assert admin("prune", "--days", 0)[1] == "1 game was deleted.\n"
    assert [(await server.run(f"export {game}")).exit_status for game in (1, 2)] == [1, 0]
    assert "operator: prune --days 0: 1 deleted" in log.read_text("utf-8")


def test_pruning_a_stopped_server_gives_the_space_back(admin, data):
    with closing(Database(data / "server")) as database:
        database.write("CREATE TABLE ballast AS SELECT zeroblob(1000000)")
        database.write("DROP TABLE ballast")
    before = database.path.stat().st_size
    assert admin("prune", "--days", 0)[0] == 0
    assert database.path.stat().st_size < before - 900_000


async def test_while_another_program_holds_the_database_only_a_table_waits(serve, data):
    server = await serve()
    ann = await seated(server, "Ann", new_key())
    with closing(Database(data / "server")) as database:
        with database.transaction():
            await play([ann], lambda: "cannot save" in ann.text)
            bea = await server.guest("Bea", new_key())
            await bea.open("New table", "Who may join")
            saved = database.read("SELECT count(*) FROM events")
        await play([ann], lambda: database.read("SELECT count(*) FROM events") > saved)


def closed_tables(data):
    with closing(Database(data / "server")) as database:
        return database.read("SELECT count(*) FROM rooms WHERE closed")[0][0]
