"""The manual's table of limits is the program's."""

from pathlib import Path

from thirteen_tui import limits


def as_written(limit):
    match limit:
        case limits.Rate(burst, each_second) if each_second >= 1:
            return f"{burst:,}, then {each_second:,} a second"
        case limits.Rate(burst, each_second):
            return f"{burst:,}, then {each_second * 60:g} a minute"
        case (columns, rows):
            return f"{columns}×{rows}"
    return f"{limit:,}"


def test_the_manual_has_a_row_for_each_limit_with_its_figures():
    page = (Path(__file__).parent.parent / "docs/limits.md").read_text("utf-8")
    _heading, _rule, *rows = (line.split(" | ") for line in page.splitlines() if line[:1] == "|")
    declared = [limit for name, limit in vars(limits).items() if name.isupper()]
    assert [row[1] for row in rows] == list(map(as_written, declared))
