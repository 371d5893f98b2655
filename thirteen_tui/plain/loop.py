"""One game, played line by line."""

from asyncio import CancelledError

from thirteen_tui.engine.events import Settle
from thirteen_tui.engine.game import Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.engine.steps import Step
from thirteen_tui.plain import reports
from thirteen_tui.plain.commentary import Commentary
from thirteen_tui.plain.console import Console, SpokenTranslator
from thirteen_tui.plain.prompter import Prompter, Quit
from thirteen_tui.play.host import Host
from thirteen_tui.play.loop import GameLoop
from thirteen_tui.settings import Settings
from thirteen_tui.store.database import StoreError


class PlainLoop(GameLoop):
    """A step is seen as soon as it is printed. The listener sets the pace, at each prompt."""

    def __init__(self, host: Host, console: Console, settings: Settings) -> None:
        super().__init__(host)
        self._console, self._settings = console, settings
        self._translator = _ = SpokenTranslator(settings.language)
        self._me = host.people[0] if len(host.people) == 1 else ""
        self._commentary = Commentary(self._me, _, remarks=settings.remarks == "on")
        self._prompter = Prompter(host, console, self._commentary, _)
        self._skipping = False

    async def play(self) -> None:
        """Until the game is over, the player quits or the input ends."""
        _ = self._translator
        self._greet()
        try:
            await self.run()
            if self.game.table.circuits:
                await self._prompter.pause(_("Type review to see how you played. Enter leaves."))
        except (Quit, EOFError):
            self._say_farewell()
        except (KeyboardInterrupt, CancelledError):  # Ctrl+C cancels a loop that is waiting.
            self._say_farewell()
            raise

    def publish(self, step: Step) -> None:
        super().publish(step)
        if not self._skipping or step.after.ended:
            self._console.say(*self._commentary.tell(step))
        if isinstance(step.event, Settle) and not (self._skipping or step.after.decided):
            self._say_standings()

    async def until_seen(self) -> None:
        pass

    def cannot_save(self, error: StoreError) -> None:
        raise error

    async def until_woken(self) -> None:
        _ = self._translator
        if question := self.next_question():
            self.answer(question, await self._prompter.ask(question))
        else:
            await self._prompter.pause(_("You are out. Enter plays on to the result."))
            self._skipping = True

    def is_held(self) -> bool:
        """The bots do not play on by themselves until the people, who are all out, say so."""
        game = self.game
        return not (self._skipping or game.decided or any(map(game.chips, self.host.people)))

    def stand_in(self, question: Question) -> Step | None:
        """One Enter turns a whole run, since no card of it leaves anything to decide."""
        return (
            self.host.answer(question) if question.phase is Phase.FLIP and self.game.run else None
        )

    def _greet(self) -> None:
        _, game, say = self._translator, self.game, self._console.say
        say(*reports.introduction(game, _))
        if game.ended:
            say(*reports.final_standings(game, self._me, _))
            return
        say(_("At any prompt you can type help, rules, standings or quit."))
        if game.banker:
            say(*reports.position(game, _))
            self._say_standings()

    def _say_standings(self) -> None:
        _, shown = self._translator, self._settings.chances == "on"
        self._console.say(*reports.peoples_standings(self.game, self._me, _, with_chances=shown))

    def _say_farewell(self) -> None:
        _, journal = self._translator, self.host.journal
        if journal and not self.game.ended:
            command = f"thirteen resume --plain {journal.number}"
            self._console.say(_("The game is saved. To go on: {command}", command=command))
