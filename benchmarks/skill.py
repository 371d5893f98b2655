"""How true the chances are, how hard the ladder is, and what a hint costs. See docs/evaluator.md.

Games are played through the real rules and dealer, from seeds that nothing was tuned on.
"""

import asyncio
from argparse import ArgumentParser
from collections import Counter
from functools import cache
from itertools import product
from random import Random
from statistics import fmean, median, stdev
from time import perf_counter, process_time
from typing import NamedTuple

from tests.support.endgames import HABITS, check, uneven
from tests.support.exact import Solver
from tests.support.games import next_move, table_of
from thirteen_tui.analysis import search
from thirteen_tui.analysis.evaluator import advise, chances
from thirteen_tui.analysis.position import Position
from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.analysis.review import review
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Flip, Settle, Table
from thirteen_tui.engine.game import Deck, Phase
from thirteen_tui.engine.odds import survival
from thirteen_tui.engine.questions import question_for
from thirteen_tui.engine.seating import open_table
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.ladder import RUNGS

CALIBRATED = {
    "2 seats": ("chaser", "hunter", "fox", "master"),
    "3 seats": ("steady chaser", "gambler hunter", "hunter hunter", "fox fox"),
    "4 seats": ("cautious steady cautious", "tactician hunter fox"),
    "several good players": ("master chaser", "master master", "master master hunter"),
}
ROTE_GAMES = 30
"""For each game of best play, where no master slows them."""


class Decision(NamedTuple):
    """One of Ann's amounts."""

    given: float
    """The chance that she was given."""
    luck_before: float
    is_real: bool
    """Whether the rote answer would have been a mistake."""


class Played(NamedTuple):
    """One game."""

    shares: Counter
    """Of first place."""
    luck: Counter
    decisions: list[Decision]

    def earned(self, player):
        """Luck averages zero, so taking it out narrows the margins and moves no mean."""
        return self.shares[player] - self.luck[player]


def report(what, figure):
    print(f"{what}: {figure}", flush=True)


def with_margin(shares):
    """Two standard errors either way."""
    return f"{fmean(shares):.1%} ± {2 * stdev(shares) / len(shares) ** 0.5:.1%} of {len(shares)}"


def luck_of_run(game, winner):
    """What the run's result added to each chance, beyond what its exact odds promised."""
    position, surprise = Position.of(game), (winner == "punters") - float(survival(game))
    swings = zip(search.chances(position, 1), search.chances(position, 0), strict=True)
    players = (game.banker, *game.punters)
    return {
        player: surprise * (paid - matched)
        for player, (paid, matched) in zip(players, swings, strict=True)
    }


def play(cast, circuits, number, by_rote):
    """Ann gives the best amounts, or by rote stakes the least and banks everything.

    The players take turns to bank first, in place of the lot.
    """
    table = table_of(bots=len(cast), circuits=circuits, cast=cast)
    banker = table.players[number % len(table.players)]
    start = ready_for_stakes(open_table(table)._replace(banker=banker, first_banker=banker))
    host, luck, decisions = Host(table, Dealer(f"{cast}/{number}"), start=start), Counter(), []
    while not host.game.ended:
        if not (step := host.advance()):
            question = question_for(host.game, "Ann")
            amount = question.most if question.phase is Phase.CAPITAL else question.default
            if question.phase in WEIGHED and not by_rote:
                advice = advise(host.game, question, amount)
                decisions.append(Decision(advice.best_chance, luck["Ann"], advice.is_mistake))
                amount = advice.best
            step = host.answer(question, amount)
        if isinstance(step.event, Flip) and not step.before.run:
            staked = step.before
        elif isinstance(step.event, Settle) and not by_rote:
            luck.update(luck_of_run(staked, step.event.winner))
    leaders = host.game.leaders()
    return Played(Counter(dict.fromkeys(leaders, 1 / len(leaders))), luck, decisions)


@cache
def played(cast, games, circuits=1, by_rote=False):
    return [play(cast, circuits, number, by_rote) for number in range(games)]


