"""How true the chances are, how hard the ladder is, and what a hint costs. See docs/evaluator.md.

Games are played through the real rules and dealer, from seeds that nothing was tuned on.
"""

import asyncio
from argparse import ArgumentParser
from collections import Counter
from itertools import chain, product
from multiprocessing import Pool
from random import Random
from statistics import fmean, median, stdev
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks.pupils import LESSONS, TRIES, pupil
from tests.support.endgames import HABITS, check, share_won, uneven
from tests.support.exact import Solver, TooLarge
from tests.support.games import next_move, table_of
from thirteen_tui.analysis import search
from thirteen_tui.analysis.evaluator import advise, best_amount, chances
from thirteen_tui.analysis.position import Position
from thirteen_tui.analysis.prospects import WEIGHED, banks_left
from thirteen_tui.analysis.review import review
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Flip, Settle, Table
from thirteen_tui.engine.game import Deck, Phase
from thirteen_tui.engine.odds import survival
from thirteen_tui.engine.questions import question_for
from thirteen_tui.engine.seating import open_table
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.ladder import RUNGS

UNSOLVED = {
    "One master": ("master", "master chaser", "master hunter"),
    "Two masters": ("master master", "master master hunter"),
    "Three or four masters": ("master master master", "master master master master"),
    "Four seats and more": (
        "steady chaser tactician",
        "gambler hunter fox",
        "cautious fox steady hunter",
    ),
    "Three circuits": ("hunter fox", "steady chaser tactician"),
}
"""The casts of the tables that cannot be solved. Only the last kind has more than one circuit."""
PUPILS_GAMES, LADDER_GAMES = 2, 3
"""A scripted player is quick, so it plays so many games for each of the evaluator's."""
FORESEEN = ("master", "master chaser", "master master", "master master master")
"""Casts with masters and no random habit, so that every line of a game can be played."""
POSITIONS = 4
"""How many positions each cast is tried in, where the solver has the answers to all of them."""


class Played(NamedTuple):
    """One game of Ann's."""

    firsts: list[str]
    luck: float
    """What the cards added to her chance. It averages zero, even if the chances are wrong."""
    given: list[tuple[float, float]]
    """At each of her decisions, the chance that she was given, and her luck until then."""

    @property
    def share(self):
        return self.firsts.count("Ann") / len(self.firsts)


def report(what, figure):
    print(f"{what}: {figure}", flush=True)


def on_every_core(work, jobs):
    """The result of the work for each job, which is a tuple of arguments."""
    with Pool() as pool:
        return pool.starmap(work, jobs, chunksize=2)


def with_margin(shares):
    """Two standard errors either way."""
    return f"{fmean(shares):.1%} ± {2 * stdev(shares) / len(shares) ** 0.5:.1%}"


def opening(table, number):
    """The players take turns to bank first, in place of the lot."""
    banker = table.players[number % len(table.players)]
    return ready_for_stakes(open_table(table)._replace(banker=banker, first_banker=banker))


def luck_of_run(game, winner):
    """What the run's result added to Ann's chance, beyond what its exact odds promised."""
    position, seat = Position.of(game), [game.banker, *game.punters].index("Ann")
    swing = search.chances(position, 1)[seat] - search.chances(position, 0)[seat]
    return ((winner == "punters") - float(survival(game))) * swing


def play(table, number, lessons=None, is_noted=False):
    """Ann plays as the pupil who knows so many lessons, or else gives the best amounts."""
    player = best_amount if lessons is None else pupil(lessons)
    host = Host(table, Dealer(f"{table}/{number}"), start=opening(table, number))
    luck, given, staked = 0.0, [], None
    while not host.game.ended:
        if not (step := host.advance()):
            game, question = host.game, question_for(host.game, "Ann")
            is_weighed = question.phase in WEIGHED
            if is_weighed and is_noted:
                given.append((chances(game)["Ann"], luck))
            step = host.answer(question, player(game, question) if is_weighed else question.default)
            if question.phase is Phase.STAKES:  # The chances here have just been worked out.
                staked = step.after
        if isinstance(step.event, Flip):
            staked = staked or step.before
        elif isinstance(step.event, Settle):
            if is_noted and staked.chips("Ann"):
                luck += luck_of_run(staked, step.event.winner)
            staked = None
    return Played(host.game.leaders(), luck, given)


