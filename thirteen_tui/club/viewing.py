"""Building the views of a table, each with only what its reader may see."""

import hmac
import secrets
from functools import lru_cache

from thirteen_tui.club.invitation import Invitations
from thirteen_tui.club.room import Room
from thirteen_tui.club.seating import is_seated, people_in
from thirteen_tui.club.views import HeldStake, Listing, Person, Role, RoomView, TurnView
from thirteen_tui.club.visitor import Visitor
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import next_person, question_for
from thirteen_tui.errors import N_

_ALIAS_KEY = secrets.token_bytes()


@lru_cache(maxsize=1024)
def alias(identity: str) -> str:
    """What stands for an identity in a view, and cannot be traced back to it."""
    return hmac.digest(_ALIAS_KEY, identity.encode(), "sha256")[:8].hex()


def listing(room: Room) -> Listing:
    states = {
        N_("locked"): room.access.locked,
        N_("paused"): room.loop.paused,
        N_("waiting"): not room.loop.started,
        N_("between games"): room.game.ended,
    }
    state = next((state for state in states if states[state]), N_("playing"))
    players = tuple(seat.known_as for seat in room.seats.players)
    return Listing(room.id, room.number, state, players, room.terms)


def room_view(room: Room, reader: Visitor, invitations: Invitations) -> RoomView:
    seats, game, identity = room.seats, room.game, reader.identity
    seat, owner = seats.held.get(identity), room.access.owner
    seat_name = seat.name if seat and is_seated(game, seat.name) else ""
    trusted = not room.access.suspects(reader)
    unseated: Role = "asking" if identity in seats.asking else "watcher"
    return RoomView(
        number=room.number,
        code=room.code,
        stage="over" if game.ended else "playing" if room.loop.started else "waiting",
        role="player" if seats.of(identity) else unseated,
        walk_in=room.terms.walk_in,
        locked=room.access.locked,
        terms=room.terms,
        coached=room.terms.advice == "on" or people_in(game) == [seat_name],
        owner=owner.known_as if owner else "",
        is_owner=room.access.is_owner(reader),
        people=_people(room, identity),
        dropped=frozenset(seat.name for seat in seats.players if not seats.is_here(seat.identity)),
        removed=frozenset(seat.name for seat in seats.held.values() if seat.removed),
        chat=room.chat.heard_by(identity) if trusted else (),
        score=room.evening.score(game),
        voters=tuple(seat.known_as for seat in room.evening.voters),
        voted=identity in room.evening.votes,
        present=len(seats.expected),
        invitation=invitations.to(room.code) if trusted else None,
        seat_name=seat_name,
    )


def turn(room: Room, reader: Visitor) -> TurnView:
    loop, game, seat = room.loop, room.game, room.seats.of(reader.identity)
    question = loop.question_for(seat.name) if seat else None
    untimed = seat and question and seat.name not in loop.held and not loop.is_on_the_clock(seat)
    early = seat and seat.name in loop.held and question_for(game, seat.name)
    held = HeldStake(early, loop.held[early.player]) if early else None
    return TurnView(
        game=game,
        ledger=loop.host.ledger,
        question=None if held else question,
        held=held,
        staker=next_person(game) if game.phase is Phase.STAKES else "",
        ready=frozenset(loop.held),
        deadline=None if untimed else loop.clock.deadline or room.evening.next_game_at,
        expects_step=not (loop.waiting or game.ended),
        pace=room.terms.pace,
        alone=seat is not None and seat is loop.lone,
        paused=loop.paused,
        stalled=loop.stalled or room.stalled,
        sitting_out=bool(seat and seat.idle),
        wants_purse=bool(seat and seat.wants_purse),
        auto=reader.auto,
    )


def _people(room: Room, reader: str) -> tuple[Person, ...]:
    """Those who are asking for a seat, then the players, then the watchers."""
    seats, owner, people = room.seats, room.access.owner, []

    def add(identity: str, name: str, states: dict[str, bool]) -> None:
        shown = tuple(state for state in states if states[state])
        asking, muted = identity in seats.asking, room.chat.mutes(reader, identity)
        people.append(Person(alias(identity), name, shown, identity == reader, asking, muted))

    for seat in seats.players:
        here = seats.is_here(seat.identity)
        states = {
            N_("owner"): seat is owner,
            N_("dropped"): not here,
            N_("sitting out"): here and seat.idle and not room.game.ended,
        }
        add(seat.identity, seat.known_as, states)
    for identity, visitor in seats.visitors.items():
        if not seats.of(identity):
            states = {
                N_("asks for a seat") if identity in seats.asking else N_("watching"): True,
                N_("from a removed guest's address"): room.access.suspects(visitor),
            }
            add(identity, visitor.name, states)
    return tuple(sorted(people, key=lambda person: not person.asking))
