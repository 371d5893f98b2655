"""The one handle that a front holds on a game that is going on.

A front shows the steps and passes on the answers. What is shown when, what a hint or leaving
costs, and what may be done now are all decided here, alike for the full screen and the plain front.
`OwnGame` and `SharedGame` add only what differs between a game of one's own and a shared table.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from thirteen_tui.analysis.background import think
from thirteen_tui.analysis.evaluator import advise, chances
from thirteen_tui.analysis.prospects import WEIGHED, has_chances
from thirteen_tui.analysis.reasons import hint_line
from thirteen_tui.engine.events import Bank, Stake
from thirteen_tui.engine.game import NOBODY, Game, Phase
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.engine.score import Score
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.i18n import Translator
from thirteen_tui.play.amounts import offer_for
from thirteen_tui.play.endgames import SecondTry
from thirteen_tui.play.ledger import Ledger
from thirteen_tui.play.loop import is_forced
from thirteen_tui.play.profile import Profile
from thirteen_tui.play.replay import Recording
from thirteen_tui.play.scene import Scene
from thirteen_tui.play.viewer import Viewer

Action: TypeAlias = Literal[
    "join", "refill", "come_back", "skip", "concede", "next_game", "not_yet", "next_rung", "rematch"
]
"""Something that a person may do at a game, other than answer a question or leave."""
Actions: TypeAlias = dict[Action, Callable[[], object]]


class Company(NamedTuple):
    """What a shared table adds to a game: the chat, who has gone, and whose stakes are to come."""

    chat: tuple[tuple[str, str], ...] = ()
    """Who said what, oldest first."""
    dropped: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()
    staker: str = ""
    """The person whose stake must go down next."""
    ready: frozenset[str] = frozenset()
    """Those who have answered before their turn."""
    held: int = 0
    """The viewer's own early answer, if any, as far as the bank now covers it."""

    def contest(self, game: Game) -> Game:
        """The game without those who were removed, who have no place even if they still bank."""
        purses = {name: purse for name, purse in game.purses.items() if name not in self.removed}
        return game._replace(purses=purses)

    def state_of(self, game: Game, player: str, _: Translator) -> str:
        """Why a player is not playing, if that is so."""
        if player in self.removed:
            return _("removed")
        if player in self.dropped:
            return _("dropped")
        return _("out") if not game.chips(player) else _("away") if player in game.away else ""


def me_among(people: Sequence[str]) -> str:
    """The player who is called "you". It is nobody when several share a keyboard."""
    return people[0] if len(people) == 1 else ""


