"""The secrets that people read off a screen and type: a table's code, and a guest's pass."""

import hashlib
import secrets

from thirteen_tui.i18n import on_latin_layout

CODE_LENGTH = 6
PASS_LENGTH = 8

_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # No vowels, so no words; nothing like a digit.


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def new_pass() -> str:
    return as_pass(new_code(PASS_LENGTH))


def as_pass(letters: str) -> str:
    """In two halves, so that it is never mistaken for a code and sent to friends."""
    return f"{letters[: PASS_LENGTH // 2]}-{letters[PASS_LENGTH // 2 :]}"


def typed_letters(text: str) -> str:
    """A code or a pass, in whatever case, spacing and keyboard layout it was typed."""
    return "".join(filter(str.isalnum, on_latin_layout(text.lower()))).upper()


def pass_identity(guest_pass: str) -> str:
    return "guest:" + hashlib.sha256(guest_pass.encode()).hexdigest()


def is_guest(identity: str) -> bool:
    return identity.startswith("guest:")
