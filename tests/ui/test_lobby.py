"""A server's evening, as a visitor's terminal shows it."""

import re

import pytest
import segno

from tests.support.apps import click, open_history, press, see, settled, text_of, until
from tests.support.clubs import arrive, finish, opens, person, play
from tests.support.visitors import at_screen, friend, until_asked_to_stake
from thirteen_tui.terminal.page import FieldEdited, Presence


def bells(app):
    return re.sub(rb"\x1b\].*?\x07", b"", app.terminal.display.raw).count(b"\x07")


def said(session):
    return [line.text for line in session.room().chat if not line.news]


async def test_the_waiting_room_has_a_line_a_link_and_its_qr_code(club, ann):
    code = ann.room().code
    async with at_screen(club, "Bea", code) as app:
        await see(app, f"ssh -t -p 2213 NAME@cards.example join {code}")
        await see(app, link := f"https://cards.example/#{code}")
        await see(app, "Waiting for Ann to start.")
        await press(app, "enter", "i")
        await see(app, "█ ▄▄▄▄▄ █")
        rows = [row.strip() for row in text_of(app).splitlines() if "█" in row]
        drawn = [[sign not in light for sign in row] for row in rows for light in ("█▀", "█▄")]
        due = segno.make_qr(link, error="L", boost_error=False).matrix_iter(border=2)
        assert drawn[:-1] == [list(map(bool, row)) for row in due]
        assert ann.room().stage == "waiting"


async def test_a_wrong_code_leads_to_the_menu_and_a_pasted_link_to_the_table(club, ann):
    async with at_screen(club, "Bea", "BBBBBB") as app:
        await see(app, "No open table has the code 'BBBBBB'.")
        await click(app, "Enter a code")
        await press(app, f"\x1b[200~{ann.room().invitation.link}\x1b[201~", "enter")
        await see(app, "Waiting for Ann to start.")


async def test_someone_who_is_refused_a_seat_is_told_why_in_a_sentence(club, ann):
    ann.start()
    bot = next(iter(ann.turn().game.bots))
    async with at_screen(club, bot, ann.room().code, size=(120, 40)) as app:
        await see(app, "A bot in that game has your name")


async def test_the_menu_follows_who_is_here_and_lets_a_name_change(club):
    async with at_screen(club, "Bea") as app:
        await see(app, "Try the guided game")
        opens(arrive(club, "[b]Cy"), private=False)
        await see(app, "Table 1 · waiting · [b]Cy")
        await see(app, "[b]Cy, Bea")
        await press(app, "end", "enter")
        await click(app, "Your name")
        await press(app, "ctrl+u", *"[B]Сy", "enter")
        await see(app, "looks like")
        await press(app, "ctrl+u", *"Beatrix", "enter")
        await see(app, "Welcome, Beatrix.")
        await press(app, "right", "v")
        await see(app, "Beatrix  you, watching")


@pytest.mark.parametrize("key", [True, None], ids=["member", "guest"])
async def test_a_visitor_learns_as_at_home_and_only_a_members_games_are_kept(club, key):
    async with at_screen(club, "Bea", key=key) as app:
        await click(app, "  Practice")
        await click(app, "Guided game")
        await see(app, "Everyone has 1,000 chips")
        await press(app, "enter")
        await see(app, "You are a punter")
        await press(app, "enter", "tab", "p")
        await see(app, "tab Take")
        assert app.settings.pace == "slow"
        await press(app, "escape")
        await see(app, "Continue")
    async with at_screen(club, "Bea", key=key) as app:
        await see(app, "Settings")
        assert ("Continue" in text_of(app)) == bool(key)
    async with at_screen(club, "Cy") as app:
        await see(app, "Settings")
        assert not re.search("Continue|Results", text_of(app))


@pytest.mark.parametrize("bots", "02")
async def test_the_terms_carry_the_cast_the_wins_and_whether_hints_are_allowed(club, bots):
    async with at_screen(club, "Ann") as app:
        await click(app, "New table")
        await press(app, "down", bots, "down", "right", *["down"] * 5, "2")
        await press(app, "down", "down", "right", "enter")
        await see(app, "bot, master")
        await see(app, "hints · to 2 wins · 1 circuit · bank from 500 · minimum 10 · purse 1,000")


