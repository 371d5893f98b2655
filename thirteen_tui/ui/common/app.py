"""The part of the app that screens may use: its settings, its input, and its painting."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.events import Event, InputEvent, Key, MouseMove, Paste, Resize
from textual.filter import LineFilter
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen

from thirteen_tui.errors import N_, Refusal, sentence
from thirteen_tui.i18n import Translator, translator
from thirteen_tui.play.handle import GameHandle
from thirteen_tui.play.profile import Profile
from thirteen_tui.settings import Settings, colours_of, defaults_for, zone_of
from thirteen_tui.terminal.driver import Terminal, TerminalDriver
from thirteen_tui.terminal.frame_diff import Patch
from thirteen_tui.terminal.page import Copied, FieldEdited
from thirteen_tui.ui.common.guard import Guard
from thirteen_tui.ui.common.keyboard import Keyboard, Stroke
from thirteen_tui.ui.common.palette import Colours, Palette, palette
from thirteen_tui.ui.common.shortcuts import Shortcuts
from thirteen_tui.ui.common.textual_compat import CellApp, SharedStylesheet
from thirteen_tui.ui.common.themes import THEMES

if TYPE_CHECKING:  # A game at home need not wait for the club to be imported.
    from thirteen_tui.club.session import Session

STYLES = Path(import_module("thirteen_tui.styles").__path__[0])
SMALLEST, SMALLEST_UPRIGHT = Size(60, 20), Size(40, 20)

UNTIL_CLEARED = 24 * 3600
"""The timeout of a notice that must not be missed."""

Commands = dict[str, Callable[[], object]]
"""What keys can do now, by name."""

_RESTYLED_INKS = ("felt", "felt-edge", "rail", "plate", "chalk", "card", "back", "back-line")
"""The names of the inks whose colours styles/common/inks.tcss can set."""


def stylesheets(*names: str) -> list[Any]:
    return [STYLES / f"{name}.tcss" for name in names]


def is_too_small(size: Size) -> bool:
    return not any(
        size.width >= least.width and size.height >= least.height
        for least in (SMALLEST, SMALLEST_UPRIGHT)
    )


class BaseApp(CellApp):
    """One player's app. Language and look are its own, since a server runs many at once.

    `ThirteenApp` adds the screens. It is apart from this only because they import this.
    """

    TITLE = "Thirteen"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c,ctrl+q", "app.quit", show=False, priority=True),
        Binding("ctrl+l", "redraw", show=False, priority=True),
    ]

    def __init__(
        self, profile: Profile, terminal: Terminal | None, session: "Session | None"
    ) -> None:
        """Set up the app on a terminal or, with none, on one of Textual's own drivers."""
        driver = terminal and partial(TerminalDriver, terminal)
        super().__init__(driver_class=driver, css_path=stylesheets("common/app", "common/inks"))
        self._profile, self.terminal, self.session = profile, terminal, session
        environ = terminal.environ if terminal else os.environ
        chosen = ({"pace": session.me().pace} if session else {}) | profile.preferences.load()
        self.settings: Settings = defaults_for(environ).changed(chosen)
        self.keyboard = Keyboard(self, self._deliver)
        self._shortcuts = Shortcuts(self, self._report_stray, self._report_dropped)
        self.guard = Guard(self, self.keyboard, self._ask_for_pause)
        self.animation_level = "none"
        self.zone = zone_of(environ)
        self._depth = colours_of(environ)
        self.palette: Palette = self._palette_with(())
        for theme in THEMES.values():
            self.register_theme(theme)
        self.set_reactive(App.theme, self.settings.look)
        self.stylesheet = SharedStylesheet(variables=self.get_css_variables())

    @property
    def translator(self) -> Translator:
        return translator(self.settings.language)

    @property
    def profile(self) -> Profile:
        """What is saved for the player who is using the app.

        A guest who gives their pass becomes someone else, so the session is asked each time.
        """
        return self.session.profile if self.session else self._profile

    @property
    def player_name(self) -> str:
        if self.session:
            return self.session.me().name
        return self.settings.name or self.translator(N_("Player"))

    @property
    def touch(self) -> bool:
        """Whether the player has a finger rather than a keyboard."""
        return bool(self.terminal and self.terminal.touch)

    def now(self) -> datetime:
        """The present time, in the player's own time zone or else in this machine's."""
        return datetime.now(UTC).astimezone(self.zone)

    def go_home(self) -> None:
        """Open the screens of the game that the player is at, or else the menu."""
        raise NotImplementedError

    async def go_home_between_keys(self) -> None:
        """Call `go_home` once no key is being dealt with.

        It is for a change that comes from the game, so that no key is lost with a closing screen.
        """
        while not self.keyboard.idle.is_set():
            await self.keyboard.idle.wait()
        self.go_home()

    def go_to_place(self, *, arriving: bool = False) -> None:
        """Open the game that is waiting for the player, as Continue does, or else the menu."""
        raise NotImplementedError

    def leave(self, handle: GameHandle) -> None:
        """Leave a game for the menu, once the player has agreed to any cost."""
        raise NotImplementedError

    def commands(self) -> Commands:
        """The commands that work on every screen at a shared table: opening its chat and
        its people."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self._read_inks()
        self.tell_page("language", self.settings.language)
        self.run_worker(self.keyboard.run())

    def go(self, screens: Sequence[Screen[None]]) -> None:
        """Leave every open screen for these. The last is on top, and the first may stay."""

        def change() -> None:
            stays = screens[0] in self.screen_stack
            while len(self.screen_stack) > 1 + stays:
                self.pop_screen()
            for screen in screens[stays:]:
                self.push_screen(screen)

        self._once_built(change)

    def exit(self, *arguments: Any, **options: Any) -> None:
        self._once_built(partial(super().exit, *arguments, **options))

    async def action_back(self) -> None:
        leaving = self.screen

        def go_back() -> None:
            if len(self.screen_stack) == 2:
                self.go_home()
            elif self.screen is leaving:
                self.pop_screen()

        self._once_built(go_back)

    def action_redraw(self) -> None:
        if self.terminal:
            self.terminal.forget()
        self.screen.refresh()

    def change_settings(self, **changes: str) -> None:
        before, self.settings = self.settings, self.settings.changed(changes)
        if self.settings.look != before.look:
            self.theme = self.settings.look
        elif self.settings.colours != before.colours:
            self.refresh_css()
        self.tell_page("language", self.settings.language)
        self.profile.preferences.save(changes)

    def refresh_css(self, animate: bool = False) -> None:
        super().refresh_css(animate)
        self._read_inks()
        for screen in self.screen_stack:
            for widget in screen.query():
                widget.refresh()
        self.action_redraw()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self.palette] if self.palette.enabled else []

    def explain(self, refusal: Refusal) -> str:
        shown = self.session.for_visitor(refusal) if self.session else refusal
        return sentence(self.translator.explain(shown))

    def tell_page(self, kind: str, value: object) -> None:
        """Send a message to the web page around the terminal, if there is one."""
        if self.terminal:
            self.terminal.tell(kind, value)

    def share(self, text: str) -> None:
        """Give the player a line to send to friends, and say no more than is known to be done.

        A page shares or copies it, and reports a copy. A terminal is asked to copy it (OSC 52),
        but never says whether it did.
        """
        if self.terminal and self.terminal.is_page:
            self.tell_page("share", text)
        else:
            self.copy_to_clipboard(text)
            self.notify(self.translator(N_("Your terminal was asked to copy it.")))

    def on_copied(self, _copied: Copied) -> None:
        self.mention(self.translator(N_("Copied.")))

    def say(self, text: str) -> None:
        """Pass words that have just been shown to a page's screen reader."""
        if self.terminal and self.terminal.narrator:
            self.terminal.narrator.say(text)

    def notify(self, message: str, *, markup: bool = False, **options: Any) -> None:
        """Show a notice, and pass it to any screen reader.

        It may hold a name, so is never markup.
        """
        self.say(message)
        super().notify(message, markup=False, **options)

    def mention(self, text: str) -> None:
        """Say for a moment what a key has done, where nothing else would show it."""
        self.clear_notifications()
        self.notify(text, timeout=2)

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """If something is refused, by a full disk for one, say why and carry on."""
        try:
            yield
        except Refusal as refusal:
            self.clear_notifications()
            self.notify(self.explain(refusal), severity="error", timeout=10)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        with self.showing_refusals():
            return await super().run_action(*arguments, **options)
        return True

    async def on_event(self, event: Event) -> None:
        is_input = isinstance(event, InputEvent | Paste) and not isinstance(event, MouseMove)
        if is_input and not event.is_forwarded:
            self.keyboard.add(Stroke(event, self.guard.clock()))
        else:
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        """Press a key for a button that was clicked or tapped.

        The key has no character, so that it is never taken for typing.
        """
        self.post_message(Key(key, ""))

    def on_field_edited(self, edited: FieldEdited) -> None:
        self.keyboard.add(Stroke(edited, self.guard.clock()))

    def on_resize(self, _event: Resize) -> None:
        if self.screen_stack:
            self.action_redraw()

    def input_arrived(self, event: Message) -> bool:
        """Sees each piece of input first, and says whether the screen is to have it."""
        quits = isinstance(event, Key) and event.key in ("q", "ctrl+c", "ctrl+q", "ctrl+z")
        return quits or not is_too_small(self.size)

    def paint(self, terminal: Terminal, patches: Iterable[Patch]) -> None:
        if len(self.screen_stack) == 1:
            return  # Textual's blank default screen, which the first real one is about to cover.
        # An input method opens its window where the real cursor is.
        cursor = getattr(self.focused, "cursor_screen_offset", None)
        self.guard.watch()
        terminal.paint(patches, self.palette.pen, cursor and (cursor.x, cursor.y))

    def post_display_hook(self) -> None:
        """Tell the input guard that a frame has been drawn.

        On one of Textual's own drivers, nothing else tells of a frame.
        """
        if len(self.screen_stack) > 1:
            self.guard.watch()

    def _report_stray(self, letter: str) -> None:
        _ = self.translator
        note = _("“{letter}” is no key here, so the next Enter does nothing.", letter=letter)
        if "talk" in self.commands():
            note += " " + _("To chat, press t.")
        self.clear_notifications()
        self.notify(note, timeout=UNTIL_CLEARED)

    def _report_dropped(self) -> None:
        """Say why Enter did nothing, since another notice may have taken the first one's place."""
        self.mention(self.translator(N_("Enter did nothing, after a stray letter.")))

    def _ask_for_pause(self) -> None:
        self.mention(self.translator(N_("Wait a second, and then press again.")))

    def _once_built(self, action: Callable[[], object]) -> None:
        """Do something as soon as no screen is still being built.

        Stock widgets fail if their screen is closed while they are being mounted.
        """
        screens = self.screen_stack[1:]
        building = [each for each in screens if not each.is_mounted or each.lock.is_locked]
        if not (building and building[0].call_later(self.call_later, self._once_built, action)):
            action()

    async def _deliver(self, stroke: Stroke) -> None:
        if self.terminal:
            await self.terminal.until_ready_for_input()
        if self.return_code is not None:
            return
        event = self._shortcuts.meant(stroke.event)
        # The guard also sees what is dropped, since the next key may be a repeat of it.
        wanted = event and self.input_arrived(event)
        if not (await self.guard.admits(stroke) and wanted):
            return
        if isinstance(event, Event):
            await super().on_event(event)
        elif isinstance(event, FieldEdited) and self.focused:
            self.focused.post_message(FieldEdited(event.text))

    def _read_inks(self) -> None:
        """Ask the stylesheet, as Textual does for a widget's component classes."""
        nodes = {name: DOMNode(classes=f"ink--{name}") for name in _RESTYLED_INKS}
        self.stylesheet.update_nodes(nodes.values())
        self.palette = self._palette_with(
            tuple((name, node.styles.color.hex6.lower()) for name, node in nodes.items())
        )

    def _palette_with(self, restyled: Colours) -> Palette:
        look, colours = self.settings.look, self.settings.colours
        return palette(look, self._depth if colours == "auto" else colours, restyled)
