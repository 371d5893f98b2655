"""What the operator can do to visitors."""

import logging
from time import time
from typing import Any

from thirteen_tui.club.visitor import WEB_KEY
from thirteen_tui.engine.names import fold
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.serving.admission import source_of
from thirteen_tui.serving.visits import BANNED, Trace, Visit, Visits
from thirteen_tui.store.bans import Ban

log = logging.getLogger(__name__)


class Operator:
    """The running server's half of `thirteen admin`. What it answers is sent as JSON."""

    def __init__(self, visits: Visits) -> None:
        self._visits = visits

    def answer(self, action: str, argument: str) -> Any:
        actions = {"who": self._who, "kick": self._kick, "ban": self._ban, "note": self._note}
        return actions[action](argument)

    def _who(self, _argument: str) -> list[tuple[object, ...]]:
        self._note("who")
        return [
            (v.session.name, v.way, v.address, v.since, v.session.table_number, v.session.key)
            for v in self._visits.current
        ]

    def _kick(self, name: str) -> str:
        visits = [visit for visit in self._visits.current if _is_called(visit.trace, name)]
        if not visits:
            raise Refusal(N_("nobody called {name} is here"), name=quote(name))
        for visit in visits:
            self._note(f"kick {visit.session.name} ({visit.address})")
            self._remove(visit, N_("the server's operator has ended your visit"))
        return visits[0].session.name

    def _ban(self, name: str) -> Ban:
        visits, devices = self._visits, self._visits.club.devices
        known = (*(visit.trace for visit in visits.current), *reversed(visits.recent))
        if trace := next((trace for trace in known if _is_called(trace, name)), None):
            identity = trace.identity
            if trace.key and not devices.of(identity):  # They may have become another member.
                identity = devices.identity_of(trace.key)
            visits.bans.add(ban := _ban_on(trace), identity)
        else:
            ban = visits.bans.add_member(name)
            identity = devices.identity_of(ban.key or "")
        visits.club.expel(identity)
        self._note(f"ban {ban.name} ({', '.join(filter(None, (ban.key, ban.address)))})")
        for other in list(visits.current):
            if visits.bans.keeps_out(other.session.key, source_of(other.address)):
                self._remove(other, BANNED)
        return ban

    def _note(self, done: str) -> None:
        log.info("operator: %s", done)

    def _remove(self, visit: Visit, why: str) -> None:
        self._visits.club.expel(visit.session.identity)
        visit.terminal.end(Refusal(why))


def _ban_on(trace: Trace) -> Ban:
    """The ban that keeps this visitor out.

    Someone with an SSH key is banned by that alone. A browser's token is new in each private
    window, and a guest has no key, so those are banned by address too, unless it may be a proxy's.
    """
    by_address = not trace.key or trace.key.startswith(WEB_KEY)
    address = source_of(trace.address) if by_address and trace.address else None
    if not (trace.key or address):
        why = N_("{name} has no key and comes through a proxy, so can only be kicked")
        raise Refusal(why, name=trace.name)
    return Ban(trace.name, trace.key, address, time())


def _is_called(trace: Trace, name: str) -> bool:
    return fold(trace.name) == fold(name)
