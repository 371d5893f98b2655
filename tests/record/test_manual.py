"""What docs/record.md says of the format is what a saved game holds."""

import csv
import json
import re
from pathlib import Path

from tests.support.games import next_move, play_until, saved_host
from tests.support.window import Window
from thirteen_tui.engine.events import Away, Back, Join, Leave, Refill

PAGE = (Path(__file__).parents[2] / "docs/record.md").read_text("utf-8")


def rows_under(heading):
    """For each name in a table's first column, the names in the second and those in the rest."""
    table = PAGE.partition(f"| {heading} |")[2].partition("\n\n")[0]
    rows = {}
    for line in table.splitlines()[2:]:
        names, *others = (re.findall("`([a-z_ ]+)`", cell) for cell in line.split(" | "))
        rows |= dict.fromkeys(names, others)
    return rows


def every_kind_of_event(database):
    host = saved_host(database, people=["Ann", "Bea"], bots=1, purse=30, circuits=0)
    next_move(host)
    for event in (Join("Cy", 30, "steady"), Away("Cy"), Back("Cy"), Leave("Cy", 30)):
        host.play(event)
    game = play_until(host, lambda game: not all(game.holdings().values())).game
    host.play(Refill(min(game.purses, key=game.chips), 30))
    play_until(saved_host(database))


def test_every_event_has_the_fields_that_are_listed(thirteen, database):
    every_kind_of_event(database)
    lines = thirteen("export", "--all")[1].splitlines()
    listed, events = rows_under("`event`"), list(map(json.loads, lines))
    assert {event["event"] for event in events} == listed.keys()
    for event in events:
        required, optional = listed[event.pop("event")]
        assert set(required) <= event.keys() <= {*required, *optional}
    assert 40 < sum(map(len, lines)) / len(lines) < 80  # docs/limits.md says about 60 bytes.


def test_the_sheet_has_the_columns_reasons_and_pots_that_are_listed(thirteen, database):
    every_kind_of_event(database)
    rows = list(csv.DictReader(thirteen("export", "--all", "--format", "csv")[1][1:].splitlines()))
    listed = rows_under("Column")
    assert rows[0].keys() == listed.keys()
    for column in ("reason", "from_pot", "to_pot"):
        assert {row[column] for row in rows} == set(listed[column][0])


def test_a_commitment_is_shown_before_the_cut_and_checked_once_revealed(thirteen, database):
    host = saved_host(database)
    play_until(host, lambda game: game.deck.commitment)
    first = host.game.deck.commitment
    play_until(host, lambda game: game.deck.commitment != first)
    host.journal.close()
    *_, shuffle = map(json.loads, thirteen("export")[1].splitlines())
    with Window("resume", "--pace", "slow", size=(120, 60)) as window:
        window.expect("Ledger")
        window.send("l")
        window.expect(f"sealed as {shuffle['commitment'][:8]}")
        window.expect(f"The deal was fair: it matches seal {first[:8]}")
