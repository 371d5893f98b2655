"""The secrets that people read off a screen and type: a table's code, and a guest's pass."""

import hashlib
import re
import secrets
from functools import lru_cache

from thirteen_tui.i18n import on_latin_layout

CODE_LENGTH = 6
PASS_LENGTH = 8

_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # No vowels, so no words; nothing like a digit.
_IN_AN_INVITATION = re.compile(r"/#([a-z]+)|\b(?:join|plain)\s+([a-z-]+)", re.IGNORECASE)


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def new_pass() -> str:
    return as_pass(new_code(PASS_LENGTH))


def as_pass(letters: str) -> str:
    """Write a pass in two halves, so that it is never taken for a code and sent to friends."""
    return f"{letters[: PASS_LENGTH // 2]}-{letters[PASS_LENGTH // 2 :]}"


def typed_letters(text: str) -> str:
    """The letters of a code or pass, typed in any case or layout, or in a pasted invitation."""
    if pasted := _IN_AN_INVITATION.search(text):
        text = pasted[1] or pasted[2]
    return "".join(filter(str.isalnum, on_latin_layout(text.lower()))).upper()


@lru_cache(maxsize=1024)
def pass_identity(guest_pass: str) -> str:
    return "guest:" + hashlib.sha256(guest_pass.encode()).hexdigest()


def is_guest(identity: str) -> bool:
    return identity.startswith("guest:")
