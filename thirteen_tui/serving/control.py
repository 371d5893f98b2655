"""How `thirteen admin` reaches the running server: a line of JSON each way, on loopback.

Windows has no Unix sockets in asyncio. So the port, and a secret that each request must carry,
are kept in a file that only those who can read the data folder can read.
"""

import asyncio
import json
import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.serving.files import write_privately

_FILE = "control"
_PATIENCE = 10


class NotRunning(Refusal):
    """No server is using the folder."""


@asynccontextmanager
async def answering(folder: Path, answer: Callable[[str, str], Any]) -> AsyncIterator[None]:
    """Listen for `thirteen admin` while the context lasts, and reply with what `answer` gives."""
    secret = secrets.token_hex()

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async with asyncio.timeout(_PATIENCE):
                if secrets.compare_digest(await reader.readline(), f"{secret}\n".encode()):
                    reply = _reply(answer, *json.loads(await reader.readline()))
                    writer.write(json.dumps(reply, default=str).encode())
                    await writer.drain()
        except (OSError, ValueError):
            pass
        finally:
            writer.close()

    listener = await asyncio.start_server(serve, "127.0.0.1", 0)
    write_privately(folder / _FILE, f"{listener.sockets[0].getsockname()[1]} {secret}".encode())
    try:
        yield
    finally:
        listener.close()
        with suppress(OSError):
            (folder / _FILE).unlink()


def _reply(answer: Callable[[str, str], Any], action: str, argument: str) -> dict[str, Any]:
    try:
        return {"answer": answer(action, argument)}
    except Refusal as refusal:
        return {"template": refusal.template, "facts": refusal.facts}


def ask(folder: Path, action: str, argument: str = "") -> Any:
    """Ask the running server to do something, and give its answer. A refusal is raised here."""
    try:
        port, secret = (folder / _FILE).read_text(encoding="ascii").split()
        with socket.create_connection(("127.0.0.1", int(port)), _PATIENCE) as link:
            link.sendall(f"{secret}\n{json.dumps([action, argument])}\n".encode())
            with link.makefile("rb") as lines:
                reply = json.load(lines)
    except TimeoutError:
        raise Refusal(N_("the server does not answer")) from None
    except (FileNotFoundError, ConnectionError, ValueError):  # A crash leaves the file behind.
        raise NotRunning(N_("no server is running on {path}"), path=folder) from None
    if "answer" not in reply:
        raise Refusal(reply["template"], **reply["facts"])
    return reply["answer"]
