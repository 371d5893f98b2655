"""What the table screen is given: a game of one's own, a shared one, or a replay."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.narration import Call
from thirteen_tui.play.pace import PACES, Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.play.series import Score
from thirteen_tui.ui.common.app import BaseApp, Commands
from thirteen_tui.ui.table.callout import Timeline
from thirteen_tui.ui.table.entries import Company
from thirteen_tui.ui.table.keys import Help
from thirteen_tui.ui.table.playback import Playback
from thirteen_tui.ui.table.title import Heading


class Source(ABC):
    """Supplies a playback's steps, and whatever else differs from one kind of table to another."""

    HELP: Help
    dwell = 0.0
    company = Company()
    timeline: Timeline | None = None

    def __init__(self, app: BaseApp, game: Game, ledger: Ledger) -> None:
        self.app, self.ledger = app, ledger
        self.scene = Scene(game)
        """The frame that is on the screen."""
        self.playback = Playback(self, self.scene, app)
        self.on_frame: Callable[[Scene], None] = lambda last: None
        """Paints the scene. It is given the one before."""
        self.in_view: Callable[[], bool] = bool

    @property
    def people(self) -> Sequence[str]:
        """Who plays at this keyboard."""
        return ()

    @property
    def me(self) -> str:
        """The player who is spoken to. It is nobody when several share the keyboard."""
        return self.people[0] if len(self.people) == 1 else ""

    @property
    def own_pace(self) -> bool:
        """Whether the game keeps to this player's pace, and stands still under another screen."""
        return True

    @property
    def coached(self) -> bool:
        """Whether chances may be shown, and hints given."""
        return bool(self.scene.game.table.circuits)

    @property
    def score(self) -> Score:
        return Score()

    @abstractmethod
    def next_step(self) -> Step | None: ...

    def expects_step(self) -> bool:
        return False

    def slowness(self) -> float:
        return PACES[self.app.settings.pace]

    def show(self, scene: Scene) -> None:
        last, self.scene = self.scene, scene
        self.on_frame(last)

    async def run(self) -> None:
        """Move the game on, for as long as the screen is open."""
        return

    def resumed(self) -> None:
        """The screen has come into view."""
        self.playback.resume()

    def room_changed(self) -> bool:
        """Take in the news of a shared table, and say whether any of it needs painting."""
        return False

    def close(self) -> None:
        self.playback.pause()

    def commands(self) -> Commands:
        """The keys of this kind of table that work now, by their names in keys.py."""
        return {}

    def heading(self, heading: Heading) -> Heading:
        return heading

    def call(self, call: Call) -> Call:
        return call

    def clock(self) -> int | None:
        """The seconds that are left to answer in."""
        return None


class LiveSource(Source):
    """A game that is going on, and asks questions of the people at this keyboard."""

    _skipping = False

    @property
    @abstractmethod
    def game(self) -> Game:
        """As it stands now, which may be ahead of the scene."""

    @abstractmethod
    def set_auto(self, on: bool) -> None:
        """Have the deck cut and the cards turned for these people."""

    @abstractmethod
    def question(self) -> Question | None:
        """What this keyboard is asked, once the screen has caught up with it."""

    @abstractmethod
    def answer(self, question: Question, amount: int) -> None: ...

    @abstractmethod
    def mark_hinted(self) -> None: ...

    @abstractmethod
    def finish(self) -> None:
        """The game is over, and all of it has been shown."""

    def hint_warning(self) -> str:
        """What a hint would cost, if the player must agree to that first."""
        return ""

    def slowness(self) -> float:
        return 0 if self._skipping else super().slowness()

    def show(self, scene: Scene) -> None:
        super().show(scene)
        if scene.game.ended and not self.playback.busy:
            self.playback.pause()
            self.finish()

    def commands(self) -> Commands:
        if self._may_skip():
            return {"skip": self._skip, "hurry": self.playback.hurry}
        return {"hurry": self.playback.hurry} if self.playback.busy and not self.question() else {}

    def call(self, call: Call) -> Call:
        _ = self.app.translator
        if self._may_skip():
            return call._replace(line=_("You are out. Watch on, or skip to the result."))
        return call

    def caught_up(self) -> bool:
        """Whether all has been shown. The pause after a card need not be sat out."""
        scene = self.scene
        landed = scene.motion is Motion.REST and scene.game.run and scene.game.phase is Phase.FLIP
        return scene.game is self.game and bool(landed or not self.playback.busy)

    def _may_skip(self) -> bool:
        game = self.scene.game
        out = bool(self.people) and not any(map(game.chips, self.people))
        return out and self.own_pace and not (game.decided or self._skipping)

    def _skip(self) -> None:
        self._skipping = True
        self.playback.hurry()
