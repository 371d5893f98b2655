"""Any game that is going on, line by line: its steps are told, and its questions are asked."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from thirteen_tui.analysis.prospects import WEIGHED, prospect_line
from thirteen_tui.engine.events import End, Settle
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.odds import survival
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.errors import N_, Refusal
from thirteen_tui.plain import reports
from thirteen_tui.plain.history import tell_review
from thirteen_tui.plain.practice import play_course
from thirteen_tui.plain.prompter import GoBack, Listener, Prompter
from thirteen_tui.plain.words import Word, is_word
from thirteen_tui.play.amounts import parse_amount
from thirteen_tui.play.handle import Action, GameHandle
from thirteen_tui.play.scene import Scene

_WARNING_SECONDS = 6
_PROMPTS = {
    Phase.STAKES: N_("Your stake, from {least} to {most}? Press Enter for {offer}."),
    Phase.CAPITAL: N_("Your bank's capital, from {least} to {most}? Press Enter for {offer}."),
    Phase.CUT: N_("Your cut, from {least} to {most} cards? Press Enter for {offer}."),
    Phase.FLIP: N_("Press Enter to turn the cards."),
}
_HOW_TO: dict[Action, str] = {
    "join": N_("You are watching. To play, type sit."),
    "refill": N_("To take one, type sit."),
    "come_back": N_("Press Enter to play again."),
    "skip": N_("Press Enter to skip to the result."),
    "concede": N_("To skip to the result, type skip."),
    "next_game": N_("Press Enter for the next game."),
    "not_yet": N_("To take your vote back, type next."),
    "next_rung": N_("Type next to play it, or review. Enter leaves."),
    "rematch": N_("Type review, or next for a rematch. Enter leaves."),
}
_BY_ENTER: tuple[Action, ...] = "come_back", "skip", "next_game"
_BY_WORD: dict[Word, tuple[Action, ...]] = {
    Word.SIT: ("join", "refill"),
    Word.SKIP: ("skip", "concede"),
    Word.NEXT: ("next_game", "not_yet", "next_rung", "rematch"),
}
_WORDS = (
    *(Word.STANDINGS, Word.TABLE, Word.CHANCES, Word.ODDS, Word.IF, Word.HINT, Word.REVIEW),
    *(Word.RETRY, Word.BRIEF, Word.AUTO, Word.SKIP, Word.NEXT, Word.LEAVE),
)


class TablePrompter(Prompter):
    """Tells a handle's game in sentences, and takes an amount or an empty line as an answer."""

    def __init__(self, listener: Listener, handle: GameHandle, *words: Word) -> None:
        super().__init__(listener, *_WORDS, *words)
        self.handle, self.commentary = handle, listener.commentary
        self._question: Question | None = None
        """The question that has been put, which a line will answer."""
        self._offer = 0
        self._asked_at = 0.0
        """When the open question was put, in the event loop's time."""
        self._missed = False
        """Whether a question has passed unanswered since the last line."""
        self._answered = False
        """Whether the question is open only so that a held stake can be changed."""
        self._status, self._warned, self._staker = "", False, ""
        self._bots = list(handle.game.table.bots.items())
        """The bots that have been introduced, in seating order. Each rung has its own."""

    async def stay(self) -> None:
        """Tell the game and take lines, until the person leaves it or loses their place.

        A game that waits for this person reads a line only once it is at rest, so that piped lines
        meet their questions in order. Among people, news is told while a line is being typed.
        """
        handle, reading = self.handle, None
        changing = asyncio.create_task(handle.changed())
        try:
            handle.set_auto(self.listener.auto)
            await self.greet()
            while handle.is_open:
                await asyncio.wait(filter(None, (changing, reading)), return_when="FIRST_COMPLETED")
                if changing.done():
                    changing.result()
                    changing = asyncio.create_task(handle.changed())
                if reading and reading.done():
                    line, reading = reading.result(), None
                    await self._take(line)
                if handle.is_open and await self._catch_up() and not reading:
                    reading = asyncio.create_task(self.console.ask())
        finally:
            handle.close()
            for task in filter(None, (changing, reading)):
                if not task.cancel() and not task.cancelled():
                    task.exception()  # Or asyncio would report it.

    async def greet(self) -> None:
        _, handle, game = self.translator, self.handle, self.handle.starting_game
        self.console.say(*self.introduction(game), *reports.removals(handle.company.removed, _))
        if game.ended:
            self.console.say(*reports.final_standings(game, handle.me, _))
        self.console.say(*reports.score(handle.score(game), game, handle.me, _))
        if game.banker and not game.ended:
            self.console.say(*reports.position(game, _))
            await self._say_standings(game)

    def introduction(self, game: Game) -> Iterable[str]:
        _, (title, *_details) = self.translator, self.handle.title(self.translator)
        yield "" if title == _("Thirteen") else f"{title}."
        yield from reports.introduction(game, _)
        yield _(reports.FIRST_WORDS)

    def news(self) -> Iterable[str]:
        """What has happened around the game since this was last asked."""
        return ()

    def status(self) -> str:
        """What the person should know and may do, apart from answering a question."""
        _, handle = self.translator, self.handle
        how = (_(_HOW_TO[action]) for action in handle.actions(handle.game))
        said = (handle.notice(handle.game, _), *how)
        return " ".join(each if each[-1] in ".?" else each + "." for each in said if each)

    async def obey(self, word: Word, rest: str) -> Iterable[str]:
        _, handle, commentary = self.translator, self.handle, self.commentary
        game, contest = handle.game, handle.company.contest(handle.game)
        match word:
            case Word.STANDINGS:
                removed = reports.removals(handle.company.removed.intersection(game.purses), _)
                return *reports.standings(contest, handle.me, _), *removed
            case Word.TABLE:
                outlook = reports.outlook(game, self._question, _)
                return *reports.position(game, _), *outlook, *reports.seal(game, _)
            case Word.CHANCES:
                if refusal := handle.why_not_coached():
                    raise refusal
                return reports.everyones_chances(contest, handle.me, await handle.chances(game), _)
            case Word.ODDS:
                odds = _.percent(float(survival(game)))
                return [_("The chance of no match in this run is {odds}.", odds=odds)]
            case Word.IF:
                return [prospect_line(game, self._weighed(), self._amount(rest), _)]
            case Word.HINT:
                if refusal := handle.why_no_hint():
                    raise refusal
                if await self.confirm(handle.hint_warning(_)):
                    self._offer, hint = await handle.hint(self._offer, _)
                    return [hint]
            case Word.REVIEW:
                await tell_review(handle.recordings()[-1], self.listener)
            case Word.RETRY:
                if not (second_try := await handle.second_try()):
                    raise Refusal(N_("that cannot be done just now"))
                with suppress(GoBack):
                    await play_course(second_try, self.listener, Word.LEAVE)
            case Word.BRIEF:
                commentary.brief = not commentary.brief
                if commentary.brief:
                    return [_("Only the last card of each run will be told.")]
                return [_("Every card will be told.")]
            case Word.AUTO:
                self.listener.auto = not self.listener.auto
                handle.set_auto(self.listener.auto)
                if self.listener.auto:
                    return [_("The deck will be cut and the cards turned for you.")]
                return [_("You will be asked to cut the deck and turn the cards.")]
            case Word.SIT | Word.SKIP | Word.NEXT:
                if not self._do(_BY_WORD[word]):
                    raise Refusal(N_("that cannot be done just now"))
            case Word.LEAVE:
                if await self.confirm(handle.leaving_warning(_)):
                    self.console.say(handle.winnings(_))
                    handle.leave()
            case Word.QUIT:
                others_play_on = handle.leaving_warning(_)
                if await self.confirm(others_play_on and _("Quit in the middle of play?")):
                    self.console.say(handle.winnings(_))
                    raise EOFError
            case _:
                return await super().obey(word, rest)
        return ()

    async def confirm(self, warning: str) -> bool:
        """Whether to go ahead: at once if there is no warning, and otherwise after a yes."""
        if not warning or await self.agrees(warning):
            return True
        self.console.say(self.translator(N_("Nothing has changed.")))
        return False

    async def _catch_up(self) -> bool:
        """Say all that is new and what is wanted now, and give whether to read a line."""
        handle = self.handle
        while step := handle.next_step():
            await self._tell(step)
        self.console.say(*self.news())
        if (status := self.status()) != self._status:
            self._status = status
            self.console.say(status)
        self._put(handle.question)
        # Whoever plays alone and is out is asked before the bots play on.
        held = handle.own_pace and {"skip", "refill"} & handle.actions(handle.game).keys()
        if not held:
            handle.seen()
        return bool(held or self._question or not (handle.own_pace and handle.expects_step))

    async def _tell(self, step: Step) -> None:
        _, handle, say, game = self.translator, self.handle, self.console.say, step.after
        self.commentary.me = handle.me
        if self._bots != (bots := list(game.table.bots.items())):
            self._bots = bots
            score = reports.score(handle.score(game), game, handle.me, _)
            say(*reports.introduction(game, _), *score)
        if handle.skipping and not game.ended:
            return
        self._teach(Scene(step.before, step), None)
        say(handle.word_on_forced(step, _), *self.commentary.tell(step))
        if isinstance(step.event, Settle) and not game.decided:
            await self._say_standings(game)
        elif isinstance(step.event, End):
            say(*reports.score(handle.score(game), game, handle.me, _))
            if second_try := await handle.second_try():
                say(second_try.story(_), _("To answer it again, type retry."))

    def _teach(self, scene: Scene, question: Question | None) -> None:
        while lesson := self.handle.take_lesson(scene, question, self.translator):
            self.console.say(lesson)

    def _put(self, question: Question | None) -> None:
        """Open this question. Say it if it or its offer is new, or if its turn has come."""
        _, last, is_new = self.translator, self._question, not self._is_open(question)
        company, earlier_staker = self.handle.company, self._staker
        self._question, self._staker = question, company.staker
        if is_new:
            self._asked_at = asyncio.get_running_loop().time()
            # With `auto`, a cut or a card is not missed: the person has asked to be spared it.
            wanted = last and (last.phase in WEIGHED or not self.listener.auto)
            self._missed |= bool(wanted and not self._answered)
        self._answered = bool(company.held)
        if not question:
            return
        if stale := is_new or self._answered or not question.allows(self._offer):
            self._offer = self.handle.offer(question)
        if self._answered:
            return
        if stale or company.staker == question.player != earlier_staker:
            self._warned = False
            self._teach(Scene(self.handle.game), question)
            if self.listener.settings.bell == "on" and not self.handle.own_pace:
                self.console.ring()
            self._say_prompt(question)
        if not self._warned and (left := self.handle.seconds_left) and left <= _WARNING_SECONDS:
            self._warned = True
            self.console.say(_.plural("{n} second left.", "{n} seconds left.", left))

    def _say_prompt(self, question: Question) -> None:
        _, least, most = self.translator, question.least, question.most
        name = "" if self.handle.me else question.player + ". "
        self.console.say(
            name + _(_PROMPTS[question.phase], least=least, most=most, offer=self._offer)
        )

    async def _take(self, line: str) -> None:
        """Obey a word, or answer the open question. An empty line accepts the offer."""
        _, handle = self.translator, self.handle
        # With no terminal a line's first key is not seen, so it is meant for any missed question.
        begun_at = self.console.line_begun_at
        late = self._missed if begun_at is None else begun_at < self._asked_at
        self._missed = False
        with self.explaining():
            if is_word(line):
                await self.interpret(line)
            elif self._question and late:
                raise Refusal(N_("too late: that question has passed"))
            elif self._question or line:
                amount = self._amount(line)
                assert self._question
                handle.answer(self._question, amount, whole_run=True)
                if handle.company.held:
                    self._answered, self._status = True, ""  # So that it is said again.
                    return
                self._question = None
            elif self._do(_BY_ENTER):
                return
            elif {"next_rung", "rematch"} & handle.actions(handle.game).keys():
                handle.leave()
            else:
                self.console.say(self._status or _("It is not your turn."))
                return
        if handle.is_open and self._is_open(question := handle.question) and question:
            self._say_prompt(question)
        elif handle.own_pace:
            self._status = ""  # So that it is said again.

    def _do(self, wanted: Iterable[Action]) -> bool:
        """Take the first of the `wanted` actions that is allowed now, and say whether any was."""
        actions = self.handle.actions(self.handle.game)
        if action := next(filter(None, map(actions.get, wanted)), None):
            self._question = None
            action()
        return bool(action)

    async def _say_standings(self, game: Game) -> None:
        handle = self.handle
        shares = await handle.chances(game) if self.listener.settings.chances == "on" else {}
        contest = handle.company.contest(game)
        self.console.say(*reports.peoples_standings(contest, handle.me, shares, self.translator))

    def _is_open(self, question: Question | None) -> bool:
        return bool(question and self._question and self._question.identity == question.identity)

    def _amount(self, text: str) -> int:
        if not self._question or (text and self._question.phase is Phase.FLIP):
            raise Refusal(N_("no amount is asked for now"))
        self._question.check(amount := parse_amount(text) if text else self._offer)
        return amount

    def _weighed(self) -> Question:
        if not self._question or self._question.phase not in WEIGHED:
            raise Refusal(N_("that word is for a stake or a bank's capital"))
        return self._question