def share_of_series(games, wins):
    """Ann's, with its margin, in series whose games are drawn at random from those played."""

    def share(games, series):
        taken = 0
        for _series in range(series):
            score = Counter()
            while True:
                score.update(chance.choice(games).firsts)
                (leader, most), (_second, next_most) = [*score.most_common(2), ("", 0)][:2]
                if most >= wins and most > next_most:
                    break
            taken += leader == "Ann"
        return taken / series

    chance = Random(1)
    spread = stdev(share(chance.choices(games, k=len(games)), 2000) for _sample in range(20))
    return f"{share(games, 10_000):.0%} ± {2 * spread:.0%}"


def ladder(options):
    """Each rung, for the pupil who lacks its lesson and for the one who has it."""
    for number, rung in enumerate(RUNGS[1:], 1):
        table, has_master = rung.table("Ann", translator("en")), "master" in rung.cast
        players = {"without its lesson": number - 1, "with it": number}
        if has_master:
            players = {"with four lessons": len(LESSONS), "with the best play": None}
        for name, lessons in players.items():
            count = options.games // 2 if has_master else options.games * LADDER_GAMES
            games = on_every_core(play, ((table, each, lessons) for each in range(count)))
            report(
                f"Rung {number + 1}, {name}",
                f"series {share_of_series(games, rung.wins)}, "
                f"games {with_margin([game.share for game in games])} of {count}",
            )


def came_true(games, low, high):
    """The decisions of one game share its outcome, so margins are worked out game by game."""
    bands = [[each for each in game.given if low <= each[0] < high] for game in games]
    if not (count := sum(map(len, bands))):
        return "none"
    given = sum(chance for band in bands for chance, _luck in band) / count

    def won(less_luck):
        misses = [
            [game.share - less_luck * (game.luck - luck) - chance for chance, luck in band]
            for game, band in zip(games, bands, strict=True)
        ]
        miss = sum(map(sum, misses)) / count
        margin = 2 * sum((sum(each) - miss * len(each)) ** 2 for each in misses) ** 0.5 / count
        return f"{given + miss:.1%} ± {margin:.1%}"

    return f"given {given:.1%}, won {won(False)}, less luck {won(True)}, of {count}"


