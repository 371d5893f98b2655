"""People at shared tables, each with a Session but no screen and no network."""

import asyncio
import time

from tests.support.window import PATIENCE
from thirteen_tui.club.session import Session
from thirteen_tui.play.terms import Terms
from thirteen_tui.store.journal import SavedGame

NEVER = 600
"""Seconds on a clock that is not meant to run out."""


def arrive(club, name, key=True, address="", only_table=None):
    """Admit someone: with a key made from their name, with the key given, or as a guest."""
    return Session(
        club, name, f"key of {name}" if key is True else key or None, address, only_table
    )


def opens(
    session,
    seats=4,
    purse=1000,
    minimum=10,
    circuits=1,
    *,
    cast=(),
    private=False,
    advice=False,
    **more,
):
    terms = Terms(
        access="private" if private else "public",
        bots=seats - 1,
        cast=",".join(cast),
        purse=purse,
        minimum=minimum,
        circuits=circuits,
        advice="on" if advice else "off",
        **{"pace": "instant", **more},
    )
    session.open_room(terms)
    return session


def starts(session):
    session.start()
    return session


def joins(session, friend, sit=True):
    session.join(friend.room().code, sit=sit)
    return session


def walks_in(session):
    session.play_now()
    return session


def returns(session):
    session.return_to_seat()
    return session


def game(session):
    return session.turn().game


def person(session, name):
    """Someone at this session's table, as it shows them."""
    (found,) = [each for each in session.room().people if each.name == name]
    return found


def told(session):
    """The notices that were waiting, in English."""
    return [(n.kind, n.template.format(**n.facts)) for n in session.notices()]


def events(club, number):
    return SavedGame(club.database, number).recording()[1]


def least(question):
    return question.default


def most(question):
    return question.most


async def play(sessions, condition, amount=least, looking=()):
    """These people answer, and those `looking` only see each step, until the condition holds."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, [s.room() for s in sessions]
        for session in (*sessions, *looking):
            session.seen()
        for session in sessions:
            if session.room() and (question := session.turn().question):
                session.answer(question, amount(question))
        await asyncio.sleep(0)


async def until(condition):
    await play((), condition)


async def finish(*sessions, amount=least, looking=()):
    await play(sessions, lambda: game(sessions[0]).ended, amount, looking)


async def next_game(*sessions):
    number = sessions[0].room().number
    for session in sessions:
        session.vote(True)
    await until(lambda: sessions[0].room().number != number)


async def at_rest(session):
    """Until the table has made every move that it can."""
    await asyncio.sleep(0)
    await play((), lambda: not session.turn().expects_step, looking=[session])


def is_asked(session, phase):
    question = session.turn().question
    return question is not None and question.phase is phase


def verifies(thirteen, folder, number):
    record = folder / "record.jsonl"
    record.write_text(thirteen("export", number)[1], encoding="utf-8")
    return thirteen("verify", record)[0] == 0
