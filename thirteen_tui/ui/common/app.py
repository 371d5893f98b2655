"""What every Thirteen app does, at home or on a server: settings, input, screens and painting."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.events import Event, InputEvent, Key, MouseMove, Paste, Resize
from textual.filter import LineFilter
from textual.geometry import Size
from textual.screen import Screen

from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator, translator
from thirteen_tui.settings import SETTINGS, Settings, colours_of, defaults_for
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.terminal.driver import Terminal, TerminalDriver
from thirteen_tui.terminal.frame_diff import Patch
from thirteen_tui.terminal.parser import Burst
from thirteen_tui.ui.common.keyboard import Keyboard
from thirteen_tui.ui.common.palette import Colours, Palette, palette
from thirteen_tui.ui.common.textual_compat import CellApp, SharedStylesheet
from thirteen_tui.ui.common.themes import THEMES

STYLES = Path(import_module("thirteen_tui.styles").__path__[0])
SMALLEST, SMALLEST_UPRIGHT = Size(60, 20), Size(40, 24)

_KEY_SIGNS = {"escape": "esc", "question_mark": "?"}
_RESTYLED_INKS = ("felt", "felt-edge", "rail", "plate", "chalk", "card", "back", "back-line")
"""Those that styles/common/inks.tcss can set."""


def stylesheets(*names: str) -> list[Any]:
    return [STYLES / f"{name}.tcss" for name in names]


def is_too_small(size: Size) -> bool:
    return not any(
        size.width >= least.width and size.height >= least.height
        for least in (SMALLEST, SMALLEST_UPRIGHT)
    )


class ThirteenApp(CellApp):
    """One player's app. Language and look are its own, since a server runs many at once."""

    TITLE = "Thirteen"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c,ctrl+q", "app.quit", N_("Quit"), priority=True),
        Binding("ctrl+l", "redraw", show=False, priority=True),
    ]

    def __init__(
        self, terminal: Terminal | None, environ: Mapping[str, str], preferences: Preferences | None
    ) -> None:
        """With no terminal, the app runs on one of Textual's own drivers."""
        driver = terminal and partial(TerminalDriver, terminal)
        super().__init__(driver_class=driver, css_path=stylesheets("common/app", "common/inks"))
        self.terminal, self.preferences = terminal, preferences
        self.settings: Settings = defaults_for(environ).changed(
            preferences.load() if preferences else {}
        )
        self.keyboard = Keyboard(self, self._deliver)
        self.after_input: set[Callable[[], None]] = set()
        """Called as soon as a key's binding has run, so that the table can paint at once."""
        self.animation_level = "none"
        self._environ = environ
        self._depth = colours_of(environ)
        self.palette: Palette = self._palette_with(())
        for theme in THEMES.values():
            self.register_theme(theme)
        self.set_reactive(App.theme, self.settings.look)
        self.stylesheet = SharedStylesheet(variables=self.get_css_variables())

    @property
    def translator(self) -> Translator:
        return translator(self.settings.language)

    def now(self) -> datetime:
        """In the player's own time zone if their terminal names one, or else in this machine's."""
        with suppress(KeyError, ValueError, OSError):
            return datetime.now(ZoneInfo(self._environ["TZ"]))
        return datetime.now().astimezone()

    def offered_settings(self) -> list[str]:
        """The names of those that the settings screen shows."""
        return [name for name, setting in SETTINGS.items() if setting.at_home]

    def home_screen(self) -> Screen[None]:
        raise NotImplementedError

    def first_screen(self) -> Screen[None]:
        return self.home_screen()

    def on_mount(self) -> None:
        self._read_inks()
        self.push_screen(self.first_screen())
        self.run_worker(self.keyboard.run())

    def go(self, screen: Screen[None]) -> None:
        """Leave every open screen for this one."""

        def change() -> None:
            while len(self.screen_stack) > 1:
                self.pop_screen()
            self.push_screen(screen)

        self._once_built(change)

    def exit(self, *arguments: Any, **options: Any) -> None:
        self._once_built(partial(super().exit, *arguments, **options))

    def go_home(self) -> None:
        self.go(self.home_screen())

    async def action_back(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.go_home()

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
        if self.preferences:
            self.preferences.save(changes)

    def refresh_css(self, animate: bool = False) -> None:
        super().refresh_css(animate)
        self._read_inks()
        for screen in self.screen_stack:
            for widget in screen.query():
                widget.refresh()
        self.action_redraw()

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or _KEY_SIGNS.get(binding.key, binding.key)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self.palette] if self.palette.enabled else []

    def explain(self, refusal: Refusal) -> str:
        """A refusal is worded to follow "thirteen: ". On a screen it stands as a sentence."""
        clause = self.translator.explain(refusal)
        return f"{clause[:1].upper()}{clause[1:]}."

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """If something is refused, by a full disk for one, say why and carry on."""
        try:
            yield
        except Refusal as refusal:
            self.clear_notifications()
            self.notify(self.explain(refusal), severity="error", timeout=10, markup=False)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        with self.showing_refusals():
            return await super().run_action(*arguments, **options)
        return True

    async def on_event(self, event: Event) -> None:
        is_input = isinstance(event, InputEvent | Paste) and not isinstance(event, MouseMove)
        if is_input and not event.is_forwarded:
            self.keyboard.add(event)
        else:
            await super().on_event(event)

    def on_burst(self, burst: Burst) -> None:
        for key in burst.keys:
            self.keyboard.add(key, pasted=True)

    def on_resize(self, _event: Resize) -> None:
        if self.screen_stack:
            self.action_redraw()

    def input_arrived(self, event: Event) -> bool:
        """Sees each piece of input first, and says whether the screen is to have it."""
        quits = isinstance(event, Key) and event.key in ("q", "ctrl+c", "ctrl+q", "ctrl+z")
        return quits or not is_too_small(self.size)

    def paint(self, terminal: Terminal, patches: Iterable[Patch]) -> None:
        if len(self.screen_stack) == 1:
            return  # Textual's blank default screen, which the first real one is about to cover.
        # An input method opens its window where the real cursor is.
        cursor = getattr(self.focused, "cursor_screen_offset", None)
        terminal.paint(patches, self.palette.pen, cursor and (cursor.x, cursor.y))

    def _once_built(self, action: Callable[[], object]) -> None:
        """Stock widgets fail if their screen is closed while they are being mounted."""
        screens = self.screen_stack[1:]
        building = [each for each in screens if not each.is_mounted or each.lock.is_locked]
        if not (building and building[0].call_later(self.call_later, self._once_built, action)):
            action()

    async def _deliver(self, event: Event) -> None:
        if self.terminal:
            await self.terminal.until_ready_for_input()
        if self.return_code is None and self.input_arrived(event):
            await super().on_event(event)
            for listener in list(self.after_input):
                listener()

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