class GameHandle(ABC):
    """A game that is going on, as one front sees it. It lasts from each game to the next.

    A screen lags behind the game while it animates. So whatever could give a result away takes the
    position that is `shown`.
    """

    company = Company()

    def __init__(self, profile: Profile, viewer: Viewer) -> None:
        self._profile, self._viewer, self._changed = profile, viewer, viewer.listen()
        self._skipped: int | None = None
        """The number of the game that is being skipped to its result."""
        self._hopeless: int | None = None
        """The number of the game in which these people can no longer come first."""
        self._turning: tuple[int, int] | None = None
        """The game and the run whose remaining cards are turned without asking."""

    # The game, and its steps.

    @property
    @abstractmethod
    def is_open(self) -> bool:
        """False once the person has left the game, or lost their place at it."""

    @property
    @abstractmethod
    def number(self) -> int:
        """The game's number in the history. It changes when the next game is dealt."""

    @property
    @abstractmethod
    def game(self) -> Game:
        """The game as it stands now, which may be ahead of what is shown."""

    @property
    @abstractmethod
    def ledger(self) -> Ledger: ...

    @property
    @abstractmethod
    def people(self) -> tuple[str, ...]:
        """The players whom this front answers for."""

    @property
    def me(self) -> str:
        return me_among(self.people)

    @property
    def own_pace(self) -> bool:
        """Whether the game waits until this front has `seen` each step, since nobody else plays."""
        return True

    @property
    @abstractmethod
    def expects_step(self) -> bool:
        """Whether another step will come with nobody acting."""

    @property
    def steps_waiting(self) -> int:
        return len(self._viewer.steps)

    @property
    def starting_game(self) -> Game:
        """The position before the first step that is waiting, or else the present one."""
        return self._viewer.steps[0].before if self._viewer.steps else self.game

    def pace(self, preferred: str) -> str:
        """The pace to show the steps at, for someone who prefers this one."""
        return "instant" if self.skipping else preferred

    def next_step(self) -> Step | None:
        return self._viewer.steps.popleft() if self._viewer.steps else None

    async def changed(self) -> None:
        """Wait for a step or any other change. It raises a `Refusal` if the game cannot go on."""
        await self._next_change()
        if self.is_open and (question := self._open_question()) and self._is_spared(question):
            self._give(question, question.default)

    @abstractmethod
    def seen(self) -> None:
        """Report that every step has been shown."""

    @abstractmethod
    def score(self, shown: Game) -> Score:
        """The score of the series, without this game until its end is shown."""

    @abstractmethod
    def recordings(self) -> Sequence[Recording]:
        """What a review covers: this game or, once a series is over, all of it."""

    # Questions.

    @property
    def question(self) -> Question | None:
        """What the people at this front have to decide now, if anything."""
        question = self._open_question()
        return None if question and self._is_spared(question) else question

    @property
    def seconds_left(self) -> int | None:
        """The time on the clock for a question, or until the next game is dealt."""
        return None

    def offer(self, question: Question) -> int:
        """The amount that a question starts with."""
        return 0 if question.phase is Phase.FLIP else offer_for(question, self.game, self.ledger)

    def answer(self, question: Question, amount: int = 0, *, whole_run: bool = False) -> None:
        """Answer a question. With `whole_run`, a banker's other cards in this run follow it."""
        self._give(question, amount)
        if whole_run and question.phase is Phase.FLIP:
            self._turning = self.number, self.game.runs_done

    @abstractmethod
    def set_auto(self, on: bool) -> None:
        """Have the deck cut and the cards turned for these people."""

    def word_on_forced(self, step: Step, _: Translator) -> str:
        """Why an amount went down unasked in this step, if one did. The loop puts it down."""
        for event in step.events:
            if not (isinstance(event, Stake | Bank) and event.player in self.people):
                continue
            if (question := question_for(step.before, event.player)) and is_forced(question):
                return _("The only legal amount is {amount}.", amount=question.least)
        return ""

    # Coaching.

    @property
    def coached(self) -> bool:
        """Whether chances may be shown, and hints given."""
        return not self.why_not_coached()

    def why_not_coached(self) -> Refusal | None:
        if not has_chances(self.game):
            return Refusal(N_("a game with no circuit limit has no chance of first place to weigh"))
        return None

    async def chances(self, shown: Game) -> Mapping[str, float]:
        """Each player's chance of first place. It is empty where chances may not be shown."""
        if not self.coached:
            return NOBODY
        number, shares = self.number, await think(chances, shown)
        if self.people and not any(map(shares.get, self.people)):
            self._hopeless = number
        return shares

    def why_no_hint(self) -> Refusal | None:
        """Why the open question cannot have a hint, if it cannot."""
        if self.coached and not ((question := self.question) and question.phase in WEIGHED):
            return Refusal(N_("a hint is for a stake or a bank's capital"))
        return self.why_not_coached()

    def hint_warning(self, _: Translator) -> str:
        """What a hint would cost, if the person must agree to that first."""
        return ""

    async def hint(self, offered: int, _: Translator) -> tuple[int, str]:
        """The best amount, and why it beats the one on offer. The history notes the hint."""
        if refusal := self.why_no_hint():
            raise refusal
        self._mark_hinted()
        game, question = self.game, self.question
        assert question
        advice = await think(advise, game, question, offered)
        assert advice
        return advice.best, await think(hint_line, game, question, advice, _)

    async def second_try(self) -> SecondTry | None:
        """The costliest mistake of a series that has been lost, as an endgame to answer again."""
        return None

    def take_lesson(self, scene: Scene, question: Question | None, _: Translator) -> str:
        """A lesson that is due at this moment, if any. Each is given once."""
        return ""

    # What else may be done, and what to say of it.

    @property
    def skipping(self) -> bool:
        """Whether the rest of the game is being played with the least amounts, and unwatched."""
        return self._skipped == self.number and self.own_pace

    def actions(self, shown: Game) -> Actions:
        """What the person may do now. Alone, whoever cannot come first may skip to the result."""
        if shown.ended:
            return self._ways_on() if self.game.ended else {}
        if not self.people or not self.own_pace or self.skipping or shown.decided:
            return {}
        if not any(player in shown.purses and shown.chips(player) for player in self.people):
            return {"skip": self._skip}
        return {"concede": self._skip} if self._hopeless == self.number else {}

    def notice(self, shown: Game, _: Translator) -> str:
        """What the person needs to know more than the story of the run, or else what comes next."""
        if shown.ended:
            return self._what_comes_next(_)
        actions = self.actions(shown)
        if "skip" in actions:
            return _("You are out.")
        return _("You can no longer come first.") if "concede" in actions else ""

    @abstractmethod
    def title(self, _: Translator) -> tuple[str, ...]:
        """What the game is called, and then anything that should stay in view beside that."""

    @property
    def is_first_sight(self) -> bool:
        """Whether the person is new to the game, and so is shown nothing that is not explained."""
        return False

    def leaving_warning(self, _: Translator) -> str:
        """What leaving would cost, if the person must agree to that first."""
        return ""

    def winnings(self, _: Translator) -> str:
        """What to tell someone who gets up from a game with no end, which has no other result."""
        game = self.game
        if game.table.circuits or game.ended or self.me not in game.purses:
            return ""
        chips, net = game.chips(self.me), game.net(self.me)
        if net > 0:
            return _("You get up with {chips}. You have won {n}.", chips=chips, n=net)
        if net < 0:
            return _("You get up with {chips}. You have lost {n}.", chips=chips, n=-net)
        return _("You get up with {chips}, and have neither won nor lost.", chips=chips)

    @abstractmethod
    def leave(self) -> None:
        """Go back to the menu. A game that nobody else is playing waits under Continue."""

    @abstractmethod
    def close(self) -> None:
        """Let go of the game with no choice to leave it, as when a window or a link is closed."""

    async def _next_change(self) -> None:
        await self._changed.wait()
        self._changed.clear()

    @abstractmethod
    def _what_comes_next(self, _: Translator) -> str: ...

    @abstractmethod
    def _ways_on(self) -> Actions:
        """What may be done once the game is over."""

    @abstractmethod
    def _open_question(self) -> Question | None: ...

    @abstractmethod
    def _give(self, question: Question, amount: int) -> None: ...

    @abstractmethod
    def _mark_hinted(self) -> None: ...

    def _is_spared(self, question: Question) -> bool:
        turning = self._turning == (self.number, self.game.runs_done)
        return self.skipping or (turning and question.phase is Phase.FLIP)

    def _skip(self) -> None:
        self._skipped = self.number
        self._viewer.wake()