async def test_alone_with_bots_a_shared_table_behaves_as_at_home(start_club):
    club = start_club(clock=0.001)
    async with at_screen(club, "Ann") as app:
        await press(app, "enter")
        await until(lambda: getattr(app.screen, "prompt", None))
        waiting_at = app.session.turn().game
        await press(app, "p")
        assert app.settings.pace == "slow"
        await press(app, "?")
        await see(app, "Halve it")
        await press(app, "escape", "escape")
        await click(app, "Continue")
        await until(lambda: getattr(app.screen, "prompt", None))
        assert (app.session.turn().game, app.session.turn().deadline) == (waiting_at, None)


@pytest.mark.parametrize("advice", [True, False])
async def test_among_people_there_is_a_hint_only_if_the_terms_allow(club, advice):
    ann = opens(arrive(club, "Ann"), advice=advice, private=True)
    async with at_screen(club, "Bea", ann.room().code, (120, 40)) as app:
        ann.start()
        await until_asked_to_stake(app.session, ann)
        await see(app, "Your stake")
        assert ("tab Hint" in text_of(app)) == advice


async def test_a_turn_rings_titles_the_window_and_follows_into_other_screens(club, ann):
    async with at_screen(club, "Bea", ann.room().code) as app:
        screen = app.terminal.display.screen
        ann.start()
        await until_asked_to_stake(app.session, ann)
        await play([ann], lambda: not ann.turn().question)
        await until(lambda: screen.title == "Your turn · Table 1 · Thirteen" and bells(app))
        await press(app, "l")
        await see(app, "Your stake: ")
        await click(app, "s left")
        await see(app, "enter Stake")


async def test_what_the_clock_did_is_told_on_any_screen(start_club):
    club = start_club(clock=0.3)
    ann = opens(arrive(club, "Ann"), private=True)
    async with at_screen(club, "Bea", ann.room().code) as app:
        ann.start()
        await see(app, "Table 1 ·")
        await press(app, "s")
        await play([ann], lambda: "Time ran out: the clock" in text_of(app))


async def test_the_chat_stays_open_through_turns_and_screens_and_loses_no_letter(club, ann):
    async with at_screen(club, "Bea", ann.room().code) as app:
        await press(app, "t", *"hi", "enter", *"good luck Jin")
        ann.start()
        await until_asked_to_stake(app.session, ann)
        await play([ann], lambda: not ann.turn().question)
        await see(app, "s left. Esc to answer; your line will wait.")
        await press(app, "alt+backspace", *"Jim", "escape")
        await see(app, "enter Stake")
        await press(app, "t")
        await see(app, "good luck Jim")
        await finish(ann, app.session)
        await press(app, *", quite a run", "enter", *"mmm", "enter")
        await see(app, "Bea: mmm")
        assert said(ann) == ["hi", "good luck Jim, quite a run", "mmm"]
        await press(app, "escape")
        await see(app, "Final standings")


async def test_an_enter_that_was_on_its_way_from_the_table_is_no_vote(club, ann):
    async with at_screen(club, "Bea", ann.room().code) as app:
        answers = []
        app.terminal.display.screen.write_process_input = answers.append
        app.terminal.received(b"\x1b[0n")  # To the first frame's request: this terminal answers.

        def answer_requests():
            app.terminal.received("".join(answers).encode())
            answers.clear()

        ann.start()
        await play([ann, app.session], lambda: answer_requests() or ann.turn().game.ended)
        await until(lambda: "Final standings" in text_of(app) or answer_requests())
        await press(app, "enter")
        assert ann.room().voters == ()
        answer_requests()
        await press(app, "enter")
        assert ann.room().voters == ("Bea",)


async def test_a_pages_field_types_into_the_chat(club, ann):
    async with at_screen(club, "Bea", ann.room().code) as app:
        await press(app, "t")
        app.post_message(FieldEdited("всем удачи"))
        await press(app, "enter")
        assert said(ann) == ["всем удачи"]


async def test_earlier_chat_stays_in_place_as_new_lines_come(club, ann):
    for number in range(20):
        friend(club, f"p{number}", ann).say(f"line {number}.")
    async with at_screen(club, "Bea", ann.room().code) as app:
        await press(app, "t")
        await see(app, "line 19.")
        await press(app, "pageup", "pageup", "pageup")
        await see(app, "line 0.")
        ann.say("news")
        await until(lambda: app.screen._transcript._lines == ann.room().chat)
        await press(app, "x")
        assert "line 0." in text_of(app)
        await press(app, "pagedown", "pagedown", "pagedown")
        await until(lambda: "Ann: news" in "".join(text_of(app).splitlines()[:12]))


