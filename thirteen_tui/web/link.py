"""One WebSocket: a terminal's bytes go out in binary frames, and all else is a JSON list."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from thirteen_tui import limits
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import language_of, translator
from thirteen_tui.serving.connection import Connection, warn
from thirteen_tui.serving.server import Server
from thirteen_tui.serving.visits import Caller, farewell_for
from thirteen_tui.web.headers import key_of, locale_of
from thirteen_tui.web.terminal import Outbox, PageTerminal

_XTERM = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}


class PageSocket:
    """One WebSocket. It joins a browser to the visit that it has under way, or to a new one."""

    def __init__(self, server: Server, connection: Connection, request: web.BaseRequest) -> None:
        self._server, self._connection, self._request = server, connection, request
        self._socket = web.WebSocketResponse(
            compress=False,  # So that a little input cannot unpack into a lot.
            heartbeat=limits.PING_SECONDS,
            max_msg_size=int(limits.INPUT_BYTES.burst),
        )
        self._outbox = Outbox()
        connection.queued = self._outbox.size

    async def respond(self) -> web.StreamResponse:
        if not self._socket.can_prepare(self._request):
            return web.Response(status=400)
        await self._socket.prepare(self._request)
        await self._server.spawn(self._run(), self._connection)
        return self._socket

    async def _run(self) -> None:
        if not self._request.transport or self._request.transport.is_closing():
            return  # Admission has stopped counting it, so no app may be left waiting for it.
        try:
            terminal = self._join(self._caller())
        except Refusal as refusal:
            _ = translator(language_of(locale_of(self._request)))
            self._outbox.part(farewell_for(refusal, self._connection.address, _).line)
            await self._write()
        else:
            self._connection.stop_login_clock()
            carriers = asyncio.create_task(self._read(terminal)), asyncio.create_task(self._write())
            await asyncio.wait(carriers, return_when=asyncio.FIRST_COMPLETED)
            terminal.detach(self._outbox)
            for carrier in carriers:
                carrier.cancel()
            await asyncio.wait(carriers)
        await self._socket.close()

    def _caller(self) -> Caller:
        ticket, key = self._request.query.get("table", ""), key_of(self._request)
        if not self._server.access.authorized_keys:
            return Caller("web", "", key, ticket or None)
        club = self._server.club
        if not (code := club.invitations.code_in(ticket)):
            warn(self._connection.address, "refused: no invitation")
            raise Refusal(N_("this server is private: ask a member for the link to their table"))
        club.with_code(code)  # An invitation ends with its table.
        return Caller("web", "", key, code, only_table=code)

    def _join(self, caller: Caller) -> PageTerminal:
        server, connection, request = self._server, self._connection, self._request
        size = _number(request.query.get("width")), _number(request.query.get("height"))
        terminal = server.visits.terminal_of(caller.key)
        # A link to a table starts a new visit there, unless it is the one that a visit is held to.
        if isinstance(terminal, PageTerminal) and caller.code == terminal.only_table:
            server.visits.check_ban(caller.key, connection.address)
            server.admission.hand_over(terminal.connection, connection)
            terminal.attach(self._outbox, connection, size)
            return terminal
        server.admission.let_in(connection)
        environ = _XTERM | locale_of(request) | {"TZ": request.query.get("zone", "")}
        terminal = PageTerminal(connection, self._outbox, size, environ)
        terminal.touch, terminal.only_table = "touch" in request.query, caller.only_table
        server.spawn(self._visit(caller, terminal), connection)
        return terminal

    async def _visit(self, caller: Caller, terminal: PageTerminal) -> None:
        terminal.part(await self._server.visits.run(caller, self._connection, terminal))
        terminal.connection.release()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while message := await self._outbox.take():
                if isinstance(message, bytes):
                    await self._socket.send_bytes(message)
                else:
                    await self._socket.send_str(message)

    async def _read(self, terminal: PageTerminal) -> None:
        with suppress(ConnectionError):
            async for message in self._socket:
                if message.type is WSMsgType.TEXT and terminal.connection is self._connection:
                    try:
                        terminal.obey(json.loads(message.data))
                    except (ValueError, RecursionError):
                        terminal.end(Refusal(N_("disconnected: a message was not understood")))


def _number(text: str | None) -> int:
    """A width or height from the page's address. Zero, for the usual size, if it is no number."""
    try:
        return int(text or "")
    except ValueError:
        return 0
