"""What every screen shares: its language, its size classes, and the note when it cannot fit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual import getters, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import DescendantFocus, ScreenResume
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Static

from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.app import SMALLEST, SMALLEST_UPRIGHT, BaseApp, is_too_small
from thirteen_tui.ui.common.textual_compat import PromptScreen, action_of

if TYPE_CHECKING:
    from thirteen_tui.club.session import Session
    from thirteen_tui.club.views import RoomView

NO_WAY_BACK = Binding("escape", "stay", show=False)
"""The binding that makes Esc do nothing, for a first screen that has none behind it."""
WHO = Binding("w", "app.command('people')", N_("Who"))
"""It works on every screen, and is listed on those of the table itself."""
HELP_KEYS = "question_mark,h,f1"

Topics = Sequence[tuple[str, str]]
"""A few words for the margin and the text beside them, both untranslated."""

_BUTTON_COLUMN = 26
"""The width of the buttons beside the screen, on a phone held sideways."""


class BaseScreen(PromptScreen):
    """A screen of Thirteen. It is composed afresh when the language or the look changes."""

    RECOMPOSES: ClassVar[bool] = True
    SEE_THROUGH: ClassVar[bool] = False
    """Whether the screen under this one stays in view, and goes on moving."""
    WANTS_A_PAUSE: ClassVar[bool] = False
    """Whether this screen ignores a run of Enters or taps that began on an earlier one.

    A press counts here only after a pause.
    """
    BINDINGS = [
        Binding("t", "app.command('talk')", N_("Chat")),
        replace(WHO, show=False),
        Binding("escape", "app.back", N_("Back")),
        Binding("q", "app.ask_to_quit", N_("Quit")),
    ]

    app = getters.app(BaseApp)
    # Textual's own would repaint the whole screen whenever the focus moves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    _composed_for: object = None

    @property
    def translator(self) -> Translator:
        return self.app.translator

    @property
    def session(self) -> "Session":
        """The visitor's session, for the screens that only a server's visitors reach."""
        assert self.app.session
        return self.app.session

    @property
    def in_view(self) -> bool:
        *_lower, under, top = None, None, *self.app.screen_stack
        return top is self or (under is self and isinstance(top, BaseScreen) and top.SEE_THROUGH)

    @property
    def subject(self) -> object:
        """What Enter would act on. Whenever it changes, the `Guard` starts its wait afresh."""
        return self.appearance(), action_of(self.app, "enter")

    def label_of(self, binding: Binding) -> str:
        """The untranslated words for a binding in the footer.

        A Select's open list has a key in Textual's own English, which is given ours.
        """
        return N_("Cancel") if binding.action == "dismiss" else binding.description

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self.update_classes(dict(_size_classes(self.app)), update=False)
        self._composed_for = self.appearance()
        self.app.stylesheet.apply(self)  # Its own stylesheet was read only after it was pushed.
        yield from self.content()
        note = self.translator(
            N_("Window too small: it needs {wide} or {upright}."),
            wide="{}×{}".format(*SMALLEST),
            upright="{}×{}".format(*SMALLEST_UPRIGHT),
        )
        yield Static(note, id="too-small")

    def on_resize(self) -> None:
        self.update_classes(dict(_size_classes(self.app)), animate=False)
        self.follow_appearance()

    @on(ScreenResume)
    def come_into_view(self, resume: ScreenResume) -> None:
        resume.refresh_styles = False  # They are kept up to date, and this is costly.
        self.app.tell_page("back", NO_WAY_BACK not in self.BINDINGS)
        self.update_classes(dict(_size_classes(self.app)), animate=False)
        self.follow_appearance()

    def on_descendant_focus(self, focus: DescendantFocus) -> None:
        if label := getattr(focus.widget, "label", None):  # A button's.
            self.app.say(str(label))

    def on_screen_suspend(self) -> None:
        """Clear the screen's notices and, if it has been closed, the lines that it drew.

        A closed screen can wait long for the garbage collector.
        """
        self.query("ToastHolder").remove()  # Textual clears notices only from the screen on top.
        if self not in self.app.screen_stack:
            for widget in (self, *self.query()):
                widget.refresh()

    def follow_appearance(self) -> None:
        """Compose afresh if need be, between messages, so that none meets a half-built screen."""
        self.call_next(self._recompose_if_changed)

    async def _recompose_if_changed(self) -> None:
        if self.RECOMPOSES and self._composed_for != self.appearance():
            place = self.focus_chain.index(self.focused) if self.focused in self.focus_chain else 0
            with self.app.batch_update():
                await self.recompose()
                self.set_focus(next(iter(self.focus_chain[place:]), None))
            self.refresh_bindings()

    def follow_room(self, room: "RoomView") -> None:
        """Bring the screen up to date, after a change at the shared table that the player is at."""

    def action_stay(self) -> None:
        """Do nothing. It is the action of a key that must have no effect on this screen."""

    def appearance(self) -> object:
        """All that the screen's widgets were built for.

        When it changes, they are composed afresh.
        """
        return self.app.settings.language, self.app.settings.look


def _size_classes(app: BaseApp) -> Iterator[tuple[str, bool]]:
    width, height = size = app.size
    sideways = app.touch and width >= SMALLEST.width + _BUTTON_COLUMN and height < 26
    width -= _BUTTON_COLUMN * sideways
    yield "-touch", app.touch
    yield "-sideways", sideways
    yield "-too-small", is_too_small(size)
    yield "-upright", width < 60
    yield "-narrow", width < 80
    yield "-wide", 112 <= width < 150
    yield "-vast", width >= 150
    yield "-short", height < 24
    yield "-roomy", height >= 30
    yield "-tall", height >= 39
    yield "-towering", height >= 52
