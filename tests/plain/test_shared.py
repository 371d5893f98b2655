"""The plain front at a club's tables, with no network."""

import asyncio
import re
from random import Random
from types import SimpleNamespace

import pytest

from tests.support.clubs import (
    NEVER,
    arrive,
    events,
    game,
    is_asked,
    joins,
    opens,
    play,
    starts,
    until,
)
from tests.support.listeners import Person
from tests.support.punters import at_the_first_stakes
from thirteen_tui.club.club import Club
from thirteen_tui.engine.events import Flip, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.i18n import translators
from thirteen_tui.plain.lobby import visit_in_lines
from thirteen_tui.plain.words import Word, word_for
from thirteen_tui.play.rules_text import RULES
from thirteen_tui.ssh.lines import RemoteConsole


@pytest.fixture
async def club(database):
    club = Club(database, "instant", NEVER)
    yield club
    club.halt()


async def two_friends(club, **terms):
    ann = Person(opens(arrive(club, "Ann"), seats=2, **terms))
    bob = Person(arrive(club, "Bob"), ann.session.room().code)
    await bob.hears("Waiting for Ann to start")
    return ann, bob


async def test_friends_open_a_table_chat_play_a_series_and_vote_for_another(club):
    ann = Person(arrive(club, "Ann")).types("open", "bots", "1", "purse", "5k", "wins", "1", "")
    await ann.hears("Everyone starts with 5,000")
    await ann.hears("type start")
    bob = Person(arrive(club, "Bob")).types("who", "tables", "join 1", "start")
    await bob.hears("Here now: Ann, Bob.")
    await bob.hears("Table 1, waiting: Ann.")
    await bob.hears("Only the table's owner")
    bob.types("say hi \x1b[2J", "say hi \x1b[2J", "who")
    await bob.hears("Ann: owner.\nBob: has a seat.")
    await ann.hears(r"(Bob says: hi \[2J\n){2}")
    ann.types("start")
    await asyncio.gather(ann.plays_until("Games won"), bob.plays_until("Games won"))
    flips = [event for event in events(club, 1) if isinstance(event, Flip)]
    assert len(re.findall(" (?:comes|turns) the ", bob.text)) == len(flips)
    await ann.hears("Press Enter for the next game")
    await ann.types("").hears("To take your vote back")
    await bob.hears("Ready, 1 of 2: Ann")
    await bob.types("rematch").hears("Your card is")
    assert ann.session.room().number == 2


async def test_the_owner_admits_locks_and_removes_but_is_asked_first(club):
    ann = Person(starts(opens(arrive(club, "Ann"))))
    bob = Person(arrive(club, "Bob"), ann.session.room().code)
    await ann.hears("type admit Bob")
    ann.types("admit bob")
    await bob.hears("You have been let in")
    for word in ("lock", "remove Bob", "leave", "quit"):
        for no in ("", "no", "нет", "н", "yesterday"):
            await ann.types(word, no).hears("Nothing has changed")
    room = ann.session.room()
    assert (room.locked, room.role, len(room.people)) == (False, "player", 2)
    ann.types("lock", "yes", "remove Bob", "да")
    await bob.hears("Ann has locked the table")
    await bob.hears("The owner has removed you from table 1.\nMenu")
    await ann.types("leave").hears("Menu")
    assert ann.session.table_number, "she is alone with bots now, so the game waits"


async def test_a_removed_banker_has_no_place_and_whoever_comes_back_is_told(club):
    ann, bob = opens(arrive(club, "Ann"), seats=3, purse=10**6, circuits=9), arrive(club, "Bob")
    joins(bob, ann)
    starts(ann)
    await play(
        [ann, bob],
        lambda: game(ann).banker == "Bob" and is_asked(ann, Phase.STAKES),
        amount=lambda question: question.clamp(40),
    )
    ann.remove(ann.room().people[1].id)
    back = Person(ann)
    await back.hears("Bob has been removed")
    await back.hears("Your stake")
    places = await back.types("standings").hears(r"(.* chips\.\n)+Bob has been removed")
    assert (places.count("chips"), "first" in places, "third" in places) == (2, True, False)


async def test_the_clock_warns_moves_and_sits_out_whoever_is_silent(database):
    club = Club(database, "instant", 0.2)
    ann, bob = await two_friends(club, circuits=0)
    playing = asyncio.create_task(ann.types("start").plays_until("Bob is back in the game."))
    await bob.hears("1 second left")
    await bob.hears("Time ran out")
    await bob.hears("You are sitting out")
    await bob.hears("Bob sits out")
    bob.types("")
    await playing
    club.halt()


