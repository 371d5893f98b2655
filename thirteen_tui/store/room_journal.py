"""Saving a shared game, and with each move what it means for the lists that a server keeps."""

from thirteen_tui.engine.events import Reveal, Settle
from thirteen_tui.engine.game import Game, Result
from thirteen_tui.engine.names import fold
from thirteen_tui.engine.steps import Step
from thirteen_tui.store.journal import Journal


class RoomJournal(Journal):
    """Saves winnings and places with the move that made them, so the two cannot disagree."""

    def save(self, step: Step, sealed: Reveal | None, checkpoint: str | None) -> None:
        game = step.after
        with self._database.transaction():
            super().save(step, sealed, checkpoint)
            if isinstance(step.event, Settle) and game.result:
                self._tally(game, game.result)
            elif game.ended:
                self._note_places(game)

    def _tally(self, game: Game, result: Result) -> None:
        """Only chips that pass between people count: bots would give away any amount."""
        stakes = {name: stake for name, stake in result.stakes.items() if name not in game.bots}
        if stakes and result.banker not in game.bots:
            between_people = result._replace(stakes=stakes)
            self._database.write_many(
                "UPDATE members SET runs = runs + 1, net = net + ? WHERE folded = ?",
                [(between_people.gain(name), fold(name)) for name in (result.banker, *stakes)],
            )

    def _note_places(self, game: Game) -> None:
        self._database.write_many(
            "INSERT INTO places VALUES (?, ?, ?, ?, ?)",
            [
                (self.number, name, name in game.bots, place, game.net(name))
                for place, name, _chips in game.standings()
            ],
        )
