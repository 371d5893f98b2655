import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support.endgames import last_bank, opening, set_out, share_won
from tests.support.exact import SURVIVES, Solver
from tests.support.games import MISSES, Rigged, matching_on, next_move, play_until, table_of
from thirteen_tui.analysis.evaluator import advise, best_amount, by_rule, chances, fork
from thirteen_tui.analysis.prospects import WEIGHED
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.analysis.tries import after_run, answered
from thirteen_tui.engine.bank import ready_for_stakes
from thirteen_tui.engine.events import Away, Bank, Join, Leave, Stake
from thirteen_tui.engine.game import Deck, Phase
from thirteen_tui.engine.questions import asked, question_for
from thirteen_tui.engine.rules import apply
from thirteen_tui.i18n import translator
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.host import Host
from thirteen_tui.play.positions import Diagram

MASTERS = ("master", "master")


def test_a_punter_200_behind_at_the_last_bank_should_stake_201():
    advice = advise(*last_bank(800, 500), 10)
    assert advice.best == 201
    assert advice.best_chance == pytest.approx(0.586, abs=0.002)
    assert advice.chance == pytest.approx(0.377, abs=0.002)
    assert advice.is_mistake


def test_201_is_first_after_a_win_and_leaves_one_more_try_after_a_loss():
    assert fork(*last_bank(800, 500), 201) == (1, pytest.approx(0.357, abs=0.003))


@pytest.mark.parametrize("cast", [(), ("master", "fox")])
def test_the_table_and_the_hint_give_one_chance_before_an_answer_and_after_it(cast):
    host, decisions = Host(table_of(bots=len(cast) or 3, cast=cast), Dealer("h7")), 0
    while decisions < 6 and not host.game.ended:
        game, question = host.game, question_for(host.game, "Ann")
        if question and question.phase in WEIGHED:
            decisions += 1
            advice = advise(game, question, question.least)
            move = Stake if question.phase is Phase.STAKES else Bank
            after = chances(apply(game, move("Ann", advice.offered)))["Ann"]
            assert chances(game)["Ann"] == advice.best_chance
            assert advice.chance == pytest.approx(min(after, advice.best_chance))
        next_move(host)
    assert decisions > 2


def test_each_of_two_people_who_are_asked_together_is_told_the_tables_chance():
    game = Rigged(circuits=1).lot().lose_bank().bank(400).game
    for player in asked(game):
        assert advise(game, question_for(game, player), 10).best_chance == chances(game)[player]


def test_people_stake_in_turn_from_the_bankers_left():
    """The two are level. Vera stakes second, so she can top Boris, and he cannot top her."""
    game = Rigged(circuits=1).lot("Boris").lose_bank().lose_bank().bank(900).game
    game = game._replace(purses={"Ann": 1100, "Boris": 1500, "Vera": 1500}, capital=4000)
    game = ready_for_stakes(game)
    assert fork(game, question_for(game, "Boris"), 1400).win < 0.01
    assert fork(game, question_for(game, "Vera"), 1500).win > 0.49


def test_a_master_who_leads_opens_the_least_bank_that_the_table_allows():
    game, _question = last_bank(700, 0)
    game = game._replace(table=replace(game.table, least_bank=400))
    assert by_rule(game)["Bea"] >= 400
    assert best_amount(game, question_for(game, "Bea")) == 400
    assert chances(game)["Ann"] == pytest.approx(0.357, abs=0.005)


@pytest.mark.parametrize(("purse", "least_bank"), [(995, 0), (1000, 500)])
def test_in_a_duel_the_chances_after_a_run_are_those_that_the_hint_gave(purse, least_bank):
    """Ann's own bank comes next and last, and Bea may stake anything against it."""
    game, _question = last_bank(990, 700, purse)
    game = game._replace(table=replace(game.table, least_bank=least_bank), first_banker="Bea")
    question = question_for(game, "Ann")
    best = best_amount(game, question)
    runs = (after_run(answered(game, question, best), paid=paid) for paid in (True, False))
    found = tuple(chances(after)["Ann"] for after in runs)
    assert found == pytest.approx(fork(game, question, best), abs=0.02)


@pytest.mark.parametrize(
    "diagram",
    [
        Diagram(MASTERS, (960, 1010, 1010), banker=2, banks=2, capital=350),
        Diagram(MASTERS, (970, 990, 1030), banker=2, banks=2, capital=600),
        Diagram(("steady", "master"), (970, 1070, 950), banker=2, banks=2, capital=750),
        Diagram(MASTERS, (1132, 735, 1133), banker=0, banks=1, capital=0),
    ],
)
def test_against_masters_a_chance_is_the_share_of_games_won(diagram):
    """In each of these, one aim for the whole of a bank is wrong by over 10 points."""
    game, _question = set_out(diagram)
    assert chances(game)["Ann"] == pytest.approx(share_won(game, rarest=0.05), abs=0.03)


