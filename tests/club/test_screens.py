"""The evening as a visitor's terminal shows it."""

import re
from contextlib import asynccontextmanager

import pytest
import segno

from tests.support.apps import TRUECOLOR, PyteTerminal, click, press, running, see, text_of, until
from tests.support.clubs import Person, finish, play, run_out_the_clock
from thirteen_tui.club import owner, seats
from thirteen_tui.club.invitation import Invitations
from thirteen_tui.engine.game import Phase
from thirteen_tui.ui.common import keyboard
from thirteen_tui.ui.visitor_app import VisitorApp

PHONE = 40, 24


@asynccontextmanager
async def at_screen(club, name, code=None, size=(80, 24), language="en", **options):
    """The app, and its visitor as a person whom the tests can also move without it."""
    person = Person(club, name, **options)
    terminal = PyteTerminal(size, TRUECOLOR | {"LANG": f"{language}.UTF-8"})
    async with running(VisitorApp(terminal, club, person.visitor, code)) as app:
        person.room = club.room_of(person.visitor)
        yield app, person
    club.release(person.visitor)


async def until_asked_to_stake(me, *others):
    room = me.room
    await play(
        [me, *others], lambda: room.game.phase is Phase.STAKES and room.question_for(me.name)
    )


def bells(app):
    return re.sub(rb"\x1b\].*?\x07", b"", app.terminal.display.raw).count(b"\x07")


@pytest.fixture
async def ann(club):
    club.invitations = Invitations("cards.example", 2213, "https://cards.example")
    return Person(club, "Ann", address="a").open(private=True)


async def test_the_waiting_room_has_a_line_a_link_and_its_qr_code(club, ann):
    code = ann.room.terms.code
    async with at_screen(club, "Bea", code) as (app, _):
        await see(app, f"ssh -t -p 2213 NAME@cards.example join {code}")
        await see(app, link := f"https://cards.example/#{code}")
        await see(app, "Waiting for Ann to start.")
        await press(app, "enter", "i")
        await see(app, "█ ▄▄▄▄▄ █")
        rows = [row.strip() for row in text_of(app).splitlines() if "█" in row]
        drawn = [[sign not in light for sign in row] for row in rows for light in ("█▀", "█▄")]
        due = segno.make_qr(link, error="L", boost_error=False).matrix_iter(border=2)
        assert drawn[:-1] == [list(map(bool, row)) for row in due]
        assert not ann.room.started


async def test_a_wrong_code_leads_to_the_lobby_with_the_reason(club):
    async with at_screen(club, "Bea", "BBBBBB") as (app, _):
        await see(app, "No open table has the code 'BBBBBB'.")
        await see(app, "Play now")


async def test_the_lobby_follows_who_is_here_and_lets_a_name_change(club):
    async with at_screen(club, "Bea") as (app, _):
        Person(club, "[b]Cy").open()
        await see(app, "Table 1 · waiting · [b]Cy")
        await see(app, "[b]Cy, Bea")
        await press(app, "end", "enter", *"[B]Сy", "enter")
        await see(app, "looks like")
        await press(app, "ctrl+u", *"Beatrix", "enter")
        await see(app, "Welcome, Beatrix.")
        await press(app, "right", "w")
        await see(app, "Beatrix  you, watching")


async def test_the_terms_carry_the_cast_and_whether_hints_are_allowed(club):
    async with at_screen(club, "Ann") as (app, _):
        await press(app, "down", "enter", *["down"] * 6, "right", "down", "right", "enter")
        await see(app, "bot, master")
        assert app.sitting.room.terms.advice


@pytest.mark.parametrize("advice", [True, False])
async def test_among_people_there_is_a_hint_only_if_the_terms_allow(club, ann, advice):
    ann.room.terms = ann.room.terms._replace(advice=advice)
    async with at_screen(club, "Bea", ann.room.terms.code, (120, 40)) as (app, bea):
        await until_asked_to_stake(bea, ann.start())
        await see(app, "Your stake")
        assert ("i Hint" in text_of(app)) == advice


async def test_a_turn_rings_titles_the_window_and_follows_into_other_screens(club, ann):
    room = ann.room
    async with at_screen(club, "Bea", room.terms.code) as (app, bea):
        screen = app.terminal.display.screen
        await until_asked_to_stake(bea, ann.start())
        await until(lambda: screen.title == "Your turn · Table 1 · Thirteen" and bells(app))
        await press(app, "l")
        await see(app, "Your stake: ")
        await click(app, "s left")
        await see(app, "enter Stake")
        await press(app, "s")
        await see(app, "Your stake: ")
        run_out_the_clock(room)
        await see(app, "Time ran out: the clock staked 10 for you.")

        app.settings, rung = app.settings.changed({"bell": "off"}), bells(app)
        await until_asked_to_stake(bea, ann)
        await until(lambda: room.deadline and "Your stake: " in text_of(app))
        assert bells(app) == rung


async def test_a_draft_outlives_each_change_of_screen_and_never_spills(club, ann):
    room = ann.room
    async with at_screen(club, "Bea", room.terms.code) as (app, bea):
        await press(app, "t", *"good luck Jin")
        await until_asked_to_stake(bea, ann.start())
        await see(app, "Your stake")
        await press(app, "alt+backspace", *"Jim")
        await see(app, "good luck Jim")
        assert room.question_for("Bea")
        await finish(ann, bea)
        await see(app, "Final standings")
        await press(app, *", quite a run", "enter")
        await see(app, "Bea: good luck Jim, quite a run")


