"""Everyone at a table, as its list of people shows them."""

from typing import NamedTuple

from thirteen_tui.club.room import Room
from thirteen_tui.errors import N_


class Person(NamedTuple):
    """A player or a watcher."""

    name: str
    identity: str
    states: tuple[str, ...]
    """Untranslated."""


def company(room: Room) -> list[Person]:
    """Those who are asking for a seat come first, then the players, then the watchers."""
    present, owner, people = set(room.present), room.access.owner, []
    for name in room.players:
        sitter = room.people[name]
        states = {
            N_("owner"): name == owner,
            N_("dropped"): name not in present,
            N_("sitting out"): name in present and sitter.idle and not room.game.ended,
        }
        people.append(Person(name, sitter.identity, tuple(s for s in states if states[s])))
    visitors = {visitor.name: visitor for visitor in room.house.visitors}
    for name in filter(visitors.__contains__, room.watchers):
        identity = visitors[name].identity
        state = N_("asks for a seat") if identity in room.access.knocking else N_("watching")
        doubt = [N_("from a removed guest's address")] * room.access.suspects(visitors[name])
        people.append(Person(name, identity, (state, *doubt)))
    return sorted(people, key=lambda person: person.identity not in room.access.knocking)
