"""What is said to a program, and what it may answer. docs/bots.md is the manual for this."""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from thirteen_tui.analysis.prospects import banks_left
from thirteen_tui.engine.game import Game, Phase
from thirteen_tui.engine.questions import Question
from thirteen_tui.errors import N_, Refusal, quote
from thirteen_tui.programs.process import Process
from thirteen_tui.record.lines import read_field

PROTOCOL = 1
_MOST_REFUSALS = 3
_KINDS = {Phase.STAKES: "stake", Phase.CAPITAL: "capital", Phase.CUT: "cut"}


class Program:
    """A program in one seat. Any fault of its own raises a `Refusal` that names it."""

    def __init__(
        self, name: str, command: Sequence[str], process: Process, warn: Callable[[Refusal], None]
    ) -> None:
        """`warn` is told of the first line that is neither blank nor an answer."""
        self._name, self._command, self._process, self._warn = name, command, process, warn
        self._asked = 0
        self._warned = False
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
                line = self._process.read_line(self._is_answer)
                try:
                    return _amount_in(line, self._asked, question)
                except Refusal as fault:
                    faults.append(fault)
                    self._send({"event": "refused", "why": str(fault)})
            raise Refusal(N_("it keeps answering wrongly: {why}"), why=faults[0])

    def _is_answer(self, line: bytes) -> bool:
        """Whether a line is meant to answer the open question, be it rightly or wrongly."""
        fields = _fields_in(line)
        is_stale = isinstance(fields.get("id"), int) and 0 < fields["id"] < self._asked
        if fields.keys() & {"id", "amount"} and not is_stale:
            return True
        if not self._warned and (text := _text_of(line)):
            self._warned = True
            stray = N_("{name} printed {text}, which answers nothing: such lines are skipped")
            self._warn(Refusal(stray, name=self._name, text=quote(text)))
        return False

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


def _text_of(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace").strip()


def _fields_in(line: bytes) -> dict[str, Any]:
    """The JSON object on a line, or an empty one if the line holds anything else."""
    try:
        fields = json.loads(_text_of(line))
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _amount_in(line: bytes, number: int, question: Question) -> int:
    answer = _fields_in(line)
    if read_field(answer, "id") != number:
        raise Refusal(N_('the "id" must be {number}'), number=str(number))
    amount: int = read_field(answer, "amount")
    question.check(amount)
    return amount
