"""Who may decide what. Prompts, bots and the rules' own checks all ask here."""

from typing import NamedTuple

from thirteen_tui.engine.cards import PACK
from thirteen_tui.engine.game import Game, IllegalMove, Phase
from thirteen_tui.errors import N_

_OUT_OF_RANGE = {
    Phase.CAPITAL: N_("the capital must be from {least} to {most}"),
    Phase.CUT: N_("the cut must be from {least} to {most}"),
    Phase.STAKES: N_("the stake must be from {least} to {most}"),
}


class Question(NamedTuple):
    """A decision that is a player's to make. Turning a card is one, with no amount."""

    phase: Phase
    player: str
    turn: int
    least: int = 0
    most: int = 0

    @property
    def identity(self) -> tuple[Phase, str, int]:
        """What tells this question from any other. Its range is no part, as stakes narrow it."""
        return self.phase, self.player, self.turn

    @property
    def default(self) -> int:
        """The answer for someone who gives none: risk the least, and cut in the middle."""
        return (self.most + 1) // 2 if self.phase is Phase.CUT else self.least

    def clamp(self, amount: int) -> int:
        return max(self.least, min(amount, self.most))

    def allows(self, amount: int) -> bool:
        return self.least <= amount <= self.most

    def out_of_range(self) -> IllegalMove:
        return IllegalMove(_OUT_OF_RANGE[self.phase], least=self.least, most=self.most)

    def check(self, amount: int) -> None:
        if self.phase is not Phase.FLIP and not self.allows(amount):
            raise self.out_of_range()


def asked(game: Game) -> list[str]:
    """The players whom the table is waiting for."""
    match game.phase:
        case Phase.CAPITAL | Phase.FLIP:
            return [game.banker]
        case Phase.CUT:
            return [game.cutter]
        case Phase.STAKES:
            return game.unstaked
        case _:
            return []


def next_person(game: Game) -> str:
    """The person whose answer comes next, if any. Stakes go down from the banker's left."""
    return next((player for player in asked(game) if player not in game.bots), "")


def question_for(game: Game, player: str) -> Question | None:
    """What a player has to decide now, with the amounts that are legal, or None if nothing."""
    phase = game.phase
    if phase is Phase.STAKES and player in game.set_aside and player not in game.stakes:
        least = game.set_aside[player]
        most = min(least + game.uncovered, game.purses[player])
    elif phase is Phase.CAPITAL and player == game.banker:
        most = game.purses[player]
        least = min(max(game.table.minimum * len(game.punters), game.table.least_bank), most)
    elif phase is Phase.CUT and player == game.cutter:
        least, most = 1, len(PACK) - 1
    elif phase is Phase.FLIP and player == game.banker:
        least = most = 0
    else:
        return None
    return Question(phase, player, game.turn, least, most)
