"""A visitor's own games on this server."""

from dataclasses import dataclass
from datetime import datetime

from rich.text import Text
from textual.binding import Binding
from textual.message import Message

from thirteen_tui.analysis.prospects import ordinal
from thirteen_tui.bots.characters import bot_name
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.store.past_games import PastGame
from thirteen_tui.ui.common.canvas import FAINT, GOLD, TEXT, by_sign, cells, fit
from thirteen_tui.ui.common.rows import RowTable, flush_right
from thirteen_tui.ui.games.game_list import GameListScreen


@dataclass
class ResultWanted(Message):
    """The final standings of a past game are to be shown."""

    game: PastGame


class PastGamesScreen(GameListScreen[PastGame]):
    """Enter shows a finished game's standings."""

    BINDINGS = [Binding("enter", "standings", N_("Standings"), priority=True)]

    def panel_title(self) -> str:
        return self.translator(N_("Past games"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "standings" or bool(self.game and self.game.winners)

    def action_standings(self) -> None:
        if self.game and self.game.winners:
            self.post_message(ResultWanted(self.game))

    def fill(self, table: RowTable, width: int) -> None:
        _, text = self.translator, self.app.palette.text
        date, columns = ("%Y-%m-%d %H:%M", 5) if width >= 66 else ("%Y-%m-%d", 4)

        def row(game: PastGame) -> list[Text]:
            place = (
                ordinal(game.place, _) if game.place else "" if game.winners else _("unfinished")
            )
            net = "" if game.net is None else _.signed(game.net)
            return [
                flush_right(text(cells(str(game.number), FAINT))),
                text(cells(datetime.fromtimestamp(game.started).strftime(date), FAINT)),
                text(cells(place, GOLD if game.place == 1 else TEXT if game.place else FAINT)),
                flush_right(text(cells(net, by_sign(game.net or 0)))),
                text(fit(cells(_winners(game, _)), 20)),
            ][:columns]

        titles = "", _("Date"), _("Place"), _("Result"), _("Winner")
        table.fill(titles[:columns], map(row, self.games), 2 if self.has_class("-upright") else 1)


def _winners(game: PastGame, _: Translator) -> str:
    names, bots = ((listed or "").split(", ") for listed in (game.winners, game.winning_bots))
    return ", ".join(bot_name(name, _) if name in bots else name for name in names)
