"""Random legal games, with people coming and going."""

import copy
import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thirteen_tui.engine.cards import PACK
from thirteen_tui.engine.events import Away, Back, Join, Leave, Refill, Reveal, Table
from thirteen_tui.engine.game import IllegalMove, Phase
from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.engine.transfers import transfers
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.record.lines import read_event, write_line

tables = st.builds(
    Table,
    players=st.sampled_from([2, 3, 4, 7, 60]).map(lambda n: tuple(f"p{i}" for i in range(n))),
    purse=st.sampled_from([1, 7, 25, 100, 1000]),
    minimum=st.sampled_from([1, 10, 40]),
    circuits=st.integers(0, 2),
)


def random_game(table, seed, *, comings_and_goings):
    chance, host = Random(seed), Host(table, Dealer(str(seed)))
    for number in range(400):
        game = host.game
        if comings_and_goings and chance.random() < 0.3:
            player = chance.choice(list(game.purses))
            events = [Join(f"n{number}", table.purse), Leave(player, game.purses[player])]
            events += [Away(player), Back(player), Back(player), Refill(player, table.purse)]
            with suppress(IllegalMove):
                yield host, host.play(chance.choice(events))
        elif step := host.advance():
            yield host, step
        elif players := asked(game):
            question = question_for(game, chance.choice(players))
            least, most = question.least, question.most
            amount = chance.choice([least, most, chance.randint(least, most)])
            yield host, host.answer(question, amount)
        else:
            assert game.phase in (Phase.OVER, Phase.COMPANY)


@settings(max_examples=120)
@given(tables, st.integers(0, 10**6), st.booleans())
def test_chips_only_move_and_the_bank_can_always_pay(table, seed, comings_and_goings):
    pots = Counter({(player, "purse"): table.purse for player in table.players})
    for _, step in random_game(table, seed, comings_and_goings=comings_and_goings):
        game = step.after
        for move in transfers(step):
            pots[move.payer, move.source] -= move.amount
            pots[move.payee, move.target] += move.amount
        brought_in = -sum(chips for (_, pot), chips in pots.items() if pot == "outside")
        total = sum(game.purses.values()) + game.capital
        assert total == table.purse * len(table.players) + brought_in
        assert sum(game.stakes.values()) <= game.capital == pots[game.banker, "bank"]
        for player, purse in game.purses.items():
            assert pots[player, "stake"] == game.stakes.get(player, 0)
            assert pots[player, "purse"] == purse - pots[player, "stake"] >= 0


@settings(max_examples=25)
@given(tables, st.integers(0, 10**6))
def test_an_illegal_action_changes_nothing(table, seed):
    for host, step in random_game(table, seed, comings_and_goings=False):
        game = host.game
        frozen = [
            dict(field) if hasattr(field, "keys") else copy.copy(field) for field in game[1:11]
        ]
        for player in asked(game)[:2]:
            question = question_for(game, player)
            wrong = [(question._replace(turn=question.turn - 1), question.least)]
            if question.phase is not Phase.FLIP:
                wrong += [(question, question.least - 1), (question, question.most + 1)]
            for answer in wrong:
                with pytest.raises(IllegalMove):
                    host.answer(*answer)
        if not game.tied:
            with pytest.raises(IllegalMove):
                host.play(step.event)
        assert host.game is game
        assert list(game[1:11]) == frozen


@settings(max_examples=25)
@given(tables, st.integers(0, 10**6))
def test_a_view_holds_no_card_that_has_not_been_turned(table, seed):
    for _, step in random_game(table, seed, comings_and_goings=False):
        game = step.after
        seen = {*game.deck.turned, *game.run, *(game.result.cards if game.result else ())}
        view = repr(game)
        assert {card for card in PACK if f"'{card}'" in view} == seen
        if isinstance(step.event, Reveal):
            assert game.deck.retired


@settings(max_examples=25)
@given(tables, st.integers(0, 10**6))
def test_every_event_survives_the_record(table, seed):
    for _, step in random_game(table, seed, comings_and_goings=True):
        assert read_event(json.loads(write_line(step.event))) == step.event
