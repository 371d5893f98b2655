"""The table's buttons and the footer, under a finger or a mouse."""

from collections import defaultdict

import pytest

from tests.support.apps import (
    PyteTerminal,
    at_table,
    click,
    press,
    running,
    see,
    settled,
    text_of,
    until,
)
from tests.support.clubs import arrive, opens, play
from tests.support.visitors import at_screen
from thirteen_tui.engine.game import Phase
from thirteen_tui.ui.common.key_bar import KeyBar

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
        await click(app, "…")
        await click(app, "Chat")
        await see(app, "Tap here")
        await click(app, "Tap here")
        await click(app, "Stake ")
        await until(lambda: app.session.turn().game.stakes.get("Bob") == 27)


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
async def test_each_button_keeps_its_place_at_every_question_in_both_languages(database, size):
    places = defaultdict(set)
    for language in ("en", "ru"):
        terminal = PyteTerminal(size)
        terminal.touch = True
        app, host = at_table(database, terminal=terminal, language=language, chances="off")
        async with running(app):
            answered = set()
            while len(answered) < 4:
                await until(lambda app=app: app.screen.question)
                await settled(app)
                bar = app.screen.query_one(KeyBar)
                for (x, y, width, height), key in bar.laid_out(bar.view, bar.size):
                    places[key.command].add((x, y))
                    x, y = bar.region.x + x, bar.region.y + y
                    shown = [
                        row[x : x + width] for row in text_of(app).splitlines()[y : y + height]
                    ]
                    assert " ".join(" ".join(shown).split()).count(key.button or key.label)
                answered.add(host.game.phase)
                await press(app, "space" if host.game.phase is Phase.FLIP else "enter")
    assert {"stake", "bank", "cut", "turn", "hint", "auto", "leave", "up"} <= set(places)
    assert all(len(each) == 1 for each in places.values()), places
    sharing = {command for command, place in places.items() if place == places["stake"]}
    assert sharing == {"stake", "bank", "cut"}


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
        await see(app, "friends are in")
        assert app.session.turn().game.table.minimum == 25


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
