"""People at the plain front, with no terminal and no network."""

import asyncio
import re

import pytest

from tests.support.window import PATIENCE
from thirteen_tui.plain.console import Console
from thirteen_tui.plain.lobby import visit_in_lines
from thirteen_tui.plain.menu import PlainMenu
from thirteen_tui.plain.prompter import Listener
from thirteen_tui.settings import Settings


class Person(Console):
    """Someone at the plain front. `hears` takes up where it last left off."""

    def __init__(self, session, code=None, language="en", profile=None):
        """With no session, they are at home with this profile."""
        self.session, self.text, self._heard = session, "", 0
        self._typed, self._written = asyncio.Queue(), asyncio.Event()
        if session:
            visit = visit_in_lines(self, {"LANG": language}, code, session)
        else:
            visit = PlainMenu(
                Listener(self, Settings().changed(profile.preferences.load())), profile
            ).run()
        self.visit = asyncio.create_task(visit)

    def write(self, text):
        self.text += text
        self._written.set()

    async def read_line(self):
        return await self._typed.get()

    def types(self, *lines):
        for line in lines:
            self._typed.put_nowait(line)
        return self

    async def hears(self, pattern):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := re.compile(pattern).search(self.text, self._heard)):
                    self._written.clear()
                    await self._written.wait()
        except TimeoutError:
            pytest.fail(f"no {pattern!r} after:\n{self.text[self._heard - 500 :][:3000]}")
        self._heard = found.end()
        return found[0]

    async def plays_until(self, words):
        while await self.hears(f"{words}|Press Enter (for \\d|to turn)") != words:
            self.types("")
