"""The terminal in a browser's page, which outlives the socket that it came by."""

import asyncio
import json
from collections.abc import Callable, Mapping

from textual.events import Key
from textual.message import Message

from thirteen_tui import limits
from thirteen_tui.errors import Refusal, sentence
from thirteen_tui.i18n import language_of, translator
from thirteen_tui.serving.connection import Connection
from thirteen_tui.serving.server import SHUTTING_DOWN
from thirteen_tui.serving.terminal import RemoteTerminal
from thirteen_tui.serving.visits import ELSEWHERE, Farewell
from thirteen_tui.terminal.page import Copied, FieldEdited, Presence
from thirteen_tui.web.files import page_words
from thirteen_tui.web.speech import Speech

_STATE = ("words", "title", "field", "back")
"""The kinds of message to a page that describe a state. A new page is sent the last of each."""


class Outbox:
    """The messages that wait to be sent on one WebSocket. An empty message ends it.

    A terminal writes without waiting, and a WebSocket cannot be written to like that.
    """

    def __init__(self) -> None:
        self._queue: asyncio.Queue[bytes | str] = asyncio.Queue()
        self._size = 0

    def size(self) -> int:
        return self._size

    def add(self, message: bytes | str) -> None:
        self._size += len(message)
        self._queue.put_nowait(message)

    def part(self, clause: str, *, retry: bool = False) -> None:
        """Say why the link ends, and whether the page should come back by itself."""
        line = clause and sentence(clause)
        self.add(json.dumps(["farewell", {"line": line, "retry": retry}]))
        self.add("")

    async def take(self) -> bytes | str:
        message = await self._queue.get()
        self._size -= len(message)
        return message


class PageTerminal(RemoteTerminal):
    """The terminal in a web page. If the page is lost, its app waits a while for its return."""

    is_page = True
    only_table: str | None = None

    def __init__(
        self,
        connection: Connection,
        outbox: Outbox,
        size: tuple[int, int],
        environ: Mapping[str, str],
    ) -> None:
        super().__init__(connection, self._put, size, environ)
        connection.on_end = self.hung_up.set
        self._outbox: Outbox | None = outbox
        self._state: dict[str, object] = dict.fromkeys(_STATE)
        self._deadline: asyncio.TimerHandle | None = None
        self.narrator = self._speech = Speech(self.tell, translator(language_of(environ)))
        self._send_state()  # The page may still show a field of its last visit.

    @property
    def congested(self) -> bool:
        return not self._outbox or super().congested

    def open(self, post: Callable[[Message], object]) -> None:
        super().open(post)
        if not self._outbox:
            post(Presence(connected=False))

    def detach(self, outbox: Outbox) -> None:
        """Note that a socket has closed. Unless another has taken its place, wait for one."""
        if outbox is self._outbox:
            self._outbox = None
            loop = asyncio.get_running_loop()
            self._deadline = loop.call_later(limits.RETURN_SECONDS, self.hung_up.set)
            self.deliver([Presence(connected=False)])

    def attach(self, outbox: Outbox, connection: Connection, size: tuple[int, int]) -> None:
        """Show a new page all that the last one knew. If that one is still there, it is told."""
        if self._outbox:
            self._outbox.part(self._speech.translator.explain(Refusal(ELSEWHERE)))
        elif self._deadline:
            self._deadline.cancel()
            self.deliver([Presence(connected=True)])
        self._outbox = outbox
        self.move_to(connection, size)
        self._send_state()

    def part(self, farewell: Farewell) -> None:
        """Tell the page that the visit is over, and why."""
        ended = self.connection.farewell
        if self._outbox:
            self._outbox.part(farewell.line, retry=bool(ended and ended.template == SHUTTING_DOWN))
        elif self._deadline:
            self._deadline.cancel()
        self._outbox = None

    def obey(self, message: object) -> None:
        """Act on a message from the page. One that is not known is ignored."""
        match message:
            case ["stdin", str(keys)]:
                self.received(keys.encode(errors="ignore"))
            case ["resize", {"width": int(width), "height": int(height)}]:
                self.window_changed(width, height)
            case ["edit", str(text)]:
                self.deliver([FieldEdited(text)])
            # A second tap on the field's buttons must not reach the screen that the first led to.
            case ["key", "enter" | "escape" as key] if self._state["field"]:
                self.deliver([Key(key, None)])
            case ["copied"]:
                self.deliver([Copied()])
            case ["back"]:
                self.deliver([Key("escape", None)])
            case ["ping"]:
                self.tell("alive", None)

    def tell(self, kind: str, value: object) -> None:
        if kind == "language":
            self._speech.translator = translator(str(value))
            kind, value = "words", page_words(self._speech.translator)
        if kind in self._state:
            if value == self._state[kind]:
                return
            self._state[kind] = value
        self._put(json.dumps([kind, value]))

    def set_title(self, text: str) -> None:
        self.tell("title", text)

    def bell(self) -> None:
        self.tell("bell", None)

    def _send_state(self) -> None:
        for message in self._state.items():
            self._put(json.dumps(message))

    def _put(self, message: bytes | str) -> None:
        if self._outbox:
            self._outbox.add(message)
