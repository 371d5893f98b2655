"""The policies behind the handle on a game: each once, for every kind of game and both fronts."""

import asyncio
from contextlib import asynccontextmanager, suppress
from random import Random

import pytest

from tests.support.apps import PyteTerminal, click, press, running, settled, text_of, until
from tests.support.clubs import NEVER, arrive, opens, starts
from tests.support.games import table_of
from tests.support.listeners import Person
from thirteen_tui.club.club import Club
from thirteen_tui.engine.events import Bank, End, Settle, Stake
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.series import Series
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.ui.app import ThirteenApp


class AtTheScreen:
    """Someone at the full screen, who does what the words of the plain front say."""

    def __init__(self, app):
        self.app = app

    @property
    def text(self):
        return text_of(self.app)

    async def sees(self, text):
        await self.app.terminal.expect(text)

    async def does(self, deed):
        keys = {
            "continue": ["enter"],
            "leave": ["escape"],
            "hint": ["tab"],
            "yes": ["left", "enter"],
            "no": ["enter"],
            "skip": ["n"],
            "": ["enter"],
        }
        await press(self.app, *keys.get(deed, [*deed, "enter"]))

    async def reads_lesson(self, text):
        await self.sees(text[:30])
        await press(self.app, "enter")

    async def plays_until(self, text):
        while True:
            await settled(self.app)
            await until(lambda: all(worker.group != "chances" for worker in self.app.workers))
            if text in self.text:
                return
            footer = self.text.splitlines()[-1]
            if "space Turn" in footer:
                await press(self.app, "space")
            elif any(f"enter {key}" in footer for key in ("Stake", "Open the bank", "Cut")):
                await press(self.app, "enter")
            else:
                await asyncio.sleep(0)


class InLines(Person):
    async def sees(self, text):
        await self.hears(text)

    async def does(self, deed):
        self.types(deed)

    reads_lesson = sees


class Setting:
    """Where Ann plays: at home, at a table of her own on a server, or at a shared one."""

    seed = 3

    def __init__(self, kind, front, database):
        self.kind, self.front, self.database = kind, front, database
        self.club = None if kind == "home" else Club(database, "instant", NEVER)
        self._admit()
        self.profile.preferences.save({"pace": "instant", "name": "Ann", "chances": "off"})

    def deal(self, bots=1, *, circuits=1, wins=0, purse=1000, cast=()):
        """Begin a game, which then waits for her."""
        if self.kind == "shared":
            starts(opens(self.session, bots + 1, purse, 10, circuits, wins=wins, cast=cast))
            self.session.step_away()
        else:
            table = table_of(bots=bots, circuits=circuits, purse=purse, cast=cast)
            Series.begin(self.profile, table, wins=wins).close()

    def restart(self):
        self.session.close()
        self.club.halt()
        self.club = Club(self.database, "instant", NEVER)
        self._admit()

    def events(self, kind, number=1):
        events = SavedGame(self.database, number).recording()[1]
        return [e for e in events if isinstance(e, kind) and getattr(e, "player", "Ann") == "Ann"]

    @asynccontextmanager
    async def visit(self):
        if self.front == "plain":
            person = InLines(self.session, profile=self.profile)
            yield person
            person.visit.cancel()
            with suppress(asyncio.CancelledError):
                await person.visit
        else:
            app = ThirteenApp(self.profile, PyteTerminal(), session=self.session)
            async with running(app):
                yield AtTheScreen(app)

    @asynccontextmanager
    async def at_the_game(self):
        """A visitor comes straight to a seat that is kept, and otherwise by Continue."""
        async with self.visit() as ann:
            if self.kind != "shared":
                await ann.does("continue")
            yield ann

    def _admit(self):
        self.session = self.club and arrive(self.club, "Ann")
        self.profile = self.session.profile if self.session else Profile(self.database)


@pytest.fixture(params=["screen", "plain"])
def front(request):
    return request.param


@pytest.fixture(params=["home", "visitor's own", "shared"])
def kind(request):
    return request.param


@pytest.fixture
async def where(kind, front, database, monkeypatch):
    """Every kind of game gets the same cards."""
    setting = Setting(kind, front, database)
    monkeypatch.setattr(Dealer, "chance", lambda _, game: Random(f"{setting.seed}/{game.length}"))
    yield setting
    if setting.club:
        setting.club.halt()


own_games = pytest.mark.parametrize("kind", ["home", "visitor's own"])
on_a_server = pytest.mark.parametrize("kind", ["visitor's own", "shared"])


async def test_the_only_legal_amount_is_put_down_unasked_and_whoever_is_out_may_skip(where):
    where.profile.preferences.save({"pace": "fast"})  # At once, its words would be gone unseen.
    where.deal(bots=5, purse=10, circuits=3)
    async with where.at_the_game() as ann:
        await ann.sees("The only legal amount is 10.")
        await ann.sees("You are out.")
        assert (where.events(Stake), where.events(End)) == ([Stake("Ann", 10)], [])
        await ann.does("")
        await ann.sees("Final standings")
    assert where.events(End)


async def test_whoever_has_no_chance_left_may_skip_to_the_result(where):
    where.profile.preferences.save({"chances": "on"})
    where.seed = 2  # She banks first, and then has 20 chips against the last banker's 100.
    where.deal(purse=60, cast=["gambler"])
    async with where.at_the_game() as ann:
        await ann.plays_until("You can no longer come first.")
        assert where.events(End) == []
        await ann.does("skip")
        await ann.sees("Final standings")
    assert where.events(End)


