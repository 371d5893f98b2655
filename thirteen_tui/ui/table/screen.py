"""The table as anyone watches it: one scene, and three widgets that draw it."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Click

from thirteen_tui.bots.remarks import remark
from thirteen_tui.engine.events import Flip, Settle
from thirteen_tui.engine.game import NOBODY, Game, Phase
from thirteen_tui.engine.odds import survival
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.narration import Call, narrate, outcome
from thirteen_tui.play.pace import PACES, Motion
from thirteen_tui.play.scene import Scene
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas import FAINT, TONES, by_sign, cells
from thirteen_tui.ui.common.canvas_widget import CanvasWidget
from thirteen_tui.ui.common.key_bar import BUTTON_HEIGHT, KeyBar, KeyHint
from thirteen_tui.ui.common.screen import HELP_KEYS, BaseScreen, Topics
from thirteen_tui.ui.table.callout import CallOutView, CallOutWidget
from thirteen_tui.ui.table.coach import Coach
from thirteen_tui.ui.table.ledger import LedgerView, LedgerWidget
from thirteen_tui.ui.table.playback import Playback
from thirteen_tui.ui.table.table import Bubble, TableView, TableWidget
from thirteen_tui.ui.table.title import Heading, TitleBar, heading_of


def key(keys: str, action: str, label: str = "", sign: str = "", button: str = "") -> Binding:
    """A key of the table. It is in the footer if it has a label, and for a thumb if it has either.

    Each has priority, so that what is left for `on_key` is only what is typed into an amount.
    """
    return Binding(keys, action, label, bool(label), sign or None, True, button or label)


PACE_KEY = key("p", "pace", N_("Pace"))
PACE_HELP: Topics = (("p", N_("Change the pace")),)
WATCHING_KEYS = (
    key("l", "ledger", N_("Ledger")),
    key("c", "chances", N_("Chances")),
    key("o", "odds", N_("Odds")),
)
LAST_KEYS = (
    key("s", "settings", N_("Settings")),
    key(HELP_KEYS, "help", N_("Help"), "?"),
    key("q", "app.quit", N_("Quit")),
)
_HELP: Topics = (
    ("l", N_("The full ledger")),
    ("c", N_("Hide or show each player's chance of first place")),
    ("o", N_("The exact chance that the run survives")),
    ("s", N_("Settings: language, look, colours")),
)


class TableScreen(BaseScreen):
    """A subclass supplies the steps, and lists all its keys in the order of the footer."""

    CSS_PATH = stylesheets("table/table")
    AUTO_FOCUS = ""
    RECOMPOSES = False
    HELP_TOPICS: ClassVar[Topics] = ()

    dwell = 0.0

    def __init__(self, game: Game, ledger: Ledger, me: str = "") -> None:
        super().__init__()
        self.title_bar, self.key_bar = TitleBar(in_frames=True), KeyBar(in_frames=True)
        self.felt, self.callout = TableWidget(in_frames=True), CallOutWidget(in_frames=True)
        self.ledger_widget = LedgerWidget(in_frames=True)
        self.me = self.viewpoint = me
        """The player who is spoken to, and the one who sits at the bottom."""
        self.ledger = ledger
        self.scene = Scene(game)
        self.playback = Playback(self, self.scene, self.app)
        self.coach = Coach(self, self.present)
        self._exact_odds = False
        self._bubble: Bubble | None = None

    @property
    def parts(self) -> tuple[CanvasWidget[Any], ...]:
        return self.title_bar, self.felt, self.ledger_widget, self.callout, self.key_bar

    def content(self) -> ComposeResult:
        yield from self.parts

    def next_step(self) -> Step | None:
        raise NotImplementedError

    def expects_step(self) -> bool:
        return False

    def slowness(self) -> float:
        return PACES[self.app.settings.pace]

    def coaching_allowed(self) -> bool:
        """Whether this table may show chances and give hints."""
        return True

    def show(self, scene: Scene) -> None:
        if scene.game is not self.scene.game:
            self._listen(scene)
        last, self.scene = self.scene, scene
        if scene.only_moves_from(last) and self.is_active:
            self.felt.view = self.table_view()
            self._paint()
        else:
            self.present()

    def present(self) -> None:
        """Give each widget what it should show now, and paint them as one frame."""
        if self.is_attached and self.is_active and not self.playback.about_to_show:
            # Not before the first frame, which would have to share the core with NumPy's import.
            if self._shows_chances() and self.felt.container_size:
                self.coach.follow(self.scene.game)
            self.title_bar.view = self.heading()
            self.ledger_widget.view = self.ledger_view()
            self.callout.view = self.callout_view()
            self.felt.view = self.table_view()
            self.key_bar.view = self._key_hints()
            self._paint()

    def on_mount(self) -> None:
        self.app.after_input.add(self.present)

    def on_screen_resume(self) -> None:
        self.ledger_widget.border_title = self.translator(N_("Ledger"))
        self.present()
        self.playback.resume()

    def on_resize(self) -> None:
        self.call_later(self.present)

    def on_unmount(self) -> None:
        self.playback.pause()
        self.app.after_input.discard(self.present)

    def on_click(self, click: Click) -> None:
        if click.widget is self.felt:
            self.app.simulate_key("space")
        elif click.widget is self.ledger_widget:
            self.app.simulate_key("l")

    def asked(self) -> tuple[str, ...]:
        """Whose seats are lit."""
        return ()

    def table_view(self) -> TableView:
        view = self.scene, self.viewpoint, self.me, self.asked()
        return TableView(*view, chances=self._chances(), bubble=self._bubble)

    def ledger_view(self) -> LedgerView:
        return LedgerView(self.scene.game, self.ledger, self.me, chances=self._chances())

    def heading(self) -> Heading:
        return heading_of(self.scene.game, self.translator)

    def call(self) -> Call:
        return narrate(self.scene, self.me, self.translator)

    def callout_view(self) -> CallOutView:
        scene, game, call = self.scene, self.scene.game, self.call()
        running = bool(game.run) or game.phase is Phase.FLIP
        # The last run stays on the track until the next is ready, for whoever looked away.
        last = None if running else game.result
        aside = cells("")
        if last and not (isinstance(scene.event, Settle) and self.playback.busy):
            ink = by_sign(last.gain(self.me), FAINT).removeprefix("bold ")
            aside = cells(outcome(last, self.me, self.translator), ink)
        return CallOutView(
            word=call.word,
            ink=TONES[call.tone],
            line=cells(call.line),
            cards=last.cards if last else game.run,
            calling=isinstance(scene.event, Flip) and scene.motion is not Motion.REST,
            chance=survival(game) if running or self._exact_odds else None,
            exact=self._exact_odds,
            remark=aside,
            question=None,
            clock=None,
        )

    def label(self, action: str) -> str:
        """For a key whose label changes with the game."""
        if action != "pace":
            return ""
        _, pace = self.translator, SETTINGS["pace"].choices[self.app.settings.pace]
        return _("Pace: {pace}", pace=_(pace))

    def action_pace(self) -> None:
        paces = list(PACES)
        self.app.change_settings(pace=paces[(paces.index(self.app.settings.pace) + 1) % len(paces)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.is_coached() if action == "chances" else True

    def is_coached(self) -> bool:
        return bool(self.scene.game.table.circuits) and self.coaching_allowed()

    def action_chances(self) -> None:
        self.app.change_settings(chances="off" if self._shows_chances() else "on")

    def action_odds(self) -> None:
        self._exact_odds = not self._exact_odds

    # These screens are imported late, so that the first frame does not wait for their widgets.
    def action_ledger(self) -> None:
        from thirteen_tui.ui.table.full_ledger import LedgerScreen

        self.app.push_screen(LedgerScreen(self.ledger_view()))

    def action_settings(self) -> None:
        from thirteen_tui.ui.common.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())

    def action_help(self) -> None:
        from thirteen_tui.ui.common.reading import HelpScreen

        idle = () if self.is_coached() else ("i", "c")
        topics = [topic for topic in (*self.HELP_TOPICS, *_HELP) if topic[0] not in idle]
        self.app.push_screen(HelpScreen(topics))

    def _shows_chances(self) -> bool:
        return self.app.settings.chances == "on" and self.is_coached()

    def _chances(self) -> Mapping[str, float]:
        return self.coach.chances if self._shows_chances() else NOBODY

    def _listen(self, scene: Scene) -> None:
        """A bot's remark comes once its step has landed, and stays until chips next move."""
        said = scene.step and scene.game is scene.step.after and remark(scene.step)
        if said and self.app.settings.remarks == "on":
            self._bubble = Bubble(said.bot, self.translator(said.text))
        elif scene.game.stakes or scene.game.runs_done != self.scene.game.runs_done:
            self._bubble = None

    def _key_hints(self) -> tuple[KeyHint, ...]:
        for_thumbs = self.key_bar.outer_size.height >= BUTTON_HEIGHT
        return tuple(
            hint._replace(label=label) if (label := self.label(action)) else hint
            for action, hint in self._labelled_keys(for_thumbs, self.translator)
            if self.check_action(action, ())
        )

    @classmethod
    @cache
    def _labelled_keys(cls, for_thumbs: bool, _: Translator) -> list[tuple[str, KeyHint]]:
        keys = []
        for binding in cls.BINDINGS:
            assert isinstance(binding, Binding)
            if label := binding.tooltip if for_thumbs else binding.description:
                action, first = binding.action.partition("(")[0], binding.key.partition(",")[0]
                keys.append((action, KeyHint(first, binding.key_display or first, _(label))))
        return keys

    def _paint(self) -> None:
        if stale := [part for part in self.parts if part.stale]:
            self.composite((part, part.redraw()) for part in stale)
