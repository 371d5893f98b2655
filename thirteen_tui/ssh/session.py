"""One channel: the game on a terminal, or the export of a record, and nothing else."""

import asyncio
import logging
from collections.abc import Coroutine
from itertools import islice
from typing import TYPE_CHECKING, Any

from asyncssh import SSHServerChannel, SSHServerSession

from thirteen_tui.engine.names import plain
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import language_of, translator
from thirteen_tui.ssh import limits
from thirteen_tui.ssh.terminal import SshTerminal, environment
from thirteen_tui.ui.visitor_app import VisitorApp, for_visitors

if TYPE_CHECKING:
    from thirteen_tui.ssh.connection import Connection

_ONLY_THE_GAME = N_("this server offers only the game, and the command `export GAME`")
_LINES_AT_ONCE = 100

log = logging.getLogger(__name__)


class Session(SSHServerSession[bytes]):
    def __init__(self, connection: "Connection") -> None:
        self._connection, self._server = connection, connection.server
        self._app: VisitorApp | None = None
        self._terminal: SshTerminal | None = None
        self._farewell: Refusal | None = None
        self._drained = asyncio.Event()

    @property
    def playing(self) -> bool:
        return self._app is not None

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.OUTPUT_PAUSE)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return False

    def session_started(self) -> None:
        self._connection.arrived()
        command = self._channel.get_command()
        self._server.spawn(self._run(self._export(command) if command else self._play()))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._terminal:
            self._terminal.received(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal:
            self._terminal.window_changed()

    def eof_received(self) -> bool:
        self.end(None)  # No key can come now. An export goes on: it needs none.
        return True

    def resume_writing(self) -> None:
        self.retry_output()

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(None)
        self._drained.set()
        self._connection.session_ended()

    def retry_output(self) -> None:
        if not self._backed_up():
            self._drained.set()
            if self._terminal:
                self._terminal.flush()

    def end(self, why: Refusal | None) -> None:
        """Close the game, restore the terminal, and then say why."""
        self._farewell = self._farewell or why
        if self._app:
            self._app.exit()

    def _backed_up(self) -> bool:
        waiting = self._channel.get_write_buffer_size() + self._connection.unsent
        return waiting > limits.OUTPUT_PAUSE

    async def _run(self, work: Coroutine[Any, Any, None]) -> None:
        self._translator = translator(language_of(environment(self._channel)))
        try:
            await work
        except Refusal as refusal:
            self._farewell = refusal
        except Exception:
            # The traceback is for the log alone: a client must learn nothing from a crash.
            log.exception("%s: crashed", self._connection.address)
            self._farewell = Refusal(N_("sorry, something went wrong; the table is safe"))
        if self._farewell and not self._channel.is_closing():
            line = f"thirteen: {plain(self._translator.explain(for_visitors(self._farewell)))}"
            ending = "\r\n" if self._channel.get_terminal_type() is not None else "\n"
            self._channel.write_stderr((line + ending).encode())
        self._channel.exit(1 if self._farewell else 0)

    async def _play(self) -> None:
        if self._channel.get_terminal_type() is None:
            raise Refusal(N_("the game needs a terminal: connect with `ssh -t`"))
        if self._channel.is_closing():
            return
        server, connection = self._server, self._connection
        visitor = server.club.admit(connection.user_name, connection.key)
        log.info("%s: %s comes in (%s)", connection.address, visitor.name, visitor.key or "guest")
        server.replace_others(connection)
        try:
            self._terminal = SshTerminal(self._channel, self._backed_up)
            self._app = app = VisitorApp(self._terminal, server.club, visitor)
            await app.run_async()
            self._translator = app.translator
            if app.crash:
                raise app.crash
        finally:
            server.club.release(visitor)
            self._app = self._terminal = None

    async def _export(self, command: str) -> None:
        match command.split():
            case [verb, game] if verb.lower() == "export":
                lines = self._server.club.record_of(game, self._connection.key).lines()
            case _:
                raise Refusal(_ONLY_THE_GAME)
        while (batch := list(islice(lines, _LINES_AT_ONCE))) and not self._channel.is_closing():
            self._channel.write("".join(line + "\n" for line in batch).encode())
            await asyncio.sleep(0)
            while self._backed_up() and not self._channel.is_closing():
                self._drained.clear()
                await self._drained.wait()
