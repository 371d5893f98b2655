"""The evaluator's help at the table. It thinks in the background, so no key or frame waits."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from textual.dom import DOMNode

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import Advice, advise, chances
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.engine.game import NOBODY, Game
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.table.amount_prompt import AmountPrompt


class Coach:
    """Keeps the chances of first place up to date, and gives hints."""

    def __init__(self, screen: DOMNode, changed: Callable[[], None]) -> None:
        self._screen, self._changed = screen, changed
        self.chances: Mapping[str, float] = NOBODY
        self._weighed: object = None
        self._hint: tuple[AmountPrompt, Game, Advice] | None = None

    def follow(self, game: Game) -> None:
        """Weigh the game whenever chips have moved. It must be one that the screen has shown."""
        moment = game.banker, game.purses, game.capital, game.stakes, game.away, game.runs_done
        if moment != self._weighed:
            self._weighed = moment
            weigh: Callable[[], Any] = partial(self._weigh, game)
            self._screen.run_worker(weigh, group="chances", exclusive=True)

    async def ask(self, game: Game, prompt: AmountPrompt) -> None:
        """Work out a hint. The amount on offer stays as it is."""
        if advice := await think(advise, game, prompt.question, prompt.amount or 0):
            self._hint = prompt, game, advice

    def best(self, prompt: AmountPrompt | None) -> int | None:
        """The amount that the hint for this question names, if one has been given."""
        return self._hint[2].best if self._hint and self._hint[0] is prompt else None

    def hint(self, prompt: AmountPrompt, _: Translator) -> str:
        if not self._hint or self._hint[0] is not prompt:
            return ""
        _prompt, game, advice = self._hint
        return hint_line(game, prompt.question, advice, _)

    async def _weigh(self, game: Game) -> None:
        self.chances = await think(chances, game)
        self._changed()
