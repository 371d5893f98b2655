"""What goes on around a shared game, in whole sentences: the company and the chat."""

from collections.abc import Iterator

from thirteen_tui.club.session import Session
from thirteen_tui.club.views import Person, RoomView
from thirteen_tui.engine.game import Game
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
    yield _("To chat, type say and your words.")


def person(person: Person, _: Translator) -> str:
    states = [_(state) for state in person.states] or [_("has a seat")]
    if person.muted:
        states.append(_("muted"))
    return f"{person.name}: {', '.join(states)}."


def changes(old: RoomView, new: RoomView, _: Translator) -> Iterator[str]:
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
