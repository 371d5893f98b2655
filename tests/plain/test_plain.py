import io
import json
import os
import re
import signal
import subprocess
import sys

import pytest

from tests.support.games import play_until, saved_host
from tests.support.signals import ctrl_c_after
from thirteen_tui.engine.events import Bank, Cut, Flip, Stake
from thirteen_tui.engine.game import Phase
from thirteen_tui.i18n import LANGUAGES, translator
from thirteen_tui.plain.words import Word, word_for
from thirteen_tui.play.ladder import RUNGS
from thirteen_tui.store.journal import SavedGame
from thirteen_tui.store.preferences import Preferences

COMMAND = [sys.executable, "-m", "thirteen_tui"]
ENTER = [""] * 500


@pytest.fixture
def plain(thirteen, monkeypatch, database):
    """Run a command on these lines of input, and give the lines of its output."""
    Preferences(database).save({"chances": "off"})  # They take most of a game's time.

    def run(command, *typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(line + "\n" for line in typed)))
        status, out, err = thirteen(*command.split(), "--plain")
        assert (status, err) == (0, "")
        return out.splitlines()

    return run


def saved_at(database, phase, **terms):
    """A game in which Ann has that question to answer next."""
    host = saved_host(database, **terms)

    def due(game):
        asked = {Phase.STAKES: game.unstaked, Phase.CUT: game.punters[-1:]}
        return game.phase is phase and "Ann" in asked.get(phase, [game.banker])

    play_until(host, due).journal.close()
    return host.game


def saved(database, kind, player=None):
    events = SavedGame(database, 1).recording()[1]
    return [e for e in events if isinstance(e, kind) and (not player or e.player == player)]


@pytest.mark.parametrize(
    ("language", "card", "end"),
    [
        ("en", r"the \w+ of (clubs|diamonds|hearts|spades)\.$", "Final standings."),
        ("ru", r"Выходит \w+ (треф|бубен|червей|пик)\.$", "Итоги партии."),
    ],
)
def test_enter_alone_plays_a_whole_game_in_words(plain, thirteen, database, language, card, end):
    lines = plain(f"play --seed 3 --circuits 1 --lang {language}", *ENTER)
    assert end in lines
    flips = [line for line in lines if re.search(card, line) and "card is" not in line]
    assert len(flips) == len(saved(database, Flip))
    assert all(re.fullmatch(r"[\w ,.:;!?%'«»—-]+[.!?]", line) for line in lines)
    assert thirteen("verify", 1)[1].startswith("OK")


def test_my_place_follows_each_run_with_my_chance_if_that_is_on(plain, database):
    saved_at(database, Phase.STAKES)
    place = r"You are \w+, with [\d,]+ chips\."
    assert len(re.findall(f"^{place}$", "\n".join(plain("resume", "")), re.MULTILINE)) == 2
    Preferences(database).save({"chances": "on"})
    assert re.fullmatch(rf"{place} The chance of first place is \d+%\.", plain("resume")[-3])


def test_the_cards_told_are_the_cards_turned(plain, database):
    lines = plain("play --seed 3 --name Ann", "", "quit")
    first, second = saved(database, Flip)[:2]
    assert (first.card, second.card) == ("Ts", "Qd")
    at = lines.index("Vera calls Two and turns the ten of spades.")
    assert lines[at + 1] == "On Three comes the queen of diamonds."


