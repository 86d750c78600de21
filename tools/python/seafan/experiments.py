"""The frame of a script that measures some programs and prints a table of them."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

from .programs import Run, run, scripts_in, with_calls


@dataclass
class Subject:
    """One program of an experiment."""

    command: Path
    script: Path
    scratch: Path  # a folder of its own, for profiles and reports
    rounds: int
    output: bytes | None = None  # of its first run

    def run(self, *flags: str) -> Run:
        """Ends the experiment if the program fails, or prints anything else than it did before."""
        done = run(self.command, self.script, *flags)
        if done.exit_code != 0 or self.output not in (None, done.output):
            fault = f"ended with {done.exit_code}" if done.exit_code != 0 else "printed something else"
            sys.exit(f"{self.script} {fault} under {' '.join(flags) or 'no flags'}:\n{done.errors[:2000]}")
        self.output = done.output
        return done

    def quickest(self, *configurations: list[str]) -> list[Run]:
        """For each list of flags. They take turns, so that a drift of the machine's speed meets them all."""
        runs = [self.run(*flags) for _ in range(self.rounds) for flags in configurations]
        count = len(configurations)
        return [min(runs[index::count], key=attrgetter("seconds")) for index in range(count)]


@dataclass(frozen=True)
class Experiment:
    options: argparse.Namespace
    command: Path
    scratch: Path
    groups: dict[str, list[Subject]]  # "kernel" and "program", as far as they were asked for


@contextmanager
def experiment(parser: argparse.ArgumentParser, kernel_calls: int) -> Iterator[Experiment]:
    """Adds the options that name the command and the programs, and reads the command line."""
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("--seafan", default="seafan", help="the command (default: that of the PATH)")
    parser.add_argument("--kernels", type=Path, metavar="PATH", help="a script that defines run(), or a folder of them")
    parser.add_argument("--calls", type=int, default=kernel_calls, help="of each kernel's run() (default: %(default)s)")
    parser.add_argument("--programs", type=Path, metavar="PATH", help="a whole program, or a folder of them")
    parser.add_argument("--rounds", type=int, default=3, help="runs of which the quickest counts (default: %(default)s)")
    options = parser.parse_args()
    if not (options.kernels or options.programs):
        parser.error("give --kernels or --programs")
    if options.rounds < 1 or options.calls < 1:
        parser.error("--rounds and --calls must be at least 1")
    command = Path(shutil.which(options.seafan) or parser.error(f"there is no command {options.seafan}; see --seafan")).resolve()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        try:
            kernels = scripts_in(options.kernels) if options.kernels else []
            scripts = {
                "kernel": [with_calls(kernel, options.calls, scratch) for kernel in kernels],
                "program": scripts_in(options.programs) if options.programs else [],
            }
        except OSError as problem:
            parser.error(str(problem))
        groups = {
            title: [Subject(command, script, Path(tempfile.mkdtemp(dir=scratch)), options.rounds) for script in group]
            for title, group in scripts.items()
            if group
        }
        yield Experiment(options, command, scratch, groups)


def print_row(*cells: str | int | float) -> None:
    """Of a Markdown table."""
    texts = (f"{cell:,}" if isinstance(cell, int) else f"{cell:.2f}" if isinstance(cell, float) else cell for cell in cells)
    print("|", " | ".join(text.replace("|", r"\|") for text in texts), "|", flush=True)


def print_heading(title: str, *columns: str) -> None:
    print_row(title, *columns)
    print("|---" + "|--:" * len(columns) + "|")
