"""What a least bank does to a game of one circuit among masters. See docs/least-bank.md."""

from argparse import ArgumentParser
from collections import Counter
from typing import NamedTuple

from tests.support.games import table_of
from thirteen_tui.analysis.evaluator import chances
from thirteen_tui.engine.events import Bank
from thirteen_tui.engine.questions import question_for
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.simulation import margin

GAMES = {2: 300, 3: 150, 4: 100}
"""How many games are played at each size of table."""
SETTLED = 0.95
"""A game counts as settled once someone has this chance of first place."""


class Played(NamedTuple):
    """What one game showed."""

    firsts: list[int]
    """The places in the banking order of those who came first."""
    was_open: bool
    """Whether the game was not yet settled when its last bank had been opened."""
    lead_changed: bool
    """Whether someone came first who had not led before the last bank."""
    capitals: Counter
    """How many banks had the least capital, the whole purse, or an amount between."""


def play(table, seed):
    host, capitals = Host(table, Dealer(seed)), Counter()
    for step in iter(host.advance, None):
        if isinstance(bank := step.event, Bank):
            last_bank, question = step.after, question_for(step.before, bank.player)
            if question.least < question.most:
                ends = {question.least: "least", question.most: "all"}
                capitals[ends.get(bank.capital, "between")] += 1
    game = host.game
    order = [game.first_banker, *game.left_of(game.first_banker)]
    return Played(
        [order.index(player) for player in game.leaders()],
        max(chances(last_bank).values()) < SETTLED,
        not set(game.leaders()) <= set(last_bank.leaders()),
        capitals,
    )


def share(count, total):
    return f"{100 * count / total:.0f} ± {100 * margin(count, total):.0f}" if total else "-"


def row(seats, least_bank, count):
    table = table_of((), seats, cast=["master"], least_bank=least_bank)
    games = [play(table, f"least bank {seats}/{n}") for n in range(count)]
    capitals = sum((game.capitals for game in games), Counter())
    wins = Counter(game.firsts[0] for game in games if len(game.firsts) == 1)
    return (
        seats,
        least_bank,
        share(count - wins.total(), count),
        share(sum(game.was_open for game in games), count),
        share(sum(game.lead_changed for game in games), count),
        " / ".join(
            f"{100 * capitals[kind] / capitals.total():.0f}" for kind in ("least", "between", "all")
        ),
        ", ".join(share(wins[place], count) for place in range(seats)),
    )


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--least-bank", type=int, nargs="+", default=[0, 250, 500, 750])
    options = parser.parse_args()
    print("Seats | Least bank | Tied | Open | Lead changed | Least / between / all | Wins by order")
    for seats in options.seats:
        for least_bank in options.least_bank:
            print(*row(seats, least_bank, GAMES[seats]), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
