"""What a terminal sends, and what it is taken for."""

import string
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.binding import BindingsMap
from textual.events import Key, MouseEvent, Paste

from thirteen_tui.terminal.parser import LONGEST_PASTE, Parser

TERMINFO = Path(__file__).with_name("terminfo-keys.tsv")


def described(message):
    match message:
        case Key():
            return message.key
        case Paste():
            return message.text
        case MouseEvent():
            return f"{type(message).__name__} {message.button} {message.x},{message.y}"
    return type(message).__name__


def heard(*pieces):
    parser = Parser()
    messages = [message for piece in pieces for message in parser.feed(piece)]
    return [described(message) for message in messages + parser.give_up()]


def assert_heard_wherever_split(sent, meant):
    # An escape that comes by itself before another is the Esc key.
    whole = 2 if sent.startswith(b"\x1b\x1b") else 1
    for at in range(whole, len(sent) + 1):
        assert heard(sent[:at], sent[at:] + b"5") == [*meant, "5"], sent
    assert heard(sent[:whole], *(bytes([byte]) for byte in sent[whole:])) == meant, sent


def test_every_key_in_terminfo_is_one_key_or_nothing():
    rows = [line.split("\t") for line in TERMINFO.read_text("ascii").splitlines() if line[0] != "#"]
    assert len(rows) > 290
    for escaped, key, _ in rows:
        sent = escaped.encode().decode("unicode_escape").encode()
        assert_heard_wherever_split(sent, [] if key == "-" else [key])


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (b"\x1b\x7f", ["alt+backspace"]),
        (b"\x1b\x08", ["alt+backspace"]),
        (b"\x1b\r", ["alt+enter"]),
        (b"\x1b ", ["alt+space"]),
        (b"\x1bQ", ["alt+shift+q"]),
        ("\x1bй".encode(), ["alt+й"]),
        (b"\x1b\xe9", []),
        (b"\x1b\x1bOP", ["alt+f1"]),
        (b"\x1b\x1b[7$", ["alt+shift+home"]),
        (b"\x1b[57404u", ["5"]),
        (b"\x1b[13;3u", ["alt+enter"]),
        (b"\x1b[57441u\x1b[99999999u\x1b[55296u", []),
        ("й🙂".encode(), ["й", "slightly_smiling_face"]),
        (b"\xff\x80\xed\xa0\x80", []),
        ("\x9b\u202e".encode(), []),
        (b"\x1b[200~a\x1b[A\xd1\x8f\x1b[201~", ["a\x1b[Aя"]),
        (b"\x1b[?1;2c\x1b[?2026;2$y", []),
        (b"\x1b\x1b[0n", ["escape", "Acknowledged"]),
        (b"\x1b[<0;5;3M\x1b[<0;5;3m", ["MouseDown 1 4,2", "MouseUp 1 4,2"]),
        (b"\x1b[<32;6;3M\x1b[<64;1;1M", ["MouseMove 1 5,2", "MouseScrollUp 0 0,0"]),
        (b"\x1b[<0;0;0M", []),
        (b"\x1b[M 15\x1b[M#15", ["MouseDown 1 16,20", "MouseUp 1 16,20"]),
        (b"\x1b[M \xc3\xa9", ["MouseDown 1 162,136"]),
        (b"\x1b[Ma\xff\xd0", ["MouseScrollDown 0 222,175"]),
        (b"\x1b[M \x001", []),
    ],
)
def test_a_sequence_means_the_same_wherever_its_bytes_are_split(sent, meant):
    assert_heard_wherever_split(sent, meant)


def test_alt_with_anything_is_one_key_that_types_nothing():
    for character in [*map(chr, range(128)), *"йЙİé€李\u200d"]:
        parser = Parser()
        (key,) = parser.feed(f"\x1b{character}".encode()) + parser.give_up()
        assert key.character is None
        assert key.key.startswith("alt+") or key.key in ("shift+tab", "ctrl+left", "ctrl+right")


def test_escape_is_a_key_when_nothing_follows_or_when_it_is_pressed_again():
    assert heard(b"\x1b") == ["escape"]
    assert heard(b"\x1b", b"\x1b") == ["escape", "escape"]
    assert heard(b"\x1b", b"\x1b[A") == ["escape", "up"]
    assert heard(b"\x1b[1") == heard(b"\x1b[M ") == heard(b"\x1b[200~\x1b") == []


def test_signs_have_the_names_that_textual_binds():
    for sign in string.punctuation.replace(",", "") + "№«":
        assert heard(sign.encode()) == list(BindingsMap([(sign, "act")]).key_to_bindings)


def test_a_huge_paste_is_cut_short():
    assert heard(b"\x1b[200~", *["я".encode() * 32768] * 50, b"\x1b[201~") == ["я" * LONGEST_PASTE]


@given(st.lists(st.sampled_from([b"\x1b", b"\x1b[", b"O", b"M", b"<", b"1;", b"9"]) | st.binary()))
def test_the_keyboard_works_after_any_noise(pieces):
    parser = Parser()
    for piece in pieces:
        parser.feed(piece)
    parser.give_up()
    assert [key.key for key in parser.feed(b"5")] == ["5"]
    assert parser.patience is None
