"""How well the master plays, how true the chances are, and what they cost. See docs/skill.md.

Games are played through the real rules and dealer, from seeds that nothing was tuned on.
"""

import asyncio
from argparse import ArgumentParser
from collections import defaultdict
from random import Random
from statistics import fmean, median, stdev
from time import perf_counter, process_time

from tests.support.endgames import last_banks, solve
from tests.support.games import next_move, table_of
from thirteen_tui.analysis.evaluator import advise, best_amount, chances
from thirteen_tui.analysis.prospects import WEIGHED, banks_left
from thirteen_tui.analysis.review import review
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Settle, Table
from thirteen_tui.engine.game import Deck, Phase
from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.engine.seating import open_table
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host


def report(what, figure):
    print(f"{what}: {figure}", flush=True)


def with_margin(shares):
    """Two standard errors either way."""
    return f"{fmean(shares):.1%} ± {2 * stdev(shares) / len(shares) ** 0.5:.1%} of {len(shares)}"


def share_of(game, player):
    leaders = game.leaders()
    return (player in leaders) / len(leaders)


def bots_table(*cast):
    return table_of((), len(cast), circuits=3, cast=cast)


def play_bots(games, *cast, calibrating=False):
    """The first seat's share in each game. A quarter of the runs can be used for calibration."""
    table, shares = bots_table(*cast), []
    tenths = [defaultdict(list) for _ in range(10)]
    for number in range(games):
        host, given = Host(table, Dealer(f"{cast}/{number}")), []
        while step := host.advance():
            sampled = calibrating and (step.after.runs_done + number) % 4 == 0
            if isinstance(step.event, Settle) and sampled and not step.after.decided:
                given += chances(step.after).items()
        for player, chance in given:
            tenths[min(9, int(10 * chance))][number].append((chance, share_of(host.game, player)))
        shares.append(share_of(host.game, table.players[0]))
    report(f"First places of {cast[0]} against {', '.join(cast[1:])}", with_margin(shares))
    for tenth, by_game in enumerate(tenths):
        if by_game:
            report(
                f"  Chances from {10 * tenth}% to {10 * tenth + 10}%", came_true(by_game.values())
            )


def came_true(games):
    """Positions of one game share its outcome, so the margin is worked out game by game."""
    pairs = [pair for game in games for pair in game]
    said, seen = map(fmean, zip(*pairs, strict=True))
    misses = [sum(share - chance - (seen - said) for chance, share in game) for game in games]
    margin = 2 * sum(miss**2 for miss in misses) ** 0.5 / len(pairs)
    return f"given {said:.1%}, first {seen:.1%} ± {margin:.1%} of {len(pairs)}"


def patient(game, question):
    """The minimum until the last three banks, and then the gap to the leader and 50 more."""
    gap = max(game.holdings().values()) - game.chips(question.player)
    if question.phase is Phase.STAKES:
        return gap + 50 if gap and banks_left(game) <= 3 else 0
    if banks_left(game) <= 2:
        return question.most if gap else 0
    return question.most // 2


def against_patient(games, seats):
    """All are people to the evaluator, which so knows nothing of the rule. Stakes go by seat."""
    table, shares = Table(tuple(f"P{seat}" for seat in range(seats))), []
    for number in range(games):
        host = Host(table, Dealer(f"patient/{seats}/{number}"))
        while not host.game.ended:
            if not host.advance():
                question = question_for(host.game, asked(host.game)[0])
                choose = best_amount if question.player == "P0" else patient
                weighed = question.phase in WEIGHED
                amount = choose(host.game, question) if weighed else question.default
                host.answer(question, question.clamp(amount))
        shares.append(share_of(host.game, "P0"))
    report(f"Against the patient rule, {seats} seats (even: {1 / seats:.1%})", with_margin(shares))


def strength(games):
    play_bots(games, "master", "steady", "chaser", "tactician", calibrating=True)


def tacticians(games):
    play_bots(games, "master", "tactician", "tactician", "tactician")


def calibration(games):
    play_bots(games, "steady", "chaser", "tactician", "cautious", calibrating=True)


def patience(games):
    for seats in (2, 4, 8):
        against_patient(games // 4 if seats == 2 else games // 2, seats)


def endgames(games):
    errors, losses = [], []
    for game, question in last_banks(games // 4):
        advice, exact = advise(game, question, question.least), solve(game, question)
        errors.append(abs(advice.chance - exact(question.least)))
        errors.append(abs(advice.best_chance - exact(None)))
        losses.append(exact(None) - exact(advice.best))
    worst = f"chances off by {100 * max(errors):.2f}, advice loses {100 * max(losses):.2f} points"
    report(f"The worst of {len(losses)} last banks for two", worst)


def decision_times(seats, decisions, **terms):
    host, times = Host(table_of(bots=seats - 1, **terms), Dealer("cost")), []
    while len(times) < decisions and not host.game.ended:
        players = asked(host.game) if host.game.phase in WEIGHED else []
        if players and (question := question_for(host.game, players[0])):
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


def cost(games):
    chances(Host(table_of(), Dealer("")).game)  # Loads NumPy.
    for seats, terms in ((4, {}), (1000, {}), (1000, {"purse": 10**9, "circuits": 10**6})):
        times = decision_times(seats, max(5, games // 20), **{"circuits": 3} | terms)
        figure = f"median {median(times):.0f} ms, most {max(times):.0f} ms of {len(times)}"
        report(f"CPU for a hint, {seats} seats {terms or ''}".strip(), figure)
    times = list(last_bank_times(1000))
    figure = f"median {median(times):.0f} ms, most {max(times):.0f} ms"
    report("CPU for a hint, 1000 seats, in the last six banks", figure)
    times = []
    for number in range(max(2, games // 200)):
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
            host = Host(bots_table(*["master"] * 4), Dealer(f"waiting/{number}"))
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


def waiting(games):
    """A timer stands in for a key: how late does the event loop get to it?"""
    for tables in (0, 10):
        late = asyncio.run(_lateness(tables, max(1, games / 200)))
        figure = f"median {median(late):.1f} ms, p99 {late[len(late) * 99 // 100]:.1f} ms"
        report(f"The loop's delay, masters thinking flat out at {tables} tables", figure)


PARTS = {
    part.__name__: part
    for part in (cost, waiting, endgames, calibration, strength, tacticians, patience)
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=2000)
    options = parser.parse_args()
    for name in options.parts or PARTS:
        PARTS[name](options.games)
