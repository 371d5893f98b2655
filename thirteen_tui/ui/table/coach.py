"""The evaluator's help at the table. It thinks in the background, so no key or frame waits."""

from collections.abc import Callable, Mapping
from functools import partial
from time import monotonic
from typing import Any

from textual.dom import DOMNode

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import Advice, advise, chances
from thirteen_tui.analysis.reasons import reason
from thirteen_tui.engine.game import NOBODY, Game
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.figures import chance_figure
from thirteen_tui.ui.table.amount_prompt import AmountPrompt

_TIME_TO_READ = 0.3
"""Seconds. An Enter that comes sooner after a hint was meant for the amount before it."""


class Coach:
    """Keeps the chances of first place up to date, and gives hints."""

    def __init__(self, screen: DOMNode, changed: Callable[[], None]) -> None:
        self._screen, self._changed = screen, changed
        self.chances: Mapping[str, float] = NOBODY
        self._weighed: object = None
        self._hint: tuple[AmountPrompt, Game, Advice] | None = None

    def follow(self, game: Game) -> None:
        """The game must be one that the screen has shown, or the chances could give a card away."""
        moment = game.runs_done, bool(game.banker), len(game.purses), game.away, game.table
        if moment != self._weighed:
            self._weighed = moment
            self._start("chances", partial(self._weigh, game))

    def ask(self, game: Game, prompt: AmountPrompt) -> None:
        if not self._hint or self._hint[0] is not prompt or prompt.amount != self._hint[2].best:
            self._start("hint", partial(self._advise, game, prompt))

    def hint(self, prompt: AmountPrompt, _: Translator) -> str:
        if not self._hint or self._hint[0] is not prompt:
            return ""
        _prompt, game, advice = self._hint
        said = _(
            "Best: {n}, for {chance}.", n=advice.best, chance=chance_figure(advice.best_chance, _)
        )
        if advice.offered != advice.best:
            other = _(
                "{n} gives {chance}.", n=advice.offered, chance=chance_figure(advice.chance, _)
            )
            said += " " + other
        return f"{said} {reason(game, prompt.question, advice, _)}"

    def _start(self, kind: str, work: Callable[[], Any]) -> None:
        """In place of any earlier work of that kind."""
        self._screen.run_worker(work, group=kind, exclusive=True)

    async def _weigh(self, game: Game) -> None:
        self.chances = await think(chances, game)
        self._changed()

    async def _advise(self, game: Game, prompt: AmountPrompt) -> None:
        offered = prompt.amount
        if advice := await think(advise, game, prompt.question, offered or 0):
            self._hint = prompt, game, advice
            if prompt.amount == offered:  # Otherwise the player has gone on without it.
                prompt.offer(advice.best)
                prompt.shown_at = monotonic() + _TIME_TO_READ
            self._changed()
