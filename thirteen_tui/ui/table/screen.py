"""The table's screen: it holds the widgets, paints them as one frame, and takes the keys."""

from functools import lru_cache, partial
from inspect import isawaitable
from typing import Any

from textual.app import ComposeResult
from textual.events import Click, Key

from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.pace import PACES
from thirteen_tui.play.scene import Scene
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.common.app import Commands, stylesheets
from thirteen_tui.ui.common.canvas_widget import CanvasWidget
from thirteen_tui.ui.common.key_bar import BUTTON_HEIGHT, KeyBar, KeyHint
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.table.amount_prompt import AmountPrompt
from thirteen_tui.ui.table.answering import Answering
from thirteen_tui.ui.table.callout import CallOutWidget
from thirteen_tui.ui.table.keys import KEYS, WATCHING_HELP, topics
from thirteen_tui.ui.table.ledger import LedgerWidget
from thirteen_tui.ui.table.presenter import Presenter
from thirteen_tui.ui.table.source import LiveSource, Source
from thirteen_tui.ui.table.table import TableWidget
from thirteen_tui.ui.table.title import TitleBar

_COMMITS = ("stake", "bank")


class TableScreen(BaseScreen, inherit_bindings=False):
    """Shows any game. Its `Source` supplies the steps, and all else that differs."""

    CSS_PATH = stylesheets("table/table")
    AUTO_FOCUS = ""
    RECOMPOSES = False
    BINDINGS = [key.binding() for key in KEYS]

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.title_bar, self.key_bar = TitleBar(in_frames=True), KeyBar(in_frames=True)
        self.felt, self.callout = TableWidget(in_frames=True), CallOutWidget(in_frames=True)
        self.ledger_widget = LedgerWidget(in_frames=True)
        self.source, self.playback = source, source.playback
        source.on_frame, source.in_view = self._show_frame, lambda: self.in_view
        self._answering = Answering(source) if isinstance(source, LiveSource) else None
        self.presenter = Presenter(self, source, self._answering)

    @property
    def parts(self) -> tuple[CanvasWidget[Any], ...]:
        return self.title_bar, self.felt, self.ledger_widget, self.callout, self.key_bar

    @property
    def prompt(self) -> AmountPrompt | None:
        return self._answering.prompt if self._answering else None

    def content(self) -> ComposeResult:
        yield from self.parts

    def present(self) -> None:
        """Give each widget what it should show now, and paint them as one frame."""
        if not self.is_attached:
            return
        if self._answering:
            self._answering.follow()
        if self.in_view and not self.playback.about_to_show:
            # Not before the first frame, which would have to share the core with NumPy's import.
            if self.felt.container_size:
                self.presenter.weigh(self.present)
            self.title_bar.view = self.presenter.heading()
            self.ledger_widget.view = self.presenter.ledger()
            self.callout.view = self.presenter.callout()
            self.felt.view = self.presenter.table()
            self.key_bar.view = self._key_hints()
            self._paint()

    def follow_room(self, room: object) -> None:
        shown = self.callout.view
        if self.source.room_changed() or (shown and shown.clock != self.source.clock()):
            self.present()
        self.playback.wake()

    def on_mount(self) -> None:
        self.app.after_input.add(self.present)
        self.run_worker(self.source.run())

    def on_screen_resume(self) -> None:
        self.ledger_widget.border_title = self.translator(N_("Ledger"))
        self.present()
        self.source.resumed()

    def on_screen_suspend(self) -> None:
        if self.source.own_pace and not self.in_view:
            self.playback.pause()

    def on_resize(self) -> None:
        self.call_later(self.present)

    def on_unmount(self) -> None:
        self.workers.cancel_node(self)
        self.source.close()
        self.app.after_input.discard(self.present)

    def on_click(self, click: Click) -> None:
        if click.widget is self.felt:
            self.app.simulate_key("space")
        elif click.widget is self.ledger_widget:
            self.app.simulate_key("l")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Once an amount is being typed, a letter is part of it, as in 2k, and no shortcut."""
        letter = character and character.isalpha() and self.app.keyboard.typing
        return bool(self.prompt and self.prompt.typed and letter)

    def on_key(self, key: Key) -> None:
        """The keypad's digits have no character."""
        letter = key.key if key.key.isdigit() else key.character or ""
        if self.prompt and letter.strip() and letter.isprintable():
            self.prompt.type(letter)
            self.present()

    def commands(self) -> Commands:
        """What the keys do now, by the names in keys.py."""
        app, source = self.app, self.source
        commands: Commands = {
            **app.commands(),
            "ledger": self._open_ledger,
            "odds": self._toggle_odds,
            "settings": self._open_settings,
            "help": self._open_help,
            "ask_to_quit": partial(app.run_action, "ask_to_quit"),
        }
        if "leave" not in commands:
            commands["back"] = app.action_back
        if source.coached:
            commands["chances"] = self._toggle_chances
        if source.own_pace:
            commands["pace"] = self._change_pace
        return (
            commands | source.commands() | (self._answering.commands() if self._answering else {})
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command" or parameters[0] in self.commands()

    async def action_command(self, name: str) -> None:
        if isawaitable(work := self.commands()[name]()):
            await work

    def _change_pace(self) -> None:
        _, paces = self.translator, list(PACES)
        pace = paces[(paces.index(self.app.settings.pace) + 1) % len(paces)]
        self.app.change_settings(pace=pace)
        self.app.mention(_("Pace: {pace}", pace=_(SETTINGS["pace"].choices[pace])))

    def _toggle_chances(self) -> None:
        self.app.change_settings(chances="off" if self.presenter.shows_chances() else "on")

    def _toggle_odds(self) -> None:
        self.presenter.exact_odds = not self.presenter.exact_odds

    # These screens are imported late, so that the first frame does not wait for their widgets.
    def _open_ledger(self) -> None:
        from thirteen_tui.ui.table.full_ledger import LedgerScreen

        self.app.push_screen(LedgerScreen(self.presenter.ledger()))

    def _open_settings(self) -> None:
        from thirteen_tui.ui.common.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())

    def _open_help(self) -> None:
        from thirteen_tui.ui.common.reading import HelpScreen

        needs = {"tab": "chances", "c": "chances", "p": "pace", "n": "next_game"}
        offered = self.commands()
        idle = {key for key, command in needs.items() if command not in offered}
        listed = topics((*self.source.HELP, *WATCHING_HELP), without=idle, touch=self.app.touch)
        self.app.push_screen(HelpScreen(listed))

    def _show_frame(self, last: Scene) -> None:
        scene = self.source.scene
        if scene.game is not last.game:
            self.presenter.listen(scene, last)
        if scene.only_moves_from(last) and self.in_view:
            self.felt.view = self.presenter.table()
            self._paint()
        else:
            self.present()

    def _key_hints(self) -> tuple[KeyHint, ...]:
        shown, advice = set(self.commands()), self.prompt and self.prompt.advice
        if not (self._answering and self._answering.offers_auto()):
            shown -= {"auto", "by_hand"}
        for_thumbs, pace = self.key_bar.outer_size.height >= BUTTON_HEIGHT, self.app.settings.pace
        return _hints(
            frozenset(shown), for_thumbs, pace, advice.best if advice else 0, self.translator
        )

    def _paint(self) -> None:
        stale = (part for part in self.parts if part.stale and part.is_attached)
        self.composite((part, part.redraw()) for part in stale)


@lru_cache(maxsize=256)
def _hints(
    commands: frozenset[str], for_thumbs: bool, pace: str, best: int, _: Translator
) -> tuple[KeyHint, ...]:
    """The keys of these commands, for the footer or for the buttons."""
    hints, pace = [], _(SETTINGS["pace"].choices[pace])
    for keys, command, label, sign, button in KEYS:
        if command in commands and (text := (for_thumbs and button) or label):
            first, commits = keys.partition(",")[0], command in _COMMITS
            hints.append(KeyHint(first, sign or first, _(text, pace=pace, n=best), commits))
    return tuple(hints)
