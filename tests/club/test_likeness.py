"""Which names look alike. test_names.py shows that such a name gets a number."""

from string import ascii_letters, digits

import pytest
from confusable_homoglyphs.confusables import confusables_data

from thirteen_tui.club.names import are_alike


@pytest.mark.parametrize(
    ("name", "double"),
    [
        ("Anna", "Аnna"),
        ("Anna", "Anna\u2800"),
        ("Anna", "An\u200dna"),
        ("Anna", "Anna\ufe0f"),
        ("Anna", "𝐀nna"),
        ("Anna", "аnna"),
        ("Ian", "lan"),
        ("Вера", "Bepa"),
        ("Tom", "Torn"),
        ("TOM", "T0M"),
        ("Nick", "Ni\u03f2k"),
        ("Cat", "\u03f9at"),
        ("Bob", "B\u05e1b"),
        ("Alex", "A\u05d5ex"),
        ("René", "R\u0435n\u0435\u0301"),
    ],
)
def test_names_that_look_alike(name, double):
    assert are_alike(name, double)


def test_all_that_unicode_lists_as_like_a_latin_letter_or_a_digit_is_caught():
    pairs = [
        (letter, glyph["c"].replace("\u200e", ""))
        for letter in ascii_letters + digits
        for glyph in confusables_data.get(letter, ())
    ]
    assert len(pairs) > 1000
    assert [pair for pair in pairs if not are_alike(*pair)] == []


@pytest.mark.parametrize(
    "pair", ["Anna Анна", "Rene René", "Ann Anna", "सीता सता", "李 林", "Лёва Лева", "דן רן"]
)
def test_names_that_a_reader_tells_apart_are_different(pair):
    assert not are_alike(*pair.split())