def _unsolved(kind, games):
    """So many games of that kind, each a table and a number. Its tables take turns."""
    circuits = 3 if kind == "Three circuits" else 1
    tables = [
        table_of(bots=len(cast), circuits=circuits, cast=cast, least_bank=least_bank)
        for cast, least_bank in product(map(str.split, UNSOLVED[kind]), (0, Table.purse // 4))
    ]
    return list(product(tables, range(games // len(tables))))


def calibration(options):
    for kind in UNSOLVED:
        games = on_every_core(
            play, ((*game, None, True) for game in _unsolved(kind, options.games))
        )
        report(kind, f"{len(games)} games")
        for low, high in ((0, 1 / 3), (1 / 3, 2 / 3), (2 / 3, 1.001)):
            report(f"  Chances from {low:.0%} to {high:.0%}", came_true(games, low, high))


def _miss(cast, number):
    """The chance at one of Ann's decisions before the last bank, less the share that she wins."""
    table = table_of(
        bots=len(cast), circuits=1, cast=cast, least_bank=number % 2 * Table.purse // 4
    )
    host, decisions = Host(table, Dealer(f"miss/{number}"), start=opening(table, number // 2)), []
    while banks_left(host.game) > 1:
        if not host.advance():
            game, question = host.game, question_for(host.game, "Ann")
            is_weighed = question.phase in WEIGHED
            decisions += [game] * is_weighed
            host.answer(question, best_amount(game, question) if is_weighed else question.default)
    game = Random(number).choice(decisions)
    return 100 * (chances(game)["Ann"] - share_won(game))


def single_positions(options):
    """Against masters, how far one position's chance is from the games that go on from it."""
    for cast in FORESEEN:
        misses = on_every_core(_miss, product([cast.split()], range(options.games // 24)))
        report(
            f"Single positions, with {cast}",
            f"{sum(abs(miss) <= 5 for miss in misses)} of {len(misses)} within 5 points; "
            f"off by {fmean(misses):+.1f} on average, typically by {median(map(abs, misses)):.1f}, "
            f"from {min(misses):+.1f} to {max(misses):+.1f}",
        )


def simple_players(options):
    """No pupil may win more games than the chance that it was given at the start."""
    for kind in UNSOLVED:
        has_master = "master" in kind
        games = _unsolved(kind, options.games // 2 if has_master else options.games * PUPILS_GAMES)
        report(kind, f"given {fmean(chances(opening(*game))['Ann'] for game in games):.1%}")
        for known in (TRIES, len(LESSONS)) if has_master else (0, *LESSONS):
            played = on_every_core(play, ((*game, known) for game in games))
            report(f"  With {known} lessons", with_margin([game.share for game in played]))


def _checked(what, checks, within):
    errors, losses = ([100 * figure for figure in column] for column in zip(*checks, strict=True))
    report(
        what,
        f"{sum(abs(error) <= within for error in errors)} of {len(errors)} within {within} points; "
        f"off by {fmean(errors):+.1f} on average, from {min(errors):+.1f} to {max(errors):+.1f}; "
        f"advice loses {fmean(losses):.2f}, and at most {max(losses):.1f}",
    )


def _tables(seats, purse):
    """Every cast of habits, with and without a least bank. The last banker goes round."""
    tables = product(product(HABITS, repeat=seats - 1), (0, purse // 4))
    for number, (cast, least_bank) in enumerate(tables):
        yield number, cast, number % seats, purse, least_bank


def _last_bank(number, cast, last_banker, purse, least_bank):
    """If a position is too large to solve, the next one is taken."""
    solver = Solver(cast, last_banker, purse, Table.minimum, least_bank, every_stake=False)
    try:
        return check(solver, uneven(solver, number), 1)
    except TooLarge:
        return _last_bank(number + 1, cast, last_banker, purse, least_bank)


def last_banks(options):
    checks = on_every_core(_last_bank, _tables(3, Table.purse))
    _checked("The last bank, on the default terms", checks, 2)


def _whole_game(number, cast, last_banker, purse, least_bank):
    """The check at the start, and those with two banks left."""
    solver = Solver(cast, last_banker, purse, 1, least_bank)
    positions = (uneven(solver, f"{number}/{each}") for each in range(POSITIONS) if cast[1:])
    two_left = [check(solver, chips, 2) for chips in positions]
    return check(solver, [purse] * solver.seats, solver.seats), two_left


def whole_games(options):
    duels = [start for start, _two_left in on_every_core(_whole_game, _tables(2, 100))]
    _checked("The start of a duel, with a purse of 100", duels, 2)
    starts, two_left = zip(*on_every_core(_whole_game, _tables(3, options.purse)), strict=True)
    _checked(f"Two banks left, with a purse of {options.purse}", list(chain(*two_left)), 3)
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
    chances(Host(table_of(), Dealer("")).game)  # Loads NumPy.
    tables = (
        (3, {"circuits": 1, "cast": ("hunter", "fox")}),
        (4, {"circuits": 3}),
        (3, {"circuits": 1, "cast": ("master", "master")}),
        (4, {"circuits": 1, "cast": ("master", "master", "hunter")}),
        (12, {"circuits": 1, "cast": ("gambler", "hunter", "fox")}),
        (1000, {"circuits": 3}),
    )
    for seats, terms in tables:
        times = decision_times(seats, 24 if seats < 1000 else 5, **terms)
        figure = f"median {median(times):.0f} ms, most {max(times):.0f} ms of {len(times)}"
        report(f"CPU for a hint, {seats} seats {terms}", figure)
    times = list(last_bank_times(1000))
    figure = f"median {median(times):.0f} ms, most {max(times):.0f} ms"
    report("CPU for a hint, 1000 seats, in the last six banks", figure)
    times = []
    for number in range(3):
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
    for tables in (0, 10):
        late = asyncio.run(_lateness(tables, 2))
        figure = f"median {median(late):.1f} ms, p99 {late[len(late) * 99 // 100]:.1f} ms"
        report(f"The loop's delay, masters thinking flat out at {tables} tables", figure)


PARTS = {
    part.__name__: part
    for part in (
        *(cost, waiting, last_banks, whole_games, ladder),
        *(calibration, single_positions, simple_players),
    )
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=720, help="of each kind that is unsolved")
    parser.add_argument("--purse", type=int, default=20, help="of the games solved whole")
    options = parser.parse_args()
    for name in options.parts or PARTS:
        PARTS[name](options)
