"""What the call-out says: a word in large letters, and one line for a beginner."""

from typing import Literal, NamedTuple, TypeAlias

from thirteen_tui.analysis.prospects import name_of
from thirteen_tui.engine.cards import RANKS, Rank, rank_of
from thirteen_tui.engine.events import Bank, Cut, End, Event, Flip, Lot, Settle, Shuffle, Stake
from thirteen_tui.engine.game import Game, Phase, Result
from thirteen_tui.engine.questions import Question, next_person
from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.play.pace import Motion
from thirteen_tui.play.scene import Scene

RANK_NAMES = {
    "2": N_("Two"), "3": N_("Three"), "4": N_("Four"), "5": N_("Five"), "6": N_("Six"),
    "7": N_("Seven"), "8": N_("Eight"), "9": N_("Nine"), "T": N_("Ten"),
    "J": N_("Jack"), "Q": N_("Queen"), "K": N_("King"), "A": N_("Ace"),
}  # fmt: skip
_INSTRUCTIONS = {
    Phase.CAPITAL: (
        N_("{player}, the bank is yours. Put in its capital: Enter."),
        N_("{player}, choose the capital, then tap “Open the bank”."),
    ),
    Phase.CUT: (
        N_("{player}, cut the deck: choose how many cards, then Enter."),
        N_("{player}, choose how many cards, then tap “Cut”."),
    ),
    Phase.STAKES: (
        N_("{player}, bet that all 13 calls miss: an amount, then Enter."),
        N_("{player}, bet that all 13 calls miss: tap “Stake”."),
    ),
    Phase.FLIP: (
        N_("{player}, press Space to call “{call}!” and turn a card."),
        N_("{player}, tap “Turn” to call “{call}!”"),
    ),
}

Tone: TypeAlias = Literal["plain", "quiet", "grand", "tense", "gain", "loss"]


class Call(NamedTuple):
    """What is said of one moment."""

    word: str
    tone: Tone
    line: str


def heat_of(call: Rank) -> Tone:
    """The tone of a call, which grows hotter toward the Ace."""
    return "tense" if call in "KA" else "grand" if call in "9TJQ" else "plain"


def narrate(scene: Scene, me: str, _: Translator) -> Call:
    """What to say of a scene to `me`, who is nobody when several share the screen."""
    game, step = scene.game, scene.step
    match scene.event:
        case Flip(call) if not game.winner:
            banker, word = name_of(game, game.banker, _), _(RANK_NAMES[call])
            calls = _("{player} calls “{call}!”", player=banker, call=word)
            return Call(word + "!", heat_of(call), f"{calls} {_hope(game, me, _)}")
        case Flip():
            return _verdict(_result_of(game), me, _)
        case Settle() if step and scene.motion in (Motion.VERDICT, Motion.CHIPS):
            return _verdict(_result_of(step.before), me, _, paying=scene.motion is Motion.CHIPS)
        case Settle("punters") as event if not game.decided:
            return announce(event, game, _)
        case Settle() if game.result:
            return _verdict(game.result, me, _, paying=True)
        case Stake() if step:
            total = sum(step.after.stakes.values())
            return Call(_("Stakes"), "quiet", _("On the table: {total}.", total=total))
        case Lot() if not game.banker and scene.motion is Motion.DEAL:
            pass  # The cards have not landed, so it is not yet known that they tie.
        case Lot() | Bank() | Shuffle() | Cut() | End() as event:
            return announce(event, game, _)
    return waiting(game, me, _)


