"""The saved games: resume one, replay it, or delete it."""

from rich.text import Text
from textual.binding import Binding

from thirteen_tui.bots.characters import bot_name
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.store.history import History, Summary
from thirteen_tui.store.results import Results
from thirteen_tui.ui.common.canvas import FAINT, GOLD, TEXT, cells, left
from thirteen_tui.ui.common.dialog import Dialog
from thirteen_tui.ui.common.messages import GamePicked
from thirteen_tui.ui.common.rows import RowTable, flush_right
from thirteen_tui.ui.games.game_list import GameListScreen


class HistoryScreen(GameListScreen[Summary]):
    """It is no taller than its list."""

    BINDINGS = [
        Binding("enter", "resume", N_("Continue"), priority=True),
        Binding("enter", "replay", N_("Replay"), priority=True),
        Binding("r", "replay", N_("Replay")),
        Binding("v", "review", N_("Review")),
        Binding("d,delete", "delete", N_("Delete")),
    ]

    def __init__(self, history: History, results: Results, _: Translator) -> None:
        super().__init__(history.summaries(lambda name: bot_name(name, _)))
        self._places, self._hinted = results.places(), results.hinted()
        self._history = history

    def panel_title(self) -> str:
        return self.translator(N_("History"))

    def on_mount(self) -> None:
        self.query_one("#panel").styles.max_height = len(self.games) + 4

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("resume", "replay", "review", "delete"):
            return True
        game = self.game
        return game is not None and not (action == "resume" and game.chips)

    def action_resume(self) -> None:
        assert self.game
        self.post_message(GamePicked(self.game.number, "resume"))

    def action_replay(self) -> None:
        assert self.game
        self.post_message(GamePicked(self.game.number, "replay"))

    def action_review(self) -> None:
        assert self.game
        self.post_message(GamePicked(self.game.number, "review"))

    def action_delete(self) -> None:
        _, game = self.translator, self.game
        assert game
        text = _(
            "Delete game {number} for good? ({players})",
            number=str(game.number),
            players=game.players,
        )
        self.app.push_screen(Dialog(text, lambda: self._delete(game)))

    def _delete(self, game: Summary) -> None:
        self._history.delete(game.number)
        self.games.remove(game)

    def fill(self, table: RowTable, width: int) -> None:
        _, text = self.translator, self.app.palette.text
        # In a narrow window the time, the winner and then the players give way.
        date_width = 16 if width >= 90 else 10
        places = {game.number: self._place(game) for game in self.games}
        place_width = max(len(_("Your place")), *map(len, places.values()))
        room = width - len(str(self.games[0].number)) - date_width - place_width - 10
        shares = (room - room * 2 // 5, room * 2 // 5) if room >= 32 else (room + 2,)

        def row(game: Summary) -> list[Text]:
            details = game.players, game.outcome(_) if game.chips else ""
            won = game.number in self._places and self._places[game.number].place == 1
            return [
                flush_right(text(cells(str(game.number), FAINT))),
                text(cells(game.date[:date_width], FAINT)),
                text(cells(places[game.number], GOLD if won else TEXT)),
                *(text(left(cells(d), share)) for d, share in zip(details, shares, strict=False)),
            ]

        titles = "", _("Date"), _("Your place"), *(_("Players"), _("Winner"))[: len(shares)]
        table.fill(titles, map(row, self.games))

    def _place(self, game: Summary) -> str:
        _, place = self.translator, self._places.get(game.number)
        said = "" if game.chips else game.outcome(_)
        if place:
            said = _("{place} of {seats}", place=place.place, seats=place.seats)
        return _("{result}, hints", result=said) if game.number in self._hinted else said
