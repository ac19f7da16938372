"""Progress on standard error: one line that is rewritten on a terminal, and a log elsewhere."""

import sys
import time


class Progress:
    def __init__(self) -> None:
        self.start = time.monotonic()
        self.section, self.step = "set-up", ""

    def clear(self) -> None:
        if sys.stderr.isatty():
            print("\r\033[K", end="", file=sys.stderr, flush=True)

    def __call__(self, step: str) -> None:
        self.step = step
        minutes, seconds = divmod(int(time.monotonic() - self.start), 60)
        line = f"[{minutes}:{seconds:02}] {self.section}: {step}"
        self.clear()
        print(line, end="" if sys.stderr.isatty() else "\n", file=sys.stderr, flush=True)
