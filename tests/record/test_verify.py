import json
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.games import record_of, saved_host
from thirteen_tui.errors import Refusal
from thirteen_tui.record.files import DEEPEST_NESTING, LONGEST_LINE, check_lines, check_record

LINES = record_of(people=["Анна"])
TEXT = "\n".join(LINES) + "\n"
REUSING_THE_FOLDER = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def verify(thirteen, tmp_path):
    def run(content):
        path = tmp_path / "record.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return thirteen("verify", path)

    return run


def first(event):
    return next(n for n, line in enumerate(LINES) if json.loads(line)["event"] == event)


def with_change(event, /, **fields):
    at = first(event)
    return "\n".join([*LINES[:at], json.dumps(json.loads(LINES[at]) | fields), *LINES[at + 1 :]])


def each_line(change):
    return "\n".join(json.dumps(change(json.loads(line))) for line in LINES)


@pytest.mark.parametrize(
    ("least_bank", "cause"),
    [(1000, "1,000"), (-1, "the least bank must be from 0"), ("9", 'the field "least_bank"')],
)
def test_the_least_bank_is_checked(verify, least_bank, cause):
    assert "least_bank" not in TEXT
    status, _, err = verify(with_change("table", least_bank=least_bank))
    assert status == 1
    assert cause in err


def test_a_true_record_passes(verify):
    status, out, err = verify(TEXT * 2)
    assert (status, err) == (0, "")
    assert out.startswith("OK: no rule is broken. Checked: 2 games")


@pytest.mark.parametrize(
    "variant",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\ufeff" + TEXT,
        "\n \n" + TEXT.replace("\n", " \n\n"),
        TEXT.rstrip(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace('"purse": 1000', '"purse": 1000.0'),
        each_line(lambda line: {"note": [{"a": 1}], "bot": 7, **line}),
        each_line(lambda line: {k: v for k, v in line.items() if k not in ("bots", "seeded")}),
        each_line(lambda line: line | {"bots": 3, "seeded": "yes"}),
        each_line(
            lambda line: {
                key: value.upper() if key in ("event", "card", "commitment", "winner") else value
                for key, value in line.items()
            }
        ),
    ],
    ids=range(12),
)
def test_a_record_as_people_save_it_reads_the_same(verify, variant):
    assert verify(variant) == verify(TEXT)


@pytest.mark.parametrize(
    ("event", "fields", "at", "rule"),
    [
        ("table", {"format": 2}, "table", "only format 1"),
        ("table", {"players": ["Ann", "ann"]}, "table", "two players"),
        ("table", {"purse": True}, "table", "whole number"),
        ("bank", {"capital": 10**6}, "bank", "capital must be from"),
        ("shuffle", {"commitment": "0" * 64}, "reveal", "do not match the commitment"),
        ("shuffle", {"commitment": "xyz"}, "shuffle", "64 hex digits"),
        ("cut", {"at": 52}, "cut", "cut must be from 1 to 51"),
        ("cut", {"at": 2}, "reveal", "after the cut"),
        ("cut", {"player": "\x1b[2J"}, "cut", "out of turn"),
        ("stake", {"amount": 9}, "stake", "stake must be from"),
        ("stake", {"amount": 10.5}, "stake", "whole number"),
        ("flip", {"call": "3"}, "flip", "call should be 2"),
        ("flip", {"card": "1x"}, "flip", "not a card"),
        ("flip", {"event": "flop"}, "flip", "unknown event"),
        ("settle", {"capital": 7}, "settle", "wrong payout"),
        ("settle", {"purses": {}}, "settle", "every player"),
        ("reveal", {"salt": "ab"}, "reveal", "32 or more"),
        (
            "end",
            {"purses": dict.fromkeys(["Анна", "Boris", "Gleb", "Vera"], 1000)},
            "end",
            "should have",
        ),
    ],
)
def test_the_first_fault_is_named_with_its_line_and_rule(verify, event, fields, at, rule):
    status, _, err = verify(with_change(event, **fields))
    assert status == 1
    assert err.startswith(f"thirteen: line {first(at) + 1}: ")
    assert rule in err
    assert "\x1b" not in err


