"""The secrets that people read off a screen and type: a table's code, a pass, a device's code."""

import hashlib
import re
import secrets
from functools import lru_cache

from thirteen_tui import limits
from thirteen_tui.club.clock import now
from thirteen_tui.i18n import on_latin_layout

CODE_LENGTH = 6
PASS_LENGTH = 8
DEVICE_CODE_LENGTH = 10

_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # No vowels, so no words; nothing like a digit.
_IN_AN_INVITATION = re.compile(r"/#([a-z]+)|\b(?:join|plain)\s+([a-z-]+)", re.IGNORECASE)


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def new_pass() -> str:
    return as_pass(new_code(PASS_LENGTH))


def as_pass(letters: str) -> str:
    """Write a pass in two halves, so that it is never taken for a code and sent to friends."""
    half = len(letters) // 2
    return f"{letters[:half]}-{letters[half:]}"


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


class DeviceCodes:
    """The codes that members are showing in order to add a device. None is ever saved."""

    def __init__(self) -> None:
        self._shown: dict[str, tuple[str, float]] = {}
        """For each member, the letters of their one code and when it expires."""

    def issue(self, member: str) -> str:
        self._shown = {who: code for who, code in self._shown.items() if code[1] > now()}
        letters = new_code(DEVICE_CODE_LENGTH)
        self._shown[member] = letters, now() + limits.DEVICE_CODE_SECONDS
        return as_pass(letters)

    def shown_by(self, typed: str) -> str | None:
        """The member whose code this is, while it holds."""
        wanted = typed_letters(typed)
        live = (who for who, code in self._shown.items() if code[0] == wanted and code[1] > now())
        return next(live, None)

    def revoke(self, member: str) -> None:
        self._shown.pop(member, None)
