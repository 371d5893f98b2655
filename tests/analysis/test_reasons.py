"""Each claim in a hint is read from its words, and then tried by dealing real cards."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import median

import pytest

from tests.support.endgames import last_bank, opening, set_out
from tests.support.exact import Solver
from tests.support.games import MISSES, next_move, table_of
from thirteen_tui.analysis.evaluator import Advice, advise
from thirteen_tui.analysis.prospects import WEIGHED, banks_left
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.bots.characters import CHARACTERS
from thirteen_tui.engine.events import Bank, Flip, Stake
from thirteen_tui.engine.game import Deck
from thirteen_tui.engine.questions import question_for
from thirteen_tui.engine.rules import apply, settlement
from thirteen_tui.i18n import translator
from thirteen_tui.play.bots import bot_answers
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.positions import Diagram

EN = translator("en")
ROLLS = range(5)


def positions(games):
    """Ann's decisions against random casts, each with a random amount."""
    chance, habits = Random(16), [key for key, each in CHARACTERS.items() if each.habit]
    for seed in range(games):
        cast = chance.sample(habits, chance.randint(1, 3))
        table = table_of(["Ann"], len(cast), purse=200, minimum=2, cast=cast)
        host = Host(replace(table, least_bank=chance.choice([0, 50])), Dealer(str(seed)))
        while not host.game.ended:
            question = question_for(host.game, "Ann")
            if question and question.phase in WEIGHED:
                amount = question.clamp(int(question.most * chance.random() ** 3))
                yield host.game, question, amount
                host.answer(question, amount)
            else:
                next_move(host)


def give(game, player, amount):
    game = apply(game, (Stake if game.capital else Bank)(player, amount))
    return game._replace(deck=Deck(cut=1, retired=False))


def deal(game, roll, *, paid):
    """The bots stake as at a real table, and the cards fall for the punters or for the bank."""
    if game.unstaked:
        for question, amount in bot_answers(game, Random(f"{roll}/{game.runs_done}")):
            game = give(game, question.player, amount)
    for card in MISSES if paid else ["2h"]:
        game = apply(game, Flip(game.call, card))
    return apply(game, settlement(game))._replace(deck=Deck(cut=1, retired=False))


def lead(game):
    return game.chips("Ann") - max(game.chips(bot) for bot in game.bots)


def just_enough(game, question, roll):
    stakes = range(question.least, question.most + 1)
    at = bisect_left(stakes, 1, key=lambda n: lead(deal(give(game, "Ann", n), roll, paid=True)))
    return stakes[at] if at < len(stakes) else question.least


def tries(game, roll):
    """The runs of this bank that put Ann first as a punter, or someone else when she banks."""
    runs = []
    for run in range(10):
        if game.decided:
            break
        if question := game.banker != "Ann" and question_for(game, "Ann"):
            game = give(game, "Ann", just_enough(game, question, roll))
        if (lead(deal(game, roll, paid=True)) > 0) != (game.banker == "Ann"):
            runs.append(run)
        game = deal(game, roll, paid=False)
    return runs


def matches_needed(game, roll):
    """How many runs Ann's bank must win before its payout leaves her first, within reason."""
    for matches in range(11):
        if game.decided or lead(deal(game, roll, paid=True)) > 0:
            return matches
        game = deal(game, roll, paid=False)
    return matches


def tries_meant(clause, game, roll):
    """Goes to the bank that the clause speaks of. Gives the count, and the wait for the first."""
    if "last bank" in clause or "you win and" in clause:
        game = deal(game, roll, paid=True)
        assert banks_left(game) == 1
        question = question_for(game, game.banker)
        if game.banker == "Ann":
            game = give(game, "Ann", question.least if "least" in clause else question.most)
        else:
            game = give(game, game.banker, bot_answers(game, Random(roll))[0][1])
    elif "after a loss" in clause:
        game = deal(game, roll, paid=False)
    if "you need" in clause:
        return matches_needed(game, roll), 0
    runs = tries(game, roll)
    return len(runs), min(runs, default=0)


def check(clause, before, game):
    """Asserts what one clause says of `game`, in which its amount is down. Gives its kind."""
    numbers = [int(n) for n in re.findall(r"\d+", clause)]
    banking = game.banker == "Ann"
    wins = [deal(game, roll, paid=not banking) for roll in ROLLS]
    if re.search(r"\btr(y|ies)\b|you need", clause):
        said, wait = [*numbers, 0, 0][:2]
        if re.search("about|probably", clause):
            found = median(tries_meant(clause, game, roll)[0] for roll in ROLLS[:3])
            return "about so many tries" if abs(found - said) <= 1 else "a poor estimate"
        assert {tries_meant(clause, game, roll) for roll in ROLLS[:2]} == {(said, wait)}
        return "matches" if "you need" in clause else "tries"
    if passed := re.match(r"a win (?:takes you past|.* ahead of) (\w+)", clause):
        rival = passed[1]
        assert ("keeps" in clause) == (lead(before) > 0)
        assert ("past" in clause) == (before.chips("Ann") <= before.chips(rival))
        assert ("pays it" in clause) == (rival == game.banker)
        for won in wins:
            assert lead(won) >= numbers[-1] if "or more" in clause else lead(won) == numbers[-1]
            if " too" in clause:
                gain = won.chips(rival) - game.chips(rival)
                assert gain <= numbers[0] if "up to" in clause else gain == numbers[0]
        return "passing"
    if stands := re.search(r"after a (win|loss) you (lead|trail|tie|may trail)", clause):
        ends = wins if stands[1] == "win" else [deal(game, roll, paid=banking) for roll in ROLLS]
        sign, said = 1 if stands[2] == "lead" else -1, numbers[0] if numbers else 0
        for by in (sign * lead(end) for end in ends):
            if "up to" in clause:
                assert by <= said
            else:
                assert by >= said if re.search("or more|or tie", clause) else by == said
        return "standing"
    if clause.startswith("a match wins"):
        for gain in (won.chips("Ann") - game.chips("Ann") for won in wins):
            assert gain <= numbers[0] if "up to" in clause else gain == numbers[0]
        return "takings"
    if "room" in clause:
        asked = [question_for(game, punter) for punter in game.unstaked]
        assert ("no room" in clause) == all(each.most == each.least for each in asked)
        return "room"
    if "so wait" in clause:
        assert (numbers, game.stakes["Ann"]) == ([banks_left(game)], game.set_aside["Ann"])
        return "waiting"
    assert (clause, game.purses["Ann"]) == ("the bank wins two runs in three, so fill it", 0)
    return "edge"