def test_no_line_can_be_dropped_or_doubled_unnoticed():
    dropped = [LINES[:at] + LINES[at + 1 :] for at in range(len(LINES) - 1)]
    doubled = [LINES[: at + 1] + LINES[at:] for at in range(1, len(LINES) - 1)]
    for lines in dropped + doubled:
        with pytest.raises(Refusal):
            list(check_lines(lines))


def test_a_game_that_stops_is_merely_unfinished(verify):
    status, out, _ = verify("\n".join(LINES[:9]) + "\n" + TEXT)
    assert status == 0
    assert "stops at line 9 is unfinished" in out
    assert "still sealed" in out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("\ufeff\r\n\r\n", "empty"),
        (TEXT[:-20], "cut short"),
        ("name,chips\nAnn,10\n", "not a record"),
        ("[1, 2]", "not a record"),
        (LINES[1], 'starts with a "table"'),
        (TEXT.encode("utf-16")[:-1], "not UTF-8"),
        (json.dumps(json.loads(LINES[0]), indent=2), "one event a line"),
        (json.dumps([json.loads(line) for line in LINES]), "one event a line"),
        (" ".join(LINES), "one event a line"),
        (with_change("flip", note=float("nan")), "NaN is not allowed"),
        (with_change("stake", amount=10**4000), "too large"),
        ("{'event': 'table'}", "not valid JSON at character 2"),
        (TEXT.encode("cp1251"), "not UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8"),
        ('{"event": "table", "event": "lot"}', "given twice"),
        ('{"event": "table", "purse": ' + "9" * 5000 + "}", "limit is 4,300 digits"),
        ("[" * 100_000, "limit is 32 levels"),
        ('"\\' * 200_000 + "[" * 40, "not a record"),
        ("x" * (LONGEST_LINE + 1), "limit is 1,000,000 characters"),
    ],
    ids=range(20),
)
def test_a_file_that_is_no_record_gets_one_line_that_says_why(verify, content, cause):
    status, out, err = verify(content)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_nesting_up_to_the_limit_and_brackets_in_text_are_let_through(verify):
    nested = json.loads("[" * (DEEPEST_NESTING - 1) + "]" * (DEEPEST_NESTING - 1))
    assert verify(with_change("flip", note=nested, text='\\"' + "[" * 99))[0] == 0
    assert verify(with_change("flip", note=[nested]))[0] == 1


def test_a_missing_file_is_named(thirteen, tmp_path):
    path = tmp_path / "nowhere"
    assert thirteen("verify", path) == (1, "", f"thirteen: {path}: No such file or directory\n")


def test_a_record_may_come_on_standard_input(verify):
    command = [sys.executable, "-m", "thirteen_tui", "verify", "-"]
    out = subprocess.check_output(command, input=TEXT.encode("utf-16"))
    assert out.decode().splitlines() == verify(TEXT)[1].splitlines()


def test_a_number_is_a_saved_game_even_if_a_file_has_that_name(
    thirteen, database, tmp_path, monkeypatch
):
    saved_host(database)
    monkeypatch.chdir(tmp_path)
    assert "stops at line 1 is unfinished" in thirteen("verify", 1)[1]
    (tmp_path / "1").write_text(TEXT * 2, encoding="utf-8")
    assert "1 game," in thirteen("verify", 1)[1]
    assert "2 games" in thirteen("verify", "./1")[1]


def reads_or_refuses(path, content):
    path.write_bytes(content)
    try:
        return len(list(check_record(path))) > 0
    except Refusal as refusal:
        return str(refusal).isprintable()


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("Анна"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@settings(REUSING_THE_FOLDER, max_examples=200)
@given(st.sampled_from(sorted({json.loads(line)["event"] for line in LINES})), st.data())
def test_fuzzed_fields(tmp_path, event, data):
    key = data.draw(st.sampled_from(list(json.loads(LINES[first(event)]))))
    change = {key: data.draw(json_values)}
    line = json.dumps(json.loads(LINES[first(event)]) | change)
    assert reads_or_refuses(tmp_path / "fuzz", "\n".join([*LINES[: first(event)], line]).encode())


@settings(REUSING_THE_FOLDER, max_examples=300)
@given(st.integers(0, 3000), st.integers(0, 8), st.binary(max_size=12))
def test_fuzzed_bytes(tmp_path, at, dropped, junk):
    content = TEXT.encode()
    assert reads_or_refuses(tmp_path / "fuzz", content[:at] + junk + content[at + dropped :])
