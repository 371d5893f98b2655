"""The loop of a game at one keyboard, which moves only as fast as its one screen shows it."""

import asyncio

from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.loop import GameLoop, is_forced
from thirteen_tui.play.profile import Series
from thirteen_tui.store.database import StoreError


class SoloLoop(GameLoop):
    """A loop that waits after each step for the screen to call `seen`, so covering it pauses."""

    def __init__(self, series: Series) -> None:
        super().__init__(series.host)
        self.trouble: StoreError | None = None
        """Why the last move could not be made, until the screen has taken this to show."""
        self._profile = series.profile
        self._seen = asyncio.Event()
        self._unpaid: list[Step] = []
        """The steps that have yet to be counted against a server's limits."""

    def seen(self) -> None:
        self._seen.set()

    def publish(self, step: Step) -> None:
        self._seen.clear()
        self._unpaid.append(step)
        super().publish(step)

    async def until_seen(self) -> None:
        while self._unpaid:
            if rest := self._profile.rest_after(self._unpaid.pop(0)):
                await asyncio.sleep(rest)
        await self._seen.wait()

    def answers_itself(self, question: Question) -> bool:
        return is_forced(question) or super().answers_itself(question)

    def cannot_save(self, error: StoreError) -> None:
        self.trouble = error
