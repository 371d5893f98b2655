"""Words typed in the wrong place stake no more than the offer, however fast they come."""

import re
from random import Random

import pytest

from tests.support.apps import at_table, confirm, press, running, see, settled, text_of, until
from tests.support.clubs import play
from tests.support.visitors import at_screen, friend, until_asked_to_stake
from thirteen_tui.i18n import translator
from thirteen_tui.play.rules_text import RULES
from thirteen_tui.store.results import Results

SLIPS = "mmm quite well ok yes y okay kick exit max min quickly hi lol so wow да нет йод ьмм цук"
WORDS = sorted(
    {
        word
        for language in ("en", "ru")
        for _topic, text in RULES
        for word in re.findall(r"[^\W\d]+", translator(language)(text))
    }
)
BOUND = "cap cool hop pool local pop coach stop what halt зщз сщщд"
"""Each of their letters is a key at a shared table."""
SCREENS = {
    "table": [],
    "people": ["w", "down"],
    "leaving": ["escape"],
    "locking": ["w", "k"],
    "removing": ["w", "down", "x"],
    "quitting": ["q"],
    "ledger": ["l"],
    "help": ["?"],
    "chat": ["t"],
}


@pytest.fixture
async def owner_at_the_stake(club, ann):
    bea = friend(club, "Bea", ann, address="b")
    ann.start()
    ann.close()
    async with at_screen(club, "Ann") as app:
        await until_asked_to_stake(app.session, bea)
        await play([bea], lambda: not bea.turn().question)
        await see(app, "Your stake")
        yield app, bea


@pytest.mark.parametrize("screen", SCREENS)
async def test_no_line_moves_more_than_the_offer_or_does_what_cannot_be_undone(
    owner_at_the_stake, screen
):
    (app, bea), chance = owner_at_the_stake, Random(screen)
    for _ in range(5):
        await until_asked_to_stake(app.session, bea)
        while len(app.screen_stack) > 2:
            await press(app, "escape")
        await see(app, "Your stake")
        offer = app.screen.prompt.amount
        words = [
            chance.choice(chance.choice([WORDS, SLIPS.split(), BOUND.split()])) for _ in range(3)
        ]
        line = " ".join(words[: chance.randint(1, 3)])
        await press(app, *SCREENS[screen], line + "\r")
        room, game = bea.room(), bea.turn().game
        stakes = game.stakes or (game.result.stakes if game.result else {})
        assert stakes.get("Ann", offer) == offer, line
        assert app.return_code is None, line
        assert (room.locked, [each.name for each in room.people]) == (False, ["Ann", "Bea"]), line


@pytest.mark.parametrize("line", ["mmm", "can I stake 50", "well ok", "hello 500", "x 500", "жду"])
@pytest.mark.parametrize("at_once", [True, False])
async def test_a_line_with_a_stray_letter_commits_nothing(owner_at_the_stake, line, at_once):
    app, bea = owner_at_the_stake
    before = bea.turn().game, bea.room().chat
    await press(app, *([line] if at_once else line))
    await press(app, "enter")
    await see(app, "Enter did nothing")
    assert "is no key here" not in text_of(app)
    assert (bea.turn().game, bea.room().chat) == before


async def test_a_slip_undoes_nothing_and_disables_nothing(database):
    app, _host = at_table(database)
    async with running(app):
        await settled(app)
        await press(app, "p", "space", "x")
        await see(app, "“x” is no key here")
        assert app.settings.pace == "slow"
        await press(app, "q")
        await until(lambda: not app.is_running)


async def test_at_home_no_letter_takes_a_hint_or_picks_an_amount(database):
    app, host = at_table(database)
    async with running(app):
        await settled(app)
        await press(app, "i", "m", "enter")
        assert not host.game.runs_done
        await confirm(app)
    assert (host.game.result.stakes["Ann"], Results(database).hinted()) == (10, set())
