import asyncio
import hashlib
import threading
from dataclasses import replace

import pytest

from tests.support.games import Rigged, play_until, table_of
from thirteen_tui.analysis.background import think
from thirteen_tui.bots.characters import BOT_NAMES, CHARACTERS, bot_name
from thirteen_tui.bots.remarks import remark
from thirteen_tui.engine.events import Away, End, Settle, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.errors import Refusal
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.loop import GameLoop


def test_seeded_games_with_the_default_cast_are_those_of_version_1(thirteen, tmp_path):
    path = tmp_path / "games.jsonl"
    thirteen("simulate", "--players", 14, "--games", 5, "--seed", 4, "--record", path)
    assert hashlib.sha256(path.read_bytes()).hexdigest()[:16] == "c58fa1ba07e38c99"


def test_a_cast_is_seated_in_order_and_starts_over():
    table = table_of(["pierre"], 5, cast=["master", "steady"])
    assert list(table.bots.items()) == [
        *(("Irina", "master"), ("Boris", "steady"), ("Nikolai", "master")),
        *(("Pavel", "steady"), ("Pierre 2", "master")),
    ]


def test_an_unknown_character_is_refused():
    with pytest.raises(Refusal, match="'wizard' is not a character"):
        table_of(cast=["wizard"])


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_character_fits_its_places(language):
    _ = translator(language)
    assert len({_(name) for name in BOT_NAMES}) == len(BOT_NAMES)
    for character in CHARACTERS.values():
        assert (len(character.portrait), character.portrait.isascii()) == (5, True)
        assert len(_(character.title)) <= 10
        assert max(len(_(text)) for text in character.remarks.values()) <= 40


def test_a_bots_name_is_read_in_the_viewers_language():
    assert bot_name("Boris 2", translator("ru")) == "Борис 2"
    assert bot_name("Борис", translator("en")) == "Boris"
    assert bot_name("HAL 9000", translator("ru")) == "HAL 9000"


def test_the_master_stakes_just_enough_to_lead_at_the_last_bank():
    table = Rigged(("Ann", "Bea"), circuits=1, bots={"Ann": "master"}).lot()
    game = table.lose_bank(500).bank(500).game
    assert Host(game.table, Dealer("1"), start=game).advance().event == Stake("Ann", 11)


@pytest.mark.parametrize("circuits", [1, 0])
def test_masters_and_bots_of_unknown_character_play_on(circuits):
    table = table_of((), 7, circuits=circuits, cast=["master"])
    table = replace(table, bots={**table.bots, "Irina": "from the future"})
    host = play_until(Host(table, Dealer("1")), lambda game: game.runs_done == 2)
    assert len(host.game.result.stakes) == 6


def test_remarks_are_rare_in_character_and_never_before_the_card():
    runs, said = 0, []
    for seed in range(20):
        for step in iter(Host(table_of((), 4, circuits=3), Dealer(str(seed))).advance, None):
            runs += isinstance(step.event, Settle)
            if heard := remark(step):
                assert isinstance(step.event, Settle | End)
                assert heard.text in CHARACTERS[step.after.bots[heard.bot]].remarks.values()
                said.append(heard.text)
    assert runs / 15 < len(said) < runs / 4
    assert len(set(said)) > 12


class Pausable(GameLoop):
    """A loop whose steps are seen at once, unless it is paused."""

    def __init__(self, host):
        super().__init__(host)
        self.going, self.looked, self.steps = asyncio.Event(), asyncio.Event(), asyncio.Queue()
        self.going.set()

    async def until_seen(self):
        self.looked.set()
        await self.going.wait()

    def publish(self, step):
        self.steps.put_nowait(step)

    def cannot_save(self, error):
        raise error


@pytest.fixture
async def thinking():
    """A loop that is waiting on its masters, and the call that lets them finish."""
    bots = {"Boris": "master", "Vera": "master"}
    game = Rigged(bots=bots).lot().bank().game
    loop, gate = Pausable(Host(game.table, Dealer("1"), start=game)), threading.Event()
    blocker = asyncio.ensure_future(think(gate.wait))
    running = asyncio.create_task(loop.run())
    await loop.looked.wait()
    loop.looked.clear()
    yield loop, gate.set
    gate.set()
    running.cancel()
    await blocker


async def test_seats_that_change_while_masters_think_are_taken_into_account(thinking):
    loop, finish = thinking
    loop.host.play(Away("Vera"))
    finish()
    assert list((await loop.steps.get()).after.stakes) == ["Boris"]


async def test_a_game_that_is_paused_while_masters_think_does_not_move(thinking):
    loop, finish = thinking
    loop.going.clear()
    finish()
    await loop.looked.wait()
    assert loop.game.phase is Phase.STAKES
    assert not loop.game.stakes
