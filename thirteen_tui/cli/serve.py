"""`thirteen serve`."""

import asyncio
import logging
import signal
import socket
from argparse import Namespace
from contextlib import closing

from thirteen_tui.club.club import Club
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.ssh.keys import host_key
from thirteen_tui.ssh.memory import collect_only_when_grown
from thirteen_tui.ssh.server import AccessPolicy, Server
from thirteen_tui.store.database import Database, data_folder

_SERVER_LOCK = 0
"""Games are numbered from 1, so this lock is free to stand for the server."""


def serve(options: Namespace, _: Translator) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("thirteen_tui").setLevel(logging.INFO)
    # A folder of its own, so that nothing a visitor can reach holds a local game.
    with closing(Database(data_folder() / "server")) as database:
        if not database.lock(_SERVER_LOCK):
            raise Refusal(N_("another server is using {path}"), path=database.path.parent)
        asyncio.run(_serve(database, options, _))


async def _serve(database: Database, options: Namespace, _: Translator) -> None:
    stop = asyncio.Event()
    for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(ending) is not signal.SIG_IGN:  # As under nohup.
            asyncio.get_running_loop().add_signal_handler(ending, stop.set)
    key = host_key(database.path.parent)
    access = AccessPolicy(options.authorized_keys, options.max_connections, options.max_per_address)
    server = Server(Club(database, options.pace or "normal", options.clock), key, access)
    try:
        port = await server.listen(options.host, options.port)
    except (OSError, UnicodeError) as error:
        raise Refusal(
            N_("cannot listen on {host}, port {port}: {why}"),
            host=options.host,
            port=str(options.port),
            why=getattr(error, "strerror", None) or error,
        ) from None

    host = socket.gethostname() if options.host in ("", "0.0.0.0", "::") else options.host
    print(_("Thirteen is open. Guests type:"))
    name = _("NAME")
    print(f"\n    ssh -p {port} {name}@{host}\n")
    print(_("Host key: {fingerprint}", fingerprint=key.get_fingerprint()), flush=True)

    housekeeping = asyncio.create_task(collect_only_when_grown())
    await stop.wait()
    housekeeping.cancel()
    await server.shut_down()
