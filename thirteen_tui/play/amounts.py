"""Amounts as people type them, and the amount that a question starts with."""

import re
from decimal import Decimal
from functools import cache

from thirteen_tui.engine.events import Cut
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.transfers import Transfer
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import translators
from thirteen_tui.play.ledger import Ledger

LONGEST_AMOUNT = 18
"""The most characters that a typed amount may have."""

_NOT_WHOLE = N_("{text} is not a whole number")
_WHOLE = re.compile(r"\d+|(?!0)\d{1,3}([,\s_'])\d{3}(?:\1\d{3})*")
_FRACTION = re.compile(r"\d*[.,]\d+")
_THOUSANDS_OR_FRACTION = re.compile(r"(?!0)\d{1,3}[.,]\d{3}")
_DIGITS_AND_MARKS = re.compile(r"\d[\d.,\s_']*")


@cache
def multiples() -> dict[str, int]:
    """What k and m stand for, in the letters of every language."""
    return {
        letter: multiple
        for _ in translators()
        for letter, multiple in zip(_.multiples, (1000, 1_000_000), strict=True)
    }


def parse_amount(typed: str) -> int:
    """Read an amount such as 1000, 1,000, 1 000, 1k or 1.5m, and refuse an ambiguous one."""
    text = typed.strip().lower()
    if not text:
        raise Refusal(N_("a whole number is needed"))
    if len(text) > LONGEST_AMOUNT:
        raise Refusal(N_("{text} is too long for an amount"), text=quote(typed))
    suffix = text[-1] if text[-1] in multiples() else ""
    digits = text.removesuffix(suffix).rstrip()
    if not (suffix and _THOUSANDS_OR_FRACTION.fullmatch(digits)):
        if _WHOLE.fullmatch(digits):
            return int(re.sub(r"\D", "", digits)) * multiples().get(suffix, 1)
        if suffix and _FRACTION.fullmatch(digits):
            amount = Decimal(digits.replace(",", ".")) * multiples().get(suffix, 1)
            if amount != int(amount):
                raise Refusal(_NOT_WHOLE, text=quote(typed))
            return int(amount)
    if _DIGITS_AND_MARKS.fullmatch(digits):
        raise Refusal(N_("{text} is ambiguous: type whole digits"), text=quote(typed))
    if text[0] in "-−" and text[1:2].isdigit():
        raise Refusal(N_("an amount cannot be negative"))
    raise Refusal(_NOT_WHOLE, text=quote(typed))


def offer_for(question: Question, game: Game, ledger: Ledger) -> int:
    """The amount that a question starts with: the player's last answer, or else a modest one."""
    last = _last_answer(question, game, ledger)
    if question.phase is Phase.CAPITAL and not (last and question.allows(last)):
        return question.clamp(_round(question.most * 2 // 5))
    return question.clamp(last or question.default)


def _last_answer(question: Question, game: Game, ledger: Ledger) -> int | None:
    reason = {Phase.STAKES: "stake", Phase.CAPITAL: "capital"}.get(question.phase)
    for entry in ledger.latest(game):
        what = entry.what
        if isinstance(what, Transfer):
            if what.reason == reason and what.payer == question.player:
                return what.amount
            if reason == "stake" and what.reason == "capital":
                return None  # A stake that suited one bank is not offered against the next.
        elif isinstance(what, Cut) and not reason and what.player == question.player:
            return what.at
    return None


def _round(amount: int) -> int:
    """A round figure near the amount: 400 for 404, 450 for 468, 1,500 for 1,380."""
    step: int = 5 * 10 ** (len(str(amount)) - 2) if amount >= 10 else 1
    return (amount + step // 2) // step * step
