"""What goes on around a shared game, in whole sentences: the company, the chat and the votes."""

from collections.abc import Iterator

from thirteen_tui.club.session import Session
from thirteen_tui.club.views import Person, RoomView, Turn
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.seating import may_refill
from thirteen_tui.errors import sentence
from thirteen_tui.i18n import Translator
from thirteen_tui.plain import reports


def notices(session: Session, _: Translator) -> Iterator[str]:
    return (sentence(_(notice.template, **notice.facts)) for notice in session.notices())


def arrival(room: RoomView, game: Game, _: Translator) -> Iterator[str]:
    yield _("This is table {number}.", number=str(room.number))
    if (invitation := room.invitation) and not room.walk_in:
        yield _("Its code is {code}.", code=" ".join(invitation.code))
        yield _(
            "To invite a friend: {line}", line=invitation.link or invitation.ssh_line(_("NAME"))
        )
    yield from reports.introduction(game, _)
    yield from (person(each, _) for each in room.people)
    yield from reports.removals(room.removed, _)
    yield _("To chat, type say and your words.")
    if game.ended:
        yield from reports.final_standings(game, room.seat_name, _)
    elif game.banker:
        yield from reports.position(game, _)
    yield from reports.score(room.score, game, room.seat_name, _)


def person(person: Person, _: Translator) -> str:
    states = [_(state) for state in person.states] or [_("has a seat")]
    if person.muted:
        states.append(_("muted"))
    return f"{person.name}: {', '.join(states)}."


def changes(old: RoomView, new: RoomView, turn: Turn, _: Translator) -> Iterator[str]:
    """All that is new between two views of a table, apart from what comes as a notice."""
    if old is new:
        return
    heard = set(map(id, old.chat))  # By identity, since the same words may be said twice.
    for line in new.chat:
        if not (line.news or id(line) in heard):
            yield _("{player} says: {words}", player=line.name, words=line.text)
    for each in new.people if new.is_owner else ():
        if each.asking and each not in old.people:
            yield _("{name} asks for a seat. To agree, type admit {name}.", name=each.name)
    for name in sorted(new.dropped - old.dropped):
        yield _("{name} has lost the connection.", name=name)
    if new.score.games != old.score.games and new.stage == "over":
        yield from reports.score(new.score, turn.game, new.seat_name, _)
    for name in new.voters:
        if name not in old.voters:
            yield _("{name} is ready for the next game.", name=name)


def status(room: RoomView, turn: Turn, _: Translator) -> str:
    """What the reader can do, unless that is to answer a question or to follow the game."""
    if turn.stalled:
        return sentence(_("the server cannot save just now"))
    if room.role == "watcher":
        return _("You are watching. To play, type sit.")
    if room.role == "asking":
        return _("You have asked the owner for a seat.")
    if room.stage == "waiting" and room.is_owner:
        return _("When everyone is here, type start.")
    if room.stage == "waiting":
        return _("{name} will start the game.", name=room.owner)
    if room.stage == "over":
        return _between_games(room, _)
    if turn.sitting_out:
        return _("You are sitting out. Press Enter to play again.")
    if needs_purse(room, turn):
        return _("You have no chips. For a fresh purse, type sit.")
    return "" if room.seat_name else _("You will be dealt in soon.")


def _between_games(room: RoomView, _: Translator) -> str:
    if room.voted and room.score.wins and not room.score.winner:
        return _("Waiting for the others.")
    if room.voted:
        return _("Waiting for the others. To take your vote back, type rematch.")
    if room.score.winner:
        return _("Press Enter for a new match, or type leave.")
    return _("Press Enter for the next game, or type leave.")


def needs_purse(room: RoomView, turn: Turn) -> bool:
    return may_refill(turn.game, room.seat_name) and not turn.wants_purse
