"""Listening for browsers, and sending each request to the page or to a WebSocket."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import cast

from aiohttp import web
from aiohttp.http import HttpProcessingError
from yarl import URL

from thirteen_tui.serving.connection import Connection, warn
from thirteen_tui.serving.server import Server
from thirteen_tui.web import files
from thirteen_tui.web.headers import is_same_origin, sender_of
from thirteen_tui.web.link import PageSocket

log = logging.getLogger(__name__)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Whether a record belongs in the log. A malformed or abandoned request's does not."""
    error = record.exc_info and record.exc_info[1]
    return not isinstance(error, HttpProcessingError | ConnectionError)


log.addFilter(_is_our_fault)


class _Arrival(asyncio.Protocol):
    """Takes a new socket through admission before aiohttp reads from it."""

    def __init__(self, server: Server, http: web.Server) -> None:
        self._server, self._http = server, http

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.set_protocol(handler := self._http())
        connection = self._server.admission.accept(cast(asyncio.Transport, transport))
        connection.context().run(handler.connection_made, transport)


@asynccontextmanager
async def listen_for_browsers(server: Server, host: str, port: int) -> AsyncIterator[int]:
    """Serve the page and its WebSockets while the context lasts. Gives the port that it opened."""
    http = web.Server(partial(_respond, server), logger=log, access_log=None)
    listener = await asyncio.get_running_loop().create_server(
        lambda: _Arrival(server, http), host, port, backlog=server.admission.backlog
    )
    try:
        yield listener.sockets[0].getsockname()[1]
    finally:
        listener.close()


async def _respond(server: Server, request: web.BaseRequest) -> web.StreamResponse:
    url = URL(server.club.invitations.url or "http://localhost")
    folder = url.path.rstrip("/")
    # Some proxies take the page's folder off the path, and some pass it on.
    path = request.path[len(folder) :] if request.path.startswith(f"{folder}/") else request.path
    connection = request.transport and request.transport.get_protocol()
    response: web.StreamResponse
    if request.method not in ("GET", "HEAD") or not isinstance(connection, Connection):
        response = web.Response(status=405, headers={"Allow": "GET, HEAD"})
    elif not server.access.serves_page_to(connection.address):
        warn(connection.address, "refused: not a --trusted-proxy")
        response = web.Response(status=403)
    elif path == folder and "Upgrade" not in request.headers:
        response = web.Response(status=302, headers={"Location": f"{url.raw_path}/"})
    elif path != "/play":
        private = bool(server.access.authorized_keys)
        response = files.response_to(request, path, secure=url.scheme == "https", private=private)
    elif not is_same_origin(request, url):
        warn(connection.address, "refused: a page from elsewhere; behind a proxy, see --public-url")
        response = web.Response(status=403)
    else:
        sender = sender_of(request, connection.address, server.access)
        connection.address, connection.proxied = sender
        response = await PageSocket(server, connection, request).respond()
    response.force_close()  # Or it would count as a connection that has not logged in.
    return response