def test_in_a_close_race_a_chance_is_borne_out_by_those_after_the_run():
    """A few chips decide who opens the next bank in the lead. This stake leaves the rest none."""
    game, question = set_out(Diagram(("master", "fox"), (990, 990, 1020), 2, banks=3, capital=40))
    game = answered(game, question, 30)
    paid, matched = (chances(after_run(game, paid=paid))["Ann"] for paid in (True, False))
    after = SURVIVES * paid + (1 - SURVIVES) * matched
    assert chances(game)["Ann"] == pytest.approx(after, abs=0.05)


@pytest.mark.parametrize(("banks", "are_told"), [(1, True), (2, True), (3, False)])
def test_among_masters_the_chances_after_a_run_are_told_only_near_the_end(banks, are_told):
    game, question = set_out(Diagram(MASTERS, (960, 1010, 1030), 2, banks, capital=350))
    hint = hint_line(game, question, advise(game, question, 10), translator("en"))
    assert ("% after a loss)" in hint) == are_told


def test_an_amount_that_beats_the_search_is_given_its_own_chance():
    """Here the least stake measures well above the one that the search prefers."""
    game, question = set_out(Diagram(MASTERS, (1000, 1000, 1000), banker=2, banks=3, capital=60))
    advice = advise(game, question, 10)
    assert advice.best == 10 != best_amount(game, question)
    assert advice.best_chance == chances(answered(game, question, advice.best))["Ann"]


def test_a_stake_below_the_minimum_wins_what_the_bank_holds():
    solver = Solver(("steady", "steady"), 2, 1000, 10)
    assert fork(*opening(solver, (1497, 1500, 3), 1), 3).win == pytest.approx(0.5, abs=0.001)


def test_the_shuffle_and_the_cut_change_no_chance():
    table = Rigged(("Ann", "Boris"), circuits=1, bots={"Ann": "steady"}).lot()
    before = chances(table.game)
    assert chances(table.play(Bank("Ann", 400)).game) == before
    assert chances(table.shuffle().game) == before


def test_a_lead_is_certain_only_until_too_large_a_bank_is_opened():
    game, _question = last_bank(979, 0)
    assert chances(game) == {"Ann": 0, "Bea": 1}
    assert chances(apply(game, Bank("Bea", 400)))["Bea"] == pytest.approx(0.11, abs=0.01)


def test_only_what_is_certain_is_0_or_1():
    table = Rigged(circuits=1).lot().bank(1000, matching_on("2")).run(Boris=989)
    assert all(0 < chance < 1 for chance in chances(table.game).values())
    assert chances(last_bank(499, 400)[0]) == {"Ann": 0, "Bea": 1}
    assert chances(last_bank(499, 1501)[0]) == {"Ann": 0, "Bea": 1}
    assert chances(last_bank(500, 1500)[0])["Ann"] > 0.17


def test_of_amounts_that_are_as_good_the_least_is_advised():
    """Any stake from 301 wins with the run, and leaves too little for another try."""
    assert best_amount(*last_bank(700, 900)) == 301
    assert best_amount(*last_bank(400, 900)) == 10


def test_the_luck_of_the_play_outs_is_the_same_on_every_system():
    table = Rigged(circuits=1, bots={"Ann": "gambler", "Vera": "hunter"}).lot().bank(800)
    advice = advise(table.game, question_for(table.game, "Boris"), 10)
    assert (advice.best, round(advice.best_chance, 6)) == (20, 0.649787)


def test_a_stake_may_lead_by_leaving_a_rival_too_little_of_the_capital():
    table = Rigged(circuits=1, bots={"Ann": "tactician", "Vera": "steady"}).lot("Boris")
    table.lose_bank().lose_bank()
    table.game = table.game._replace(purses={"Ann": 740, "Boris": 980, "Vera": 1280})
    game = table.bank(370).game
    assert advise(game, question_for(game, "Boris"), 10).best == 336


def test_an_amount_that_is_as_good_as_the_best_is_no_mistake():
    assert not advise(*last_bank(800, 500), 205).is_mistake