@pytest.mark.parametrize("typed", [[], ["quit"], ["q"], ["ВЫХОД"], ["йгше"], ["\ufeffexit\r"]])
def test_quitting_or_the_end_of_input_leaves_the_game_saved(plain, database, typed):
    saved_at(database, Phase.STAKES)
    before = saved(database, Stake)
    lines = plain("resume", *typed, *(["77"] if typed else []))
    assert lines[-1] == "The game is saved. To go on: thirteen resume --plain 1"
    assert saved(database, Stake) == before
    assert lines[-2] in plain("resume")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,5", "'1,5' is ambiguous"),
        ("1m", "The stake must be from 10 to "),
        ("5", "The stake must be from 10 to "),
        ("-20", "cannot be negative"),
        ("20 chips", "is not a whole number"),
        ("m", "'m' is not a word here"),
        ("hi", "is not a word here"),
        ("quit it", "is not a word here"),
        ("\x1b[A", "is not a whole number"),
        ("\x1b[2J20", "is not a whole number"),
        ("2" * 5000, "too long"),
        ("if", "If you win"),
        ("if 50", "If you win"),
        ("if 5", "The stake must be from"),
    ],
    ids=range(14),
)
def test_a_line_that_is_no_answer_moves_no_chips_and_the_question_stands(
    plain, database, typed, cause
):
    saved_at(database, Phase.STAKES)
    before = saved(database, Stake)
    *_, prompt, reply, again, _farewell = plain("resume", typed)
    assert (cause in reply, "\x1b" in reply) == (True, False)
    assert prompt == again
    assert saved(database, Stake) == before


def test_amounts_are_taken_as_typed_and_offered_again(plain, database):
    saved_at(database, Phase.STAKES, purse=100_000, bots=1)
    lines = plain("resume", "1,000", *ENTER)
    assert "You stake 1,000." in lines
    assert [stake.amount for stake in saved(database, Stake, "Ann")][:2] == [1000, 1000]


def test_the_banker_chooses_the_capital_and_one_enter_turns_a_run(plain, database):
    game = saved_at(database, Phase.CAPITAL)
    lines = plain("resume", "0.2k", "7", "")
    assert saved(database, Bank, "Ann") == [Bank("Ann", 200)]
    assert "No amount is asked for now." in lines
    *_, last = SavedGame(database, 1).steps()
    assert last.after.runs_done == game.runs_done + 1


def test_the_cut_is_asked_for(plain, database):
    saved_at(database, Phase.CUT)
    assert "You cut 21 cards." in plain("resume", "52", "21")
    assert saved(database, Cut, "Ann") == [Cut("Ann", 21)]


@pytest.mark.parametrize("phase", [Phase.STAKES, Phase.CAPITAL, Phase.CUT, Phase.FLIP])
def test_words_work_at_any_prompt(plain, database, phase):
    game = saved_at(database, phase)
    text = "\n".join(plain("resume", "help", "standings", "table", "rules", "odds", "chances"))
    assert (Word.HINT.value in text, Word.LADDER.value in text) == (True, False)
    assert all(f"with {chips:,} chips." in text for chips in game.holdings().values())
    assert "The lowest card makes the first banker" in text
    assert re.search(r"no match in this run is 3\d\.\d%", text)
    shares = re.findall(r"(?:Your|'s) chance of first place is (\d+)%", text)
    assert sum(map(int, shares)) == pytest.approx(100, abs=2)


def test_table_foretells_the_bots_stakes_and_the_order_of_the_banks(plain):
    lines = plain("", "ladder", "table", "10")
    assert {"Still to bank: you, Boris.", "Boris is likely to stake 40."} < set(lines)
    assert lines.index("Boris is likely to stake 40.") < lines.index("Boris stakes 40.")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_word_in_the_help_is_understood(language):
    at_a_list = {Word.REVIEW_GAME, Word.CONTINUE_GAME, Word.REMOVE_DEVICE}
    for word in Word:
        among = at_a_list if word in at_a_list else set(Word) - at_a_list
        names = re.findall(r"\b[a-zа-яё]+", translator(language)(word.value).partition(":")[0])
        assert {word_for(name.upper(), among) for name in names} == {word}


def test_a_hint_becomes_the_offer_and_the_history_says_so(plain, thirteen, database):
    saved_at(database, Phase.CAPITAL)
    assert "hints" not in thirteen("history")[1]
    best = re.search(r"Best: (\d+)", "\n".join(plain("resume", "hint", "")))[1]
    assert saved(database, Bank, "Ann") == [Bank("Ann", int(best))]
    assert "with hints" in thirteen("history")[1]


