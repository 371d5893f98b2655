"""What the ledger says, and that it never cuts a figure."""

import pytest

from tests.support.games import MISSES, Rigged, matching_on
from thirteen_tui.engine.events import Join, Leave
from thirteen_tui.i18n import translator
from thirteen_tui.play.replay import Replay
from thirteen_tui.ui.table.entries import LedgerView, entry_line, standing_lines

EN, RU = translator("en"), translator("ru")


def words(row):
    return " ".join("".join(letter for letter, _ in row).strip("─").split())


def ledger_of(table, width, _=EN):
    entries = Replay(table.events[0], table.events[1:]).ledger.entries
    return [words(entry_line(entry, LedgerView(None, None, "Ann"), width, _)) for entry in entries]


def test_a_runs_stakes_stand_under_its_own_heading_and_nothing_is_cryptic():
    table = Rigged(("Ann", "Vera"), circuits=0).lot().bank(400, ["2h", *MISSES])
    table.run(Vera=30).run(Vera=50).play(Join("Lev", 1000), Leave("Lev", 1000))
    assert ledger_of(table, 22) == [
        *("Ann banks first", "Run 1", "Ann's bank 400", "The deck is shuffled", "Vera cuts 1 card"),
        *("Vera stakes 30", "Bank wins 30", "Vera loses 30"),
        *("Run 2", "Vera stakes 50", "Bank pays 50", "Vera wins 50", "Ann keeps 380"),
        *("Lev joins with 1,000", "Lev quits with 1,000"),
    ]
    assert "Lev leaves the table with 1,000" in ledger_of(table, 60)


def test_a_bots_name_is_in_the_viewers_language_and_a_persons_is_their_own():
    table = Rigged(bots={"Boris": "steady"}).lot().bank().stake()
    assert ledger_of(table, 22, RU)[-2:] == ["Борис ставит 10", "Vera ставит 10"]


@pytest.mark.parametrize("_", [EN, RU])
def test_only_a_name_is_ever_cut(_):
    long = "Щ" * 20
    table = Rigged(("Ann", long), purse=10**9).lot().bank(987_654_321, matching_on("5"))
    table.run(**{long: 123_456_789})
    lines = ledger_of(table, 22, _)
    lines += map(words, standing_lines(LedgerView(table.game, None, "Ann"), ["Ann", long], 22, _))
    assert not [line for line in lines if "…" in line.replace("Щ…", "")]
    assert _.number(1_123_456_789) in lines[-2]