async def test_no_line_of_prose_moves_chips_or_changes_the_table(club):
    ann, bob = opens(arrive(club, "Ann"), advice=True), arrive(club, "Bob")
    joins(bob, ann)
    starts(ann)
    await play([ann, bob], lambda: is_asked(ann, Phase.STAKES))
    before = game(ann), ann.room()
    prose = [_(text) for _ in translators() for _heading, text in RULES]
    words = re.findall(r"[^\W\d]+", " ".join(prose + [word.value for word in Word]))
    # These are obeyed with no question, but move no chips.
    meant = Word.SAY, Word.MUTE, Word.HINT, Word.REVIEW, Word.YES
    words = sorted(word for word in set(words) if not word_for(word, meant))
    chance = Random(1)
    lines = words + [" ".join(chance.sample(words, 3)) for _ in range(200)]
    person = Person(ann)
    await person.hears("Your stake")
    await person.types(*lines, "no", "if 0").hears("The stake must be from")
    assert (game(ann), ann.room()) == before


async def test_chances_and_hints_need_the_tables_leave(club):
    ann, _bob = await two_friends(club)
    ann.types("start", "chances", "hint", "review")
    for _ in range(3):
        await ann.hears("Hints are not allowed at this table")
    assert "chance of first place" not in ann.text


async def test_a_guest_plays_now_drops_and_comes_back_with_the_pass(club):
    guest = Person(arrive(club, "Gus", key=False)).types("play")
    spelt = await guest.hears("(?<=your pass: )[A-Z ]+")
    await guest.plays_until("You stake")
    guest.visit.cancel()
    await asyncio.wait([guest.visit])
    guest.session.close()
    back = Person(arrive(club, "guest", key=False)).types(f"join {spelt}")
    await back.plays_until("Games won")
    assert any(isinstance(e, Stake) and e.player == "Gus" for e in events(club, 1))
    assert "You are " in back.text


async def test_a_member_finds_their_own_game_again_and_nobody_else_does(club):
    ann = Person(arrive(club, "Ann"), language="ru").types("лестница", "уйти", "выход")
    await ann.visit
    assert re.findall("[A-Za-z]+", ann.text.replace("Enter", "").replace("Ann", "")) == []
    ann.session.close()
    await Person(arrive(club, "Bob")).types("continue").hears("There is no unfinished game")
    await Person(arrive(club, "Ann")).types("continue").plays_until("On to rung 2")


@pytest.mark.parametrize(
    ("terminal", "before", "after", "late"),
    [
        ("xterm", b"1", b"7\r", True),
        ("xterm", b"17", b"\r", True),
        ("xterm", b"", b"17\r", False),
        ("xterm", b"5\x7f", b"17\r", False),
        (None, b"", b"17\n", True),
        (None, b"", b"\n", True),
        (None, b"", b"odds\n17\n", False),
    ],
)
async def test_a_line_answers_only_the_question_that_stood_when_it_was_begun(
    club, terminal, before, after, late
):
    ann, bob = opens(arrive(club, "Ann"), seats=2, purse=10**6, circuits=0), arrive(club, "Bob")
    joins(bob, ann)
    starts(ann)
    channel = SimpleNamespace(
        get_terminal_type=lambda: terminal,
        get_terminal_mode=lambda _mode: 1,
        get_terminal_size=lambda: (80, 24),
    )
    heard = bytearray()
    console = RemoteConsole(channel, heard.extend)

    async def until_ann_must_stake():
        await play([ann, bob], lambda: is_asked(ann, Phase.STAKES), lambda asked: asked.clamp(50))

    await until_ann_must_stake()
    visit = asyncio.create_task(visit_in_lines(console, {}, None, ann))
    await until(lambda: b"Your stake" in heard)
    console.received(before)
    ann.answer(ann.turn().question, 10)  # As the clock does.
    await until(lambda: b"You stake" in heard)
    heard.clear()
    await until_ann_must_stake()
    await until(lambda: b"Your stake" in heard)
    console.received(after)
    await until(lambda: b"Too late" in heard or b"You stake" in heard)
    assert (b"Too late" in heard, is_asked(ann, Phase.STAKES)) == (late, late)
    if late:
        console.received(b"17\n")
    await until(lambda: b"You stake 17." in heard)
    visit.cancel()


async def test_an_early_stake_can_be_changed_and_whoever_waits_is_asked_again(club):
    _, first, second, third = await at_the_first_stakes(club, 3)
    early, patient = Person(second, second.room().code), Person(third, third.room().code)
    await early.hears(f"{first.name} stakes first. Wait to see it, or answer now.\nYour stake")
    await early.types("311").hears("311 is held")
    await early.types("250").hears("250 is held")
    await patient.types("table").hears(f"Waiting for {first.name}.\nReady to stake: {second.name}.")
    first.answer(first.turn().question, 100)
    await early.hears("You stake 250.")
    await patient.hears(r"stakes 250.\nYour stake, from 10 to 150\?")
    await patient.types("120").hears("You stake 120.")
    assert "311" not in patient.text
    assert early.text.count("Your stake, from") == 1


async def test_a_name_can_be_changed_without_leaving_the_table(club):
    ann, bob = await two_friends(club)
    await bob.types("name Max", "yes").hears("Your name is now Max.")
    await ann.types("who").hears("Max: has a seat.")
