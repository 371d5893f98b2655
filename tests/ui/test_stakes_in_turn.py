"""Stakes that go down in turn, as the table shows them."""

import re

import pytest

from tests.support.apps import click, press, see, text_of, until
from tests.support.clubs import game, person
from tests.support.punters import at_the_first_stakes
from tests.support.visitors import at_screen, play


@pytest.mark.parametrize("size", [(80, 24), (40, 24)])
async def test_an_early_stake_is_shown_as_held_to_its_owner_and_as_ready_to_others(club, size):
    banker, first, second = await at_the_first_stakes(club, 2)
    async with (
        at_screen(club, second.name, size=size) as app,
        at_screen(club, banker.name, size=size) as other,
    ):
        await see(app, f"{first.name} stakes first.")
        await see(other, f"Waiting for {first.name}.")
        await see(other, "▶ to stake")
        await press(app, *"311", "enter")
        await see(app, "held 311")
        await see(other, "ready")
        await press(app, *"25")
        await see(app, "of 311 is held")
        await press(app, "7", "enter")
        await see(app, "held 257")
        first.answer(first.turn().question, 400)
        await see(app, "Your stake of 257 was cut to 100")
        await see(other, "100")
        assert game(first).stakes == {first.name: 400, second.name: 100}
        assert not re.search(rb"(?<![\d;])(311|257)", other.terminal.display.raw)


async def test_a_finger_holds_a_stake_and_changes_it(club):
    _, first, second = await at_the_first_stakes(club, 2)
    async with at_screen(club, second.name, size=(40, 32), touch=True) as app:
        for amount in (20, 40):
            await click(app, "×2")
            await click(app, " Stake ")
            await see(app, f"held {amount}")
        first.answer(first.turn().question, 10)
        assert game(first).stakes[second.name] == 40


async def test_an_amount_typed_in_the_chat_goes_on_offer_and_is_not_said(club):
    banker, first, _ = await at_the_first_stakes(club, 2)
    async with at_screen(club, first.name) as app:
        await see(app, "▶ your turn")
        await press(app, "t", *"310 or so?", "enter", *"310", "enter")
        await see(app, "enter Stake")
        assert ([line.text for line in banker.room().chat], game(banker).stakes) == (
            ["310 or so?"],
            {},
        )
        await press(app, "enter", "t", *"77", "enter")
        await until(lambda: len(banker.room().chat) == 2)
        assert (game(banker).stakes, banker.room().chat[-1].text) == ({first.name: 310}, "77")


async def test_someone_removed_while_typing_is_told_why_and_the_ledger_agrees(club):
    people = await at_the_first_stakes(club, 2)
    owner = next(each for each in people if each.room().is_owner)
    rude, other = (each for each in people if each is not owner)
    async with at_screen(club, rude.name) as app, at_screen(club, other.name) as onlooker:
        await press(app, "t", *"you are all")
        owner.remove(person(owner, rude.name).id)
        await see(app, "The owner has removed you")
        await press(app, *"cheats")
        assert "The owner has removed you" in text_of(app)
        await play([owner, onlooker.session], lambda: rude.name not in game(owner).purses)
        await press(onlooker, "l")
        await see(onlooker, f"{rude.name} is removed, with")