def share_of_matches(games, wins):
    """Ann's, worked out from each seat's share of first places, taking games as independent."""
    players = sorted({player for game in games for player in game.shares} | {"Ann"})
    shares = [max(0, fmean(game.earned(player) for game in games)) for player in players]

    @cache
    def chance(score):
        if wins in score:
            return players[score.index(wins)] == "Ann"
        return sum(
            share / sum(shares) * chance((*score[:seat], score[seat] + 1, *score[seat + 1 :]))
            for seat, share in enumerate(shares)
        )

    return chance((0,) * len(players))


def ladder(options):
    games = options.games
    for number, rung in enumerate(RUNGS, 1):
        rote_games = games * (1 if "master" in rung.cast else ROTE_GAMES)
        rote = played(rung.cast, rote_games, rung.circuits, by_rote=True)
        best = played(rung.cast, games, rung.circuits)
        report(f"Rung {number}", f"{', '.join(rung.cast)}, to {rung.wins}")
        for name, each in (("Rote", rote), ("Best", best)):
            firsts = with_margin([game.earned("Ann") for game in each])
            report(f"  {name}", f"matches {share_of_matches(each, rung.wins):.0%}, games {firsts}")
        real = [decision.is_real for game in best for decision in game.decisions]
        report("  Real decisions", f"{fmean(real):.0%} of {len(real)}")


def came_true(games, low, high):
    """The decisions of one game share its outcome, so the margin is worked out game by game."""
    given, misses = [], []
    for game in games:
        decisions = [each for each in game.decisions if low <= each.given < high]
        given += [each.given for each in decisions]
        misses.append([game.earned("Ann") + each.luck_before - each.given for each in decisions])
    if not given:
        return "none"
    miss = sum(map(sum, misses)) / len(given)
    margin = 2 * sum((sum(each) - miss * len(each)) ** 2 for each in misses) ** 0.5 / len(given)
    return (
        f"given {fmean(given):.1%}, first {fmean(given) + miss:.1%} ± {margin:.1%} of {len(given)}"
    )


def calibration(options):
    games = options.games
    for name, casts in CALIBRATED.items():
        pooled = [game for cast in casts for game in played(tuple(cast.split()), games, 1)]
        report(f"One circuit, {name}", f"{len(pooled)} games")
        for low, high in ((0, 1 / 3), (1 / 3, 2 / 3), (2 / 3, 1.001)):
            report(f"  Chances from {low:.0%} to {high:.0%}", came_true(pooled, low, high))


def strength(options):
    games = options.games
    default = played(("steady", "chaser", "tactician"), games, circuits=3)
    report("Best play in the default game", with_margin([game.earned("Ann") for game in default]))
    report("  All its chances", came_true(default, 0, 1.001))


def _checked(what, checks, within):
    errors, losses = ([100 * figure for figure in column] for column in zip(*checks, strict=True))
    report(
        what,
        f"{sum(abs(error) <= within for error in errors)} of {len(errors)} within {within} points; "
        f"off by {fmean(errors):+.1f} on average, from {min(errors):+.1f} to {max(errors):+.1f}; "
        f"advice loses {fmean(losses):.2f}, and at most {max(losses):.1f}",
    )


