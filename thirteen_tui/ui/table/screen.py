"""The table's screen: it holds the widgets, paints them as one frame, and takes the keys."""

import asyncio
from functools import cache
from math import ceil
from typing import Any

from textual.app import ComposeResult
from textual.events import Click, Key

from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.pace import PACES
from thirteen_tui.play.scene import Scene
from thirteen_tui.settings import SETTINGS
from thirteen_tui.ui.common.app import stylesheets
from thirteen_tui.ui.common.canvas_widget import CanvasWidget
from thirteen_tui.ui.common.key_bar import BUTTON_HEIGHT, KeyBar, KeyHint
from thirteen_tui.ui.common.screen import BaseScreen
from thirteen_tui.ui.table.amount_prompt import AmountPrompt
from thirteen_tui.ui.table.answering import Answering
from thirteen_tui.ui.table.callout import CallOutWidget
from thirteen_tui.ui.table.coach import Coach
from thirteen_tui.ui.table.keys import KEYS, WATCHING_HELP, topics
from thirteen_tui.ui.table.ledger import LedgerWidget
from thirteen_tui.ui.table.presenter import Presenter
from thirteen_tui.ui.table.source import LiveSource, Source
from thirteen_tui.ui.table.table import TableWidget
from thirteen_tui.ui.table.title import TitleBar

_ANSWERING = {"confirm", "turn", "hint", "auto", "step", "scale", "extreme", "erase", "type"}


