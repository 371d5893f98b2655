"""`thirteen serve` runs a server, for SSH and browsers, until a signal stops it."""

import asyncio
import logging
import signal
import socket
from argparse import Namespace
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, contextmanager
from dataclasses import replace
from hashlib import sha256
from importlib.util import find_spec

from thirteen_tui.cli.signals import ending_signals
from thirteen_tui.club.club import Club
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.serving.admission import AccessPolicy
from thirteen_tui.serving.control import answering
from thirteen_tui.serving.files import SERVER_LOCK, host_key_path, server_folder
from thirteen_tui.serving.loop import FairLoop
from thirteen_tui.serving.operator import Operator
from thirteen_tui.serving.server import Server
from thirteen_tui.ssh.host_key import host_key
from thirteen_tui.ssh.listener import listen_for_ssh
from thirteen_tui.store.database import Database

_LONGEST_WAIT = 0.02
"""Seconds for which the database may hold up the event loop, and with it every visitor."""


def serve(options: Namespace, _: Translator) -> None:
    if options.web is not None and not (find_spec("aiohttp") and find_spec("textual_serve")):
        raise Refusal(
            N_("--web needs the extra thirteen-tui[web]: in a clone, pip install '.[web]'")
        )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("thirteen_tui").setLevel(logging.INFO)
    with closing(Database(server_folder())) as database:
        if not database.lock(SERVER_LOCK):
            raise Refusal(N_("another server is using {path}"), path=database.path.parent)
        with asyncio.Runner(loop_factory=FairLoop) as runner:
            runner.run(_serve(database, options, _))


async def _serve(database: Database, options: Namespace, _: Translator) -> None:
    stop = _stop_on_signals()
    key = host_key(database)
    club = Club(database, options.pace or "normal", options.clock)
    if options.authorized_keys:
        club.invitations = Invitations(secret=sha256(host_key_path(database).read_bytes()).digest())
    database.wait_at_most(_LONGEST_WAIT)
    access = AccessPolicy(
        authorized_keys=options.authorized_keys,
        most_connections=options.max_connections,
        most_per_address=options.max_per_address,
        trusted_proxies=tuple(options.trusted_proxy),
    )
    server = Server(club, access)
    host = "" if options.host == "::" else options.host  # Or asyncio would leave out IPv4.
    everywhere = host in ("", "0.0.0.0")
    name = options.public_name or (socket.gethostname() if everywhere else host)
    async with AsyncExitStack() as listeners:
        listeners.push_async_callback(server.shut_down)
        with _explained(options.host, options.port):
            ssh = listen_for_ssh(server, key, host, options.port)
            port = await listeners.enter_async_context(ssh)
        url = None
        if options.web is not None:
            from thirteen_tui.web.listener import listen_for_browsers

            with _explained(options.host, options.web):
                web = listen_for_browsers(server, host, options.web)
                web_port = await listeners.enter_async_context(web)
            url = options.public_url or f"http://{f'[{name}]' if ':' in name else name}:{web_port}"
        club.invitations = replace(club.invitations, host=name, port=port, url=url)
        control = answering(database.path.parent, Operator(server.visits).answer)
        await listeners.enter_async_context(control)
        _announce(club.invitations, key.get_fingerprint(), _)
        await stop.wait()


def _announce(invitations: Invitations, fingerprint: str, _: Translator) -> None:
    print(_("Thirteen is open. Guests type:"))
    name = _("NAME")
    print(f"\n    ssh -p {invitations.port} {name}@{invitations.host}\n")
    if invitations.url:
        print(
            _("With a table's link, they can use a browser:")
            if invitations.secret
            else _("Or they open:")
        )
        print(f"\n    {invitations.url}/\n")
    print(_("Host key: {fingerprint}", fingerprint=fingerprint), flush=True)


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop_soon(*_: object) -> None:
        if not stop.is_set():
            loop.call_soon_threadsafe(stop.set)

    for ending in ending_signals():
        signal.signal(ending, stop_soon)
    return stop


@contextmanager
def _explained(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        raise Refusal(
            N_("cannot listen on {host}, port {port}: {why}"),
            host=host,
            port=str(port),
            why=getattr(error, "strerror", None) or error,
        ) from None
