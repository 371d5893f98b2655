"""A game on this machine. The host moves only as fast as the screen shows it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question, asked, question_for
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.play.host import Host
from thirteen_tui.play.narration import Call
from thirteen_tui.play.pace import Motion
from thirteen_tui.store.database import StoreError
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.notice import NoticePage
from thirteen_tui.ui.screens.playing import PLAYING_HELP, PlayingPage
from thirteen_tui.ui.screens.standings import StandingsPage
from thirteen_tui.ui.screens.table import PACE_HELP

if TYPE_CHECKING:
    from thirteen_tui.ui.home_app import HomeApp


class LocalPage(PlayingPage):
    HELP_TOPICS = (
        *PLAYING_HELP,
        *PACE_HELP,
        ("esc", N_("Back to the menu")),
        ("q  ctrl+c", N_("Quit. Nothing is lost: every move is saved")),
    )

    def __init__(self, app: "HomeApp", host: Host) -> None:
        self.host, self._home, self._people = host, app, host.people
        self._answered: Step | None = None
        self._skipping = False
        me = self._people[0] if len(self._people) == 1 else ""
        super().__init__(app, host.game, host.ledger, me)
        self.viewpoint = next(iter(self._people), "")

    def next_step(self) -> Step | None:
        step, self._answered = self._answered, None
        if step or not self.is_active:
            return step
        try:
            question = self._question_due()
            if question and question.phase is Phase.FLIP and self.auto_turn:
                return self.host.answer(question)
            return self.host.advance()
        except StoreError as error:
            self._home.push_screen(NoticePage(self._home, self._home.explain(error)))
            return None

    def slowness(self) -> float:
        return 0 if self._skipping else super().slowness()

    def on_screen_suspend(self) -> None:
        self.playback.stop()

    def leave(self) -> None:
        super().leave()
        if self.host.journal:
            self.host.journal.close()

    def question(self) -> Question | None:
        if not self.playback.busy:
            return self._question_due()
        # Once a card has landed, a banker who turns by hand need not sit out the pause after it.
        scene = self.scene
        landed = scene.motion is Motion.REST and scene.game.run and scene.game.phase is Phase.FLIP
        return self._question_due() if landed and not self.auto_turn else None

    def submit(self, question: Question, amount: int) -> None:
        self._answered = self.host.answer(question, amount)
        self.playback.hurry()

    def finish(self) -> None:
        game, journal = self.host.game, self.host.journal
        seed = f"{journal.seed}+" if journal and journal.seed is not None else None
        rematch = Shortcut("r", lambda: self._home.begin(game.table, seed), N_("Rematch"))
        self._home.go(StandingsPage(self._home, self.books(), rematch))

    def holds_bank(self) -> bool:
        return self.scene.game.banker in self._people

    def call(self) -> Call:
        call, _ = super().call(), self.translator
        if self._all_out():
            return call._replace(line=_("You are out. Watch on, or press Enter for the result."))
        return call

    def table_keys(self) -> Iterator[Shortcut]:
        if self._all_out():
            yield Shortcut("enter", self._skip, N_("Skip to the result"))
        yield from super().table_keys()

    def _question_due(self) -> Question | None:
        game = self.host.game
        people = (player for player in asked(game) if player not in game.bots)
        return question_for(game, next(people, ""))

    def _all_out(self) -> bool:
        game = self.scene.game
        return not (game.decided or self._skipping or any(map(game.chips, self._people)))

    def _skip(self) -> None:
        self._skipping = True
        self.playback.hurry()