class TableScreen(BaseScreen, inherit_bindings=False):
    """Shows any game. Its `Source` supplies the steps, and all else that differs."""

    CSS_PATH = stylesheets("table/table")
    AUTO_FOCUS = ""
    RECOMPOSES = False
    BINDINGS = list(KEYS)

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.title_bar, self.key_bar = TitleBar(in_frames=True), KeyBar(in_frames=True)
        self.felt, self.callout = TableWidget(in_frames=True), CallOutWidget(in_frames=True)
        self.ledger_widget = LedgerWidget(in_frames=True)
        self.source, self.playback = source, source.playback
        source.on_frame, source.in_view = self._show_frame, lambda: self.in_view
        self.coach = Coach(self, self.present)
        self._answering = Answering(source, self.coach) if isinstance(source, LiveSource) else None
        self._presenter = Presenter(self.app, source, self.coach, self._answering)
        self._next_second: asyncio.TimerHandle | None = None

    @property
    def parts(self) -> tuple[CanvasWidget[Any], ...]:
        return self.title_bar, self.felt, self.ledger_widget, self.callout, self.key_bar

    @property
    def prompt(self) -> AmountPrompt | None:
        return self._answering.prompt if self._answering else None

    @property
    def _asking(self) -> tuple[Answering, AmountPrompt]:
        """For the keys that work only while there is a question."""
        assert self._answering
        assert self._answering.prompt
        return self._answering, self._answering.prompt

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
            if self._presenter.shows_chances() and self.felt.container_size:
                self.coach.follow(self.source.scene.game)
            self.title_bar.view = self._presenter.heading()
            self.ledger_widget.view = self._presenter.ledger()
            self.callout.view = self._presenter.callout(self._seconds_left())
            self.felt.view = self._presenter.table()
            self.key_bar.view = self._key_hints()
            self._paint()

    def follow_room(self, room: object) -> None:
        if self.source.room_changed():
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
        if self.check_action("type", ()) and key.is_printable and key.character != " ":
            self.action_type(key.character or "")
            self.present()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _ANSWERING:
            return bool(self._answering and self._answering.allows(action))
        match action:
            case "command":
                return parameters[0] in self.source.commands()
            case "untype":
                return bool(self.prompt and self.prompt.typed is not None)
            case "chances":
                return self.source.coached
            case "pace":
                return self.source.own_pace
            case "back":
                return not self.app.check_action("leave", ())
        return True

    def action_command(self, name: str) -> None:
        self.source.commands()[name]()

    async def action_back(self) -> None:
        await self.app.action_back()

    async def action_confirm(self) -> None:
        answering, prompt = self._asking
        await answering.confirm(prompt)

    def action_turn(self) -> None:
        answering, prompt = self._asking
        answering.answer(prompt)

    async def action_hint(self) -> None:
        answering, prompt = self._asking
        if warning := answering.source.hint_warning():
            from thirteen_tui.ui.common.dialog import Dialog

            self.app.push_screen(Dialog(warning, lambda: self.call_later(self._hint_anyway)))
        else:
            await answering.hint(prompt)

    def action_auto(self) -> None:
        _, on = self.translator, self.app.settings.auto == "off"
        self.app.change_settings(auto="on" if on else "off")
        if not (self._answering and self._answering.offers_auto()):
            self.app.clear_notifications()
            self.app.notify(_("Auto is on.") if on else _("Auto is off."), timeout=2)

    def action_step(self, by: int) -> None:
        self._asking[1].step(by)

    def action_scale(self, by: float) -> None:
        self._asking[1].scale(by)

    def action_extreme(self, most: bool) -> None:
        prompt = self._asking[1]
        prompt.offer(prompt.question.most if most else prompt.question.least)

    def action_erase(self, whole: bool) -> None:
        self._asking[1].erase(whole=whole)

    def action_untype(self) -> None:
        self._asking[1].untype()

    def action_type(self, letter: str) -> None:
        self._asking[1].type(letter)

    def action_pace(self) -> None:
        paces = list(PACES)
        self.app.change_settings(pace=paces[(paces.index(self.app.settings.pace) + 1) % len(paces)])

    def action_chances(self) -> None:
        self.app.change_settings(chances="off" if self._presenter.shows_chances() else "on")

    def action_odds(self) -> None:
        self._presenter.exact_odds = not self._presenter.exact_odds

    # These screens are imported late, so that the first frame does not wait for their widgets.
    def action_ledger(self) -> None:
        from thirteen_tui.ui.table.full_ledger import LedgerScreen

        self.app.push_screen(LedgerScreen(self._presenter.ledger()))

    def action_settings(self) -> None:
        from thirteen_tui.ui.common.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())

    def action_help(self) -> None:
        from thirteen_tui.ui.common.reading import HelpScreen

        source = self.source
        idle = (set() if source.coached else {"tab", "c"}) | (set() if source.own_pace else {"p"})
        listed = topics((*source.HELP, *WATCHING_HELP), without=idle, touch=self.app.touch)
        self.app.push_screen(HelpScreen(listed))

    async def _hint_anyway(self) -> None:
        answering, prompt = self._asking
        with self.app.showing_refusals():
            await answering.hint(prompt)
        self.present()

    def _show_frame(self, last: Scene) -> None:
        scene = self.source.scene
        if scene.game is not last.game:
            self._presenter.listen(scene, last)
        if scene.only_moves_from(last) and self.in_view:
            self.felt.view = self._presenter.table()
            self._paint()
        else:
            self.present()

    def _seconds_left(self) -> int | None:
        """On the clock, with a timer set for when they next change."""
        if self._next_second:
            self._next_second.cancel()
        if (deadline := self.source.deadline()) is None:
            return None
        loop = asyncio.get_running_loop()
        seconds = max(1, ceil(deadline - loop.time()))
        if seconds > 1:
            when = deadline - seconds + 1.001
            self._next_second = loop.call_at(when, self.app.guarded, self.present)
        return seconds

    def _key_hints(self) -> tuple[KeyHint, ...]:
        for_thumbs = self.key_bar.outer_size.height >= BUTTON_HEIGHT
        commands = self.source.commands()
        cutting = self.prompt and self.prompt.question.phase is Phase.CUT
        commit = "" if cutting else "confirm"

        def works(action: str, argument: str) -> bool:
            if action == "auto":
                return bool(self._answering and self._answering.offers_auto())
            if action.startswith("app."):
                return bool(self.app.check_action(action.removeprefix("app."), ()))
            return argument in commands if action == "command" else self.check_action(action, ())

        return tuple(
            hint._replace(label=self._label(action) or hint.label, commits=action == commit)
            for action, argument, hint in _labelled_keys(for_thumbs, self.translator)
            if works(action, argument) and not (cutting and action == "scale")
        )

    def _label(self, action: str) -> str:
        """For a key whose label changes."""
        if action == "pace":
            _, pace = self.translator, SETTINGS["pace"].choices[self.app.settings.pace]
            return _("Pace: {pace}", pace=_(pace))
        return self._answering.label(action) if self._answering else ""

    def _paint(self) -> None:
        stale = (part for part in self.parts if part.stale and part.is_attached)
        self.composite((part, part.redraw()) for part in stale)


@cache
def _labelled_keys(for_thumbs: bool, _: Translator) -> list[tuple[str, str, KeyHint]]:
    """The keys that the footer or the buttons can show, each with its action and its argument."""
    keys = []
    for binding in KEYS:
        if label := binding.tooltip if for_thumbs else binding.description:
            action, _bracket, argument = binding.action.partition("(")
            first = binding.key.partition(",")[0]
            hint = KeyHint(first, binding.key_display or first, _(label))
            keys.append((action, argument.strip("')"), hint))
    return keys