async def test_the_enter_that_sends_a_remark_cannot_bounce_into_a_stake(club, ann, monkeypatch):
    monkeypatch.setattr(keyboard, "_HELD", 0)
    async with at_screen(club, "Bea", ann.room.terms.code) as (app, bea):
        await until_asked_to_stake(bea, ann.start())
        await see(app, "Your stake")
        app.screen.prompt.shown_at -= 10
        await press(app, "t", "a", "\r\r")
        await see(app, "Bea: a")
        assert ann.room.question_for("Bea")


async def test_a_bot_gives_way_to_a_person_who_has_its_name_in_another_language(club, ann):
    Person(club, "Борис").join(ann.room)
    await until(lambda: "Борис" in ann.room.game.purses)
    assert "Boris" not in ann.room.game.purses
    assert not ann.room.host.ledger.entries


async def test_an_invitation_pasted_as_it_is_gets_a_name(club):
    assert Person(club, "NAME").name not in ("NAME", "Guest")


async def test_a_removed_guest_who_returns_under_a_new_name_cannot_read_the_chat(club, ann):
    rude = Person(club, "rude", key=False, address="r").join(ann.room)
    owner.remove(ann.room, ann.visitor, rude.visitor.identity)
    ann.room.say(ann.visitor, "good riddance")
    async with at_screen(club, "nice", ann.room.terms.code, key=False, address="r") as (app, _):
        await see(app, "You have asked the owner")
        assert "riddance" not in text_of(app)


async def test_bots_have_their_names_in_the_viewers_language(club, ann):
    async with at_screen(club, "Иван", ann.room.terms.code, language="ru") as (app, ivan):
        await see(app, "Борис  бот")
        await finish(ann.start(), ivan)
        await see(app, "За вечер")
        await until(lambda: text_of(app).count("Глеб") >= 2, lambda: text_of(app))
        assert "Gleb" not in text_of(app)


async def test_the_owner_lets_in_mutes_locks_and_removes(club, ann):
    room, bea = ann.room, Person(club, "Bea", address="b").join(ann.room)
    ann.start().drop()
    async with at_screen(club, "Ann") as (app, _):
        Person(club, "Cy", address="c").join(room)
        room.say(bea.visitor, "rude words")
        await see(app, "Cy asks for a seat")
        await see(app, "rude words")
        await press(app, "w", "y")
        await until(lambda: room.players == ["Ann", "Bea", "Cy"])
        await press(app, "up", "m", "k")
        await see(app, "Bea  muted")
        await see(app, "k Unlock")
        await press(app, "x", "y", "escape")
        await see(app, "Ledger")
        assert (room.players, room.access.locked) == (["Ann", "Cy"], True)
        assert "rude words" not in text_of(app)


async def test_someone_removed_is_told_and_is_back_in_the_lobby(club, ann):
    async with at_screen(club, "Bea", ann.room.terms.code) as (app, bea):
        await press(app, "w")
        owner.remove(ann.room, ann.visitor, bea.visitor.identity)
        await see(app, "The owner has removed you")
        await press(app, "enter")
        await see(app, "Play now")
        assert ann.room.watchers == []


async def test_a_returning_guest_is_asked_for_the_pass(club, ann):
    code = ann.room.terms.code
    async with at_screen(club, "sam", code, key=False) as (app, sam):
        await see(app, f"your pass {sam.visitor.guest_pass}")
        assert str(app.parting).endswith(f"join {sam.visitor.guest_pass}")
    async with at_screen(club, "sam", code, key=False) as (app, _):
        await see(app, "A seat is kept for sam")
        await press(app, *sam.visitor.guest_pass.lower(), "enter")
        await see(app, "sam  you")
        assert ann.room.players == ["Ann", "sam"]
    async with at_screen(club, "sam", code, key=False) as (app, _):
        await click(app, "I am new")
        await see(app, "sam 2  you")


async def test_a_result_that_was_missed_is_shown_once_and_stays_in_past_games(
    club, ann, monkeypatch
):
    monkeypatch.setattr(seats, "EXPECTED_BACK_FOR", 0)
    room, bea = ann.room, Person(club, "Bea").join(ann.room)
    await play([ann.start(), bea], lambda: room.game.runs_done)
    bea.drop()
    room.people["Bea"].misses = 2
    await finish(ann)
    ann.leave()
    await until(lambda: room.closed)
    async with at_screen(club, "Bea") as (app, _):
        await see(app, "Final standings")
    async with at_screen(club, "Bea") as (app, _):
        await click(app, "Past games")
        await see(app, "1 game")
        await press(app, "enter")
        await see(app, "Final standings")
        await click(app, "Review")
        await see(app, "─ Review")


async def test_past_games_name_a_winning_bot_in_the_viewers_language(club, ann):
    await finish(ann.start())
    ann.leave()
    database = club.house.database
    database.write("UPDATE games SET winners = 'Nina, Boris'")
    database.write("UPDATE places SET place = 1 + (name != 'Boris')")
    database.write("UPDATE seats SET told = 1")
    async with at_screen(club, "Ann", language="ru") as (app, _):
        await click(app, "Мои партии")
        await see(app, "Nina, Борис")


async def test_an_evening_by_touch_alone(club):
    async with at_screen(club, "", size=PHONE, key="web:1") as (app, me):
        await click(app, "Open a table")
        await see(app, "Who may join")
        await click(app, "Open  ")
        await click(app, "Chat")
        await press(app, *"hello")
        await click(app, "Send")
        await see(app, f"{me.name}: hello")
        await click(app, "Done")
        await click(app, "Start")
        me.room = app.sitting.room
        await until(lambda: me.room.started)
        await finish(me)
        await click(app, "Rematch")
        await see(app, "Table 2")
        await until(lambda: me.room.deadline)
        while "Leave" not in text_of(app):
            await click(app, " … ")
        await click(app, "Leave")
        await click(app, "Yes ")
        await see(app, "Play now")
