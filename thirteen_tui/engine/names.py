"""What may be a player's name."""

import unicodedata

from thirteen_tui.errors import N_, Refusal, quote

LONGEST_NAME = 20

_CONTROL = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # Persian and the Indic scripts spell with these.


def plain(text: str) -> str:
    """The text without control codes, those that reorder a line included."""
    return "".join(c for c in text if c in _JOINERS or unicodedata.category(c) not in _CONTROL)


def fold(name: str) -> str:
    """The form in which names are compared: two that fold alike are the same name."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


def check_name(name: str) -> None:
    if plain(name) != name:
        raise Refusal(N_("the name {name} holds a control code"), name=quote(name))
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise Refusal(N_("a name cannot be blank"))


def typed_name(text: str) -> str:
    """A name as someone typed it, tidied. The length is limited here and not in records."""
    check_name(text)
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > LONGEST_NAME:
        raise Refusal(
            N_("the name {name} is too long: the limit is {most} characters"),
            name=quote(name),
            most=LONGEST_NAME,
        )
    return name


def numbered(name: str, number: int) -> str:
    """The name with a number, for when it is taken: Vera, Vera 2, Vera 3."""
    suffix = f" {number}" if number > 1 else ""
    return name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
