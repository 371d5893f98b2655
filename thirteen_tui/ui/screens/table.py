"""The table as anyone watches it: one reactive scene, and three widgets that draw it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from textual.reactive import var

from thirteen_tui.engine.events import Flip, Settle
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.odds import survival
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.narration import Call, narrate, outcome
from thirteen_tui.play.pace import PACES, Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.ui.canvas import FAINT, TONES, by_sign, cells
from thirteen_tui.ui.entries import SEAL_DIGITS
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.playback import Playback
from thirteen_tui.ui.screens.ledger import LedgerPage
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.screens.reading import HelpPage, Topics
from thirteen_tui.ui.screens.settings import SettingsPage
from thirteen_tui.ui.widgets.bars import Header, Heading
from thirteen_tui.ui.widgets.callout import CallOutView, CallOutWidget
from thirteen_tui.ui.widgets.ledger import LedgerView, LedgerWidget
from thirteen_tui.ui.widgets.table import TableView, TableWidget

if TYPE_CHECKING:
    from thirteen_tui.ui.app import ThirteenApp

_PACE_LABELS = {
    "slow": N_("Pace: slow"),
    "normal": N_("Pace: normal"),
    "fast": N_("Pace: fast"),
    "instant": N_("Pace: instant"),
}
PACE_HELP: Topics = (("p", N_("Change the pace")),)
_HELP: Topics = (
    ("l", N_("The full ledger")),
    ("o", N_("The exact chance that the run survives")),
    ("s", N_("Settings: language, look, colours")),
)


class TablePage(Page):
    HELP_TOPICS: ClassVar[Topics] = ()
    dwell = 0.0
    scene: var[Scene] = var(None, init=False, always_update=True)  # type: ignore[arg-type]

    def __init__(self, app: "ThirteenApp", game: Game, ledger: Ledger, me: str = "") -> None:
        self.header, self.felt = Header(app.display_settings), TableWidget(app.display_settings)
        self.ledger_widget, self.callout = (
            LedgerWidget(app.display_settings),
            CallOutWidget(app.display_settings),
        )
        super().__init__(app, self.header, self.felt, self.ledger_widget, self.callout)
        self.me = self.viewpoint = me
        """The player who is spoken to, and the one who sits at the bottom."""
        self.ledger = ledger
        self.set_reactive(TablePage.scene, Scene(game))
        self.playback = Playback(self, self.scene, app.guarded)
        self._exact_odds = False

    def next_step(self) -> Step | None:
        raise NotImplementedError

    def slowness(self) -> float:
        return PACES[self.display_settings.settings.pace]

    def show(self, scene: Scene) -> None:
        self.scene = scene

    def watch_scene(self, old: Scene, new: Scene) -> None:
        if not self.is_active:
            return
        if new.only_moves_from(old):
            self._present_motion()
            self.paint_stale()
        else:
            self.repaint()

    def on_screen_resume(self) -> None:
        self.playback.wake_soon()

    def leave(self) -> None:
        self.playback.close()

    def books(self) -> LedgerView:
        return LedgerView(self.scene.game, self.ledger, self.me)

    def asked(self) -> tuple[str, ...]:
        """Whose seats are lit."""
        return ()

    def present(self) -> None:
        self.header.show(self.heading())
        self.ledger_widget.show(self.books())
        self.callout.show(self.announcement())
        self._present_motion()

    def heading(self) -> Heading:
        _, game = self.translator, self.scene.game
        limit, circuit = game.table.circuits, game.circuits_done + 1
        details = (
            _("circuit {n} of {limit}", n=min(circuit, limit), limit=limit)
            if limit
            else _("circuit {n}", n=circuit),
            _("minimum {amount}", amount=game.table.minimum),
            _("run {n}", n=game.runs_done + (not game.decided)),
        )
        asides = [_("seeded")] if game.table.seeded else []
        if seal := game.deck.commitment[:SEAL_DIGITS]:
            asides.append(_("deck {seal}", seal=seal) + (" √" if game.deck.revealed else ""))
        return Heading(_("Thirteen"), details, " · ".join(asides))

    def call(self) -> Call:
        return narrate(self.scene, self.me, self.translator)

    def announcement(self) -> CallOutView:
        scene, game, call = self.scene, self.scene.game, self.call()
        running = bool(game.run) or game.phase is Phase.FLIP
        # The last run stays on the track until the next is ready, for whoever looked away.
        last = None if running else game.result
        remark = cells("")
        if last and not (isinstance(scene.event, Settle) and self.playback.busy):
            ink = by_sign(last.gain(self.me), FAINT).removeprefix("bold ")
            remark = cells(outcome(last, self.me, self.translator), ink)
        return CallOutView(
            word=call.word,
            ink=TONES[call.tone],
            line=cells(call.line),
            cards=last.cards if last else game.run,
            calling=isinstance(scene.event, Flip) and scene.motion is not Motion.REST,
            chance=survival(game) if running or self._exact_odds else None,
            exact=self._exact_odds,
            remark=remark,
            question=None,
            clock=None,
        )

    def table_keys(self) -> Iterator[Shortcut]:
        """The keys that this kind of table adds."""
        yield from ()

    def pace_key(self) -> Shortcut:
        paces, pace = list(PACES), self.display_settings.settings.pace
        following = paces[(paces.index(pace) + 1) % len(paces)]
        change = self.thirteen.change_settings
        return Shortcut("p", lambda: change(pace=following), _PACE_LABELS[pace])

    def shortcuts(self) -> Iterator[Shortcut]:
        app = self.thirteen
        yield from self.table_keys()
        yield Shortcut("l", lambda: app.push_screen(LedgerPage(app, self.books())), N_("Ledger"))
        yield Shortcut("o", self._toggle_odds, N_("Odds"))
        yield from self.leaving_keys()
        yield Shortcut("s", lambda: app.push_screen(SettingsPage(app)), N_("Settings"))
        topics = (*self.HELP_TOPICS, *_HELP)
        yield Shortcut("? h f1", lambda: app.push_screen(HelpPage(app, topics)), N_("Help"))
        yield self.quit_key()

    def leaving_keys(self) -> Iterator[Shortcut]:
        yield self.pace_key()
        yield Shortcut("escape", self.thirteen.back, N_("Back"))

    def _present_motion(self) -> None:
        self.felt.show(TableView(self.scene, self.viewpoint, self.me, self.asked()))

    def _toggle_odds(self) -> None:
        self._exact_odds = not self._exact_odds
