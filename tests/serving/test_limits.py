"""Only the game is on offer, and a client that misbehaves harms only itself."""

import asyncio
import os
import re
import socket
from contextlib import closing, suppress

import asyncssh
import pytest

from tests.support.apps import until
from tests.support.games import saved_host
from tests.support.window import PATIENCE, THIRTEEN
from thirteen_tui.serving.admission import source_of

LIMITS = "from thirteen_tui import limits\n"


async def still_serves(server):
    await (await server.guest("Later")).expect("Play now")


async def test_any_other_command_or_no_terminal_gets_a_message(serve, database):
    saved_host(database)  # The host's own game 1, which no visitor may see.
    server = await serve()
    for command, cause in [
        ("ls", "offers only the game"),
        ("export", "offers only the game"),
        ("export 1 --format csv", "offers only the game"),
        ("scp -t .", "offers only the game"),
        ("export 1", "is open to you"),
        ("export \x1b[2J", "is open to you"),
        (None, "needs a terminal"),
    ]:
        done = await server.run(command)
        assert (done.exit_status, done.stdout, done.stderr.count("\n")) == (1, "", 1), command
        assert cause in done.stderr
        assert "\x1b" not in done.stderr


async def test_there_is_no_sftp_and_no_forwarding(serve):
    server = await serve()
    connection = await server.connect("Ann")
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.start_sftp_client()
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection("127.0.0.1", server.port)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port)


async def test_a_second_server_is_told_that_the_data_or_the_port_is_taken(
    serve, thirteen, tmp_path
):
    server = await serve()
    assert "another server" in thirteen("serve", "--port", 0)[2]
    process = await asyncio.create_subprocess_exec(
        *THIRTEEN,
        "serve",
        "--port",
        str(server.port),
        env=os.environ | {"THIRTEEN_DATA": str(tmp_path / "other")},
        stderr=asyncio.subprocess.PIPE,
    )
    assert (await process.communicate())[1].startswith(b"thirteen: cannot listen on 127.0.0.1")


@pytest.mark.parametrize(
    ("option", "why"), [("--max-connections", "full"), ("--max-per-address", "your address")]
)
async def test_connections_are_limited(serve, option, why):
    server = await serve(option, 2)
    first, _ = await server.guest("Ann"), await server.guest("Bea")
    assert why in await server.turned_away()
    await first.expect("Play now")


async def test_a_client_that_never_starts_a_game_is_dropped_and_a_player_is_not(serve):
    server = await serve(prelude=LIMITS + "limits.LOGIN_SECONDS = 1.5")
    player, idler = await server.guest("Ann"), await server.connect("Bea")
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    await asyncio.wait_for(asyncio.gather(reader.read(), idler.wait_closed()), 30)
    writer.close()
    await player.press("\r", "Table 1")


async def test_megabytes_of_input_end_only_that_connection(serve, log):
    server = await serve()
    flooder, player = await server.guest("Ann"), await server.guest("Bea")
    await flooder.expect("Play now")
    flooder.send(b"\x1b[B\x1b[A" * 500_000)
    await flooder.ended()
    assert b"too much input" in flooder.raw
    assert "too much input" in log.read_text("utf-8")
    await player.press("\r", "Table 1")


async def test_an_absurd_size_gets_a_sane_one(serve):
    server = await serve()
    for size in [(0, 0), (1, 1), (2**31, 2**31)]:
        guest = await server.guest("Ann", size=size)
        await guest.expect("W" if size == (1, 1) else "Play now")
        assert len(guest.raw) < 200_000
        guest.screen.resize(24, 80)
        guest.screen.reset()
        guest.channel.change_terminal_size(80, 24)
        await guest.expect("Play now")


@pytest.mark.posix
async def test_output_stops_for_a_client_with_a_huge_window_that_reads_nothing(serve):
    report = (
        "import signal, socket, sys\n"
        "from thirteen_tui.ssh.login import Login\n"
        "made, peers = Login.connection_made, []\n"
        "def connection_made(self, conn):\n"
        "    conn.get_extra_info('socket').setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)\n"
        "    made(self, conn), peers.append(self._connection)\n"
        "Login.connection_made = connection_made\n"
        "signal.signal(signal.SIGUSR1, lambda *_: print('unsent', peers[0].unsent, flush=True))\n"
    )
    server = await serve(prelude=report)

    stalled = await server.guest("Ann", size=(200, 60), window=2**31)
    stalled.screen.write_process_input = lambda text: None
    await stalled.expect("Play now")
    stalled.connection.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_RCVBUF, 4096
    )
    stalled.connection._transport.pause_reading()
    sizes = []
    while sum(size > 32768 for size in sizes) < 15:
        assert len(sizes) < 5000
        stalled.send("\x0c")  # Ctrl+L asks for the whole screen again.
        await asyncio.sleep(0.01)
        sizes.append(int(await server.report("unsent")))
    assert max(sizes) < 100_000
    await still_serves(server)
    stalled.send("?")
    stalled.connection._transport.resume_reading()
    await stalled.expect("The rules of Thirteen")


