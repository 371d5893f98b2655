import io
from datetime import date

import pytest

from tests.support.dailies import DAY, lay_out
from thirteen_tui.store.dailies import Dailies


@pytest.fixture
def daily(thirteen, monkeypatch):
    def run(lines, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        status, out, err = thirteen("daily", "--plain", *options)
        assert (status, err) == (0, "")
        return out

    return run


def test_a_day_can_be_left_and_finished_later(database, daily):
    lay_out(database, date.today())
    out = daily([201, 10, "quit"])
    assert "Boris holds a bank of 500. It is the last one." in out
    assert "10 gives 38%: after a win you trail Boris by 380." in out
    out = daily([201, 201, 201])
    assert "2 of 5" not in out
    assert out.endswith(f"Streak: 1 day.\nTo share:\nThirteen {date.today()} +x+++ lost 21\n")


def test_nothing_but_a_legal_amount_spends_a_try(database, daily):
    lay_out(database)
    lines = ["", "hint", "quit it", "50 or so", "всем удачи", "-5", "9999", "if 201", "table", "?"]
    out = daily(lines, "--date", DAY)
    assert "1 of 5. Not for the streak." in out
    assert "If you win, you lead by 2." in out
    assert Dailies(database).losses(DAY) == []


@pytest.mark.parametrize("text", ["2026-02-30", "20260301", "today", ""])
def test_a_bad_date_is_refused(thirteen, text):
    status, _out, err = thirteen("daily", "--date", text)
    assert (status, "is not a date" in err) == (2, True)
