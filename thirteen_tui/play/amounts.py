"""Amounts as people type them, and the amount that a question starts with."""

import re
from decimal import Decimal

from thirteen_tui.engine.events import Cut
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.transfers import Transfer
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.play.ledger import Ledger

LONGEST_AMOUNT = 18
"""Characters."""
MULTIPLES = {"": 1, "k": 10**3, "к": 10**3, "m": 10**6, "м": 10**6}

_GROUPED = re.compile(r"[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,2}(?:[\s_][0-9]{3})+")
# Three digits after the mark could as well be a group of thousands.
_FRACTION = re.compile(r"[0-9]*[.,](?:[0-9]{1,2}|[0-9]{4,})")
_DIGITS_AND_MARKS = re.compile(r"[0-9][0-9.,\s]*")


def parse_amount(typed: str) -> int:
    """Takes 1000, 1,000, 1 000, 1k and 1.5m. What could be read in two ways is refused."""
    text = typed.strip().lower()
    if not text:
        raise Refusal(N_("a whole number is needed"))
    suffix = text[-1] if text[-1] in MULTIPLES else ""
    digits = text.removesuffix(suffix).rstrip() if len(text) <= LONGEST_AMOUNT else ""
    if _GROUPED.fullmatch(digits) and not (suffix and "," in digits):
        return int(re.sub("[^0-9]", "", digits)) * MULTIPLES[suffix]
    if suffix and _FRACTION.fullmatch(digits):
        amount = Decimal(digits.replace(",", ".")) * MULTIPLES[suffix]
        if amount == int(amount):
            return int(amount)
    elif _DIGITS_AND_MARKS.fullmatch(digits):
        raise Refusal(N_("{text} is ambiguous: type whole digits"), text=quote(typed))
    raise Refusal(N_("{text} is not a whole number"), text=quote(typed))


def offer_for(question: Question, game: Game, ledger: Ledger) -> int:
    """The player's last answer to such a question, or else a modest one."""
    return question.clamp(_last_answer(question, game, ledger) or _first_answer(question))


def _last_answer(question: Question, game: Game, ledger: Ledger) -> int | None:
    reason = {Phase.STAKES: "stake", Phase.CAPITAL: "capital"}.get(question.phase)
    for entry in ledger.latest(game):
        what = entry.what
        if isinstance(what, Transfer):
            if what.reason == reason and what.payer == question.player:
                return what.amount
        elif isinstance(what, Cut) and not reason and what.player == question.player:
            return what.at
    return None


def _first_answer(question: Question) -> int:
    if question.phase is not Phase.CAPITAL:
        return question.default
    capital = question.most * 2 // 5
    return round(capital, min(-1, 2 - len(str(capital)))) or capital  # 400, not 404.
