"""A member's SSH keys and browsers, line by line."""

from collections.abc import Iterable

from thirteen_tui.club.session import Session
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.plain.prompter import GoBack, Listener, Prompter
from thirteen_tui.plain.words import Word


class DevicesPrompter(Prompter):
    """Lists one's devices, and takes the words that add or remove one."""

    def __init__(self, listener: Listener, session: Session) -> None:
        super().__init__(listener, Word.CODE, Word.LINK, Word.REMOVE_DEVICE, Word.LEAVE)
        self._session, self._devices = session, session.devices
        listed = session.devices.listed(self.translator, self.console.zone)
        self._listed = {str(number): device for number, device in enumerate(listed, 1)}

    async def run(self) -> None:
        """Take words until an empty line is typed. Linking, like `leave`, raises `GoBack`."""
        _ = self.translator
        self.console.say(self._devices.introduction(_))
        self.console.say(*(f"{n}: {device.description}." for n, device in self._listed.items()))
        await self.pause(_("Type code, link CODE or remove NUMBER. Enter goes back."))

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        _, devices = self.translator, self._devices
        match word:
            case Word.CODE:
                return [devices.how_to_use(" ".join(devices.new_code().replace("-", "")), _)]
            case Word.LINK:
                if await self.agrees(devices.question_for_link(rest, _)):
                    devices.link(rest)
                    saved = self._session.profile.preferences.load()
                    self.listener.follow(self.listener.settings.changed(saved))
                    self.console.say(devices.welcome(self.translator))
                    raise GoBack
            case Word.REMOVE_DEVICE:
                if not (device := self._listed.get(rest)):
                    raise Refusal(N_("{text} is not a number in the list"), text=quote(rest))
                if await self.agrees(devices.question_for_removal(device, _)):
                    devices.remove(device)
                    del self._listed[rest]
                    return [_("Removed.")]
            case _:
                return await super().obey(word, rest)
        return ()
