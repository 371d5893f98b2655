"""Finding names that look alike, so that nobody on a server can pass for someone else.

The rules tell names apart by `fold` alone, and must go on doing so for old records to verify.
"""

import unicodedata
from functools import cache, lru_cache

from confusable_homoglyphs.confusables import confusables_data

from thirteen_tui.bots.characters import bot_name
from thirteen_tui.engine.names import fold, typed_name
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import translator

# Letters and signs that draw nothing: Hangul fillers, the empty Braille cell, a null notehead.
_BLANKS = dict.fromkeys((0x115F, 0x1160, 0x3164, 0xFFA0, 0x2800, 0x1D159), " ")
_LTR = "\u200e"


def visible_name(text: str) -> str:
    """A name as someone typed it, with blanks of every kind taken for spaces."""
    name = typed_name(text.translate(_BLANKS))
    if not likeness(name):
        raise Refusal(N_("a name cannot be blank"))
    return name


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """A spelling that names share if they look alike, by Unicode's list of confusables."""
    letters = name.translate(_BLANKS)
    # The list comes before NFKD as well as after, which would turn a sigma like "c" into a "ς".
    for form in ("NFD", "NFKD"):
        letters = "".join(map(_model, filter(_is_drawn, unicodedata.normalize(form, letters))))
    return fold(letters)


def as_a_bot(name: str) -> str:
    """The saved name of the bot that some reader would see under this name: Boris, for Борис."""
    return fold(bot_name(name.strip().capitalize(), translator("en")))


def are_alike(one: str, other: str) -> bool:
    return likeness(one) == likeness(other) or fold(one) == fold(other)


def _is_drawn(letter: str) -> bool:
    """Whether a character shows. Variation selectors are marks, but change no letter."""
    silent = "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT"
    name = unicodedata.name(letter, "")
    return letter.isprintable() and not letter.isspace() and not any(s in name for s in silent)


@cache
def _model(letter: str) -> str:
    """The one spelling that stands for all that look like this letter.

    The data lists many look-alikes under a model letter, and only the model under each of them.
    """
    alike = _look_alikes(letter)
    if len(alike) != 1:
        return letter
    return alike[0] if len(_look_alikes(alike[0])) > 1 else min(letter, alike[0])


def _look_alikes(letters: str) -> list[str]:
    """A letter's look-alikes. The data wraps right-to-left letters in left-to-right marks."""
    glyphs = confusables_data.get(letters) or confusables_data.get(f"{_LTR}{letters}{_LTR}", ())
    return [glyph["c"].replace(_LTR, "") for glyph in glyphs]
