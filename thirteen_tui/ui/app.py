"""What every Thirteen app does, at home or over SSH: route keys, change screens, paint."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import ClassVar

from textual.events import Event, Key, Paste, Resize
from textual.screen import Screen

from thirteen_tui.errors import Refusal
from thirteen_tui.store.preferences import Preferences
from thirteen_tui.terminal.driver import Terminal, TerminalDriver
from thirteen_tui.terminal.frame_diff import Patch
from thirteen_tui.terminal.parser import Burst
from thirteen_tui.ui.display_settings import DisplaySettings
from thirteen_tui.ui.keys import Repeats
from thirteen_tui.ui.palette import STYLES
from thirteen_tui.ui.screens.notice import NoticePage
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.textual_compat import CellApp


class ThirteenApp(CellApp):
    TITLE = "Thirteen"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    SETTINGS: ClassVar[tuple[str, ...]] = ("name", "language", "pace", "look", "colours")
    """Those that the settings screen offers."""

    def __init__(
        self,
        terminal: Terminal | None,
        preferences: Preferences | None,
        first_page: Callable[[], Page] | None = None,
    ) -> None:
        """With no terminal the app can only be run headless."""
        driver = terminal and partial(TerminalDriver, terminal)
        super().__init__(driver_class=driver, css_path=sorted(STYLES.glob("*.tcss")))
        environ: Mapping[str, str] = terminal.environ if terminal else {"COLORTERM": "truecolor"}
        self.terminal = terminal
        self.display_settings = DisplaySettings(environ, preferences.load() if preferences else {})
        self.repeats = Repeats()
        self._preferences = preferences
        self._first_page = first_page or self.home_page
        self._painted: object = None

    def home_page(self) -> Page:
        raise NotImplementedError

    @property
    def page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    def get_default_screen(self) -> Screen[None]:
        return Page(self)

    def on_mount(self) -> None:
        self.attempt(lambda: self.go(self._first_page()))

    def go(self, page: Page) -> None:
        """Leave every open screen for this one."""
        while len(self.screen_stack) > 1:
            self.page.leave()
            self.pop_screen()
        self.push_screen(page)

    def go_home(self) -> None:
        self.go(self.home_page())

    def back(self) -> None:
        if len(self.screen_stack) > 2:
            self.page.leave()
            self.pop_screen()
        else:
            self.go_home()

    def change_settings(self, **changes: str) -> None:
        self.display_settings.change(changes)
        self.screen.refresh()
        if self._preferences:
            self._preferences.save(changes)

    def explain(self, refusal: Refusal) -> str:
        """A refusal is worded to follow "thirteen: ". On a screen it stands as a sentence."""
        clause = self.display_settings.translator.explain(refusal)
        return f"{clause[:1].upper()}{clause[1:]}."

    def attempt(self, action: Callable[[], object]) -> None:
        """If the action is refused, by a full disk for one, say why and carry on."""
        try:
            action()
        except Refusal as error:
            self.push_screen(NoticePage(self, self.explain(error)))

    async def on_event(self, event: Event) -> None:
        # Keys go straight to the page, so that each is dealt with before the next is looked at.
        if isinstance(event, Key):
            self.press(event)
        elif isinstance(event, Paste):
            self.page.paste(event.text)
        else:
            await super().on_event(event)

    def on_burst(self, burst: Burst) -> None:
        for key in burst.keys:
            if self.page.field or key.key == "ctrl+c":
                self.press(key)

    def press(self, key: Key) -> None:
        self.repeats.note(key)
        if key.key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif key.key == "ctrl+l":
            self._paint_afresh()
        elif self.return_code is None:
            self.attempt(lambda: self.page.press(key))
            self.page.repaint()

    def on_resize(self, _event: Resize) -> None:
        self._paint_afresh()

    def paint(self, patches: Iterable[Patch], *, whole: bool) -> None:
        if not self.terminal:
            return
        picture = id(self.screen), self.screen.outer_size, self.display_settings.palette
        if whole and picture != self._painted:
            self._painted = picture
            self.terminal.forget()
        self.terminal.paint(patches, self.display_settings.palette.pen)

    def _paint_afresh(self) -> None:
        self._painted = None
        if self.screen_stack:
            self.screen.refresh()
