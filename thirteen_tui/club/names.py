"""Names among strangers, where one that only looks like another's is as good as stolen.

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


def visible_name(text: str) -> str:
    """A name as someone typed it, with blanks of every kind taken for spaces."""
    name = typed_name(text.translate(_BLANKS))
    if not likeness(name):
        raise Refusal(N_("a name cannot be blank"))
    return name


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """Equal for names that look alike, by Unicode's list of confusable characters."""
    letters = unicodedata.normalize("NFKD", name.translate(_BLANKS))
    return fold("".join(_model(letter) for letter in letters if _is_drawn(letter)))


def as_a_bot(name: str) -> str:
    """The saved name of the bot that some reader would see under this name: Boris, for Борис."""
    return fold(bot_name(name.strip().capitalize(), translator("en")))


def are_alike(one: str, other: str) -> bool:
    return likeness(one) == likeness(other) or fold(one) == fold(other)


def _is_drawn(letter: str) -> bool:
    """Variation selectors and the like are marks, but unlike accents they change no letter."""
    silent = "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT"
    name = unicodedata.name(letter, "")
    return letter.isprintable() and not letter.isspace() and not any(s in name for s in silent)


@cache
def _model(letter: str) -> str:
    """The one spelling that stands for all that look like this letter.

    The data lists many look-alikes under a model letter, and only the model under each of them.
    """
    alike = [glyph["c"] for glyph in confusables_data.get(letter, ())]
    if len(alike) != 1:
        return letter
    return str(alike[0] if len(confusables_data.get(alike[0], ())) > 1 else min(letter, alike[0]))
