"""One channel: the game on a full screen or in lines, or the export of a record."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import islice

from asyncssh import SSHServerChannel, SSHServerSession

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import language_of, translator
from thirteen_tui.plain.lobby import visit_in_lines
from thirteen_tui.serving.connection import BACKED_UP_BYTES, Connection
from thirteen_tui.serving.server import Server
from thirteen_tui.serving.terminal import RemoteTerminal
from thirteen_tui.serving.visits import Caller, Farewell, farewell_for
from thirteen_tui.settings import zone_of
from thirteen_tui.ssh.lines import RemoteConsole
from thirteen_tui.store.database import StoreError
from thirteen_tui.store.preferences import Preferences

_ONLY_THE_GAME = N_(
    "this server offers only the game, and the commands `join CODE`, `plain`, `export GAME`"
)
_VARIABLES = "LANGUAGE LC_ALL LC_CTYPE LC_MESSAGES LANG COLORTERM NO_COLOR TZ".split()
_LINES_AT_ONCE = 100


class SshSession(SSHServerSession[bytes]):
    """One SSH session. It runs what the client asks for, says any farewell, and closes."""

    def __init__(self, server: Server, connection: Connection, caller: Caller) -> None:
        self._server, self._connection, self._caller = server, connection, caller
        self._channel: SSHServerChannel[bytes] | None = None
        self._terminal: RemoteTerminal | None = None
        self._console: RemoteConsole | None = None
        """The plain front's console. It is None unless the visit goes line by line."""
        self._writable = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    @property
    def ended(self) -> bool:
        return self._closed and (not self._task or self._task.done())

    @property
    def queued(self) -> int:
        """Bytes that wait for the client to open its window."""
        return self._channel.get_write_buffer_size() if self._channel else 0

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(BACKED_UP_BYTES)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return False

    def session_started(self) -> None:
        channel = self._channel
        assert channel
        self._connection.stop_login_clock()
        size = channel.get_terminal_size()[:2]
        self._terminal = RemoteTerminal(self._connection, self._send, size, _environment(channel))
        if self._is_plain(channel):
            self._console = RemoteConsole(channel, self._send)
            self._console.zone = zone_of(self._terminal.environ)
        self._task = self._server.spawn(self._run(channel, self._terminal), self._connection)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if reader := self._console or self._terminal:
            reader.received(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._console:
            self._console.window_changed(width)
        elif self._terminal:
            self._terminal.window_changed(width, height)

    def eof_received(self) -> bool:
        """End a full screen at once, and the plain front after the last line that was typed."""
        if self._console:
            self._console.end_input()
        elif self._terminal:
            self._terminal.hung_up.set()
        return True

    def resume_writing(self) -> None:
        self._connection.tend()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._terminal:
            self._terminal.hung_up.set()
        self._closed = True
        self._writable.set()

    def _is_plain(self, channel: SSHServerChannel[bytes]) -> bool:
        """Whether the visit goes line by line: by its command, its terminal or a saved setting."""
        command, key = channel.get_command() or "", self._caller.key
        if command.lower().split()[:1] == ["plain"] or channel.get_terminal_type() == "dumb":
            return True
        with suppress(StoreError):  # The visit itself will say what is wrong.
            if key:
                club = self._server.club
                saved = Preferences(club.database, club.devices.identity_of(key)).load()
                return saved.get("front") == "plain"
        return False

    def _send(self, data: bytes) -> None:
        if self._channel and not self._channel.is_closing():
            self._channel.write(data)

    async def _run(self, channel: SSHServerChannel[bytes], terminal: RemoteTerminal) -> None:
        # A terminal is in raw mode here, so it does not go back to the margin by itself.
        newline = "\n" if channel.get_terminal_type() is None else "\r\n"
        try:
            farewell = await self._obey(channel, terminal, newline)
        except Exception as error:
            _ = translator(language_of(terminal.environ))
            farewell = farewell_for(error, self._connection.address, _)
        if farewell.line and not channel.is_closing():
            channel.write_stderr(f"thirteen: {farewell.line}{newline}".encode())
        if not self._closed:
            await terminal.drain()
        channel.exit(int(farewell.failed))
        self._terminal = self._console = None
        self._connection.release()

    async def _obey(
        self, channel: SSHServerChannel[bytes], terminal: RemoteTerminal, newline: str
    ) -> Farewell:
        match (channel.get_command() or "").split():
            case []:
                code = None
            case [verb, first, *rest] if verb.lower() == "join":
                code = " ".join([first, *rest])
            case [verb, *rest] if verb.lower() == "plain":
                code = " ".join(rest) or None
            case [verb, game] if verb.lower() == "export":
                await self._export(game, newline)
                return Farewell()
            case _:
                raise Refusal(_ONLY_THE_GAME)
        if self._console:
            return await self._visit_in_lines(self._console, terminal, code)
        if channel.get_terminal_type() is None:
            raise Refusal(N_("the game needs a terminal: connect with `ssh -t`, or add `plain`"))
        caller = self._caller._replace(code=code)
        return await self._server.visits.run(caller, self._connection, terminal)

    async def _visit_in_lines(
        self, console: RemoteConsole, terminal: RemoteTerminal, code: str | None
    ) -> Farewell:
        front = partial(visit_in_lines, console, terminal.environ, code)
        farewell = await self._server.visits.run(self._caller, self._connection, terminal, front)
        console.erase_draft()
        # A guest's farewell has the command that leads back, which here must be `plain`.
        return farewell._replace(line=farewell.line.replace(" join ", " plain "))

    async def _export(self, game: str, newline: str) -> None:
        connection, key = self._connection, self._caller.key
        self._server.visits.check_ban(key, connection.address)
        connection.on_room = self._writable.set
        quota = self._server.admission.counted_as(connection.address)
        lines = self._server.club.record_of(game, key, quota).lines()
        while (batch := list(islice(lines, _LINES_AT_ONCE))) and not self._closed:
            self._send("".join(line + newline for line in batch).encode())
            await asyncio.sleep(0)
            while connection.backed_up and not self._closed:
                self._writable.clear()
                await self._writable.wait()


def _environment(channel: SSHServerChannel[bytes]) -> dict[str, str]:
    """The client's variables that decide the language, the colours and the time zone."""
    sent = channel.get_environment_bytes()
    environ = {
        name: sent[name.encode()].decode("ascii", "ignore")
        for name in _VARIABLES
        if name.encode() in sent
    }
    return environ | {"TERM": channel.get_terminal_type() or ""}
