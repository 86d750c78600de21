"""Shows how far a long measurement has come."""

import math
import shutil
import sys
import time


class Progress:
    """On standard error: one line that changes on a terminal, and else a line for each step."""

    def __init__(self) -> None:
        self.total = 0
        self.done = 0
        self.start = time.monotonic()

    def announce(self, step: str) -> None:
        left = (time.monotonic() - self.start) * (self.total - self.done) / self.done if self.done else 0
        self.done += 1
        line = f"[{self.done}/{self.total}] {step}" + (f", about {math.ceil(left / 60)} min left" if left > 60 else "")
        self.clear()
        if sys.stderr.isatty():
            print(line[: shutil.get_terminal_size().columns - 1], end="", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if sys.stderr.isatty():
            print("\r\033[K", end="", file=sys.stderr, flush=True)
