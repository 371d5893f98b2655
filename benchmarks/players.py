"""The clients of the load benchmark. They look only for a few words in the bytes that come."""

import asyncio
import json
import re
import secrets
from itertools import cycle
from random import Random
from time import perf_counter

import aiohttp
import asyncssh

from benchmarks.probes import NOT_AT_TABLE, PAINTED
from tests.support.guests import new_key

PATIENCE = 60
CHANCE = Random(1)
TITLE = re.compile(rb"\x1b]2;([^\a]*)\a")
ESCAPE = "\x1b[27u"
USUAL, LARGEST = (80, 24), (300, 100)


class Player:
    """Answers each question within a second, and lets their cards turn by themselves."""

    def __init__(self):
        self.frames = 0
        self.closed = False
        self._word = self._seen = self._answering = None

    def receive(self, data):
        # Every frame moves the cursor. A mark, a bell or a title does not.
        self.frames += b"H" in data
        if replies := data.count(b"\x1b[5n"):
            self.send("\x1b[0n" * replies)
        for title in TITLE.findall(data):
            self.retitled(title.decode())
        if self._word and not self._seen.done():
            if self._word in data:
                self._seen.set_result(perf_counter())
            elif NOT_AT_TABLE in data:
                self._seen.set_result(None)

    def retitled(self, title):
        if self._answering:
            self._answering.cancel()
        if "Your turn" in title:
            self._answer_in(CHANCE.uniform(0.3, 1.0))

    def _answer_in(self, seconds):
        self._answering = asyncio.get_running_loop().call_later(seconds, self._answer)

    def _answer(self):
        if not self.closed:
            self.send("\r")
            self._answer_in(1.2)  # A quicker Enter would be taken for one that is held down.

    def expect(self, word):
        self._word, self._seen = word, asyncio.get_running_loop().create_future()
        return self._seen

    async def press(self, keys, word):
        """How long the word took to appear, or None if the server dropped the key."""
        seen, start = self.expect(word), perf_counter()
        self.send(keys)
        seen_at = await asyncio.wait_for(seen, PATIENCE)
        return seen_at and seen_at - start

    async def sit(self):
        self._answer_in(0.4)  # An Enter counts only once the menu has been seen.
        await asyncio.wait_for(self.expect(b"Ledger"), PATIENCE)

    async def play(self, times):
        """Presses the odds key about once a second, and times each press to its paint."""
        while True:
            await asyncio.sleep(CHANCE.uniform(0.5, 1.5))
            if took := await self.press("o", PAINTED):
                times.append(took)


class SshPlayer(Player, asyncssh.SSHClientSession):
    @classmethod
    async def arrive(cls, server, name, size=USUAL):
        self = cls()
        self.connection = await server.connect(name, new_key())
        lobby = self.expect(b"Play now")
        terminal = {"term_type": "xterm-256color", "term_size": size}
        self.channel, _ = await self.connection.create_session(
            lambda: self, encoding=None, env={"COLORTERM": "truecolor"}, **terminal
        )
        await asyncio.wait_for(lobby, PATIENCE)
        return self

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.receive(data)

    def connection_lost(self, error):
        self.closed = True

    def send(self, keys):
        if not self.channel.is_closing():
            self.channel.write(keys.encode())

    def leave(self):
        self.connection.abort()


class WebPlayer(Player):
    """Sends what the page sends."""

    @classmethod
    async def arrive(cls, server, _name):
        self = cls()
        self._keys = asyncio.Queue()
        lobby = self.expect(b"Play now")
        self._task = asyncio.create_task(self._run(server.url))
        await asyncio.wait_for(lobby, PATIENCE)
        return self

    async def _run(self, url):
        headers = {"Origin": url, "Cookie": f"thirteen={secrets.token_hex(32)}"}
        async with aiohttp.ClientSession() as http, asyncio.TaskGroup() as tasks:
            socket = await http.ws_connect(f"{url}/play?width=80&height=24", headers=headers)
            tasks.create_task(self._write(socket))
            async for message in socket:
                if message.type is aiohttp.WSMsgType.BINARY:
                    self.receive(message.data)
                elif (told := message.json())[0] == "title":
                    self.retitled(told[1] or "")

    async def _write(self, socket):
        while True:
            await socket.send_str(json.dumps(["stdin", await self._keys.get()]))

    def send(self, keys):
        self._keys.put_nowait(keys)

    def leave(self):
        self.closed = True
        self._task.cancel()


async def misbehave(guest, number):
    """One of the costliest things that the limits allow, 90 times a second."""
    sizes = cycle([(299, 99), LARGEST])
    deeds = [
        lambda: (guest.send("?"), guest.send(ESCAPE)),
        lambda: guest.send("\x0c"),
        lambda: (guest.send("l"), guest.send("l")),
        lambda: guest.channel.change_terminal_size(*next(sizes)),
        lambda: (guest.send("s"), guest.send("\x1b[C"), guest.send(ESCAPE)),
    ]
    while not guest.closed:
        deeds[number % len(deeds)]()
        await asyncio.sleep(1 / 90)