async def test_the_first_answer_to_a_question_counts(where):
    where.deal()
    async with where.at_the_game() as ann:
        await ann.plays_until("apital")
        await ann.does("300")
        await until(lambda: where.events(Bank), lambda: ann.text)
    assert (where.events(Bank), "Too late" in ann.text) == ([Bank("Ann", 300)], False)


async def test_a_game_against_bots_is_left_unasked_and_waits_under_continue(where):
    where.deal()
    async with where.at_the_game() as ann:
        await ann.plays_until("Your stake")
        before = where.events(Stake)
        await ann.does("leave")
        await ann.sees("Menu" if where.front == "plain" else "Continue")
        await ann.does("continue")
        await ann.sees("Your stake")
        await ann.does("17")
        await until(lambda: where.events(Stake) == [*before, Stake("Ann", 17)], lambda: ann.text)


@pytest.mark.parametrize("circuits", [0, 1])
async def test_hints_need_a_circuit_limit_and_are_noted(where, circuits):
    where.deal(circuits=circuits)
    async with where.at_the_game() as ann:
        await ann.plays_until("Your stake")
        await ann.does("hint")
        if circuits:
            await ann.sees("Best")
        else:
            await ann.does("10")
            await until(lambda: where.events(Stake))
    assert bool(where.database.read("SELECT * FROM hints")) == bool(circuits)


async def test_a_series_goes_on_from_its_standings(where):
    where.deal(wins=2)
    async with where.at_the_game() as ann:
        await ann.plays_until("Final standings")
        await ann.sees("ext game")
        await ann.does("")
        await ann.plays_until("Your stake")
        await ann.does("17")
        await until(lambda: Stake("Ann", 17) in where.events(Stake, 2), lambda: ann.text)


@own_games
async def test_a_rung_opens_with_its_lesson_and_a_hint_on_it_is_asked_about_first(where):
    Series.begin_rung(
        where.profile, "Ann", translator("en"), 1
    ).close()  # The guide has been skipped.
    async with where.at_the_game() as ann:
        await ann.reads_lesson(RUNGS[1].lesson)
        await ann.reads_lesson(RUNGS[1].example)
        await ann.plays_until("Your stake")
        for answer, hints in ("no", 0), ("yes", 1):
            await ann.does("hint")
            await ann.sees("will not climb the rung")
            await ann.does(answer)
            await ann.sees("Best" if hints else "Your stake")
            assert len(where.database.read("SELECT * FROM hints")) == hints


@on_a_server
async def test_a_restart_leads_back_to_the_game_that_was_being_played(where):
    where.deal()
    async with where.at_the_game() as ann:
        await ann.plays_until("Your stake")
    where.restart()
    async with where.visit() as ann:
        await ann.sees("Your stake")
        await ann.does("leave")
        await ann.sees("Menu" if where.front == "plain" else "Continue")
    where.restart()
    async with where.visit() as ann:
        await ann.sees("Menu" if where.front == "plain" else "Continue")


@pytest.mark.parametrize("kind", ["visitor's own"])
async def test_continue_leads_to_the_game_that_was_played_last(where):
    async def goes_to(word, item):
        await (ann.does(word) if where.front == "plain" else click(ann.app, item))

    where.profile.climb(0)
    Series.begin_rung(where.profile, "Ann", translator("en")).close()
    async with where.at_the_game() as ann:
        await ann.reads_lesson(RUNGS[1].lesson)
        await ann.reads_lesson(RUNGS[1].example)
        await ann.plays_until("Your stake")
        await ann.does("leave")
        await goes_to("play", "Play now")
        await ann.plays_until("Your stake")
        await ann.does("leave")
        await ann.does("continue")
        await ann.sees("able 2")
        await ann.sees("Your stake")
        await ann.does("leave")
        await goes_to("ladder", "Practice")
        if where.front == "screen":
            await ann.sees("Endgames")
            await ann.does("")
            await ann.sees("climbed")
            await ann.does("")
        await ann.sees(RUNGS[1].title + ("." if where.front == "plain" else " ·"))
    where.restart()
    async with where.visit() as ann:
        await ann.sees(RUNGS[1].title)
        await ann.sees("Your stake")
        await ann.does("leave")
        await ann.does("continue")
        await ann.sees(RUNGS[1].title + ("." if where.front == "plain" else " ·"))


@own_games
async def test_the_old_game_has_no_coach_tells_the_winnings_and_keeps_the_seat(where):
    async def sits_down():
        await (ann.does("old") if where.front == "plain" else click(ann.app, "The old game"))
        await ann.plays_until("Your stake")

    where.profile.preferences.save({"chances": "on"})
    async with where.visit() as ann:
        await sits_down()
        await ann.does("70")
        await until(lambda: where.events(Settle))
        await ann.plays_until("Your stake")
        assert not any(word in ann.text for word in ("Hint", "likely", "trail", "first place"))
        await ann.does("leave")
        await ann.sees("You get up")
        chips = where.events(Settle)[-1].purses["Ann"]
        outcome = f"won {chips - 1000:,}" if chips > 1000 else f"lost {1000 - chips:,}"
        assert f"You get up with {chips:,}. You have {outcome}." in ann.text
        await ann.does("")
        await sits_down()
    table = SavedGame(where.database, 1).table
    assert (where.profile.history.numbers(), len(table.bots), table.circuits) == ([1], 3, 0)