def test_with_no_circuit_limit_there_is_nothing_to_weigh(plain, thirteen, database):
    saved_at(database, Phase.STAKES, circuits=0)
    lines = plain("resume", "hint", "chances", "review")
    assert sum("no circuit limit" in line for line in lines) == 4  # The position says so too.
    assert "hints" not in thirteen("history")[1]


def test_the_review_is_the_one_that_the_command_prints(plain, thirteen, database):
    play_until(saved_host(database, bots=1)).journal.close()
    lines = plain("resume 1", "review")
    _chart, words = thirteen("review")[1].split("\n\n", 1)
    report = [line for line in words.splitlines() if line]
    assert lines[-1 - len(report) : -1] == report


def test_brief_tells_one_card_for_each_run(plain, database):
    saved_at(database, Phase.STAKES, bots=1)
    lines = plain("resume", "brief", *ENTER)
    cards = [line for line in lines if re.search(" (comes|turns) the ", line)]
    assert len(cards) == sum("the bank wins" in line or "the bank pays" in line for line in lines)


def test_people_who_share_the_keyboard_are_asked_by_name(plain):
    lines = plain("play --name Ann --name Bea --bots 1 --seed 3 --circuits 1", *ENTER)
    assert {line.split(". ")[0] for line in lines if "Your stake" in line} == {"Ann", "Bea"}
    assert not any(line.startswith("You ") for line in lines)


def test_auto_cuts_and_turns_the_cards(plain, database):
    saved_at(database, Phase.CUT, bots=1)
    text = "\n".join(plain("resume", "auto", *ENTER))
    assert (text.count("Your cut"), "to turn the cards" in text) == (1, False)
    assert {cut.at for cut in saved(database, Cut, "Ann")} == {26}


def test_a_series_says_the_score_and_resumes_between_its_games(plain, thirteen):
    terms = "--name Ann --bots 1 --circuits 1 --wins 2 --seed 3"
    whole = plain(f"play {terms}", *ENTER)
    scores = [line for line in whole if line.startswith("Games won: ")]
    assert len(scores) == len(json.loads(thirteen("history", "--json")[1])["games"]) > 1
    assert {"You win the series!", "Boris wins the series."} & set(whole[-4:])
    assert ("you 2" in scores[-1]) == ("You win the series!" in whole)
    assert "Ann" not in "".join(scores)
    pause = whole.index("The series goes to 2 wins. Press Enter for the next game.")
    enters = sum("Press Enter" in line for line in whole[:pause])
    assert "The game is saved" in plain(f"play {terms}", *ENTER[:enters])[-1]
    assert [line for line in plain("resume", *ENTER) if line.startswith("Games won: ")] == scores


def test_climbing_to_a_rung_tells_how_long_its_series_is(plain):
    lines = plain("play --ladder", *["", "next"] * 30)
    assert "The series goes to 2 wins." in lines[: lines.index(RUNGS[1].lesson)]


def test_the_ladder_begins_with_the_guided_game_and_points_to_the_next_rung(plain):
    first = plain("play --ladder", *ENTER)
    assert first[0] == f"{RUNGS[0].title}."
    assert first[-1].startswith(f"On to rung 2: {RUNGS[1].title}.")
    assert sum(line.startswith("You are a punter") for line in first) == 1
    second = plain("play --ladder")
    assert (second[0], RUNGS[1].lesson in second) == (f"{RUNGS[1].title}.", True)
    assert not any(line.startswith("You are a punter") for line in second)


def test_the_menu_reaches_the_daily_and_comes_back(plain):
    menu, heading, *_, back = plain("", "daily", "leave")
    assert (heading.startswith("Daily"), back) == (True, menu)


def test_a_large_table_is_not_read_out_name_by_name(plain):
    text = "\n".join(plain("play --bots 200 --seed 3 --circuits 0"))
    assert (text.count("card is"), " stakes " in text, "On the table" in text) == (2, False, True)


