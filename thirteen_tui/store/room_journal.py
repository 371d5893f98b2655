"""Saving a shared game, and with each move what it means for the lists that a server keeps."""

from thirteen_tui.engine.events import End, Leave, Reveal, Settle
from thirteen_tui.engine.game import Game, Result
from thirteen_tui.engine.steps import Step
from thirteen_tui.store.journal import Journal


class RoomJournal(Journal):
    """Saves winnings and places with the move that made them, so the two cannot disagree."""

    def _write(self, step: Step, sealed: Reveal | None, checkpoint: str | None) -> None:
        event, game = step.event, step.after
        if isinstance(event, Settle | End) or (isinstance(event, Leave) and game.runs_done):
            self._note_nets(step.before if isinstance(event, Leave) else game)
        if isinstance(event, Settle) and game.result:
            self._tally(game, game.result)
        elif game.ended:
            self._note_places(game)
        super()._write(step, sealed, checkpoint)

    def _note_nets(self, game: Game) -> None:
        rows = [(game.net(name), self.number, name) for name in game.purses.keys() - game.bots]
        self._database.write_many("UPDATE seats SET net = ? WHERE game = ? AND name = ?", rows)

    def _tally(self, game: Game, result: Result) -> None:
        """Add up members' winnings from other people. Bots would give away any amount."""
        stakes = {name: stake for name, stake in result.stakes.items() if name not in game.bots}
        if stakes and result.banker not in game.bots:
            gain = result._replace(stakes=stakes).gain
            self._database.write_many(
                "UPDATE members SET runs = runs + 1, net = net + ?"
                " WHERE key IN (SELECT identity FROM seats WHERE game = ? AND name = ?)",
                [(gain(name), self.number, name) for name in (result.banker, *stakes)],
            )

    def _note_places(self, game: Game) -> None:
        self._database.write_many(
            "INSERT INTO places VALUES (?, ?, ?, ?, ?)",
            [
                (self.number, name, name in game.bots, place, game.net(name))
                for place, name, _chips in game.standings()
            ],
        )