def announce(event: Event, game: Game, _: Translator) -> Call:
    """What is said between runs: of the lot, a new bank, the shuffle, the cut and the end."""
    banker = name_of(game, game.banker, _)
    match event:
        case Lot() if game.banker:
            line = _("{player} draws the lowest card and takes the bank.", player=banker)
            return Call(_("The lot"), "grand", line)
        case Lot():
            return Call(_("A tie"), "grand", _("Those tied for the lowest card draw again."))
        case Settle():
            line = _("The bank passes left, to {player}.", player=banker)
            return Call(_("New bank"), "quiet", line)
        case Bank(capital=capital):
            line = _("{player} opens the bank with {capital}.", player=banker, capital=capital)
            return Call(_("Bank {capital}", capital=str(capital)), "quiet", line)
        case Shuffle() if game.run:
            line = _("The deck is used up. A shuffle, and the calls go on.")
            return Call(_("Shuffle"), "quiet", line)
        case Shuffle():
            return Call(_("Shuffle"), "quiet", _("{player} shuffles.", player=banker))
        case Cut(player, at):
            name = name_of(game, player, _)
            line = _.plural("{player} cuts {n} card.", "{player} cuts {n} cards.", at, player=name)
            return Call(_("The cut"), "quiet", line)
    return Call(_("Game over"), "grand", _("The chips are counted."))


def waiting(game: Game, me: str, _: Translator) -> Call:
    """What to say when nothing is moving and the question is someone else's."""
    player = next_person(game)
    line = _("Waiting for {player}.", player=player) if player not in ("", me) else ""
    match game.phase:
        case Phase.LOT:
            return Call(_("The lot"), "quiet", _("Everyone draws. The lowest card takes the bank."))
        case Phase.CAPITAL:
            return Call(_("New bank"), "quiet", line)
        case Phase.CUT | Phase.SHUFFLE:
            return Call(_("The cut"), "quiet", line)
        case Phase.STAKES:
            return Call(_("Stakes"), "quiet", line)
        case Phase.FLIP:
            return Call(_(RANK_NAMES[game.call]), "quiet", line)
        case Phase.COMPANY:
            return Call(_("Pause"), "quiet", _("Waiting for another player to sit in."))
        case Phase.SETTLE:
            return _verdict(_result_of(game), me, _)
    return Call(_("Game over"), "grand", _("The chips are counted."))


def instruction(question: Question, game: Game, _: Translator, *, touch: bool = False) -> str:
    """What the player is to do, and with which key or, by touch, which button."""
    by_key, by_touch = _INSTRUCTIONS[question.phase]
    call = _(RANK_NAMES[game.call]) if question.phase is Phase.FLIP else ""
    return _(by_touch if touch else by_key, player=question.player, call=call)


def outcome(result: Result, me: str, _: Translator) -> str:
    if result.winner == "bank":
        said = _("The {call} came: the bank wins.", call=_(RANK_NAMES[rank_of(result.cards[-1])]))
    else:
        said = _("Thirteen misses: the bank pays.")
    gain = result.gain(me)
    if gain > 0:
        return said + " " + _("You win {amount}!", amount=gain)
    return said + " " + _("You lose {amount}.", amount=-gain) if gain else said


def _result_of(game: Game) -> Result:
    assert game.winner
    return Result(game.banker, game.winner, game.run, game.stakes)


def _verdict(result: Result, me: str, _: Translator, *, paying: bool = False) -> Call:
    gain = result.gain(me)
    if paying and gain:
        return Call(f"{gain:+}", "gain" if gain > 0 else "loss", outcome(result, me, _))
    word = _("Match!") if result.winner == "bank" else _("Thirteen!")
    return Call(word, "gain" if gain > 0 else "loss" if gain else "grand", outcome(result, me, _))


def _hope(game: Game, me: str, _: Translator) -> str:
    left = len(RANKS) - len(game.run)
    if me == game.banker:
        return _("A match wins you {amount}.", amount=sum(game.stakes.values()))
    if me in game.stakes:
        return _.plural(
            "You win {amount} if {n} more card misses.",
            "You win {amount} if {n} more cards miss.",
            left,
            amount=game.stakes[me],
        )
    return _.plural(
        "The bank pays if {n} more card misses.", "The bank pays if {n} more cards miss.", left
    )