def test_a_replay_tells_the_whole_game(plain, database):
    game = play_until(saved_host(database)).game
    lines = plain("replay")
    assert (
        sum("the bank wins" in line or "the bank pays" in line for line in lines) == game.runs_done
    )
    assert f"{game.leaders()[0]} is first, with {max(game.purses.values()):,} chips." in lines


def test_bots_are_named_in_the_listeners_language(plain, database):
    saved_at(database, Phase.STAKES)
    text = "\n".join(plain("resume --lang ru", "места", "шансы", "стол", *ENTER))
    assert ("Борис" in text, re.findall("Boris|Gleb|Vera", text)) == (True, [])


def test_it_is_the_default_on_a_dumb_terminal(thirteen, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert "The game is saved" in thirteen("play")[1]
    assert "The game is saved" in thirteen("resume")[1]
    assert "Type play" in thirteen()[1]
    assert "needs a terminal" in thirteen("play", "--no-plain")[2]


def start(*arguments):
    pipe = subprocess.PIPE
    command = [*COMMAND, "play", "--plain", "--seed", "3", *arguments]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8")


def test_a_program_can_answer_each_prompt_through_pipes():
    with start("--circuits", "1") as game:
        lines = []
        for line in game.stdout:
            lines.append(line)
            if "Enter" in line:
                print(file=game.stdin, flush=True)
        assert (game.wait(), game.stderr.read()) == (0, "")
    assert "Final standings.\n" in lines


@pytest.mark.posix
def test_ctrl_c_leaves_at_once_with_the_game_saved():
    with start() as game:
        next(line for line in game.stdout if "Enter" in line)
        game.send_signal(signal.SIGINT)
        assert (game.wait(10), game.stderr.read()) == (130, "")
        assert "The game is saved" in game.stdout.read()


@pytest.mark.posix
def test_ctrl_c_between_two_questions_leaves_with_the_game_saved(thirteen, capsys, monkeypatch):
    for calls in range(0, 300, 10):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n" * 9))
        with pytest.raises(SystemExit, match="130"), ctrl_c_after("_say_prompt", calls):
            thirteen("play", "--plain", "--circuits", 0, "--seed", 1)
        out, err = capsys.readouterr()
        assert ("The game is saved" in out, err) == (True, "")


@pytest.mark.posix
def test_arrow_keys_edit_the_line(database):
    import pty

    saved_at(database, Phase.CUT)
    ours, theirs = pty.openpty()
    with subprocess.Popen([*COMMAND, "resume", "--plain"], stdin=theirs, stdout=theirs) as game:
        heard = b""
        while b"Your cut" not in heard:
            heard += os.read(ours, 9999)
        os.write(ours, b"1\x1b[D2\rq\r")
        assert game.wait(10) == 0
    os.close(ours)
    os.close(theirs)
    assert saved(database, Cut, "Ann") == [Cut("Ann", 21)]


def test_it_imports_no_textual_and_survives_bytes_that_are_not_text():
    command = [sys.executable, "-X", "importtime", "-m", "thirteen_tui", "play", "--plain"]
    environ = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, input=b"\xff\xfe\n\n\n", capture_output=True, env=environ)
    assert (done.returncode, b"thirteen_tui.plain.table" in done.stderr) == (0, True)
    assert b"textual" not in done.stderr


def test_the_form_offers_every_term_by_name_and_remembers_them(plain, database):
    typed = "opp", "wizard", "opp", "fox", "purse", "0", "purse", "2k", "круги", "no limit"
    said = plain("", "open", *typed, "", "leave", "open", "leave")
    assert "'wizard' is not one of the choices." in said
    assert "Purse: it must be at least 1." in said
    assert "A banker puts up at least 1,000, or their whole purse." in said
    assert said.count("Wins: a single game.") == said.count("Circuits: no limit.") == 2
    table = SavedGame(database, 1).table
    assert (table.purse, table.least_bank, table.circuits) == (2000, 1000, 0)
    assert list(table.bots.values()) == ["fox", "fox"]
