"""Visitors by the web: a bare WebSocket, and a page in a real Chromium."""

import asyncio
import json
import secrets
import socket
from contextlib import suppress

import aiohttp

from tests.support.apps import until
from tests.support.window import Display


def free_port():
    """For a server that must come back at the same address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Screen(Display):
    async def expect(self, *texts):
        await until(lambda: any(text in self.text for text in texts), lambda: self.text)


class Tab(Screen):
    """Speaks the page's protocol, with no browser."""

    @classmethod
    async def open(cls, http, url, token=None, table="", size=(80, 24), **headers):
        self = cls(size, lambda reply: self.send(reply.decode()))
        self.token, self.farewell = token or secrets.token_hex(32), None
        self.socket = await http.ws_connect(
            f"{url}/play",
            params={"width": size[0], "height": size[1], "table": table},
            headers={"Origin": url, "Cookie": f"thirteen={self.token}"}
            | {name.replace("_", "-"): value for name, value in headers.items()},
        )
        self._sending = set()
        self.reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.feed(message.data)
            elif message.type is aiohttp.WSMsgType.TEXT and "farewell" in message.data:
                self.farewell = json.loads(message.data)[1]

    def send(self, keys):
        task = asyncio.create_task(self.say("stdin", keys))
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)

    async def say(self, *message):
        with suppress(ConnectionError):
            await self.socket.send_json(message)

    async def press(self, keys, then):
        self.send(keys)
        await self.expect(then)

    async def ended(self):
        """The line that the page would show."""
        await until(self.reading.done, lambda: self.text)
        return self.farewell and self.farewell["line"]


class Page(Screen):
    """Chromium draws on a canvas, so the text is read from the bytes that the page receives."""

    def __init__(self, page):
        super().__init__()
        self.page, self.sockets, self.requests, self.errors = page, 0, [], []
        page.on("websocket", self._follow)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", self.errors.append)

    def _follow(self, websocket):
        self.sockets += 1
        self.screen.reset()
        websocket.on("framereceived", lambda data: isinstance(data, bytes) and self.feed(data))
        websocket.on("framesent", self._resize)

    def _resize(self, message):
        match json.loads(message):
            case ["resize", {"width": width, "height": height}]:
                self.screen.resize(height, width)

    async def press(self, key, then):
        await self.page.keyboard.press(key)
        await self.expect(then)

    async def tap(self, text):
        """Touch the middle of the lowest place where the text is shown."""
        await self.expect(text)
        y, line = [(y, line) for y, line in enumerate(self.text.split("\n")) if text in line][-1]
        x = line.index(text) + len(text) / 2
        box = await self.page.locator(".xterm-screen").bounding_box()
        await self.page.touchscreen.tap(
            box["x"] + box["width"] * x / self.screen.columns,
            box["y"] + box["height"] * (y + 0.5) / self.screen.lines,
        )
