"""`thirteen odds`."""

import json
from argparse import Namespace

from thirteen_tui.engine.cards import Card, parse_card, parse_rank
from thirteen_tui.engine.odds import no_match
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator

_AS_ON_SCREEN = str.maketrans("♣♦♥♠,", "cdhs ")


def odds(options: Namespace, _: Translator) -> None:
    seen: list[Card] = []
    for card in map(parse_card, " ".join(options.seen).translate(_AS_ON_SCREEN).split()):
        if card in seen:
            raise Refusal(N_("{card} is given twice, but the deck has only one"), card=card)
        seen.append(card)
    call = parse_rank(options.call.strip())
    chance = no_match(seen, call)
    fraction = f"{chance.numerator}/{chance.denominator}"
    if options.json:
        percent = float(chance * 100)
        print(json.dumps({"no_match": fraction, "percent": percent, "call": call, "seen": seen}))
    else:
        print(
            _("No match from {call} to A:", call=call), fraction, "=", _.percent(float(chance), 4)
        )
