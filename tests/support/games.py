"""Games with the cards chosen by the test, and games played out by the host."""

from pathlib import Path

from thirteen_tui.engine.cards import PACK, RANKS, SUITS, commit, cut
from thirteen_tui.engine.events import Bank, Cut, Flip, Lot, Reveal, Shuffle, Stake, Table
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.engine.rules import apply, reveal_is_due, settlement
from thirteen_tui.engine.seating import open_table
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.terms import Terms
from thirteen_tui.record.lines import write_line
from thirteen_tui.store.journal import Journal

FIXTURES = Path(__file__).parents[1] / "fixtures"
SALT = "5a" * 16
MISSES = [rank + "s" for rank in (*RANKS[1:], RANKS[0])]
"""Thirteen cards, each a rank above its call."""


def matching_on(call, suit="h"):
    """Cards that miss up to a call, and then match it."""
    at = RANKS.index(call)
    below = SUITS[SUITS.index(suit) - 1]
    return [*(rank + below for rank in RANKS[1 : at + 1]), call + suit]


class Rigged:
    def __init__(self, players=("Ann", "Boris", "Vera"), **terms):
        self.game = open_table(Table(tuple(players), **terms))
        self.events = [self.game.table]

    def play(self, *events):
        for event in events:
            self.game = apply(self.game, event)
            self.events.append(event)
        return self

    def lot(self, banker="Ann"):
        cards = dict(zip(self.game.purses, PACK[4:], strict=False))
        return self.play(Lot(cards | {banker: "2c"}))

    def shuffle(self, top=(), at=1):
        """Shuffle and cut so that these cards come first."""
        if reveal_is_due(self.game):
            self.play(self.sealed)
        self.deck = [*top, *(card for card in PACK if card not in top)]
        self.sealed = Reveal(SALT, cut(self.deck, len(PACK) - at))
        return self.play(Shuffle(commit(SALT, self.sealed.deck)), Cut(self.game.cutter, at))

    def bank(self, capital=400, top=()):
        return self.play(Bank(self.game.banker, capital)).shuffle(top)

    def stake(self, **amounts):
        """Those not named stake the least that they may."""
        self.play(*(Stake(player, amount) for player, amount in amounts.items()))
        return self.play(*(Stake(p, self.game.set_aside[p]) for p in self.game.unstaked))

    def flip(self):
        return self.play(Flip(self.game.call, self.deck[len(self.game.deck.turned)]))

    def run(self, **amounts):
        self.stake(**amounts)
        while self.game.phase is Phase.FLIP:
            self.flip()
        return self.play(settlement(self.game))

    def lose_bank(self, capital=100):
        return self.bank(capital, MISSES).run()

    def range_for(self, player):
        question = question_for(self.game, player)
        return question and (question.least, question.most)


def table_of(people=("Ann",), bots=3, *, circuits=1, language="en", cast=(), **more):
    terms = Terms(bots=bots, circuits=circuits, cast=",".join(cast), **more)
    return terms.table(people, translator(language))


def saved_host(database, seed="3", **terms):
    return Host.of(Journal.begin(database, table_of(**terms), seed))


def next_move(host):
    """One step, with any person giving the default answer."""
    if step := host.advance():
        return step
    people = [player for player in asked(host.game) if player not in host.game.bots]
    question = people and question_for(host.game, people[0])
    return host.answer(question, question.default) if question else None


def play_until(host, condition=lambda game: game.ended):
    while not condition(host.game):
        assert next_move(host), "the game ended first"
    return host


def record_of(seed="1", **terms):
    """The lines of a whole game."""
    host = Host(table_of(**terms), Dealer(seed))
    lines = [write_line(host.game.table)]
    while step := next_move(host):
        lines += map(write_line, step.events)
    return lines
