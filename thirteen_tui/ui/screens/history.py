"""The saved games: resume one, replay it, or delete it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from thirteen_tui.errors import N_
from thirteen_tui.store.history import Summary
from thirteen_tui.ui.canvas import FAINT, TEXT, Cells, Ink, cells, centre, left, right
from thirteen_tui.ui.keys import Shortcut
from thirteen_tui.ui.screens.notice import NoticePage
from thirteen_tui.ui.screens.page import Page
from thirteen_tui.ui.widgets.bars import Header, Heading
from thirteen_tui.ui.widgets.roll import Lines, Roll

if TYPE_CHECKING:
    from thirteen_tui.ui.home_app import HomeApp


class HistoryPage(Page):
    def __init__(self, app: "HomeApp") -> None:
        self._home = app
        self._games = app.history.summaries()
        self.header, self.roll = (
            Header(app.display_settings),
            Roll(app.display_settings, width=120, cursor=True),
        )
        super().__init__(app, self.header, self.roll)

    def shortcuts(self) -> Iterator[Shortcut]:
        if self._games:
            game = self._games[self.roll.position]
            if game.chips:
                yield Shortcut("enter r", lambda: self._home.replay(game.number), N_("Replay"))
            else:
                yield Shortcut("enter", lambda: self._home.resume(game.number), N_("Continue"))
                yield Shortcut("r", lambda: self._home.replay(game.number), N_("Replay"))
            yield Shortcut("d delete", lambda: self._ask_to_delete(game), N_("Delete"))
            yield from self.roll.shortcuts()
        yield from super().shortcuts()

    def present(self) -> None:
        _ = self.translator
        count = _.plural("{n} game", "{n} games", len(self._games))
        self.header.show(Heading(_("History"), (count,)))
        self.roll.show(self._lines)

    def _lines(self, width: int, _height: int) -> Lines:
        _, games = self.translator, self._games
        if not games:
            nothing = centre(cells(_("No games yet. Yours will be kept here."), FAINT), width)
            return Lines(0, lambda _index: (), ((), (), nothing))
        digits = len(str(games[0].number)) + 1
        room = width - digits - 22
        outcome = room * 9 // 20

        def line(number: str, date: str, players: str, result: str, ink: Ink) -> Cells:
            return (
                right(cells(number, FAINT), digits)
                + left(cells(f"  {date}", FAINT), 20)
                + left(cells(players, ink), room - outcome)
                + left(cells(f"  {result}", ink), outcome + 2)
            )

        def game_line(index: int) -> Cells:
            game = games[index]
            return line(str(game.number), game.date, game.players, game.outcome(_), TEXT)

        return Lines(
            len(games), game_line, ((), line("", _("Date"), _("Players"), _("Winner"), FAINT))
        )

    def _ask_to_delete(self, game: Summary) -> None:
        _ = self.translator
        text = _(
            "Delete game {number} for good? ({players})",
            number=str(game.number),
            players=game.players,
        )
        self._home.push_screen(NoticePage(self._home, text, lambda: self._delete(game)))

    def _delete(self, game: Summary) -> None:
        self._home.history.delete(game.number)
        self._games.remove(game)
        self.roll.move(0)
