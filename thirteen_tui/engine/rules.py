"""The rules of play, from the lot to the end."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from thirteen_tui.engine.bank import pass_bank, ready_for_stakes
from thirteen_tui.engine.cards import CARDS, PACK, RANKS, commit, cut, packs_for, rank_of
from thirteen_tui.engine.events import (
    Bank,
    Cut,
    End,
    Event,
    Flip,
    Lot,
    Reveal,
    Settle,
    Shuffle,
    Stake,
)
from thirteen_tui.engine.game import NOBODY, Deck, Game, IllegalMove, Phase, Result
from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.engine.seating import reseat
from thirteen_tui.errors import N_, quote

_OUT_OF_ORDER = {
    Phase.LOT: N_("out of order: the lot comes next"),
    Phase.CAPITAL: N_("out of order: the new banker opens the bank next"),
    Phase.SHUFFLE: N_("out of order: a shuffle comes next"),
    Phase.CUT: N_("out of order: the cut comes next"),
    Phase.STAKES: N_("out of order: the stakes are not all down"),
    Phase.FLIP: N_("out of order: the banker turns a card next"),
    Phase.SETTLE: N_("out of order: the run is over and must be settled"),
    Phase.COMPANY: N_("out of order: too few players are in the game"),
    Phase.END: N_("out of order: the game is decided and must end"),
    Phase.OVER: N_("out of order: the game is over"),
}


def apply(game: Game, event: Event) -> Game:
    """The game after the event. Raises `IllegalMove` if the rules do not allow it."""
    match event:
        case Flip():
            return _flip(game, event)
        case Stake():
            return _stake(game, event)
        case Settle():
            return _next_turn(_settle(game, event))
        case Lot():
            return _next_turn(_draw_lot(game, event))
        case Bank():
            return _next_turn(_open_bank(game, event))
        case Shuffle():
            return _shuffle(game, event)
        case Cut():
            return _cut(game, event)
        case Reveal():
            return _reveal(game, event)
        case End():
            return _end(game, event)
        case _:
            return reseat(game, event)._replace(length=game.length + 1)


def settlement(game: Game) -> Settle:
    """The run's payout: a match takes every stake; thirteen misses pay all and close the bank."""
    staked = sum(game.stakes.values())
    purses = dict(game.purses)
    if game.winner == "bank":
        for punter, stake in game.stakes.items():
            purses[punter] -= stake
        return Settle("bank", game.capital + staked, purses)
    for punter, stake in game.stakes.items():
        purses[punter] += stake
    purses[game.banker] += game.capital - staked
    return Settle("punters", 0, purses)


def ending(game: Game) -> End:
    return End(game.holdings())


def reveal_is_due(game: Game) -> bool:
    """Whether the deck is finished with, and has yet to be shown."""
    return not game.deck.revealed and (game.deck.retired or game.decided)


def _draw_lot(game: Game, lot: Lot) -> Game:
    """Give the bank to the lowest card. Those tied for lowest draw again."""
    _expect(game, Phase.LOT)
    drawing = game.drawing
    if set(lot.cards) != set(drawing):
        raise IllegalMove(N_("all draw in the lot's first round, and then only the tied"))
    for card, times in Counter(lot.cards.values()).items():
        if card not in CARDS or times > packs_for(len(game.purses)):
            raise IllegalMove(N_("{card} is drawn more often than the pack holds it"), card=card)
    lowest = min(map(rank_of, lot.cards.values()), key=RANKS.index)
    tied = tuple(player for player in drawing if rank_of(lot.cards[player]) == lowest)
    if len(tied) > 1:
        return game._replace(tied=tied)
    return ready_for_stakes(game._replace(tied=(), banker=tied[0], first_banker=tied[0]))


def _open_bank(game: Game, bank: Bank) -> Game:
    _check_answer(game, Phase.CAPITAL, bank.player, bank.capital)
    purses = {**game.purses, bank.player: game.purses[bank.player] - bank.capital}
    return ready_for_stakes(game._replace(purses=purses, capital=bank.capital))


def _shuffle(game: Game, shuffle: Shuffle) -> Game:
    if not game.deck.retired:
        raise IllegalMove(N_("the banker may not shuffle until the deck is used up"))
    _expect(game, Phase.SHUFFLE)
    _expect_revealed(game)
    return _next_turn(game, deck=Deck(shuffle.commitment, retired=False, revealed=False))


def _cut(game: Game, event: Cut) -> Game:
    _check_answer(game, Phase.CUT, event.player, event.at)
    return _next_turn(game, deck=game.deck._replace(cut=event.at))


