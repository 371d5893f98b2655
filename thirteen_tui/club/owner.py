"""What a table's owner can do about the people at it."""

import logging

from thirteen_tui.club.room import Room
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.errors import N_

log = logging.getLogger(__name__)


def let_in(room: Room, by: Visitor, identity: str) -> None:
    """Give a seat to someone who has asked for one."""
    room.access.check_owner(by)
    if visitor := room.access.knocking.get(identity):
        room.check_seat_for(visitor)
        room.seats.take(visitor)
        del room.access.knocking[identity]
        room.announce(N_("{name} has been let in."), visitor.name)


def lock(room: Room, by: Visitor, locked: bool) -> None:
    room.access.check_owner(by)
    room.access.lock(locked)
    news = N_("{name} has locked the table.") if locked else N_("{name} has unlocked the table.")
    room.announce(news, by.name)


def remove(room: Room, by: Visitor, identity: str) -> None:
    """Put out a player or a watcher, for as long as the table lasts."""
    room.access.check_owner(by)
    known = [(v.name, v.address) for v in room.house.visitors if v.identity == identity]
    known += [(name, s.address) for name, s in room.people.items() if s.identity == identity]
    if known:
        name, address = known[0]
        room.access.bar(identity, address)
        room.stand(name)
        room.announce(N_("{name} has been removed."), name)
        log.info("table %d: %s removes %s", room.number, by.name, name)
