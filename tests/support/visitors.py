"""Visitors at their screens, beside friends who have only a session."""

from contextlib import asynccontextmanager

from tests.support.apps import TRUECOLOR, PyteTerminal, running, until
from thirteen_tui.club.session import Session
from thirteen_tui.engine.game import Phase
from thirteen_tui.ui.app import ThirteenApp


def admit(club, name, key=True, address=""):
    return Session(club, name, f"key of {name}" if key is True else key, address, None)


def open_table(session, seats=4, *, wins=0, advice=False, private=True):
    session.open_room(
        seats, 1000, 10, 1, wins=wins, cast=(), pace="instant", private=private, advice=advice
    )
    return session


def friend(club, name, at, **options):
    session = admit(club, name, **options)
    session.join(at.room().code)
    return session


@asynccontextmanager
async def at_screen(club, name, code=None, size=(80, 24), language="en", touch=False, **options):
    session = admit(club, name, **options)
    terminal = PyteTerminal(size, TRUECOLOR | {"LANG": f"{language}.UTF-8"})
    terminal.touch = touch
    try:
        async with running(
            ThirteenApp(session.profile, terminal, session=session, code=code)
        ) as app:
            yield app
    finally:
        session.close()


async def play(sessions, condition):
    """These people give the default answers until the condition holds."""

    def holds_or_plays():
        for session in sessions:
            if condition():
                return True
            if question := session.turn().question:
                session.answer(question, question.default)
            session.seen()
        return False

    await until(holds_or_plays)


async def until_asked_to_stake(me, *others):
    await play([me, *others], lambda: (q := me.turn().question) and q.phase is Phase.STAKES)


async def finish(*sessions):
    await play(sessions, lambda: sessions[0].turn().game.ended)