def banker_behind():
    """Ann is to open the last bank, against a bot who has more and always stakes 40."""
    return opening(Solver(("steady",), 0, 1000, 10), (950, 1050), 1)


def test_every_claim_holds_when_the_cards_are_dealt():
    kinds, chance = Counter(), Random(5)
    for game, question, best in positions(8):
        other = chance.choice([question.least, question.most, question.clamp(best // 2)])
        said = hint_line(game, question, Advice(best, 0.6, other, 0.4, 0.02), EN)
        found = re.fullmatch(r"Best: .*?\)\.( [A-Z].*?\.)?(?: \d+ gives 40%(?:: (.*)|.*)\.)?", said)
        for amount, clauses in zip((best, other), found.groups() if found else (), strict=False):
            for clause in clauses.strip(" .").split("; ") if clauses else ():
                clause = (
                    clause if clause.split()[0] in game.bots else clause[0].lower() + clause[1:]
                )
                try:
                    kinds[check(clause, game, give(game, "Ann", amount))] += 1
                except AssertionError as error:
                    error.add_note(f"{said}\n{game}")
                    raise
        assert found or question.least == question.most, said
    assert kinds["a poor estimate"] <= kinds["about so many tries"] / 10
    assert min(kinds[kind] for kind in ("tries", "passing", "standing", "about so many tries")) > 2


@pytest.mark.parametrize(
    ("position", "offered", "said"),
    [
        (
            last_bank(800, 500),
            10,
            "after a win, 36% after a loss). A win takes you past Bea, "
            "who pays it, by 2; after a loss you have 1 try. "
            "10 gives 38%: after a win you trail Bea by 380.",
        ),
        (last_bank(800, 500), 450, "450 gives 36%: after a loss you have no tries."),
        (banker_behind(), 10, "10 gives 17%: you need 4 matches to finish first."),
        (last_bank(800, 100), 10, "First place is out of reach, whatever you do."),
        (last_bank(800, 10), 10, "No other amount is allowed."),
    ],
)
def test_a_hint_says_what_the_best_amount_does_and_what_goes_wrong(position, offered, said):
    assert hint_line(*position, advise(*position, offered), EN).endswith(said)


def test_a_punter_who_is_second_is_not_told_that_a_win_keeps_them_ahead():
    """Ann trails only the banker, but after a win the other punter is her nearest rival."""
    position = opening(Solver(("steady", "steady"), 1, 1000, 10), (1000, 1020, 980), 1)
    hint = hint_line(*position, Advice(100, 0.9, 100, 0.9, 0.02), EN)
    assert re.search(r"A win makes you first, ahead of \w+, who wins 40 too, by 80;", hint)


def test_tries_that_come_late_are_told_with_their_wait():
    """The master trails by 100, 130 and 180 with 20, 40 and 80 in the bank, which is too little.

    In the fourth run the gap is 240 and the bank 130, so a stake of 111 would do.
    """
    game, question = set_out(Diagram(("master", "steady"), (1100, 1000, 900), 0, 1, capital=0))
    hint = hint_line(game, question, Advice(20, 0.9, 20, 0.9, 0.02), EN)
    assert re.search("to beat you, but must wait 3 runs[.;]", hint)


def test_a_hint_that_would_overflow_keeps_the_reason_that_tells_the_amounts_apart():
    game, question = set_out(Diagram(("gambler", "hunter"), (970, 590, 1440), 2, 2, capital=980))
    hint = hint_line(game, question, Advice(310, 0.6, 235, 0.5, 0.02), translator("ru"))
    assert (hint.count("вас обойти"), "Выиграв" in hint) == (2, False)


def test_only_a_banker_who_leads_is_told_of_tries_to_beat_them():
    def is_told(game, question, amount):
        pairs = (amount, question.least), (question.least, amount)
        advices = (Advice(best, 0.5, offered, 0.2, 0) for best, offered in pairs)
        return any("to beat you" in hint_line(game, question, each, EN) for each in advices)

    behind = [each for each in positions(8) if not each[0].capital and lead(each[0]) <= 0]
    assert behind
    assert not any(is_told(*each) for each in behind)
    assert is_told(*last_bank(900, 0), 300)
