"""Languages. Each is one catalogue under `locales/`, except English, which is the source.

Each app has its own `Translator`, since one server speaks them all at once.
"""

import gettext
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from thirteen_tui.errors import Refusal

LOCALES = Path(__file__).with_name("locales")
DOMAIN = "thirteen"
_SOURCE = "en"
_QWERTY = "qwertyuiopasdfghjklzxcvbnm"


class Translator:
    """Translates a template and fills it. By gettext's custom an instance is called `_`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = gettext.translation(
            DOMAIN, LOCALES, [language], fallback=language == _SOURCE
        )
        # A language's conventions are entries in its catalogue too. The context explains each.
        pgettext = self._catalogue.pgettext
        self.name = pgettext("this language's own name", "English")
        self.keyboard = pgettext("what these keys type", "qwertyuiopasdfghjklzxcvbnm")
        self.multiples = pgettext("letters for a thousand and a million", "k m").split()
        self.suits = pgettext("letters for clubs, diamonds, hearts and spades", "c d h s").split()
        signs = pgettext("signs on the cards from the ten to the ace", "10 J Q K A").split()
        self._ranks = dict(zip("TJQKA", signs, strict=True))
        self._thousands, self._point = re.findall(r"\D", pgettext("a number", "1,000.5"))

    def __call__(self, template: str, /, **facts: object) -> str:
        return self._fill(self._catalogue.gettext(template), facts)

    def plural(self, one: str, many: str, n: int, /, **facts: object) -> str:
        return self._fill(self._catalogue.ngettext(one, many, n), {"n": n, **facts})

    def explain(self, refusal: Refusal) -> str:
        return self(refusal.template, **refusal.facts)

    def rank(self, rank: str) -> str:
        """The sign in a card's corner."""
        return self._ranks.get(rank, rank)

    def number(self, n: int) -> str:
        return f"{n:,}".replace(",", self._thousands)

    def signed(self, n: int) -> str:
        return ("+" if n > 0 else "") + self.number(n)

    def decimal(self, n: float, places: int) -> str:
        return f"{n:.{places}f}".replace(".", self._point)

    def percent(self, share: float, places: int = 1) -> str:
        return self.decimal(share * 100, places) + "%"

    def _fill(self, template: str, facts: Mapping[str, object]) -> str:
        return template.format(**{name: self._spell(fact) for name, fact in facts.items()})

    def _spell(self, fact: object) -> object:
        if isinstance(fact, Refusal):
            return self.explain(fact)
        return self.number(fact) if isinstance(fact, int) else fact


@cache
def translator(language: str) -> Translator:
    return Translator(language)


class _Languages(Mapping[str, str]):
    """Each language's code, and its own name. A catalogue is read only when its name is wanted."""

    def __init__(self) -> None:
        found = LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
        self._codes = (_SOURCE, *sorted(path.parents[1].name for path in found))

    def __getitem__(self, code: str) -> str:
        if code not in self:
            raise KeyError(code)
        return translator(code).name

    def __contains__(self, code: object) -> bool:
        return code in self._codes

    def __iter__(self) -> Iterator[str]:
        return iter(self._codes)

    def __len__(self) -> int:
        return len(self._codes)


LANGUAGES: Mapping[str, str] = _Languages()


def translators() -> list[Translator]:
    """A translator for every language.

    They are for reading what people type, which may be in any language whichever one they read.
    """
    return [translator(language) for language in LANGUAGES]


def on_latin_layout(text: str) -> str:
    """The small letters that the same keys would type on a QWERTY keyboard."""
    return text.lower() if text.isascii() else text.lower().translate(_to_latin())


@cache
def _to_latin() -> dict[int, str]:
    keys = (key for _ in translators() for key in zip(_.keyboard, _QWERTY, strict=True))
    return {ord(letter): latin for letter, latin in keys if not letter.isascii()}


def language_of(environ: Mapping[str, str]) -> str:
    """The language that a terminal's locale asks for. LANGUAGE is a list, best first."""
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    locale = next((environ[name] for name in names if environ.get(name)), "")
    wanted = [*environ.get("LANGUAGE", "").split(":"), locale]
    codes = (_SOURCE if each == "C" else re.split("[_.@-]", each)[0] for each in wanted)
    return next((code for code in codes if code in LANGUAGES), _SOURCE)
