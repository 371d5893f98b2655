"""The base of every screen: its keys, its footer, and what it does when the window is too small."""

from collections.abc import Iterator
from time import monotonic
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.events import Key
from textual.geometry import Region, Size
from textual.strip import Strip

from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.canvas import GOLD, Canvas, cells, wrap
from thirteen_tui.ui.keys import Field, Shortcut, name_of
from thirteen_tui.ui.textual_compat import CellStrip, PromptScreen
from thirteen_tui.ui.widgets.bars import Footer, Hint
from thirteen_tui.ui.widgets.canvas import SMALLEST, CanvasWidget, cropped, strips_of
from thirteen_tui.ui.widgets.roll import Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.app import ThirteenApp


class Page(PromptScreen):
    def __init__(self, app: "ThirteenApp", *parts: CanvasWidget[Any]) -> None:
        super().__init__()
        self.thirteen = app
        self.opened_at = monotonic()
        self.display_settings = app.display_settings
        self.footer = Footer(app.display_settings)
        self.parts = (*parts, self.footer) if parts else ()
        self._backdrop: tuple[object, list[CellStrip]] = None, []
        self._fit(app.size, update=False)

    @property
    def translator(self) -> Translator:
        return self.display_settings.translator

    @property
    def field(self) -> Field | None:
        """The line that letters are typed into now, in place of being shortcuts."""
        return None

    @property
    def cramped(self) -> bool:
        return self.has_class("-cramped")

    def shortcuts(self) -> Iterator[Shortcut]:
        """The keys that work now, those that matter most first."""
        yield Shortcut("escape", self.thirteen.back, N_("Back"))
        yield self.quit_key()

    def quit_key(self) -> Shortcut:
        return Shortcut("ctrl+c" if self.field else "q", self.thirteen.exit, N_("Quit"))

    def present(self) -> None:
        """Give each widget what it should show."""

    def edited(self) -> None:
        """The field's text has changed."""

    def other_key(self, key: Key) -> None:
        """A key that is no shortcut."""

    def picked(self) -> None:
        """A line of a list has been clicked."""
        self._click("enter")

    def leave(self) -> None:
        """The page is being closed. This may be called twice."""

    def press(self, key: Key) -> None:
        if self.cramped:
            if name_of(key) == "q":
                self.thirteen.exit()
        elif self.field and self.field.press(key):
            self.edited()
        elif shortcut := self._shortcut_for(name_of(key)):
            shortcut.action()
        else:
            self.other_key(key)

    def paste(self, text: str) -> None:
        if self.field and not self.cramped:
            self.field.insert(" ".join(text.split()))
            self.thirteen.attempt(self.edited)
            self.repaint()

    def repaint(self) -> None:
        self.present()
        labelled = (shortcut for shortcut in self.shortcuts() if shortcut.label)
        self.footer.show(tuple(Hint(s.keys.split()[0], s.shown, s.label) for s in labelled))
        self.paint_stale()

    def paint_stale(self) -> None:
        stale = [part for part in self.parts if part.stale]
        if stale and self.is_mounted and self.is_active and not self.cramped:
            self.composite((part, part.redraw()) for part in stale)

    def compose(self) -> ComposeResult:
        yield from self.parts

    def on_mount(self) -> None:
        self.repaint()

    def on_unmount(self) -> None:
        self.leave()

    def on_screen_resume(self) -> None:
        self._fit(self.thirteen.size)
        self.repaint()

    def on_resize(self) -> None:
        self._fit(self.thirteen.size)
        self.repaint()

    def on_footer_pressed(self, pressed: Footer.Pressed) -> None:
        self._click(pressed.key)

    def on_roll_moved(self, moved: Roll.Moved) -> None:
        if moved.picked:
            self.picked()
        self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        if not self.wants_lines_of(self):
            return []
        size = self.outer_size
        picture = size, self.display_settings.settings, self.cramped
        if picture != self._backdrop[0]:
            canvas = Canvas.blank(*size)
            if self.cramped:
                self._draw_too_small(canvas)
            self._backdrop = picture, strips_of(canvas, self.display_settings)
        return cropped(self._backdrop[1], crop)

    def _draw_too_small(self, canvas: Canvas) -> None:
        _ = self.translator
        note = _("Window too small: it needs {width}×{height}.", **SMALLEST._asdict())
        lines = wrap(cells(note, GOLD), canvas.width)
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.put_centred(y, line)

    def _click(self, key: str) -> None:
        if self.is_active:
            self.thirteen.press(Key(key, None))

    def _shortcut_for(self, name: str) -> Shortcut | None:
        return next((s for s in self.shortcuts() if name in s.keys.split()), None)

    def _fit(self, size: Size, *, update: bool = True) -> None:
        width, height = size
        classes = {
            "-cramped": width < SMALLEST.width or height < SMALLEST.height,
            "-narrow": width < 80,
            "-wide": 112 <= width < 150,
            "-vast": width >= 150,
            "-tall": height >= 39,
        }
        self.update_classes(classes, update=update, animate=False)