def _stake(game: Game, stake: Stake) -> Game:
    _check_answer(game, Phase.STAKES, stake.player, stake.amount)
    return game._replace(
        stakes={**game.stakes, stake.player: stake.amount},
        uncovered=game.uncovered - (stake.amount - game.set_aside[stake.player]),
        length=game.length + 1,
    )


def _flip(game: Game, flip: Flip) -> Game:
    _expect(game, Phase.FLIP)
    if flip.call != game.call:
        raise IllegalMove(
            N_("the call should be {due}, not {given}"), due=game.call, given=flip.call
        )
    deck = game.deck
    if flip.card in deck.turned or flip.card not in CARDS:
        raise IllegalMove(N_("{card} is not among the cards left in the deck"), card=flip.card)
    deck = Deck(deck.commitment, deck.cut, (*deck.turned, flip.card), deck.left == 1, False)
    return _next_turn(game, deck=deck, run=(*game.run, flip.card))


def _settle(game: Game, settle: Settle) -> Game:
    _expect(game, Phase.SETTLE)
    due = settlement(game)
    if settle.winner != due.winner:
        raise IllegalMove(
            N_("the winner should be {due}, not {given}"), due=due.winner, given=settle.winner
        )
    if settle.capital != due.capital:
        raise IllegalMove(
            N_("wrong payout: the capital should be {due}, not {given}"),
            due=due.capital,
            given=settle.capital,
        )
    _check_purses(settle.purses, due.purses)
    game = game._replace(
        purses=due.purses,
        capital=due.capital,
        stakes=NOBODY,
        run=(),
        result=Result(game.banker, due.winner, game.run, game.stakes),
        runs_done=game.runs_done + 1,
    )
    if due.winner == "punters":
        game = pass_bank(game._replace(deck=game.deck._replace(retired=True)))
    return ready_for_stakes(game)


def _reveal(game: Game, reveal: Reveal) -> Game:
    # A record may show the deck as soon as its last card has fallen, before the chips move.
    if not reveal_is_due(_settle(game, settlement(game)) if game.winner else game):
        raise IllegalMove(N_("a deck is revealed once, after it has been retired"))
    deck = game.deck
    if len(reveal.deck) != len(PACK) or set(reveal.deck) != CARDS:
        raise IllegalMove(N_("the revealed deck must hold each of the 52 cards once"))
    if commit(reveal.salt, reveal.deck) != deck.commitment:
        raise IllegalMove(N_("the revealed salt and deck do not match the commitment"))
    dealt = zip(cut(reveal.deck, deck.cut), deck.turned, strict=False)
    for number, (due, given) in enumerate(dealt, 1):
        if due != given:
            raise IllegalMove(
                N_("card {number} after the cut is {due} in the revealed deck, but {given} fell"),
                number=number,
                due=due,
                given=given,
            )
    return _next_turn(game, deck=deck._replace(retired=True, revealed=True))


def _end(game: Game, end: End) -> Game:
    _expect(game, Phase.END)
    _expect_revealed(game)
    purses = ending(game).purses
    _check_purses(end.purses, purses)
    return _next_turn(game, purses=purses, capital=0, set_aside=NOBODY, uncovered=0, ended=True)


def _next_turn(game: Game, **changes: Any) -> Game:
    return game._replace(turn=game.turn + 1, length=game.length + 1, **changes)


def _expect(game: Game, phase: Phase) -> None:
    if game.phase is not phase:
        raise IllegalMove(_OUT_OF_ORDER[game.phase])


def _expect_revealed(game: Game) -> None:
    if not game.deck.revealed:
        raise IllegalMove(N_("out of order: the last deck must be revealed first"))


def _check_answer(game: Game, phase: Phase, player: str, amount: int) -> None:
    _expect(game, phase)
    question = question_for(game, player)
    if question is None:
        raise IllegalMove(
            N_("out of turn: the table is waiting for {due}, not {given}"),
            due=quote(asked(game)[0]),
            given=quote(player),
        )
    question.check(amount)


def _check_purses(given: Mapping[str, int], due: Mapping[str, int]) -> None:
    if given == due:
        return
    if given.keys() != due.keys():
        raise IllegalMove(N_("the purses must name every player at the table, and nobody else"))
    player = next(player for player in due if given[player] != due[player])
    raise IllegalMove(
        N_("wrong payout: {player} should have {due}, not {given}"),
        player=player,
        due=due[player],
        given=given[player],
    )
