"""Runs one game: takes people's answers, makes every other move, and saves before it tells."""

from thirteen_tui.analysis.background import think
from thirteen_tui.engine.events import Bank, Cut, Event, Shuffle, Stake, Table
from thirteen_tui.engine.game import Game, IllegalMove, Phase
from thirteen_tui.engine.questions import Question, question_for
from thirteen_tui.engine.rules import ending, reveal_is_due, settlement
from thirteen_tui.engine.seating import open_table
from thirteen_tui.engine.steps import Step, take_step
from thirteen_tui.errors import N_
from thirteen_tui.play import checkpoint
from thirteen_tui.play.bots import Answers, bot_answers, bots_are_asked
from thirteen_tui.play.dealer import Dealer
from thirteen_tui.play.ledger import EVENTS_IN_LEDGER, Ledger
from thirteen_tui.store.journal import Journal


class Host:
    """A game in play, with its dealer, its ledger and the journal that it is saved in."""

    def __init__(
        self,
        table: Table,
        dealer: Dealer,
        journal: Journal | None = None,
        start: Game | None = None,
    ) -> None:
        self.game = start or open_table(table)
        self.ledger = Ledger(self.game)
        self.journal = journal
        self._dealer = dealer
        self._next_checkpoint = checkpoint.EVENTS_APART

    @classmethod
    def of(cls, journal: Journal) -> "Host":
        """The host of a saved game, exactly where it stood."""
        host = cls(journal.saved.table, Dealer(journal.seed, journal.sealed), journal)
        # From far enough back for the ledger to fill up again.
        if mark := journal.saved.checkpoint(events_back=EVENTS_IN_LEDGER):
            with journal.saved.intact():
                host.game, host.ledger = checkpoint.read(mark, host.game)
        for step in journal.saved.steps(host.game):
            host._accept(step)
        return host

    @property
    def people(self) -> list[str]:
        return [player for player in self.game.purses if player not in self.game.bots]

    def play(self, *events: Event) -> Step:
        step = take_step(self.game, *events)
        if self.journal:
            sealed = self._dealer.sealed if isinstance(step.event, Shuffle) else None
            self.journal.save(step, sealed, self._checkpoint(step))
        return self._accept(step)

    def mark_hinted(self) -> None:
        """Note a hint: the open decision earns nothing, and the history shows that one was used."""
        if self.journal:
            self.journal.mark_hinted(self.game.length)

    def check(self, question: Question, amount: int) -> None:
        """Refuse an answer that is illegal, or that was meant for an earlier question."""
        current = question_for(self.game, question.player)
        if current is None or current.identity != question.identity:
            raise IllegalMove(N_("too late: that question has passed"))
        current.check(amount)

    def answer(self, question: Question, amount: int = 0) -> Step:
        self.check(question, amount)
        return self.play(self._move(question, amount))

    def advance(self) -> Step | None:
        """Make the next move that needs no person, if there is one."""
        game = self.game
        phase = game.phase
        if phase is Phase.SETTLE:
            return self.play(settlement(game))
        if reveal_is_due(game):
            return self.play(self._dealer.sealed)
        if phase is Phase.LOT:
            return self.play(self._dealer.draw_lot(game))
        if phase is Phase.SHUFFLE:
            return self.play(self._dealer.shuffle(game))
        if phase is Phase.END:
            return self.play(ending(game))
        if bots_are_asked(game):
            return self.play_for_bots(bot_answers(game, self._dealer.chance(game)))
        return None

    async def consult_bots(self) -> Answers:
        """What the bots would answer now, worked out off the event loop."""
        return await think(bot_answers, self.game, self._dealer.chance(self.game))

    def play_for_bots(self, answers: Answers) -> Step:
        moves = [self._move(question, amount) for question, amount in answers]
        return self.play(*moves)

    def _move(self, question: Question, amount: int) -> Event:
        match question.phase:
            case Phase.CAPITAL:
                return Bank(question.player, amount)
            case Phase.CUT:
                return Cut(question.player, amount)
            case Phase.STAKES:
                return Stake(question.player, amount)
            case _:
                return self._dealer.flip(self.game)

    def _checkpoint(self, step: Step) -> str | None:
        game = step.after
        if game.length < self._next_checkpoint or not checkpoint.fits(step):
            return None
        self._next_checkpoint = game.length + checkpoint.EVENTS_APART
        return checkpoint.write(game, self.ledger)

    def _accept(self, step: Step) -> Step:
        self.game = step.after
        self.ledger.note(step)
        return step
