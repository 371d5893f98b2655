"""Whose seats a table is keeping."""

from thirteen_tui.club.clock import now
from thirteen_tui.club.codes import is_guest
from thirteen_tui.club.loop import SharedLoop
from thirteen_tui.club.quotas import MOST_PEOPLE
from thirteen_tui.club.seating import MISSES_TO_SIT_OUT, Sitter, is_seated
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.store.rooms import SavedSeat

WALK_IN_SEATS = 8
SEAT_KEPT_FOR = 3600.0
"""Seconds, for a player who has dropped or is sitting out, while others play."""
EXPECTED_BACK_FOR = 120.0
"""Seconds in which a drop is taken for a bad link, rather than the end of someone's evening."""


class Seats:
    """Keeps a table's `people`, and the database's copy of them, in step."""

    def __init__(self, table: SharedLoop, number: int) -> None:
        self._table, self._rooms, self._people = table, table.house.rooms, table.people
        self.load(number)

    @property
    def has_room(self) -> bool:
        if len(self._people) >= MOST_PEOPLE:
            return False
        expected = [name for name in self.expected() if not self._people[name].idle]
        return not self._table.terms.walk_in or len(expected) < WALK_IN_SEATS

    def expected(self) -> list[str]:
        """The players who are connected, or dropped only a moment ago."""
        present, lately = set(self._table.present), now() - EXPECTED_BACK_FOR
        players = self._table.players
        return [n for n in players if n in present or self._people[n].last_seen > lately]

    def load(self, number: int) -> None:
        game, self.number = self._table.game, number
        self._people.clear()
        for seat in self._rooms.seats(number):
            if not seat.given_up or (is_seated(game, seat.name) and seat.name not in self._people):
                sitter = Sitter(seat.identity, seat.address, bool(seat.given_up), last_seen=now())
                self._people[seat.name] = sitter
        for name in self._table.host.people:  # Schema 1 saved nothing to know a guest by.
            self._people.setdefault(name, Sitter("", "", leaving=True))
        for name in game.away:
            self._people[name].misses = MISSES_TO_SIT_OUT

    def company(self) -> list[SavedSeat]:
        people = self._people
        return [SavedSeat(n, people[n].identity, people[n].address) for n in self._table.players]

    def take(self, visitor: Visitor) -> None:
        name, identity, address = visitor.name, visitor.identity, visitor.address
        self._rooms.take_seat(self.number, SavedSeat(name, identity, address))
        sitter = self._people.setdefault(name, Sitter(identity, address))
        sitter.leaving, sitter.misses, sitter.last_seen = False, 0, now()

    def give_up(self, name: str, *, by_choice: bool = True) -> None:
        if self._table.started:
            self._rooms.give_up_seat(self.number, name, told=by_choice)
        else:
            self._rooms.forget_seat(self.number, name)
        self._people[name].leaving = True

    def resume(self) -> None:
        """A player has come to a deserted table. Friends get time to follow; strangers do not."""
        expected = self.expected()
        for name, sitter in self._people.items():
            if not self._table.terms.walk_in:
                sitter.last_seen = now()
            elif name not in expected:
                sitter.misses = MISSES_TO_SIT_OUT

    def release(self) -> None:
        """Forget those who have gone, and give up the seats that have been kept long enough."""
        table, game = self._table, self._table.game
        present, long_ago = set(table.present), now() - SEAT_KEPT_FOR
        active = {name for name in present if not self._people[name].idle}
        for name, sitter in list(self._people.items()):
            if sitter.leaving and not is_seated(game, name):
                del self._people[name]
            elif not sitter.leaving and name not in active:
                # A passing guest's name is not held for ever by a table that nobody visits.
                passing = table.terms.walk_in and is_guest(sitter.identity) and not present
                if sitter.last_seen < long_ago and (active or passing):
                    self.give_up(name, by_choice=False)
                elif is_seated(game, name) and not game.chips(name):
                    # A player with no chips is never asked, so the clock would not sit them out.
                    sitter.misses = MISSES_TO_SIT_OUT
