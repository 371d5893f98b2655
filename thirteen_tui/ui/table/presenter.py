"""What each of the table's widgets should show."""

from collections.abc import Mapping

from thirteen_tui.bots.remarks import remark
from thirteen_tui.engine.events import Flip, Settle
from thirteen_tui.engine.game import NOBODY, Phase
from thirteen_tui.engine.odds import survival
from thirteen_tui.play.narration import narrate, outcome
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.common.app import BaseApp
from thirteen_tui.ui.common.canvas import FAINT, TONES, by_sign, cells
from thirteen_tui.ui.table.answering import Answering
from thirteen_tui.ui.table.callout import CallOutView
from thirteen_tui.ui.table.coach import Coach
from thirteen_tui.ui.table.ledger import LedgerView
from thirteen_tui.ui.table.source import Source
from thirteen_tui.ui.table.table import Bubble, TableView
from thirteen_tui.ui.table.title import Heading, heading_of


class Presenter:
    """Makes the widgets' views from the scene that the source is showing."""

    def __init__(
        self, app: BaseApp, source: Source, coach: Coach, answering: Answering | None
    ) -> None:
        self._app, self._source, self._coach, self._answering = app, source, coach, answering
        self.exact_odds = False
        self._bubble: Bubble | None = None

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
        source, score = self._source, self._source.score
        return TableView(
            source.scene,
            anchor=next(iter(source.people), ""),
            me=source.me,
            asked=self._answering.asked() if self._answering else (),
            chances=self._chances(),
            dropped=source.company.dropped,
            removed=source.company.removed,
            bubble=self._bubble,
            score=score.won,
            wins=score.wins,
        )

    def ledger(self) -> LedgerView:
        source, company = self._source, self._source.company
        return LedgerView(
            source.scene.game,
            source.ledger,
            source.me,
            chat=company.chat,
            chances=self._chances(),
            dropped=company.dropped,
            removed=company.removed,
        )

    def callout(self, clock: int | None) -> CallOutView:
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
            clock=clock,
            timeline=source.timeline,
        )
        return answering.callout(view) if answering else view

    def _chances(self) -> Mapping[str, float]:
        return self._coach.chances if self.shows_chances() else NOBODY
