"""English and Russian. Each app has its own `Translator`, since one server speaks both."""

import gettext
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from thirteen_tui.errors import Refusal

LANGUAGES = {"en": "English", "ru": "Русский"}


class Translator:
    """Translates a template and fills it. By gettext's custom an instance is called `_`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = gettext.translation(
            "thirteen", Path(__file__).with_name("locales"), [language], fallback=language == "en"
        )

    def __call__(self, template: str, /, **facts: object) -> str:
        return self._fill(self._catalogue.gettext(template), facts)

    def plural(self, one: str, many: str, n: int, /, **facts: object) -> str:
        return self._fill(self._catalogue.ngettext(one, many, n), {"n": n, **facts})

    def explain(self, refusal: Refusal) -> str:
        return self(refusal.template, **refusal.facts)

    def number(self, n: int) -> str:
        grouped = f"{n:,}"
        return grouped.replace(",", " ") if self.language == "ru" else grouped

    def signed(self, n: int) -> str:
        return ("+" if n > 0 else "") + self.number(n)

    def decimal(self, n: float, places: int) -> str:
        text = f"{n:.{places}f}"
        return text.replace(".", ",") if self.language == "ru" else text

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


def language_of(environ: Mapping[str, str]) -> str:
    """The language that a terminal's locale asks for."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next((environ[name] for name in names if environ.get(name)), "")
    return locale[:2] if locale[:2] in LANGUAGES else "en"