async def test_a_dropped_page_comes_back_to_the_same_amount(club, ann):
    async with at_screen(club, "Bea", ann.room().code) as app:
        ann.start()
        await until_asked_to_stake(app.session, ann)
        await see(app, "Your stake")
        await press(app, "2", "0")
        app.post_message(Presence(False))
        await until(lambda: "Bea" in ann.room().dropped)
        app.post_message(Presence(True))
        await until(lambda: not ann.room().dropped)
        await settled(app)
        assert app.screen.prompt.amount == 20


async def test_bots_have_their_names_in_the_viewers_language(club, ann):
    async with at_screen(club, "Иван", ann.room().code, language="ru") as app:
        await see(app, "Борис  бот")
        ann.start()
        await finish(ann, app.session)
        await see(app, "Ещё партию?")
        await see(app, "Глеб")
        assert "Gleb" not in text_of(app)


async def test_the_owner_lets_in_mutes_locks_and_removes(club, ann):
    bea = friend(club, "Bea", ann, address="b")
    ann.start()
    ann.close()
    async with at_screen(club, "Ann") as app:
        friend(club, "Cy", bea, address="c")
        bea.say("rude words")
        await see(app, "rude words")
        await press(app, "l")
        await see(app, "Cy asks for a seat")
        await press(app, "w", "enter")
        await until(lambda: "asks for a seat" not in text_of(app))
        await press(app, "up", "m", "k", "enter")
        await see(app, "Bea  muted")
        assert not bea.room().locked
        await press(app, "k", "left", "enter")
        await see(app, "k Unlock")
        await press(app, "x", "left", "enter")
        await until(lambda: not bea.room())
        assert [each.name for each in app.session.room().people] == ["Ann", "Cy"]
        assert "rude words" not in text_of(app)


async def test_news_is_seen_on_any_screen_and_someone_removed_is_back_at_the_menu(club, ann):
    async with at_screen(club, "Bea", ann.room().code) as app:
        await press(app, "?")
        ann.lock(True)
        await see(app, "Ann has locked the table.")
        ann.remove(person(ann, "Bea").id)
        await see(app, "The owner has removed you")
        await see(app, "No table is open yet.")


async def test_leaving_and_quitting_ask_first(club, ann):
    async with at_screen(club, "Bea", ann.room().code) as app:
        await press(app, "q")
        await see(app, "End your visit?")
        await press(app, "enter", "escape")
        await see(app, "Leave the table?")
        await press(app, "enter", "escape", "left", "enter")
        await see(app, "Play now")
        await press(app, "q", "left", "enter")
        await until(lambda: app.return_code == 0)


async def test_a_returning_guest_is_asked_for_the_pass(club, ann):
    code = ann.room().code
    async with at_screen(club, "sam", code, key=None) as app:
        await see(app, f"your pass {(guest_pass := app.session.me().guest_pass)}")
    async with at_screen(club, "sam", code, key=None) as app:
        await see(app, "A seat is kept for sam")
        await press(app, *guest_pass.lower(), "enter")
        await see(app, "sam  you")
        assert [each.name for each in ann.room().people] == ["Ann", "sam"]
    async with at_screen(club, "sam", code, key=None) as app:
        await click(app, "I am new")
        await until(lambda: re.search(r"sam 2  you +│", text_of(app)), lambda: text_of(app))


async def test_a_result_that_was_missed_is_shown_once_and_stays_in_the_history(start_club):
    club = start_club(clock=0.01)
    ann = opens(arrive(club, "Ann"), private=True)
    bea = friend(club, "Bea", ann)
    ann.start()
    await play([ann, bea], lambda: ann.turn().game.runs_done)
    bea.close()
    await finish(ann)
    ann.vote(True)
    await until(lambda: ann.room().number == 2)
    async with at_screen(club, "Bea") as app:
        await see(app, "Final standings")
        app.session.leave()
        await see(app, "Play now")
    async with at_screen(club, "Bea") as app:
        await click(app, "Results")
        await open_history(app)
        await see(app, " of 4")
        await press(app, "end", "v")
        await see(app, "─ Review")


async def test_an_evening_by_touch_alone(club):
    async with at_screen(club, "", size=(40, 32), key="web:1", touch=True) as app:
        await click(app, "New table")
        await see(app, "Who may join")
        await click(app, "Start")
        await click(app, "Chat")
        await press(app, *"hello", "enter")  # These come from the page's own field.
        await see(app, f"{app.player_name}: hello")
        await press(app, "escape")
        await click(app, "Start")
        await until(lambda: app.session.room().stage == "playing")
        await finish(app.session)
        await click(app, "Next game")
        await see(app, "Table 2")
