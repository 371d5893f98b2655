"""The table's screen: what is shown, in reactive attributes, and the widgets bound to them."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from inspect import isawaitable
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Key
from textual.reactive import var

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import chances
from thirteen_tui.analysis.prospects import has_chances
from thirteen_tui.bots.remarks import Remark, remark
from thirteen_tui.engine.game import NOBODY, Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.score import Score
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.handle import Company, me_among
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.pace import PACES
from thirteen_tui.play.scene import NO_SCENE, Scene
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.common.app import Commands, stylesheets
from thirteen_tui.ui.common.canvas_widget import FrameScreen
from thirteen_tui.ui.common.key_bar import Keys
from thirteen_tui.ui.table.callout import CallOutWidget, Timeline
from thirteen_tui.ui.table.entries import LedgerView
from thirteen_tui.ui.table.keys import KEYS, TableKeyBar
from thirteen_tui.ui.table.ledger import LedgerWidget
from thirteen_tui.ui.table.playback import Playback
from thirteen_tui.ui.table.prompt import Prompt
from thirteen_tui.ui.table.table import TableWidget
from thirteen_tui.ui.table.title import Heading, TitleBar

_LONG_HINT = 200
"""The most letters of a hint that the call-out of an upright window holds without growing."""


class TableScreen(FrameScreen, inherit_bindings=False):
    """Shows a game at the table. A subclass supplies the steps: a game in play, or a replay."""

    CSS_PATH = stylesheets("table/table")
    AUTO_FOCUS = ""
    RECOMPOSES = False
    # They have priority, so that `on_key` is left only what is typed into an amount.
    BINDINGS = [Binding(key.keys, f"command('{key.command}')", priority=True) for key in KEYS]

    scene = var(NO_SCENE, init=False)
    """One frame of the game. The other attributes follow it, in `follow_scene`."""
    keyframe = var(NO_SCENE, init=False)
    """The latest scene in which more changed than the motion on the felt. The ledger and the
    call-out are bound to this, since most frames only move a card or some chips."""
    ledger: var[Ledger | None] = var(None)
    people: var[tuple[str, ...]] = var(())
    """Who plays at this keyboard."""
    question: var[Question | None] = var(None)
    prompt: var[Prompt | None] = var(None, init=False)
    """The question, with the amount that is on offer or being typed."""
    chances: var[Mapping[str, float]] = var(NOBODY)
    score = var(Score())
    company = var(Company())
    remark: var[Remark | None] = var(None)
    waiting = var(False)
    """Whether all has been shown, and the table is waiting for someone."""
    notice = var("")
    """What is said in place of the story of the run."""
    clock: var[int | None] = var(None)
    exact_odds = var(False)
    timeline: var[Timeline | None] = var(None)
    heading: var[Heading | None] = var(None)
    keys: var[Keys] = var(())

    dwell = 0.0

    def __init__(self, game: Game, ledger: Ledger) -> None:
        super().__init__()
        self.set_reactive(TableScreen.scene, Scene(game))
        self.set_reactive(TableScreen.ledger, ledger)
        self.playback = Playback(self, self.scene, self.app)
        self._key_bar = TableKeyBar()
        self._weighed: object = None
        """The position that the chances were last asked for."""

    def content(self) -> ComposeResult:
        shown = TableScreen
        common = shown.people, shown.chances, shown.company
        yield TitleBar().data_bind(view=shown.heading)
        yield TableWidget().data_bind(
            shown.scene, *common, shown.question, shown.score, shown.remark
        )
        yield LedgerWidget().data_bind(*common, shown.ledger, scene=shown.keyframe)
        yield CallOutWidget().data_bind(
            shown.people,
            shown.prompt,
            shown.waiting,
            shown.notice,
            shown.clock,
            shown.exact_odds,
            shown.timeline,
            scene=shown.keyframe,
        )
        yield self._key_bar.data_bind(view=shown.keys)

    # What the playback asks of its screen.

    def next_step(self) -> Step | None:
        raise NotImplementedError

    def expects_step(self) -> bool:
        return False

    def slowness(self) -> float:
        return PACES[self.app.settings.pace]

    def show(self, scene: Scene) -> None:
        with self.one_frame():
            last, self.scene = self.scene, scene
            if not scene.only_moves_from(last):
                self.follow_scene()

    # What follows from the scene.

    def follow_scene(self) -> None:
        """Bring the other attributes up to date. A subclass sets its own first."""
        self.keyframe = self.scene
        self.keys = self._keys_of(self.listed_commands())
        game = self.scene.game
        position = game.banker, game.purses, game.capital, game.stakes, game.away, game.runs_done
        if not (self.coached and self.app.settings.chances == "on"):
            self.chances, self._weighed = NOBODY, None
        # Not before the first frame, which would have to share the core with NumPy's import.
        elif position != self._weighed and self.in_view and self._key_bar.outer_size:
            self._weighed = position
            work: Callable[[], Any] = partial(self._show_chances, game)
            self.run_worker(work, group="chances", exclusive=True)

    def catch_up(self) -> None:
        """Follow a change that came between frames, unless the next frame is about to."""
        if self.is_attached and not self.playback.about_to_show:
            self.follow_scene()

    def watch_scene(self, last: Scene, scene: Scene) -> None:
        """When a step lands, tell any screen reader of it, and show any remark that a bot makes.

        A remark stays until chips next move.
        """
        if scene.game is last.game:
            return
        landed = scene.step if scene.step and scene.game is scene.step.after else None
        if landed and (terminal := self.app.terminal) and terminal.narrator:
            terminal.narrator.step(landed, me_among(self.people))
        if landed and self.app.settings.remarks == "on" and (said := remark(landed)):
            self.remark = said
        elif scene.game.stakes or scene.game.runs_done != last.game.runs_done:
            self.remark = None

    def watch_prompt(self, prompt: Prompt | None) -> None:
        self.question = prompt.question if prompt else None
        is_long = prompt is not None and len(prompt.hint) > _LONG_HINT
        self.set_class(is_long and not self.has_class("-short"), "-long-hint")

    def watch_question(self, last: Question | None, question: Question | None) -> None:
        if (last and last.identity) != (question and question.identity):
            self._key_bar.page = "play"

    @property
    def subject(self) -> object:
        """What Enter would act on, for the input guard: the question, and Enter's command.

        Turning a card is left out, so that cards are turned, and hurried, as fast as one likes.
        """
        question = self.question
        asked = question.identity if question and question.phase is not Phase.FLIP else None
        return asked, [key.command for key in self.keys if key.key == "enter"]

    @property
    def coached(self) -> bool:
        return has_chances(self.scene.game)

    @property
    def own_pace(self) -> bool:
        """Whether the game keeps to this person's pace, and stands still under another screen."""
        return True

    async def weigh(self, game: Game) -> Mapping[str, float]:
        return await think(chances, game)

    def ledger_view(self) -> LedgerView:
        assert self.ledger
        me = me_among(self.people)
        return LedgerView(self.scene.game, self.ledger, me, self.company, self.chances)

    # Messages from Textual, and from the widgets.

    def on_screen_resume(self) -> None:
        self.query_one(LedgerWidget).border_title = self.translator(N_("Ledger"))
        with self.one_frame():
            self._key_bar.page = "play"
            self.follow_scene()
        self.playback.resume()

    def on_screen_suspend(self) -> None:
        if self.own_pace and not self.in_view:
            self.playback.pause()

    def on_resize(self) -> None:
        self.call_later(self.catch_up)

    def on_unmount(self) -> None:
        self.workers.cancel_node(self)
        self.playback.pause()

    def on_table_widget_felt_clicked(self) -> None:
        self.app.simulate_key("space")

    def on_ledger_widget_ledger_clicked(self) -> None:
        self.app.simulate_key("l")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Once an amount is being typed, a letter is part of it, as in 2k, and no shortcut."""
        return bool(self.prompt and self.prompt.typed and character and character.isalpha())

    def on_key(self, key: Key) -> None:
        letter = key.key if key.key.isdigit() else key.character or ""  # The keypad's have none.
        asks_amount = self.prompt and self.prompt.question.phase is not Phase.FLIP
        if self.prompt and asks_amount and letter.strip() and letter.isprintable():
            self.prompt = self.prompt.typing(letter)

    # The keys.

    def commands(self) -> Commands:
        """What the keys do now, by the names in keys.py."""
        app, prompt = self.app, self.prompt
        commands: Commands = {
            **app.commands(),
            "back": app.action_back,
            "ledger": self._open_ledger,
            "odds": self._toggle_odds,
            "settings": self._open_settings,
            "help": self._open_help,
            "more": partial(self._key_bar.turn_page, "more"),
            "ask_to_quit": partial(app.run_action, "ask_to_quit"),
        }
        if self.coached:
            commands["chances"] = self._toggle_chances
        if self.own_pace:
            commands["pace"] = self._change_pace
        if prompt and prompt.question.phase is not Phase.FLIP:
            commands |= {name: partial(self._edit, edit) for name, edit in prompt.edits().items()}
            commands["keypad"] = partial(self._key_bar.turn_page, "keypad")
        return commands

    def listed_commands(self) -> set[str]:
        """The names of the commands that are worth a place in the footer now."""
        return set(self.commands())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command" or parameters[0] in self.commands()

    async def action_command(self, name: str) -> None:
        if isawaitable(work := self.commands()[name]()):
            await work
        self.catch_up()

    def _edit(self, edit: Callable[[], Prompt]) -> None:
        self.prompt = edit()

    def _change_pace(self) -> None:
        _, paces = self.translator, list(PACES)
        pace = paces[(paces.index(self.app.settings.pace) + 1) % len(paces)]
        self.app.change_settings(pace=pace)
        self.app.mention(_("Pace: {pace}", pace=_(SETTINGS["pace"].choices[pace])))

    def _toggle_chances(self) -> None:
        self.app.change_settings(chances="off" if self.app.settings.chances == "on" else "on")

    def _toggle_odds(self) -> None:
        self.exact_odds = not self.exact_odds

    # These screens are imported late, so that the first frame does not wait for their widgets.

    def _open_ledger(self) -> None:
        from thirteen_tui.ui.table.full_ledger import LedgerScreen

        self.app.push_screen(LedgerScreen(self.ledger_view()))

    def _open_settings(self) -> None:
        from thirteen_tui.ui.common.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())

    def _open_help(self) -> None:
        from thirteen_tui.ui.common.reading import HelpScreen

        touch, keys = self.app.touch, self._keys_of(self.commands())
        named = ((key.button or key.label if touch else key.key_sign, key.help) for key in keys)
        self.app.push_screen(HelpScreen([(name, text) for name, text in named if name and text]))

    async def _show_chances(self, game: Game) -> None:
        shares = await self.weigh(game)
        if self._weighed:
            self.chances = shares
            self.catch_up()

    def _keys_of(self, commands: Iterable[str]) -> Keys:
        best = self.prompt and self.prompt.best
        return _labelled(frozenset(commands), self.translator, self.app.settings.pace, best or 0)


@lru_cache(maxsize=256)
def _labelled(commands: frozenset[str], _: Translator, pace: str, best: int) -> Keys:
    """The keys of these commands, with their labels in the player's language."""
    words = partial(_, pace=_(SETTINGS["pace"].choices[pace]), n=best)
    return tuple(
        key._replace(label=key.label and words(key.label), button=key.button and _(key.button))
        for key in KEYS
        if key.command in commands
    )