async def test_a_crash_ends_one_connection_is_logged_and_shows_the_client_nothing(serve, log):
    faulty = "from thirteen_tui.ui.table.full_ledger import LedgerScreen\n"
    faulty += "LedgerScreen.__init__ = lambda *_: 1 / 0"
    server = await serve(prelude=faulty)
    unlucky, other = await server.guest("Ann"), await server.guest("Bea")
    for guest in (unlucky, other):
        await guest.expect("Play now")
        await guest.press("\r", "Table 1")
    unlucky.send("l")
    assert await unlucky.ended() == 1
    assert unlucky.raw.endswith(b"thirteen: sorry, something went wrong; the table is safe\r\n")
    assert b"ZeroDivision" not in unlucky.raw
    await other.press("?", "Help ─")
    await until(lambda: "ZeroDivisionError" in log.read_text("utf-8"))
    log.write_text("")


async def test_idle_sockets_lose_their_place_to_someone_who_logs_in(serve):
    server = await serve("--max-connections", 2, prelude=LIMITS + "limits.VISITORS = 5")
    idle = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(5)]
    await still_serves(server)
    await asyncio.wait_for(idle[0][0].read(), PATIENCE)
    assert (await idle[-1][0].readline()).startswith(b"SSH-2.0")
    for _, writer in idle:
        writer.close()


async def test_a_flood_of_connections_is_closed_and_cannot_fill_the_log(serve, log):
    few = "limits.CONNECTIONS, limits.WARNINGS = limits.Rate(3, 1e-9), limits.Rate(4, 1e-9)"
    server = await serve("--max-per-address", 40, prelude=LIMITS + few)  # Twice the default.
    greeted = 0
    for _ in range(20):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        with suppress(ConnectionError), closing(writer):
            greeted += (await reader.readline()).startswith(b"SSH-2.0")
    assert (greeted, log.read_text("utf-8").count("too many new connections")) == (6, 4)


async def test_a_client_that_reads_nothing_of_the_plain_front_is_dropped(serve, log):
    server = await serve(prelude=LIMITS + "limits.UNSENT_BYTES = 20_000")
    stalled = await server.guest("Ann", command="plain", window=1024)
    stalled.channel.pause_reading()
    stalled.send("rules\r" * 30)
    await until(lambda: "it has stopped reading" in log.read_text("utf-8"))
    await still_serves(server)


async def test_one_address_cannot_log_in_again_and_again(serve):
    rationed = "limits.LOGINS = limits.Rate(2, 1e-9)"
    server = await serve("--max-per-address", 20, prelude=LIMITS + rationed)
    for _ in range(2):
        await server.run("export 1")
    assert "too many logins" in await server.turned_away()
    await (await server.guest("Bea", source="127.0.0.2")).expect("Play now")


@pytest.mark.parametrize(
    ("address", "source"),
    [("2001:db8::5%eth0", "2001:db8::/64"), ("::ffff:192.0.2.7", "192.0.2.7"), ("::1", "::1")],
)
def test_what_counts_as_one_address(address, source):
    assert source_of(address) == source


@pytest.mark.posix
@pytest.mark.parametrize(("hard", "named"), [(4096, False), (128, True)])
async def test_the_open_file_limit_is_raised_or_named(serve, log, hard, named):
    limited = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (64, {hard}))"
    server = await serve(prelude=limited)
    assert (f"the open-file limit of {hard} " in log.read_text("utf-8")) == named
    idle = []
    for _ in range(150):
        idle.append(await asyncio.open_connection("127.0.0.1", server.port))
        assert (await idle[-1][0].readline()).startswith(b"SSH-2.0")
    await still_serves(server)
    for _, writer in idle:
        writer.close()
    assert "Too many open files" not in log.read_text("utf-8")


async def test_the_public_name_is_printed_and_its_line_goes_straight_to_the_table(serve):
    server = await serve("--public-name", "cards.example.org")
    assert f"ssh -p {server.port} NAME@cards.example.org\n" in server.greeting.replace("\r", "")
    ann = await server.guest("Ann")
    await ann.open("New table", "Who may join")
    await ann.press("\r", "NAME@cards.example.org join")
    command = re.search(r"join \w+", ann.text)[0]
    await (await server.guest("Bea", command=command.lower())).expect("Waiting for Ann")
