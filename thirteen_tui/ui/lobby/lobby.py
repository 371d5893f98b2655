"""Beside a server's menu: the open tables, and who is here."""

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from thirteen_tui.club.session import Session
from thirteen_tui.club.views import Listing
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.terms import Terms
from thirteen_tui.ui.common.app import BaseApp
from thirteen_tui.ui.common.rows import Menu

_REFRESH_SECONDS = 1.0
_NAMES_LISTED = 50
_PLAYERS_LISTED = 8


def terms_of(terms: Terms, width: int, _: Translator) -> str:
    """As many of a table's terms as fit whole, so that no figure is cut."""
    words = terms.summary(_)
    while len(words) > 1 and len(" · ".join(words)) > width:
        words.pop()
    return " · ".join(words)


class LobbyPane(Vertical):
    """The lists of tables and people. They follow the club, at most once a second."""

    BINDINGS = [Binding("v", "watch", N_("Watch"))]

    app = getters.app(BaseApp)

    class Outdated(Message):
        """Someone has come or gone, or a table has changed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._outdated = session, False
        self._tables, self._names = Menu(id="tables"), Static()
        self._tables.can_focus = False
        self._listed: list[tuple[int, Content]] | None = None

    def compose(self) -> ComposeResult:
        yield self._tables
        yield VerticalScroll(self._names, classes="pane", id="here", can_focus=False)

    def on_mount(self) -> None:
        self._session.on_lobby_change = self._changed

    def on_resize(self) -> None:
        self._list()

    def on_unmount(self) -> None:
        if self._session.on_lobby_change == self._changed:
            self._session.on_lobby_change = lambda: None

    def on_lobby_pane_outdated(self) -> None:
        self.set_timer(_REFRESH_SECONDS, self._list)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        with self.app.showing_refusals():
            self._session.enter(int(str(event.option_id)), sit=True)

    def action_watch(self) -> None:
        if option := self._tables.highlighted_option:
            self._session.enter(int(str(option.id)), sit=False)

    def _changed(self) -> None:
        if not self._outdated:
            self._outdated = True
            self.post_message(self.Outdated())

    def _list(self) -> None:
        _, lobby, self._outdated = self.app.translator, self._session.lobby(), False
        more = ", …" * (len(lobby.here) > _NAMES_LISTED)
        here = Content(", ".join(lobby.here[:_NAMES_LISTED]) + more)
        if self._names.content != here:
            self._names.update(here, layout=False)
            self.query_one("#here").border_title = _("Here now: {n}", n=len(lobby.here))
        if (listed := [(room.id, self._describe(room)) for room in lobby.rooms]) != self._listed:
            self._listed = listed
            self._list_tables([Option(text, id=str(number)) for number, text in listed])

    def _list_tables(self, options: list[Option]) -> None:
        _, menu = self.app.translator, self._tables
        chosen = menu.highlighted_option and menu.highlighted_option.id
        if menu.has_focus and not options:
            self.screen.focus_next()
        menu.border_title, menu.can_focus = _("Tables"), bool(options)
        menu.set_options(options or [Option(_("No table is open yet."), disabled=True)])
        if options:
            menu.highlighted = next((n for n, each in enumerate(options) if each.id == chosen), 0)
        self.refresh_bindings()

    def _describe(self, room: Listing) -> Content:
        _, players = self.app.translator, ", ".join(room.players[:_PLAYERS_LISTED])
        title = _("Table {number}", number=str(room.number))
        terms = terms_of(room.terms, self.size.width - 5, _)
        return Content.assemble((title, "bold"), f" · {_(room.state)} · {players}\n{terms}")
