"""The chips that a step moves. The ledger, the table's motion and the CSV all read this."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from thirteen_tui.engine.events import Bank, End, Join, Leave, Refill, Settle, Stake
from thirteen_tui.engine.steps import Step

Pot: TypeAlias = Literal["purse", "stake", "bank", "outside"]
Reason: TypeAlias = Literal[
    "capital", "stake", "match", "payout", "stake back", "bank closed", "join", "leave", "refill"
]


class Transfer(NamedTuple):
    """Chips going from one player's pot to another pot, theirs or someone else's."""

    reason: Reason
    payer: str
    source: Pot
    payee: str
    target: Pot
    amount: int


def transfers(step: Step) -> Iterator[Transfer]:
    game = step.before
    banker = game.banker
    for event in step.events:
        match event:
            case Stake(player, amount):
                yield Transfer("stake", player, "purse", player, "stake", amount)
            case Settle("bank"):
                for punter, stake in game.stakes.items():
                    yield Transfer("match", punter, "stake", banker, "bank", stake)
            case Settle():
                for punter, stake in game.stakes.items():
                    yield Transfer("payout", banker, "bank", punter, "purse", stake)
                    yield Transfer("stake back", punter, "stake", punter, "purse", stake)
                if left := game.capital - sum(game.stakes.values()):
                    yield Transfer("bank closed", banker, "bank", banker, "purse", left)
            case Bank(player, capital):
                yield Transfer("capital", player, "purse", player, "bank", capital)
            case End() if game.capital:
                yield Transfer("bank closed", banker, "bank", banker, "purse", game.capital)
            case Join(player, purse):
                yield Transfer("join", player, "outside", player, "purse", purse)
            case Refill(player, purse):
                yield Transfer("refill", player, "outside", player, "purse", purse)
            case Leave(player, purse):
                if player == banker and game.capital:
                    yield Transfer("bank closed", banker, "bank", banker, "purse", game.capital)
                yield Transfer("leave", player, "purse", player, "outside", purse)
