"""One person on several devices: a code shown on one makes another the same member."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime, tzinfo
from math import ceil

from thirteen_tui import limits
from thirteen_tui.club.club import Club
from thirteen_tui.club.viewing import alias
from thirteen_tui.club.views import Device
from thirteen_tui.club.visitor import WEB_KEY, Visitor
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.profile import Profile
from thirteen_tui.store.roster import Roster

_FINGERPRINT_SHOWN = len("SHA256:") + 8

log = logging.getLogger(__name__)


class MyDevices:
    """What one visitor can see and do about their SSH keys and browsers.

    Linking and removing cannot be undone, so each has a question for the front to ask first.
    A code only says who a key is: whether the key may come in at all is decided at each login.
    """

    def __init__(self, club: Club, visitor: Visitor, on_linked: Callable[[], None]) -> None:
        self._club, self._visitor, self._on_linked = club, visitor, on_linked
        self._devices, self._codes = club.devices, club.device_codes

    def introduction(self, _: Translator) -> str:
        return _(
            "To be {name} on another key or browser, show a code here and enter it there.",
            name=self._visitor.name,
        )

    def listed(self, _: Translator, zone: tzinfo | None = None) -> list[Device]:
        """My devices, with the one last used first."""
        devices = []
        for key, seen in self._devices.of(self._member()).items():
            label, is_this = _label(key, _), key == self._key
            day = str(datetime.fromtimestamp(seen, UTC).astimezone(zone).date())
            words = N_("{device}, in use now") if is_this else N_("{device}, last used {day}")
            devices.append(Device(alias(key), label, _(words, device=label, day=day), is_this))
        return devices

    def new_code(self) -> str:
        """A code to enter on another device. Any earlier code of mine stops working."""
        return self._codes.issue(self._member())

    def how_to_use(self, code: str, _: Translator) -> str:
        return _(
            "Your code is {code}. On your other device, open Devices and enter it there."
            " It works once, for {minutes} minutes. Whoever enters it becomes you, so send it"
            " to nobody.",
            code=code,
            minutes=ceil(limits.DEVICE_CODE_SECONDS / 60),
        )

    def question_for_link(self, typed: str, _: Translator) -> str:
        """What to ask before `link`. It refuses whatever `link` would, and spends no code."""
        return _(
            "Become {name} on this device? Say yes only if {name} is you. The games and progress"
            " of {old} go to {name}. Where both have a setting, a rating or the same daily,"
            " only one is kept.",
            name=Roster(self._club.database).name_of(self._shown_by(typed)),
            old=self._visitor.name,
        )

    def link(self, typed: str) -> None:
        """Become the member who showed this code, and bring along all that is kept for me."""
        club, goes, stays = self._club, self._member(), self._shown_by(typed)
        with club.database.transaction():
            if climbed := Profile(club.database, goes).rungs_climbed():
                Profile(club.database, stays).climb(climbed - 1)
            self._devices.merge(goes, stays)
        self._codes.revoke(goes)
        self._codes.revoke(stays)
        old_name = self._visitor.name
        for room in club.rooms.values():
            room.merge(goes, stays)
        club.reception.become(self._visitor, stays)
        self._on_linked()
        log.info("%s is now a device of %s (%s)", old_name, self._visitor.name, self._key)

    def welcome(self, _: Translator) -> str:
        """What to say after `link`."""
        return _("You are now {name} on this device too.", name=self._visitor.name)

    def question_for_removal(self, device: Device, _: Translator) -> str:
        """What to ask before `remove`. It refuses whatever `remove` would."""
        self._removable(device)
        if device.is_this:
            return _("Remove the device that you are using? This visit will end.")
        return _("Remove {device}? It will come as a stranger.", device=device.label)

    def remove(self, device: Device) -> None:
        """Stop a device being me, and end its visit. Any code is revoked, in case it showed one."""
        self._devices.remove(key := self._removable(device))
        self._codes.revoke(member := self._visitor.identity)
        for visitor in self._club.reception.visits_of(member):
            if visitor.key == key:
                visitor.dismiss(Refusal(N_("this device has been removed")))
        log.info("%s removes a device (%s)", self._visitor.name, key)

    @property
    def _key(self) -> str | None:
        return self._visitor.key

    def _member(self) -> str:
        """My identity, if I am a member and this device is still mine."""
        if self._key not in self._devices.of(self._visitor.identity):
            raise Refusal(N_("devices are for members: come with an SSH key, or in a browser"))
        return self._visitor.identity

    def _shown_by(self, typed: str) -> str:
        """The member whose code this is, if I may become them."""
        quotas, address, me = self._club.quotas, self._visitor.address, self._member()
        quotas.check(limits.WRONG_CODES, address)
        other = self._codes.shown_by(typed)
        if not (other and self._devices.of(other)):
            quotas.charge(limits.WRONG_CODES, address)
            raise Refusal(N_("that code is wrong, used or out of date: show a new one"))
        if other == me:
            raise Refusal(N_("that is your own code: enter it on your other device"))
        for room in self._club.rooms.values():
            if room.tells_apart(me, other):
                raise Refusal(
                    N_(
                        "you are two players at table {number}: leave it as one of them, and try"
                        " again after its game"
                    ),
                    number=str(room.number),
                )
        return other

    def _removable(self, device: Device) -> str:
        keys = {alias(key): key for key in self._devices.of(self._member())}
        if device.id not in keys:
            raise Refusal(N_("this device has been removed"))
        if len(keys) == 1:
            raise Refusal(N_("your only device cannot be removed: you could never come back"))
        return keys[device.id]


def _label(key: str, _: Translator) -> str:
    """A device's name: an SSH key's begins as `ssh-keygen -l` prints its fingerprint."""
    if key.startswith(WEB_KEY):
        return _("browser {letters}", letters=key.removeprefix(WEB_KEY)[:4])
    return _("key {fingerprint}", fingerprint=key[:_FINGERPRINT_SHOWN])
