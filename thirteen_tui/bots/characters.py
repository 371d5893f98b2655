"""The characters. A new bot is one entry in `CHARACTERS`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count, cycle
from typing import Literal, NamedTuple, TypeAlias

from thirteen_tui.bots.habits import Amount, Habit, PunterView, larger
from thirteen_tui.engine.game import Game
from thirteen_tui.engine.names import fold, numbered
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.i18n import LANGUAGES, Translator, translator

Occasion: TypeAlias = Literal["big win", "big loss", "lead", "long bank", "broke", "first place"]


class Character(NamedTuple):
    """A kind of bot: how it is shown, how it plays and what it says."""

    title: str
    about: str
    portrait: str
    """The character's face, in five cells of ASCII."""
    names: tuple[str, ...]
    habit: Habit | None
    """The fixed way in which this character plays. One that has none asks the evaluator."""
    remarks: Mapping[Occasion, str]


def _steady(seat: PunterView) -> Amount:
    return larger(3 * seat.minimum, seat.starting_purse // 30)


def _chaser(seat: PunterView) -> Amount:
    opening = larger(2 * seat.minimum, seat.starting_purse // 50)
    return 2 * seat.lost + opening * (seat.lost == 0)


def _tactician(seat: PunterView) -> Amount:
    return seat.minimum + (seat.gap if seat.last_circuit else seat.gap // 10)


def _cautious(seat: PunterView) -> Amount:
    return seat.minimum * (1 + (seat.pick(1, 10) == 1))


def _gambler(seat: PunterView) -> Amount:
    return seat.pick(seat.minimum, larger(4 * seat.minimum, seat.starting_purse // 8))


def _hunter(seat: PunterView) -> Amount:
    return seat.gap + seat.pick(seat.minimum, seat.gap // 2 + 8 * seat.minimum)


def _fox(seat: PunterView) -> Amount:
    return seat.pick(seat.gap // 2 + seat.minimum, seat.gap + 4 * seat.minimum)


CHARACTERS = {
    "steady": Character(
        N_("steady"),
        N_("The same stake, come what may."),
        "[-_-]",
        (N_("Boris"), N_("Pavel"), N_("Olga")),
        Habit(_steady, 0.4),
        {
            "big win": N_("Just as I had budgeted."),
            "big loss": N_("No reason to change the system."),
            "lead": N_("Slow and steady, you see."),
            "long bank": N_("One run after another. All in order."),
            "broke": N_("The system was sound. The cards erred."),
            "first place": N_("Method, my friends. Only method."),
        },
    ),
    "chaser": Character(
        N_("chaser"),
        N_("Doubles the stake after every loss."),
        "[O_O]",
        (N_("Gleb"), N_("Hermann"), N_("Dmitri")),
        Habit(_chaser, 0.7),
        {
            "big win": N_("I told you it had to turn!"),
            "big loss": N_("I'll win it all back. Deal!"),
            "lead": N_("Three, seven, ace! I knew it!"),
            "long bank": N_("Nobody touch anything, I'm on a run!"),
            "broke": N_("Lend me a hundred, somebody?"),
            "first place": N_("Again! While my luck is in!"),
        },
    ),
    "tactician": Character(
        N_("tactician"),
        N_("Waits, then stakes for the lead in the last circuit."),
        "[>_>]",
        (N_("Vera"), N_("Sofia"), N_("Lev")),
        Habit(_tactician, 0.5),
        {
            "big win": N_("Exactly as much as I needed."),
            "big loss": N_("A calculated risk."),
            "lead": N_("Do look at the standings."),
            "long bank": N_("Keep staking. It suits my plan."),
            "broke": N_("The plan had one weak point."),
            "first place": N_("Only the last circuit counts."),
        },
    ),
    "cautious": Character(
        N_("cautious"),
        N_("The minimum, and once in a while a daring double."),
        "[._.]",
        (N_("Nina"), N_("Liza"), N_("Ilya")),
        Habit(_cautious, 0.2),
        {
            "big win": N_("Oh my. Is all that mine?"),
            "big loss": N_("I knew I should have stayed at home."),
            "lead": N_("Me, in front? How alarming."),
            "long bank": N_("I'm so sorry, everyone."),
            "broke": N_("And I was so careful."),
            "first place": N_("But I hardly did anything!"),
        },
    ),
    "gambler": Character(
        N_("gambler"),
        N_("Any stake up to an eighth of a purse, on a whim."),
        "[$_$]",
        (N_("Alexei"), N_("Polina"), N_("Fyodor")),
        Habit(_gambler, 0.8),
        {
            "big win": N_("I felt it in my left elbow!"),
            "big loss": N_("Wrong elbow."),
            "lead": N_("And they told me to count!"),
            "long bank": N_("The cards love me tonight."),
            "broke": N_("What will you give me for this watch?"),
            "first place": N_("Champagne for the whole table!"),
        },
    ),
    "hunter": Character(
        N_("hunter"),
        N_("Stakes the whole gap to the leader, and then some."),
        "[o_-]",
        (N_("Silvio"), N_("Marfa"), N_("Yegor")),
        Habit(_hunter, 0.6),
        {
            "big win": N_("One shot is all I need."),
            "big loss": N_("Missed. Reloading."),
            "lead": N_("Caught you."),
            "long bank": N_("Come closer. A little closer."),
            "broke": N_("Out of powder."),
            "first place": N_("A fine trophy for my wall."),
        },
    ),
    "fox": Character(
        N_("fox"),
        N_("Creeps up on the leader; banks the least unless behind."),
        "[~_^]",
        (N_("Alisa"), N_("Ostap"), N_("Zoya")),
        Habit(_fox, 0.9, guards_lead=True),
        {
            "big win": N_("Oh, did I win that much?"),
            "big loss": N_("That was to put you off the scent."),
            "lead": N_("Don't mind me. Just passing."),
            "long bank": N_("Such generous company."),
            "broke": N_("Those chips were sour anyway."),
            "first place": N_("You were all watching each other."),
        },
    ),
    "master": Character(
        N_("master"),
        N_("Weighs every amount by the chance of first place."),
        "[^_^]",
        (N_("Pierre"), N_("Irina"), N_("Nikolai")),
        None,
        {
            "big win": N_("One time in three, it works."),
            "big loss": N_("I would do the same again."),
            "lead": N_("A lead is only a better chance."),
            "long bank": N_("The bank has the edge. It always had."),
            "broke": N_("Second or last, it is all one."),
            "first place": N_("Thank you. Shall we see the review?"),
        },
    ),
}

DEFAULT_CAST = ("steady", "chaser", "tactician", "cautious")
BOT_NAMES = tuple(name for character in CHARACTERS.values() for name in character.names)

_STRANGER = Character(N_("bot"), N_("A bot of an unknown kind."), "[?_?]", (), None, {})


def character_of(game: Game, player: str) -> Character | None:
    """The character that a bot plays as, or None for a person.

    A record from elsewhere may name a character that we do not know, which is given a stand-in.
    """
    return CHARACTERS.get(game.bots[player], _STRANGER) if player in game.bots else None


def habit_of(game: Game, player: str) -> Habit | None:
    """A player's fixed way of playing, if they have one.

    It is None for whoever is taken to play well: a person, a master or an unknown bot.
    """
    character = character_of(game, player)
    return character.habit if character else None


def check_cast(cast: Iterable[str]) -> None:
    for key in cast:
        if key not in CHARACTERS:
            raise Refusal(
                N_("{name} is not a character: choose from {known}"),
                name=quote(key),
                known=", ".join(CHARACTERS),
            )


def company(
    seated: Iterable[str], _: Translator, taken: Callable[[str], bool], cast: Sequence[str] = ()
) -> Iterator[tuple[str, str]]:
    """Bots without end, each a name that is neither at the table nor taken, and a character.

    A chosen cast keeps its order. In the default one, a bot whose name is in use is passed over.
    """
    folded = {fold(name) for name in seated}
    names = {key: _names(character, _) for key, character in CHARACTERS.items()}
    for key in cycle(cast or DEFAULT_CAST):
        for name in names[key]:
            if fold(name) not in folded and not taken(name):
                yield name, key
            elif cast:
                continue
            break


def bot_name(name: str, _: Translator) -> str:
    """A bot's name as it was saved, in whatever language, put into the reader's."""
    stem, space, number = name.partition(" ")
    original = _originals().get(stem)
    return _(original) + space + number if original else name


@cache
def _originals() -> dict[str, str]:
    return {translator(language)(name): name for language in LANGUAGES for name in BOT_NAMES}


def _names(character: Character, _: Translator) -> Iterator[str]:
    return (numbered(_(name), number) for number in count(1) for name in character.names)
