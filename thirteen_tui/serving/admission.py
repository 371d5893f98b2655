"""Counts connections, in all and by address, before and after they log in."""

import asyncio
import logging
import sys
from collections import Counter
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import NamedTuple

from thirteen_tui import limits
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.serving.connection import Connection, warn
from thirteen_tui.token_bucket import AddressBuckets

_FILES_FOR_EACH = 4
"""The open files that are allowed for each visitor: their socket, their game's lock, a connection
that has not logged in, and one that is being turned away."""
_OTHER_FILES = limits.TABLES + 50

log = logging.getLogger(__name__)


class AccessPolicy(NamedTuple):
    """Who may come in, and how many."""

    authorized_keys: Path | None = None
    most_connections: int = limits.VISITORS
    most_per_address: int | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()

    def trusts(self, address: str) -> bool:
        """Whether an address is that of a proxy named with `--trusted-proxy`."""
        return any(ip_address(address) in proxy for proxy in self.trusted_proxies)

    def serves_page_to(self, peer: str) -> bool:
        """Whether a socket may ask for the page. Nobody outside may go round a proxy's TLS."""
        return not self.trusted_proxies or self.trusts(peer) or ip_address(peer).is_loopback


def source_of(address: str) -> str:
    """The address as limits and bans count it: itself in IPv4, and its whole /64 in IPv6."""
    parsed = ip_address(address.partition("%")[0])
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    alone = parsed.version == 4 or parsed.is_loopback
    return str(parsed if alone else ip_network((parsed, 64), strict=False))


class Admission:
    """Lets connections in while there is room."""

    def __init__(self, access: AccessPolicy) -> None:
        self._access = access
        # Even a small server has room for the many connections with which browsers fetch the page.
        self._most_arriving = _raise_open_file_limit(max(access.most_connections, limits.VISITORS))
        self._most = min(access.most_connections, self._most_arriving)
        self._per_address = access.most_per_address or limits.VISITORS_PER_ADDRESS
        self.backlog = max(1, min(100, self._most_arriving // 4))
        """How many connections a listener may accept at once."""
        # Each connection, and the address that it is counted under.
        self._arriving: dict[Connection, str] = {}
        self._inside: dict[Connection, str] = {}
        # The buckets grow with --max-per-address, but never shrink.
        self._buckets = AddressBuckets(max(1, self._per_address / limits.VISITORS_PER_ADDRESS))

    @property
    def connections(self) -> list[Connection]:
        return [*self._arriving, *self._inside]

    def counted_as(self, address: str) -> str:
        """The address that a client's limits are counted under, or "" if it is not counted."""
        local = ip_address(address).is_loopback and not self._access.most_per_address
        return "" if local or self._access.trusts(address) else source_of(address)

    def accept(self, transport: asyncio.Transport) -> Connection:
        """Take charge of a new socket. One too many is closed, since no reason can be sent yet."""
        connection = Connection(transport, self._forget)
        connection.proxied = self._access.trusts(connection.address)
        source = self.counted_as(connection.address)
        if not self._buckets.of(limits.CONNECTIONS, source).spend():
            warn(connection.address, "refused: too many new connections")
            connection.abort()
            return connection
        if len(self._arriving) >= self._most_arriving:
            # Whoever has most loses their oldest, so that idle sockets cannot keep anyone out.
            busiest = Counter(self._arriving.values()).most_common(1)[0][0]
            oldest = next(each for each, its in self._arriving.items() if its == busiest)
            warn(oldest.address, "dropped: too many connections have not logged in")
            del self._arriving[oldest]
            oldest.abort()
        self._arriving[connection] = source
        return connection

    def let_in(self, connection: Connection) -> None:
        """Count a client that starts a visit or an export, or say why it cannot."""
        source = self.counted_as(connection.address)
        others = [its for each, its in self._inside.items() if each is not connection]
        if len(others) >= self._most:
            raise _refused(connection, N_("the server is full"))
        if source and others.count(source) >= self._per_address:
            raise _refused(connection, N_("too many connections from your address"))
        if not self._buckets.of(limits.LOGINS, source).spend():
            raise _refused(connection, N_("too many logins from your address: wait a minute"))
        if self._arriving.pop(connection, None) is not None:
            self._inside[connection] = source

    def hand_over(self, old: Connection, new: Connection) -> None:
        """Give a returning browser's new socket the old one's place and share of the core."""
        new.share = old.share
        if old in self._inside and new in self._arriving:
            self._inside[new], self._arriving[old] = self._inside.pop(old), self._arriving.pop(new)

    def _forget(self, connection: Connection) -> None:
        self._arriving.pop(connection, None)
        self._inside.pop(connection, None)


def _refused(connection: Connection, why: str) -> Refusal:
    warn(connection.address, f"refused: {why}")
    return Refusal(why)


def _raise_open_file_limit(visitors: int) -> int:
    """Make room for so many visitors if the system allows, and say how many there is room for."""
    if sys.platform != "win32":
        import resource

        needed = visitors * _FILES_FOR_EACH + _OTHER_FILES
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        if soft != resource.RLIM_INFINITY and soft < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        if allowed < needed:
            visitors = max(allowed - _OTHER_FILES, allowed // 2) // _FILES_FOR_EACH
            log.warning("the open-file limit of %d leaves room for %d visitors", allowed, visitors)
    return visitors
