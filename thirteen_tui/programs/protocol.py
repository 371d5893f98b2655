"""What is said to a program, and what it may answer. docs/bots.md is the manual for this."""

import json
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.programs.process import Process, running
from thirteen_tui.record.lines import read_field

PROTOCOL = 1
_MOST_REFUSALS = 3
_KINDS = {Phase.STAKES: "stake", Phase.CAPITAL: "capital", Phase.CUT: "cut"}


class Program:
    """A program in one seat. Any fault of its own raises a `Refusal` that names it."""

    def __init__(self, name: str, command: Sequence[str], process: Process) -> None:
        self._name, self._command, self._process = name, command, process
        self._asked = 0
        self._send({"event": "hello", "protocol": PROTOCOL, "you": name})

    def tell(self, line: str) -> None:
        with self._blamed():
            self._process.write_line(line)

    def answer(self, game: Game, question: Question) -> int:
        self._asked += 1
        faults: list[Refusal] = []
        with self._blamed():
            while len(faults) <= _MOST_REFUSALS:
                self._send(_ask(self._asked, game, question))
                line = self._process.read_line()
                try:
                    return _amount_in(line, self._asked, question)
                except Refusal as fault:
                    faults.append(fault)
                    self._send({"event": "refused", "why": str(fault)})
            # Only the first fault is told, since one stray line makes every later answer wrong.
            raise Refusal(N_("it keeps answering wrongly: {why}"), why=faults[0])

    def _send(self, message: dict[str, object]) -> None:
        self._process.write_line(json.dumps(message))

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except Refusal as why:
            blame = N_("{name} ({command}) cannot go on: {why}")
            raise Refusal(
                blame, name=self._name, command=shlex.join(self._command), why=why
            ) from None


@contextmanager
def seated(name: str, command: Sequence[str]) -> Iterator[Program]:
    """Run the command as the player of that name, until the block is left."""
    with running(command) as process:
        yield Program(name, command, process)


def _ask(number: int, game: Game, question: Question) -> dict[str, object]:
    return {
        "event": "ask",
        "id": number,
        "kind": _KINDS[question.phase],
        "least": question.least,
        "most": question.most,
        "chips": game.holdings(),
        "banks_left": banks_left(game),
        "banker": game.banker,
        "stakes": dict(game.stakes),
    }


def _amount_in(line: bytes, number: int, question: Question) -> int:
    text = line.decode("utf-8-sig", "replace").strip()
    try:
        answer = json.loads(text)
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise Refusal(N_("{text} is not a JSON object"), text=quote(text))
    if read_field(answer, "id") != number:
        raise Refusal(N_('the "id" must be {number}'), number=str(number))
    amount: int = read_field(answer, "amount")
    question.check(amount)
    return amount
