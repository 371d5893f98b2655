"""What each of the table's widgets should show."""

from collections.abc import Callable, Mapping
from typing import Any

from textual.dom import DOMNode

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import chances
from thirteen_tui.bots.remarks import remark
from thirteen_tui.engine.events import Flip, Settle
from thirteen_tui.engine.game import NOBODY, Phase
from thirteen_tui.engine.odds import survival
from thirteen_tui.play.narration import narrate, outcome
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.common.canvas import FAINT, TONES, by_sign, cells
from thirteen_tui.ui.table.answering import Answering
from thirteen_tui.ui.table.callout import CallOutView
from thirteen_tui.ui.table.entries import LedgerView
from thirteen_tui.ui.table.source import Source
from thirteen_tui.ui.table.table import Bubble, TableView
from thirteen_tui.ui.table.title import Heading, heading_of


class Presenter:
    """Makes the widgets' views from the scene that the source is showing."""

    def __init__(self, screen: DOMNode, source: Source, answering: Answering | None) -> None:
        self._screen, self._app, self._source, self._answering = (
            screen,
            source.app,
            source,
            answering,
        )
        self.exact_odds = False
        self.chances: Mapping[str, float] = NOBODY
        self._weighed: object = None
        self._bubble: Bubble | None = None

    def weigh(self, then: Callable[[], None]) -> None:
        """Work out the chances whenever chips have moved. It is done in the background."""
        game = self._source.scene.game
        moment = game.banker, game.purses, game.capital, game.stakes, game.away, game.runs_done

        async def work() -> Any:
            self.chances = await think(chances, game)
            then()

        if self.shows_chances() and moment != self._weighed:
            self._weighed = moment
            self._screen.run_worker(work, group="chances", exclusive=True)

    def listen(self, scene: Scene, last: Scene) -> None:
        """A step is spoken of once it has landed. A bot's remark stays until chips next move."""
        landed = scene.step if scene.step and scene.game is scene.step.after else None
        if landed and (terminal := self._app.terminal) and terminal.narrator:
            terminal.narrator.step(landed, self._source.me)
        if landed and self._app.settings.remarks == "on" and (said := remark(landed)):
            self._bubble = Bubble(said.bot, self._app.translator(said.text))
        elif scene.game.stakes or scene.game.runs_done != last.game.runs_done:
            self._bubble = None

    def shows_chances(self) -> bool:
        return self._app.settings.chances == "on" and self._source.coached

    def heading(self) -> Heading:
        _, source = self._app.translator, self._source
        heading, score = heading_of(source.scene.game, _), source.score
        if score.wins:
            game = _("game {n}", n=score.games + (not source.scene.game.ended))
            heading = heading._replace(details=(*heading.details[:2], game, *heading.details[2:]))
        return source.heading(heading)

    def table(self) -> TableView:
        source = self._source
        return TableView(
            source.scene,
            anchor=next(iter(source.people), ""),
            me=source.me,
            asked=self._answering.asked() if self._answering else (),
            chances=self._chances(),
            company=source.company,
            bubble=self._bubble,
            score=source.score,
        )

    def ledger(self) -> LedgerView:
        source, game = self._source, self._source.scene.game
        return LedgerView(game, source.ledger, source.me, source.company, self._chances())

    def callout(self) -> CallOutView:
        _, source, answering = self._app.translator, self._source, self._answering
        scene, game = source.scene, source.scene.game
        call = narrate(scene, source.me, _)
        call = source.call(answering.call(call) if answering else call)
        running = bool(game.run) or game.phase is Phase.FLIP
        # The last run stays on the track until the next is ready, for whoever looked away.
        last = None if running else game.result
        aside = cells("")
        if last and not (isinstance(scene.event, Settle) and source.playback.busy):
            ink = by_sign(last.gain(source.me), FAINT).removeprefix("bold ")
            aside = cells(outcome(last, source.me, _), ink)
        view = CallOutView(
            word=call.word,
            ink=TONES[call.tone],
            line=cells(call.line),
            cards=last.cards if last else game.run,
            calling=isinstance(scene.event, Flip) and scene.motion is not Motion.REST,
            chance=survival(game) if running or self.exact_odds else None,
            exact=self.exact_odds,
            remark=aside,
            question=None,
            clock=source.clock(),
            timeline=source.timeline,
        )
        return answering.callout(view) if answering else view

    def _chances(self) -> Mapping[str, float]:
        return self.chances if self.shows_chances() else NOBODY
