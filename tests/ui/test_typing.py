"""Words typed in the wrong place do no harm, however fast they come."""

import re
from random import Random

import pytest

from tests.support.apps import at_table, press, running, see, settled, text_of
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
        words = [chance.choice(chance.choice([WORDS, SLIPS.split()])) for _ in range(3)]
        line = " ".join(words[: chance.randint(1, 3)])
        await press(app, *SCREENS[screen], line + "\r")
        room, game = bea.room(), bea.turn().game
        stakes = game.stakes or (game.result.stakes if game.result else {})
        assert stakes.get("Ann", offer) == offer, line
        assert app.return_code is None, line
        assert (room.locked, [each.name for each in room.people]) == (False, ["Ann", "Bea"]), line


@pytest.mark.parametrize(
    "line", ["mmm", "quite", "can I stake 50", "and so", "well ok", "hello 500", "привет"]
)
@pytest.mark.parametrize("at_once", [True, False])
async def test_words_with_no_t_get_a_note_and_nothing_else(owner_at_the_stake, line, at_once):
    app, bea = owner_at_the_stake
    table, before, settings = app.screen, bea.turn().game, app.settings
    await press(app, *([line] if at_once else line))
    await see(app, "To chat, press Esc")
    await press(app, "enter")
    assert (app.screen, bea.turn().game, table.prompt.amount) == (table, before, 10)
    assert app.settings == settings


async def test_at_home_no_letter_takes_a_hint_or_picks_an_amount(database):
    app, host = at_table(database)
    async with running(app):
        await settled(app)
        await press(app, "i", "m")
        await see(app, "Those letters do nothing here.")
        await press(app, "escape", "enter")
        await settled(app)
        assert "Those letters" not in text_of(app)
    assert (host.game.result.stakes["Ann"], Results(database).hinted()) == (10, set())