@pytest.mark.parametrize("seats", [2, 5, 40])
@pytest.mark.parametrize(
    "terms", [{}, {"purse": 45}, {"purse": 10**9, "minimum": 7}, {"least_bank": 600}]
)
def test_play_outs_stake_exactly_as_the_bots_do(seats, terms):
    table = table_of((), seats, circuits=2, cast=["tactician", "chaser", "steady"][:seats], **terms)
    host, runs = Host(table, Dealer("2")), 0
    while runs < 25 and (step := host.advance()):
        game = step.before
        if step.after.phase is Phase.FLIP and game.phase is Phase.STAKES:
            assert step.after.stakes.items() <= by_rule(game).items()
            runs += 1
        elif step.after.capital and not game.capital:
            assert by_rule(game)[game.banker] == step.after.capital
    assert runs


def test_chances_come_true_among_bots():
    """The play-outs against the real dealer, from one position, to three standard errors."""
    host = Host(table_of((), 3), Dealer("1"))
    play_until(host, lambda game: game.runs_done and game.phase is Phase.CAPITAL)
    start = host.game._replace(deck=Deck())
    firsts = dict.fromkeys(start.purses, 0.0)
    for seed in range(400):
        host = Host(start.table, Dealer(str(seed)), start=start)
        leaders = play_until(host).game.leaders()
        for leader in leaders:
            firsts[leader] += 1 / len(leaders) / 400
    assert chances(start) == pytest.approx(firsts, abs=0.075)


def test_every_phase_has_chances_that_add_up_and_repeat():
    host, seen = Host(table_of(bots=2), Dealer("5")), set()
    while True:
        if host.game.phase not in seen:
            seen.add(host.game.phase)
            found = chances(host.game)
            assert list(found) == list(host.game.purses)
            assert sum(found.values()) == pytest.approx(1)
            assert found == chances(host.game)
        if not next_move(host):
            break
    assert seen == set(Phase) - {Phase.COMPANY}
    assert found[host.game.leaders()[0]] == 1


def test_the_order_of_the_sealed_deck_changes_nothing():
    assert chances(Rigged().lot().bank(400, MISSES).game) == chances(
        Rigged().lot().bank(400, matching_on("2")).game
    )


def test_the_cards_already_turned_count():
    table = Rigged(("Ann", "Boris"), circuits=1).lot().lose_bank().bank(500, MISSES).stake(Ann=400)
    before = chances(table.game)["Ann"]
    for _ in range(12):
        table.flip()
    assert before < 0.6
    assert chances(table.game)["Ann"] > 0.9


def test_a_shared_first_place_counts_as_its_share():
    table = Rigged(("Ann", "Boris"), circuits=1).lot().lose_bank().lose_bank()
    assert chances(table.game) == {"Ann": 0.5, "Boris": 0.5}


def test_seats_may_come_go_and_sit_out():
    table = Rigged(circuits=1).lot().bank(900, matching_on("2")).run(Boris=500)
    table.play(Join("Zed", 1000, "from the future"), Leave("Vera", 990), Away("Boris"))
    found = chances(table.game)
    assert found["Boris"] < 0.001
    assert found["Zed"] == pytest.approx(0.586, abs=0.002)
    assert advise(table.game, question_for(table.game, "Zed"), 10).best_chance > 0
    assert chances(table.play(Away("Zed")).game) == {"Ann": 1, "Boris": 0, "Zed": 0}


@pytest.mark.parametrize(
    "terms",
    [
        {"bots": 999, "purse": 10**9, "minimum": 1, "circuits": 10**6},
        {"bots": 999, "cast": ["master"]},
        {"bots": 2, "purse": 10**9, "minimum": 1, "circuits": 1, "cast": ["gambler", "hunter"]},
        {"bots": 1, "purse": 1, "minimum": 10**9},
        {"bots": 7, "purse": 25, "circuits": 50},
    ],
)
def test_any_terms_can_be_judged(terms):
    host = play_until(Host(table_of(**terms), Dealer("1")), lambda game: game.phase in WEIGHED)
    assert sum(chances(host.game).values()) == pytest.approx(1, abs=1e-4)
    game = play_until(host, lambda game: game.phase is Phase.STAKES).game
    question = question_for(game, asked(game)[0])
    advice = advise(game, question, question.most)
    assert question.allows(advice.best)
    assert 0 <= advice.chance <= advice.best_chance <= 1


def test_with_no_circuit_limit_there_is_nothing_to_say():
    table = Rigged(circuits=0).lot().bank()
    assert chances(table.game) == {}
    assert advise(table.game, question_for(table.game, "Vera"), 10) is None


def test_a_game_without_masters_never_loads_numpy():
    script = (
        "import sys, thirteen_tui.analysis.report, thirteen_tui.play.loop;"
        "from thirteen_tui.cli import main; main(['simulate', '--games', '1']);"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
