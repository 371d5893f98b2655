"""A day whose positions are stored already, as an earlier version would have left them."""

from datetime import date

from thirteen_tui.analysis.evaluator import best_amount
from thirteen_tui.i18n import translator
from thirteen_tui.play.daily import Daily
from thirteen_tui.play.positions import Diagram
from thirteen_tui.store.dailies import POSITIONS, Dailies

DAY = date(2026, 3, 1)
RIGHT, WRONG = 201, 10
"""With 800 chips against 1,200, they finish first 59% and 38% of the time."""


def lay_out(database, *days):
    for day in days or [DAY]:
        position = Diagram(["steady"], [800, 1200], banker=1, banks=1, capital=500)
        Dailies(database).keep_positions(day, [position] * POSITIONS)


async def answer(course, amount):
    """To the next endgame of a course. With None, the best amount."""
    endgame = await course.next("Ann", translator("en"))
    amount = best_amount(endgame.game, endgame.question) if amount is None else amount
    await course.answer(endgame, endgame.question.clamp(amount), translator("en"))
    return endgame


def losses(database, day=DAY, owner=""):
    return [each.lost for each in Dailies(database, owner).answers(day)]


async def play_day(profile, amounts=(RIGHT,) * POSITIONS, today=DAY, day=None):
    lay_out(profile.database, day or today)
    daily = Daily(profile, today, day)
    for amount in amounts:
        await answer(daily, amount)
    return daily
