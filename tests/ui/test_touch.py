"""The table's buttons and the footer, under a finger or a mouse."""

import pytest

from tests.support.apps import click, press, see, settled, text_of, until
from tests.support.clubs import arrive, opens, play
from tests.support.visitors import at_screen
from thirteen_tui.engine.game import Phase

UPRIGHT, SIDEWAYS = (40, 32), (117, 21)


async def asked_to_stake(app, ann):
    await see(app, "Waiting for Ann")
    ann.start()

    def may_stake_freely():
        question = app.session.turn().question
        return question and question.phase is Phase.STAKES and question.most > 100

    await play([app.session, ann], may_stake_freely)
    mine = app.session.turn().question.identity
    await until(lambda: (prompt := app.screen.prompt) and prompt.question.identity == mine)
    await see(app, "Your stake")
    return app.screen.prompt


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
async def test_a_finger_can_give_any_amount_and_chat_meanwhile(club, size):
    ann = opens(arrive(club, "Ann"), private=True)
    async with at_screen(club, "Bob", ann.room().code, size, touch=True) as app:
        await asked_to_stake(app, ann)
        steps = [("×2", 20), ("+ ", 30), ("- ", 20), ("÷2", 10), ("123", 10)]
        for button, amount in [*steps, ("2 ", 2), ("9 ", 29), ("← ", 2), ("7 ", 27)]:
            await click(app, button)
            await until(
                lambda amount=amount: app.screen.prompt.amount == amount, lambda: text_of(app)
            )
        await click(app, "+ -")
        await click(app, "Chat")
        await see(app, "Tap here")
        await click(app, "Tap here")
        await click(app, "Stake ")
        await until(lambda: app.session.turn().game.stakes.get("Bob") == 27)


@pytest.mark.parametrize(("size", "x", "y"), [(UPRIGHT, 25, 27), (SIDEWAYS, 91, 19)])
async def test_only_a_button_that_commits_chips_ever_lies_in_its_place(club, size, x, y):
    """So a second tap on any other, or one that comes late, cannot commit chips."""
    ann = opens(arrive(club, "Ann"), private=True)
    async with at_screen(club, "Bob", ann.room().code, size, touch=True) as app:
        await see(app, "Waiting for Ann")
        ann.start()
        labels = {Phase.STAKES: "Stake", Phase.CAPITAL: "Open the bank"}
        labels |= {Phase.CUT: "Cut", Phase.FLIP: "Turn"}
        found = {}
        while len(found) < len(labels):
            await play([ann], lambda: app.session.turn().question)
            question = app.session.turn().question
            await see(app, f" {labels[question.phase]} ")
            found[question.phase] = text_of(app).splitlines()[y][x:].strip()
            app.session.answer(question, question.default)
        assert found == labels | {Phase.CUT: "", Phase.FLIP: ""}


async def test_an_upright_table_shows_a_whole_line_of_chat(club):
    ann = opens(arrive(club, "Ann"), private=True)
    async with at_screen(club, "Bob", ann.room().code, UPRIGHT, touch=True) as app:
        await asked_to_stake(app, ann)
        ann.say("This line is much too long for one row of a phone, goodbye")
        await see(app, "Ann: This line")
        await see(app, "goodbye")


async def test_a_mouse_steps_the_amount_both_ways(club):
    ann = opens(arrive(club, "Ann"), private=True)
    async with at_screen(club, "Bob", ann.room().code) as app:
        await asked_to_stake(app, ann)
        for arrow, amount in (("↑", 20), ("↑", 30), ("↓", 20)):
            await click(app, arrow)
            await until(lambda amount=amount: app.screen.prompt.amount == amount)


async def test_a_number_in_a_form_takes_the_keyboard_only_while_it_is_open(club):
    async with at_screen(club, "Bob", size=UPRIGHT, touch=True) as app:
        await click(app, "New table")
        await click(app, "Minimum")
        await press(app, "2", "5", "escape")
        await click(app, "Start")
        await see(app, "minimum 25")


async def test_the_rules_keep_their_place_when_the_phone_is_turned(club):
    async with at_screen(club, "Bob", size=UPRIGHT, language="ru", touch=True) as app:
        await click(app, "Правила")
        await see(app, "Назад")
        top = text_of(app)
        await press(app, *["down"] * 6)
        await until(lambda: text_of(app) != top and app.screen.focused.scroll_y == 6)
        await settled(app)
        place = text_of(app).splitlines()[2]
        for size in (SIDEWAYS, UPRIGHT):
            app.terminal.resize(size)
            await until(lambda size=size: app.screen.size == size)
        await see(app, place)
        assert text_of(app).splitlines()[2] == place
