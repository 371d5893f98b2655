"""Visitors by the web: a bare WebSocket, and a page in a real Chromium."""

import asyncio
import json
import secrets
import socket
from collections import deque
from contextlib import closing, suppress

import aiohttp

from tests.support.apps import until
from tests.support.window import RemoteDisplay

_KEEP_SOCKET = """WebSocket = class extends WebSocket {
    constructor(url) { super(url); window.lastSocket = this; }
}"""


def free_port():
    """For a server that must come back at the same address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Tab(RemoteDisplay):
    """Speaks the page's protocol, with no browser."""

    @classmethod
    async def open(cls, http, url, token=None, table="", size=(80, 24), zone="", **headers):
        self = cls(size, lambda reply: self.send(reply.decode()))
        self.token, self.farewell = token or secrets.token_hex(32), None
        self.socket = await http.ws_connect(
            f"{url}/play",
            params={"width": size[0], "height": size[1], "table": table, "zone": zone},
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

    async def ended(self):
        """The line that the page would show."""
        await until(self.reading.done, lambda: self.text)
        return self.farewell and self.farewell["line"]


async def in_lobby(http, url, **options):
    tab = await Tab.open(http, url, **options)
    await tab.expect("Settings")  # The menu's last item.
    return tab


class Page(RemoteDisplay):
    """Chromium draws on a canvas, so the text is read from the bytes that the page receives."""

    def __init__(self, page):
        super().__init__()
        self.page, self.sockets, self.requests, self.errors = page, 0, [], []
        self._session = None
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

    async def goto(self, url):
        await self.page.add_init_script(_KEEP_SOCKET)
        await self.page.goto(url)
        self._session = await self.page.context.new_cdp_session(self.page)

    async def look(self):
        await asyncio.sleep(0.1)  # For the page to answer the status request that it has been sent.
        await super().look()

    def send(self, keys):
        """Past the page's keyboard, which leaves Ctrl+L to the browser."""
        message = json.dumps(["stdin", keys])
        self._sending = asyncio.create_task(self.page.evaluate("m => lastSocket.send(m)", message))

    async def press(self, key, then):
        if key == "Enter":
            await self.look()
        await self.page.keyboard.press(key)
        await self.expect(then)

    async def place_of(self, text):
        """The middle of the lowest place where the text is shown, in the page's pixels."""
        await self.expect(text)
        y, line = [(y, line) for y, line in enumerate(self.text.split("\n")) if text in line][-1]
        x = line.index(text) + len(text) / 2
        box = await self.page.locator(".xterm-screen").bounding_box()
        return (
            box["x"] + box["width"] * x / self.screen.columns,
            box["y"] + box["height"] * (y + 0.5) / self.screen.lines,
        )

    async def tap(self, text, then=None, *, twice=False, look=True):
        await self.expect(text)
        if look:
            await self.look()
        x, y = await self.place_of(text)
        touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        lift = {"type": "touchEnd", "touchPoints": []}
        # All are sent at once, so that a slow machine cannot make two taps of a double one.
        events = [touch, lift] * (1 + twice)
        await asyncio.gather(*(self._devtools("Input.dispatchTouchEvent", **e) for e in events))
        if then:
            await self.expect(then)

    async def swipe(self, x, y, down):
        """Drag a finger from a place by so many pixels."""
        path = [{"x": x, "y": y + down * n / 5} for n in range(6)]
        await self._devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=path[:1])
        for point in path[1:]:
            await self._devtools("Input.dispatchTouchEvent", type="touchMove", touchPoints=[point])
        await self._devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    async def compose(self, word):
        """Type a word as a predictive keyboard does, leaving it underlined and unfinished."""
        end = len(word)
        await self._devtools(
            "Input.imeSetComposition", text=word, selectionStart=end, selectionEnd=end
        )

    async def resize(self, width, height):
        """Turn the phone or drag the window, and wait for the terminal to follow."""
        columns = self.screen.columns
        await self.page.set_viewport_size({"width": width, "height": height})
        await until(lambda: self.screen.columns != columns)

    async def _devtools(self, command, **parameters):
        await self._session.send(command, parameters)


class Proxy:
    """Serves a port under /cards/, as a reverse proxy does, and can cut or delay its links."""

    def __init__(self, upstream):
        self._upstream, self._writers = upstream, []
        self.up = True
        self.delay = 0.0
        """Seconds, each way."""

    async def start(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        return self._listener.sockets[0].getsockname()[1]

    def cut(self):
        self.up = False
        for writer in self._writers:
            writer.transport.abort()

    def close(self):
        self._listener.close()
        self.cut()

    async def _relay(self, reader, writer):
        self._writers.append(writer)
        with suppress(ConnectionError), closing(writer):
            request = await reader.readline()
            if self.up and request.startswith(b"GET /cards/"):
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._upstream)
                to_server.write(request.replace(b"/cards/", b"/", 1))
                await asyncio.gather(self._pipe(reader, to_server), self._pipe(from_server, writer))

    async def _pipe(self, reader, writer):
        loop, on_their_way = asyncio.get_running_loop(), deque()
        with suppress(ConnectionError), closing(writer):
            while data := await reader.read(65536):
                on_their_way.append(data)
                loop.call_later(self.delay, lambda: writer.write(on_their_way.popleft()))
            await asyncio.sleep(self.delay + 0.01)
