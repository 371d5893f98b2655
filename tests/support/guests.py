"""A real server process, and real SSH clients, all on loopback."""

import asyncio
import os
import re
import signal
import sys
from contextlib import suppress

import asyncssh

from tests.support.apps import until
from tests.support.window import PATIENCE, RemoteDisplay

OPENSSH = ["-F", "/dev/null", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"]
OPENSSH += ["-oIdentityAgent=none", "-oIdentityFile=none", "-oLogLevel=ERROR"]
"""Options that keep OpenSSH's client from using any of this machine's settings or keys."""


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def items_of(menu):
    return [line.split("│")[1].strip() for line in menu.splitlines() if line.count("│") > 1]


def keys_to_open(item, menu):
    """The keys that open an item of the menu, whose text is given, from its first line."""
    return "\x1b[B" * items_of(menu).index(item) + "\r"


async def run(*arguments, prelude="", **environ):
    """Run a command in a process of its own. Gives its status, its output and its errors."""
    process = await _thirteen(arguments, prelude, asyncio.subprocess.PIPE, environ)
    out, err = await process.communicate()
    return process.returncode, out.decode(), err.decode()


def _thirteen(arguments, prelude, log, environ):
    program = f"{prelude}\nfrom thirteen_tui.cli import main\nraise SystemExit(main())"
    return asyncio.create_subprocess_exec(
        *(sys.executable, "-c", program, *map(str, arguments)),
        stdout=asyncio.subprocess.PIPE,
        stderr=log,
        env=os.environ | environ,
    )


class Served:
    """`thirteen serve`. The prelude is code that runs first in its process."""

    @classmethod
    async def start(cls, *options, prelude="", log=None):
        self = cls()
        environ = {"TERM": "dumb", "NO_COLOR": "1"}
        self.process = await _thirteen(("serve", "--port", 0, *options), prelude, log, environ)
        self.greeting = (await self.process.stdout.readuntil(b"SHA256:")).decode()
        self.port = int(re.search(r"ssh -p (\d+)", self.greeting)[1])
        page = re.search(r"https?://\S+(?=/\s)", self.greeting)
        self.url = page and page[0]
        self.connections = []
        return self

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
        for connection in self.connections:
            connection.abort()

    async def report(self, word):
        """The rest of the line that the prelude prints after the word, on SIGUSR1."""
        self.process.send_signal(signal.SIGUSR1)
        await self.process.stdout.readuntil(word.encode())
        return (await self.process.stdout.readline()).decode()

    async def connect(self, name, key=None, **options):
        connection = await asyncssh.connect(
            "127.0.0.1",
            options.pop("port", self.port),
            username=name,
            client_keys=[key] if key else None,
            client_factory=NoPassword,
            known_hosts=None,
            agent_path=None,
            config=None,
            **options,
        )
        self.connections.append(connection)
        return connection

    async def guest(
        self, name, key=None, size=(80, 24), term="xterm-256color", source="127.0.0.1", **options
    ):
        connection = await self.connect(name, key, local_addr=(source, 0))
        _, guest = await connection.create_session(
            lambda: Guest(connection, size),
            term_type=term,
            term_size=size,
            encoding=None,
            **options,
        )
        return guest

    async def openssh(self, *options, command=(), typed=""):
        """Run OpenSSH's own client on pipes. Gives its status, its output and its errors."""
        address = "-p", self.port, "Ann@127.0.0.1"
        client = await asyncio.create_subprocess_exec(
            *map(str, ("ssh", *OPENSSH, *options, *address, *command)),
            **dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE),
        )
        out, err = await asyncio.wait_for(client.communicate(typed.encode()), PATIENCE)
        return client.returncode, out.decode(), err.decode()

    async def turned_away(self, **options):
        """The reason that the server gives for hanging up on a client that asks for the game."""
        connection = await self.connect("Late", **options)
        client = connection.get_owner()
        with suppress(asyncssh.ChannelOpenError):
            await connection.create_session(asyncssh.SSHClientSession)
        await until(lambda: client.error)
        return str(client.error)

    async def run(self, command, key=None, **options):
        return await (await self.connect("reader", key)).run(command, **options)


class NoPassword(asyncssh.SSHClient):
    """Tries keyboard-interactive after its keys, as OpenSSH does, and has nothing to type."""

    error = None

    def connection_lost(self, error):
        self.error = error

    def kbdint_auth_requested(self):
        return ""

    def kbdint_challenge_received(self, name, instructions, lang, prompts):
        assert not prompts
        return []


class Guest(RemoteDisplay, asyncssh.SSHClientSession):
    def __init__(self, connection, size):
        super().__init__((min(size[0], 300) or 80, min(size[1], 100) or 24), self.send)
        self.connection = connection
        self.status = None
        self.closed = False

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.feed(data)

    def exit_status_received(self, status):
        self.status = status

    def connection_lost(self, error):
        self.closed = True

    def send(self, keys):
        if not self.channel.is_closing():
            self.channel.write(keys if isinstance(keys, bytes) else keys.encode())

    async def open(self, item, then):
        await until(lambda: item in items_of(self.text), lambda: self.text)
        await self.expect(item)
        await self.press(keys_to_open(item, self.text), then)

    async def ended(self):
        await until(lambda: self.closed, lambda: self.text)
        return self.status


async def play(guests, condition):
    """Each guest answers whatever is on the screen, until the condition holds."""
    answered = {}

    def answering():
        if done := condition():
            return done
        now = asyncio.get_running_loop().time()
        for guest in guests:
            drawn, at = answered.get(guest, (0, 0))
            if len(guest.raw) != drawn or now > at + 0.3:
                answered[guest] = len(guest.raw), now
                if re.match(" (enter|space (Turn|Метать))", guest.text.splitlines()[-1]):
                    guest.send(" \r")
        return False

    await until(answering, lambda: "\n".join(guest.text for guest in guests))
