"""One WebSocket: a terminal's bytes go out in binary frames, and all else is a JSON list."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import language_of, translator
from thirteen_tui.serving import limits
from thirteen_tui.serving.connection import Connection, warn
from thirteen_tui.serving.server import SHUTTING_DOWN, Server
from thirteen_tui.serving.terminal import RemoteTerminal
from thirteen_tui.serving.visits import Caller, Farewell, farewell_for
from thirteen_tui.web.headers import key_of, locale_of

_XTERM = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}


class _Output:
    """Bytes that wait for the socket, since a terminal's writes cannot."""

    def __init__(self) -> None:
        self._bytes = bytearray()
        self._added = asyncio.Event()

    def size(self) -> int:
        return len(self._bytes)

    def add(self, data: bytes) -> None:
        self._bytes += data
        self._added.set()

    async def take(self) -> bytes:
        await self._added.wait()
        self._added.clear()
        taken, self._bytes = self._bytes, bytearray()
        return bytes(taken)


class Session:
    """Joins a browser to a visit, and tells the page at the end whether to come back by itself."""

    def __init__(self, server: Server, connection: Connection, request: web.BaseRequest) -> None:
        self._server, self._connection, self._request = server, connection, request
        self._socket = web.WebSocketResponse(
            compress=False,  # So that a little input cannot unpack into a lot.
            heartbeat=2 * limits.KEEPALIVE_SECONDS,
            max_msg_size=limits.LONGEST_MESSAGE,
        )
        self._output = output = _Output()
        size = _number(request.query.get("width")), _number(request.query.get("height"))
        self._terminal = RemoteTerminal(connection, output.add, size, _XTERM | locale_of(request))
        connection.queued = output.size

    async def respond(self) -> web.StreamResponse:
        if not self._socket.can_prepare(self._request):
            return web.Response(status=400)
        await self._socket.prepare(self._request)
        await self._server.spawn(self._run(), self._connection)
        return self._socket

    async def _run(self) -> None:
        connection = self._connection
        carriers = asyncio.create_task(self._read()), asyncio.create_task(self._write())
        farewell = await self._visit()
        connection.release()
        for carrier in carriers:
            carrier.cancel()
        await asyncio.wait(carriers)
        restarting = bool(connection.farewell and connection.farewell.template == SHUTTING_DOWN)
        line = farewell.line and f"{farewell.line[0].upper()}{farewell.line[1:]}."
        with suppress(ConnectionError):
            await self._socket.send_json(["farewell", {"line": line, "retry": restarting}])
        await self._socket.close()

    async def _visit(self) -> Farewell:
        try:
            caller = self._caller()
            self._server.admission.let_in(self._connection)
        except Refusal as refusal:
            _ = translator(language_of(self._terminal.environ))
            return farewell_for(refusal, self._connection.address, _)
        self._connection.stop_login_clock()
        return await self._server.visits.run(caller, self._connection, self._terminal)

    def _caller(self) -> Caller:
        ticket, key = self._request.query.get("table", ""), key_of(self._request)
        if not self._server.access.authorized_keys:
            return Caller("web", "", key, ticket or None)
        club = self._server.club
        if not (code := club.invitations.code_in(ticket)):
            warn(self._connection.address, "refused: no invitation")
            raise Refusal(N_("this server is private: ask a member for the link to their table"))
        club.room_with_code(code)  # An invitation ends with its table.
        return Caller("web", "", key, code, only_table=code)

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self._socket.send_bytes(await self._output.take())

    async def _read(self) -> None:
        try:
            async for message in self._socket:
                if message.type is WSMsgType.TEXT:
                    await self._obey(json.loads(message.data))
        except (ValueError, RecursionError):
            self._connection.end(Refusal(N_("disconnected: a message was not understood")))
        except ConnectionError:
            pass
        finally:
            self._terminal.hung_up.set()

    async def _obey(self, message: object) -> None:
        match message:
            case ["stdin", str(keys)]:
                self._terminal.received(keys.encode(errors="ignore"))
            case ["resize", {"width": int(width), "height": int(height)}]:
                self._terminal.window_changed(width, height)
            case ["ping", *_]:
                await self._socket.send_json(["alive"])


def _number(text: str | None) -> int:
    """Zero, which stands for the usual size, unless the text is a number."""
    try:
        return int(text or "")
    except ValueError:
        return 0
