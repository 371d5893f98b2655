"""Records the README's animation from the real program. Run it with `make picture`.

The game is played in a pty, and each frame that it sends is kept with its time. The frames are
then shown to a real xterm one by one and photographed, so a slow machine drops none of them.
Needs Debian's xvfb, xauth, xterm, xdotool, imagemagick and fonts-dejavu-core.
"""

import os
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.window import Window

GAME = ("play", "--name", "Ann", "--seed", 47, "--pace", "normal")
TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
XTERM = ("xterm", "-geometry", "80x24", "-fa", "DejaVu Sans Mono", "-fs", "14", "-b", "0")
STATUS_REQUEST = b"\x1b[5n"
LAST_FRAME_SECONDS = 2
MOST_BYTES = 1_000_000


def record(folder):
    """One run, from the stake to the payout: the time and the bytes of each frame."""
    with Window(*GAME, THIRTEEN_DATA=str(folder), LANGUAGE="en", **TERMINAL) as game:

        def watch(seconds):
            end = time.monotonic() + seconds
            while time.monotonic() < end:
                if data := game.read(0.01):
                    now = time.monotonic()
                    while rest := game.read(0.005):
                        data += rest
                    game.feed(data)
                    ends.append((now, len(game.raw)))

        game.expect("Your stake")
        ends = [(0.0, 0), (time.monotonic(), len(game.raw))]
        watch(1)
        for key in ("\x1b[C", "\x1b[C", "\x1b[C", "\r"):  # Double it three times, and stake it.
            game.send(key)
            watch(0.7)
        deadline = time.monotonic() + 60
        while "The bank passes" not in game.text:
            assert time.monotonic() < deadline, game.text
            watch(0.05)
        watch(0.8)
    # Cut from all that was sent, since the window also reads for itself before an Enter.
    return [(moment, game.raw[start:end]) for (_, start), (moment, end) in pairwise(ends)]


def photograph(frames, folder):
    """A picture of each frame. xterm reads them from a pipe."""
    pipe = folder / "pipe"
    os.mkfifo(pipe)
    with subprocess.Popen([*XTERM, "-e", "cat", pipe], env=os.environ | TERMINAL) as xterm:
        search = ("xdotool", "search", "--sync", "--onlyvisible", "--pid", str(xterm.pid))
        window = subprocess.check_output(search, text=True).split()[-1]
        with pipe.open("wb", buffering=0) as wire:
            for number, (_, data) in enumerate(frames):
                wire.write(data.replace(STATUS_REQUEST, b""))
                time.sleep(0.1 if number else 1)
                picture = folder / f"{number}.png"
                subprocess.run(["import", "-silent", "-window", window, picture], check=True)
                yield picture


def main(target):
    with TemporaryDirectory() as name:
        frames = record(Path(name))
        times = [moment for moment, _ in frames]
        delays = [*(later - now for now, later in pairwise(times)), LAST_FRAME_SECONDS]
        arguments = []
        for picture, delay in zip(list(photograph(frames, Path(name))), delays, strict=True):
            # Browsers slow down any frame shorter than two hundredths of a second.
            arguments += ["-delay", str(max(2, round(delay * 100))), picture]
        subprocess.run(
            ["convert", *arguments, "+dither", "-layers", "optimize", target], check=True
        )
    if (size := target.stat().st_size) >= MOST_BYTES:
        sys.exit(f"{target} takes {size:,} bytes, and must stay under {MOST_BYTES:,}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
