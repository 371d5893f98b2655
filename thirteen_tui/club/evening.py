"""What a table carries from one game to the next: its score, and the votes to go on."""

from thirteen_tui.club.clock import now
from thirteen_tui.club.seating import RoomSeat, is_seated
from thirteen_tui.club.seats import RoomSeats
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.score import Score
from thirteen_tui.play.terms import Terms
from thirteen_tui.store.rooms import Rooms


class Evening:
    """The score of a table's series, or of all its games if it plays none, and when to deal."""

    def __init__(self, store: Rooms, seats: RoomSeats, terms: Terms, clock: float) -> None:
        self._store, self._seats, self._terms, self._clock = store, seats, terms, clock
        self.next_game_at: float | None = None
        self.load()

    @property
    def is_mid_series(self) -> bool:
        return bool(self._terms.wins) and self._saved.score.winner is None

    @property
    def voters(self) -> list[RoomSeat]:
        return [seat for seat in self._seats.expected if seat.identity in self.votes]

    def load(self) -> None:
        self.votes = self._store.votes(self._seats.number)
        self._saved = self._store.scores.read(self._seats.number)

    def score(self, game: Game) -> Score:
        """The score, by the names that the players have in this game."""
        seats = (seat for seat in self._seats.held.values() if is_seated(game, seat.name))
        people = {seat.identity: seat.name for seat in seats}
        return self._saved.by_name({bot: bot for bot in game.bots} | people)

    def vote(self, identity: str, on: bool) -> None:
        self._store.set_vote(self._seats.number, identity, on)
        (self.votes.add if on else self.votes.discard)(identity)

    def next_game_is_due(self, owner: RoomSeat | None) -> bool:
        """Whether to deal: at once if all vote for it, and otherwise after a countdown.

        A series or a walk-in table goes on with no vote, unless its player is alone. A rematch
        takes most of the votes, or the owner's. Someone who has only just dropped still has a
        vote, so that a reload or a restart decides nothing.
        """
        seats, voters, expected = self._seats, self.voters, self._seats.expected
        goes_on = self._terms.walk_in or self.is_mid_series
        by_itself = goes_on and seats.active and (voters or not seats.lone)
        carried = 2 * len(voters) > len(expected) or owner in voters
        if not (seats.present and (by_itself or carried)):
            self.next_game_at = None
            return False
        self.next_game_at = self.next_game_at or now() + self._clock / (2 if goes_on else 1)
        return now() >= self.next_game_at or voters == expected
