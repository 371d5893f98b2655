"""Counts connections, in all and by address, before and after they log in."""

import asyncio
import logging
import sys
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import NamedTuple

from thirteen_tui.club.token_bucket import TokenBucket
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.serving import limits
from thirteen_tui.serving.connection import Connection, warn
from thirteen_tui.serving.shares import Pool, Share

_OTHER_FILES = 150
"""The database, the listening sockets, and a lock for each table."""
_FILES_FOR_EACH = 3
"""A visitor, a connection that has not logged in, and one that is being turned away."""
_ADDRESSES_REMEMBERED = 4096

log = logging.getLogger(__name__)


class AccessPolicy(NamedTuple):
    """Who may come in, and how many."""

    authorized_keys: Path | None = None
    most_connections: int = 500
    most_per_address: int | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()

    def trusts(self, address: str) -> bool:
        return any(ip_address(address) in proxy for proxy in self.trusted_proxies)


@lru_cache(maxsize=_ADDRESSES_REMEMBERED)
def source_of(address: str) -> str:
    """What counts as one address. In IPv6 one machine has a whole /64."""
    parsed = ip_address(address.partition("%")[0])
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    alone = parsed.version == 4 or parsed.is_loopback
    return str(parsed if alone else ip_network((parsed, 64), strict=False))


class Admission:
    """Lets connections in while there is room, and gives each a share of the core."""

    def __init__(self, access: AccessPolicy) -> None:
        self._access, self._pool = access, Pool()
        wanted = max(access.most_connections, limits.ARRIVING)
        possible = _raise_open_file_limit(wanted)
        self._most = min(access.most_connections, possible)
        self._most_arriving = min(wanted, possible)
        self.backlog = max(1, min(100, possible // 4))
        """How many connections a listener may accept at once."""
        # Each connection, and the address that it is counted under.
        self._arriving: dict[Connection, str] = {}
        self._inside: dict[Connection, str] = {}
        self._per_address = access.most_per_address or limits.PER_ADDRESS
        self._connects = self._by_address(
            limits.CONNECT_BURST_EACH, limits.CONNECTS_PER_SECOND_EACH
        )
        self._logins = self._by_address(limits.LOGIN_BURST_EACH, limits.LOGINS_PER_SECOND_EACH)

    @property
    def connections(self) -> list[Connection]:
        return [*self._arriving, *self._inside]

    def counted_as(self, address: str) -> str:
        """The address that quotas go by, or "" if it has none."""
        local = ip_address(address).is_loopback and not self._access.most_per_address
        return "" if local or self._access.trusts(address) else source_of(address)

    def accept(self, transport: asyncio.Transport) -> Connection:
        """Take charge of a new socket. One too many is closed, since no reason can be sent yet."""
        connection = Connection(transport, Share(self._pool), self._forget)
        source = self.counted_as(connection.address)
        neighbours = Counter(self._arriving.values())
        most = limits.ARRIVING_EACH * max(self._per_address, limits.PER_ADDRESS)
        if source and (neighbours[source] >= most or not self._connects(source).spend()):
            warn(connection.address, "refused: too many new connections")
            connection.abort()
            return connection
        if len(self._arriving) >= self._most_arriving:
            # Whoever has most loses their oldest, so that idle sockets cannot keep anyone out.
            busiest = neighbours.most_common(1)[0][0]
            oldest = next(each for each, its in self._arriving.items() if its == busiest)
            warn(oldest.address, "dropped: too many connections have not logged in")
            del self._arriving[oldest]
            oldest.abort()
        self._arriving[connection] = source
        return connection

    def check_room(self, connection: Connection) -> None:
        source = self.counted_as(connection.address)
        if len(self._inside) >= self._most:
            raise _refused(connection, N_("the server is full"))
        if source and list(self._inside.values()).count(source) >= self._per_address:
            raise _refused(connection, N_("too many connections from your address"))

    def let_in(self, connection: Connection) -> None:
        """Count a connection that has logged in, or say why it cannot stay."""
        self.check_room(connection)
        source = self.counted_as(connection.address)
        if source and not self._logins(source).spend():
            raise _refused(connection, N_("too many logins from your address: wait a minute"))
        if self._arriving.pop(connection, None) is not None:
            self._inside[connection] = source

    def _by_address(self, burst: float, each_second: float) -> Callable[[str], TokenBucket]:
        """A bucket for each address. A low --max-per-address does not make them smaller."""
        visitors = max(self._per_address, limits.PER_ADDRESS)
        remembered = lru_cache(_ADDRESSES_REMEMBERED)
        return remembered(lambda _source: TokenBucket(burst * visitors, each_second * visitors))

    def _forget(self, connection: Connection) -> None:
        self._arriving.pop(connection, None)
        self._inside.pop(connection, None)


def _refused(connection: Connection, why: str) -> Refusal:
    warn(connection.address, f"refused: {why}")
    return Refusal(why)


def _raise_open_file_limit(wanted: int) -> int:
    """Make room for so many visitors if the system allows, and say how many there is room for."""
    if sys.platform != "win32":
        import resource

        needed = wanted * _FILES_FOR_EACH + _OTHER_FILES
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        if soft != resource.RLIM_INFINITY and soft < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        if allowed < needed:
            wanted = max(allowed - _OTHER_FILES, allowed // 2) // _FILES_FOR_EACH
            log.warning(
                "the open-file limit of %d leaves room for %d connections: raise it to %d",
                *(allowed, wanted, needed),
            )
    return wanted
