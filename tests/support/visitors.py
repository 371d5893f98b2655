"""Visitors at their screens, beside friends who have only a session."""

from contextlib import asynccontextmanager

from tests.support.apps import TRUECOLOR, PyteTerminal, running
from tests.support.clubs import arrive, is_asked, joins, play
from thirteen_tui.engine.game import Phase
from thirteen_tui.ui.app import ThirteenApp


def friend(club, name, at, **options):
    return joins(arrive(club, name, **options), at)


@asynccontextmanager
async def at_screen(club, name, code=None, size=(80, 24), language="en", touch=False, **options):
    session = arrive(club, name, **options)
    terminal = PyteTerminal(size, TRUECOLOR | {"LANG": f"{language}.UTF-8"})
    terminal.touch = touch
    try:
        async with running(
            ThirteenApp(session.profile, terminal, session=session, code=code)
        ) as app:
            yield app
    finally:
        session.close()


async def until_asked_to_stake(me, *others):
    await play([me, *others], lambda: is_asked(me, Phase.STAKES))
