import io
from datetime import date

import pytest

from tests.support.dailies import DAY, lay_out, losses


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
    assert losses(database) == []


@pytest.mark.parametrize("text", ["2026-02-30", "20260301", "today", ""])
def test_a_bad_date_is_refused(thirteen, text):
    status, _out, err = thirteen("daily", "--date", text)
    assert (status, "is not a date" in err) == (2, True)


def test_the_menu_has_old_answers_endgames_and_the_career(database, daily, thirteen, monkeypatch):
    lay_out(database)
    daily([10, 201, 201, 201, 201], "--date", DAY)
    lines = [
        "answers 2026-03-02",
        "answers 1.3.2026",
        "answers",
        "endgames",
        "10",
        "leave",
        "career",
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
    _status, out, _err = thirteen("--plain")
    refusal = "is not the date of a daily that you finished lately, such as 2026-03-01."
    assert f"'2026-03-02' {refusal}" in out
    assert f"'1.3.2026' {refusal}" in out
    assert (out.count("10 gives 38%"), out.count("Solved!")) == (1, 4)
    assert "Endgames: Level 1 of 6. Solved 0 of 1" in out
    assert "Points lost lately: 21.\nanswers 2026-12-31: go over" in out


def test_there_are_no_answers_until_a_daily_is_finished(database, daily, thirteen, monkeypatch):
    lay_out(database)
    daily([10], "--date", DAY)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"answers\nanswers {DAY}\n"))
    assert thirteen("--plain")[1].count("You have not finished a daily yet.") == 2


def test_whoever_takes_every_offer_of_the_guide_makes_no_mistake(thirteen, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("play\n" + "\n" * 40))
    assert "On to rung 2" in thirteen("--plain")[1]
    assert "No mistakes" in thirteen("review", 1)[1]


def test_a_lost_series_names_its_costliest_mistake_which_can_be_answered(thirteen, monkeypatch):
    """Enter plays the game to its end, and then leaves. So each line first tries the word."""
    monkeypatch.setattr("sys.stdin", io.StringIO("retry\n\n" * 40 + "10\n"))
    terms = "--cast tactician --bots 1 --circuits 1 --wins 1 --seed 2".split()
    before, _story, after = thirteen("play", "--plain", *terms)[1].partition(
        "Your costliest mistake"
    )
    assert "A second try" not in before
    assert "From one of your games." in after
    assert "Not this time" in after