def _solvers(seats, purse, minimum, **options):
    """Every cast of habits, with and without a least bank. The last banker goes round."""
    tables = product(product(HABITS, repeat=seats - 1), (0, purse // 4))
    for number, (cast, least_bank) in enumerate(tables):
        yield Solver(cast, number % seats, purse, minimum, least_bank, **options)


def last_banks(options):
    solvers = _solvers(3, Table.purse, Table.minimum, every_stake=False)
    checks = [check(solver, uneven(solver, number), 1) for number, solver in enumerate(solvers)]
    _checked("The last bank, on the default terms", checks, 2)


def whole_games(options):
    duels = [check(solver, [100] * 2, 2) for solver in _solvers(2, 100, 1)]
    _checked("The start of a duel, with a purse of 100", duels, 2)
    two_left, starts = [], []
    for number, solver in enumerate(_solvers(3, options.purse, 1)):
        two_left.append(check(solver, uneven(solver, number), 2))
        starts.append(check(solver, [options.purse] * 3, 3))
    _checked(f"Two banks left, with a purse of {options.purse}", two_left, 3)
    _checked("The start of those games", starts, 4)


def decision_times(seats, decisions, **terms):
    host, times = Host(table_of(bots=seats - 1, **terms), Dealer("cost")), []
    while len(times) < decisions and not host.game.ended:
        question = question_for(host.game, "Ann")
        if question and question.phase in WEIGHED:
            start = process_time()
            advise(host.game, question, question.least)
            times.append(1000 * (process_time() - start))
        next_move(host)
    return times


def last_bank_times(seats):
    """The dearest decisions: those of a crowd, near the end, with the widest range."""
    opening, chance = open_table(table_of(bots=seats - 1, purse=10**9, minimum=1)), Random(1)
    players = list(opening.purses)
    for banks in range(1, 7):
        game = opening._replace(
            purses={player: chance.randrange(1, 10**9) for player in players},
            first_banker=players[0],
            banker=players[-banks],
            capital=10**9,
            deck=Deck(cut=1, retired=False),
        )
        game, start = ready_for_stakes(game), process_time()
        advise(game, question_for(game, "Ann"), 1)
        yield 1000 * (process_time() - start)


def cost(options):
    games = options.games
    chances(Host(table_of(), Dealer("")).game)  # Loads NumPy.
    tables = (
        (3, {"circuits": 1, "cast": ("hunter", "fox")}),
        (4, {"circuits": 3}),
        (12, {"circuits": 1, "cast": ("gambler", "hunter", "fox")}),
        (1000, {"circuits": 3}),
    )
    for seats, terms in tables:
        times = decision_times(seats, games if seats < 1000 else 5, **terms)
        figure = f"median {median(times):.0f} ms, most {max(times):.0f} ms of {len(times)}"
        report(f"CPU for a hint, {seats} seats {terms}", figure)
    times = list(last_bank_times(1000))
    figure = f"median {median(times):.0f} ms, most {max(times):.0f} ms"
    report("CPU for a hint, 1000 seats, in the last six banks", figure)
    times = []
    for number in range(max(2, games // 30)):
        host = Host(table_of(circuits=3), Dealer(f"review/{number}"))
        events = [
            event for step in iter(lambda h=host: next_move(h), None) for event in step.events
        ]
        start = process_time()
        asyncio.run(review(host.game.table, events))
        times.append(process_time() - start)
    report("CPU to review a default game", f"median {median(times):.1f} s, most {max(times):.1f} s")


async def _lateness(tables, seconds):
    async def play(number):
        while True:
            host = Host(table_of((), 4, circuits=3, cast=["master"]), Dealer(f"waiting/{number}"))
            while not host.game.ended:
                if host.game.phase in WEIGHED:
                    host.play_for_bots(await host.consult_bots())
                host.advance()
                await asyncio.sleep(0.001)

    playing = [asyncio.create_task(play(number)) for number in range(tables)]
    late, end = [], perf_counter() + seconds
    while (start := perf_counter()) < end:
        await asyncio.sleep(0.005)
        late.append(1000 * (perf_counter() - start - 0.005))
    for task in playing:
        task.cancel()
    return sorted(late)


def waiting(options):
    """A timer stands in for a key: how late does the event loop get to it?"""
    games = options.games
    for tables in (0, 10):
        late = asyncio.run(_lateness(tables, max(1, games / 20)))
        figure = f"median {median(late):.1f} ms, p99 {late[len(late) * 99 // 100]:.1f} ms"
        report(f"The loop's delay, masters thinking flat out at {tables} tables", figure)


PARTS = {
    part.__name__: part
    for part in (cost, waiting, last_banks, whole_games, ladder, calibration, strength)
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=36)
    parser.add_argument("--purse", type=int, default=24, help="of the games solved whole")
    options = parser.parse_args()
    for name in options.parts or PARTS:
        PARTS[name](options)
