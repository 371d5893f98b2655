"""What a bot says, now and then, about what has just happened."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from thirteen_tui.bots.characters import Occasion, character_of
from thirteen_tui.engine.events import End, Settle
from thirteen_tui.engine.game import Result
from thirteen_tui.engine.steps import Step

_RUNS_APART: dict[Occasion, int] = {
    "first place": 1,
    "broke": 1,
    "long bank": 13,
    "lead": 7,
    "big win": 6,
    "big loss": 11,
}
"""For each occasion, a bot remarks in only one run of so many, so as not to repeat itself."""


class Remark(NamedTuple):
    """A bot's words, not yet translated."""

    bot: str
    text: str


def remark(step: Step) -> Remark | None:
    """What a bot says about this step, if any does.

    Only a settled run or the end draws a remark, so none can give a card away. Whether a bot speaks
    follows from the open table: it takes nothing from the dealer's chance, and everyone who watches
    or replays the game hears the same.
    """
    game = step.after
    for player, occasion in _occasions(step):
        character = character_of(game, player)
        whim = game.runs_done + crc32(f"{game.first_banker} {player} {occasion}".encode())
        if character and occasion in character.remarks and whim % _RUNS_APART[occasion] == 0:
            return Remark(player, character.remarks[occasion])
    return None


def _occasions(step: Step) -> Iterator[tuple[str, Occasion]]:
    if isinstance(step.event, End):
        yield from ((player, "first place") for player in step.after.leaders())
    elif isinstance(step.event, Settle) and step.after.result:
        yield from _after_run(step, step.after.result)


def _after_run(step: Step, result: Result) -> Iterator[tuple[str, Occasion]]:
    before, _events, after = step
    players = (result.banker, *result.stakes)
    yield from ((player, "broke") for player in players if not after.chips(player))
    leaders = after.leaders()
    if len(leaders) == 1 and leaders[0] not in before.leaders() and before.runs_done:
        yield leaders[0], "lead"
    if result.winner == "bank" and before.result and before.result.winner == "bank":
        yield result.banker, "long bank"
    for player in players:
        gain = result.gain(player)
        if 6 * abs(gain) >= before.chips(player):
            yield player, "big win" if gain > 0 else "big loss"
