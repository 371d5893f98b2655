"""The keys that may come in to a private server, read as sshd(8) reads them.

The options are parsed here, since asyncssh ignores those that it does not know, and its releases
differ over the rest.
"""

import logging
import re
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network
from pathlib import Path
from time import time
from typing import NamedTuple

import asyncssh
from asyncssh import SSHKey

from thirteen_tui.errors import N_, Refusal, quote

_OPTION = re.compile(r'([^\s",=]+)(?:="((?:\\"|[^"])*)")?(?:,|\s+)')
_KEY = re.compile(r"(?:ssh|ecdsa|sk)-\S+\s+\S+")
_PERMISSIONS = ("agent-forwarding", "port-forwarding", "pty", "user-rc", "x11-forwarding")
# These govern what the server never offers, or what every visit needs, so they change nothing.
_IDLE_FLAGS = {"restrict", "touch-required", "no-verify-required"}
_IDLE_FLAGS |= {*_PERMISSIONS, *(f"no-{name}" for name in _PERMISSIONS)}
_IDLE_VALUES = {"command", "environment", "permitlisten", "permitopen", "tunnel"}
_TIME_FORMATS = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}

log = logging.getLogger(__name__)


class AuthorizedKey(NamedTuple):
    """One line of an authorized_keys file: a key, until when it may log in, and from where."""

    key: bytes
    expires: float
    sources: tuple[str, ...]
    """The patterns of `from=`."""

    def admits(self, key: SSHKey, address: str) -> bool:
        if key.public_data != self.key or time() >= self.expires:
            return False
        matched = [each for each in self.sources if _matches(each.removeprefix("!"), address)]
        return not self.sources or (bool(matched) and not any(m[:1] == "!" for m in matched))


class AuthorizedKeys:
    """The file of keys that may log in. It is read at each login, so a change needs no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text: str | None = None
        self._entries: list[AuthorizedKey] = []
        try:
            faults = self._read()
        except OSError as error:
            raise Refusal(N_("cannot use {path}: {why}"), path=path, why=error.strerror) from None
        if not self._entries:
            empty = Refusal(N_("{path} holds no keys, so nobody could come in"), path=path)
            raise faults[0] if faults else empty
        _log(faults)

    def admits(self, key: SSHKey, address: str) -> bool:
        try:
            _log(self._read())
        except OSError as error:
            if self._text is not None:
                log.error("nobody can come in: %s", error)
            self._text, self._entries = None, []
        return any(entry.admits(key, address) for entry in self._entries)

    def _read(self) -> list[Refusal]:
        """Take in any change to the file, and give the faults of its lines."""
        text = self._path.read_text(encoding="utf-8-sig", errors="replace")
        faults: list[Refusal] = []
        if text != self._text:
            self._text, self._entries = text, []
            for number, line in enumerate(map(str.strip, text.split("\n")), 1):
                try:
                    self._entries += [_entry(line)] if line and line[0] != "#" else []
                except Refusal as why:
                    where = {"path": self._path, "number": str(number)}
                    faults.append(Refusal(N_("{path}, line {number}: {why}"), why=why, **where))
        return faults


def _log(faults: list[Refusal]) -> None:
    for fault in faults:
        log.warning("%s; that line lets nobody in", fault)


def _entry(line: str) -> AuthorizedKey:
    options, at = [], 0
    while not _KEY.match(line, at) and (option := _OPTION.match(line, at)):
        options.append((option[1].lower(), option[2]))
        at = option.end()
    try:
        words = _KEY.match(line, at)
        key = asyncssh.import_public_key(" ".join(words[0].split()) if words else "")
    except ValueError:
        raise Refusal(N_("not a public key in OpenSSH's format")) from None
    entry = AuthorizedKey(key.public_data, float("inf"), ())
    for name, value in options:
        try:
            entry = _with_option(entry, name, value)
        except ValueError:
            raise Refusal(
                N_("the option {name} is not supported, or is invalid"), name=quote(name)
            ) from None
    return entry


def _with_option(entry: AuthorizedKey, name: str, value: str | None) -> AuthorizedKey:
    if name in (_IDLE_FLAGS if value is None else _IDLE_VALUES):
        return entry
    if name == "expiry-time" and value:
        return entry._replace(expires=min(entry.expires, _moment(value)))
    if name == "from" and value and not entry.sources:
        sources = tuple(value.lower().split(","))
        for source in sources:
            if "/" in source:
                ip_network(source.removeprefix("!"))
        return entry._replace(sources=sources)
    raise ValueError(name)


def _moment(text: str) -> float:
    """The time that `expiry-time=` names: YYYYMMDD[HHMM[SS]], local unless Z or UTC follows."""
    digits = text.upper().removesuffix("Z").removesuffix("UTC")
    if not (digits.isdigit() and len(digits) in _TIME_FORMATS):
        raise ValueError(text)
    moment = datetime.strptime(digits, _TIME_FORMATS[len(digits)])
    # Windows cannot convert a local time that is far from now, so today's offset is used.
    zone = datetime.now().astimezone().tzinfo if digits == text else UTC
    return moment.replace(tzinfo=zone).timestamp()


def _matches(pattern: str, address: str) -> bool:
    try:
        return ip_address(address) in ip_network(pattern)
    except ValueError:
        return fnmatchcase(address, pattern.replace("[", "[[]"))
