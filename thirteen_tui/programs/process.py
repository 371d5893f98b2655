"""Running a program and exchanging lines with it. No child is left behind."""

import asyncio
import ctypes
import os
import signal
import subprocess
import sys
from asyncio.subprocess import SubprocessStreamProtocol
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from typing import TypeVar

from thirteen_tui.errors import N_, Refusal

_EXIT_SECONDS = 2
_TICK_SECONDS = 0.1
"""The length of the ticks in which a wait is counted.

A pause of this process, as by Ctrl+Z, then uses up only one of them.
"""
_LONGEST_LINE = 65_536
_NOT_READING = N_("it has stopped reading its input")

T = TypeVar("T")


class Process:
    """A running command. Its methods block, and raise a `Refusal` that says what it did wrong.

    The pipes are asyncio's, since those can time out on Windows too.
    """

    def __init__(
        self,
        runner: asyncio.Runner,
        command: Sequence[str],
        patience: float,
        while_waiting: Callable[[], None],
    ) -> None:
        """`patience` is the seconds for which it may keep us waiting, or 0 for no limit.

        `while_waiting` is called at each tick of a wait, and may end the wait by raising.
        """
        self._while_waiting = while_waiting
        self._runner, self._patience, loop = runner, patience or inf, runner.get_loop()
        streams = SubprocessStreamProtocol(_LONGEST_LINE, loop)
        # A group of its own keeps Ctrl+C from it, and lets it be killed with all that it starts.
        start = loop.subprocess_exec(
            lambda: streams,
            *command,
            stderr=None,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # For Windows.
        )
        self._transport, _streams = runner.run(start)
        assert streams.stdin
        assert streams.stdout
        self._input, self._output = streams.stdin, streams.stdout
        self._kill_all = _killer(self._transport.get_pid())

    def write_line(self, line: str) -> None:
        if self._input.transport.get_write_buffer_size():
            try:
                self._wait(self._make_room())
            except TimeoutError:
                raise Refusal(_NOT_READING) from None
        # It may have made its last decision and gone. If not, `read_line` finds the cause.
        if not self._input.is_closing():
            self._input.write(line.encode() + b"\n")

    def read_line(self, is_wanted: Callable[[bytes], bool]) -> bytes:
        """The next line that passes a test. Those that do not pass gain the program no time."""

        async def first_wanted() -> bytes:
            while (line := await self._output.readline()) and not is_wanted(line):
                pass
            return line

        try:
            if line := self._wait(first_wanted()):
                return line
            self._wait_for_exit()
        except ValueError:
            raise Refusal(N_("it floods its output, with a line that does not end")) from None
        except TimeoutError:
            pass
        raise self._why_no_answer()

    def finish(self) -> None:
        """End its input, and give it a moment to exit by itself."""
        self._input.close()
        self._wait_for_exit()

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal the dead.
            self._kill_all()
        self._wait_for_exit()
        self._transport.close()

    async def _make_room(self) -> None:
        """Wait until the program has read what was written to it.

        What it prints meanwhile is dropped, since a full pipe would block it.
        """

        async def drop_output() -> None:
            while await self._output.read(_LONGEST_LINE):
                pass

        dropping = asyncio.create_task(drop_output())
        with suppress(ConnectionError):
            await self._input.drain()
        dropping.cancel()

    def _why_no_answer(self) -> Refusal:
        if (status := self._transport.get_returncode()) is not None:
            if status < 0:
                return Refusal(N_("it was ended by signal {number}"), number=-status)
            return Refusal(N_("it exited with status {status}"), status=str(status))
        if self._output.at_eof():
            return Refusal(N_("it has closed its output"))
        if self._input.is_closing() or self._input.transport.get_write_buffer_size():
            return Refusal(_NOT_READING)
        return Refusal(
            N_("it was silent for {seconds} s: does it flush its output after each line?"),
            seconds=f"{self._patience:g}",
        )

    def _wait_for_exit(self) -> None:
        async def exited() -> None:
            # asyncio's own `wait` would also wait for any grandchild that holds the pipes.
            while self._transport.get_returncode() is None:
                await asyncio.sleep(0.005)

        with suppress(TimeoutError):
            self._runner.run(asyncio.wait_for(exited(), _EXIT_SECONDS))

    def _wait(self, result: Coroutine[object, None, T]) -> T:
        task, waited = self._runner.get_loop().create_task(result), 0.0
        try:
            while waited < self._patience:
                self._runner.run(asyncio.wait([task], timeout=_TICK_SECONDS))
                if task.done():
                    return task.result()
                self._while_waiting()
                waited += _TICK_SECONDS
            raise TimeoutError
        finally:
            task.cancel()


@contextmanager
def running(
    command: Sequence[str], patience: float, while_waiting: Callable[[], None]
) -> Iterator[Process]:
    """Run a command until the block is left. Then it and all that it started are ended."""
    with asyncio.Runner() as runner:
        process = Process(runner, command, patience, while_waiting)
        try:
            yield process
            process.finish()
        finally:
            process.close()


def _killer(pid: int) -> Callable[[], object]:
    """A function that kills that process, and whatever it starts from now on."""
    if sys.platform == "win32":
        kernel, may_set_quota_and_terminate = ctypes.windll.kernel32, 0x0101
        job = kernel.CreateJobObjectW(None, None)
        kernel.AssignProcessToJobObject(
            job, kernel.OpenProcess(may_set_quota_and_terminate, 0, pid)
        )
        return partial(kernel.TerminateJobObject, job, 1)
    return partial(os.killpg, pid, signal.SIGKILL)
