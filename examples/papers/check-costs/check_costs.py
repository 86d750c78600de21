#!/usr/bin/env python3
"""Prints how often each kind of check runs in optimized code, and how much faster a program is without it.

    check_costs.py --kernels bench/kernels --programs ~/applications
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import seafan

KERNEL_CALLS = 20
# A column for each, with the kinds of --unsafe-remove-checks that it stands for.
GROUPS = {
    "shape": ["shape"],
    "tag": ["smi", "number", "type"],
    "bounds": ["bounds"],
    "arithmetic": ["overflow", "precision"],
    "rest": ["value", "hole"],
}
REMOVALS = {group: ",".join(kinds) for group, kinds in GROUPS.items() if group != "rest"} | {"all": "all"}


class Study:
    """Of one program. Every run starts from its profile, so that hardly a guess fails and most checks can go."""

    def __init__(self, command: Path, script: Path, scratch: Path) -> None:
        self.command, self.script, self.scratch = command, script, scratch
        first, second = scratch / "first.json", scratch / "second.json"
        self.expected = self.must_run(f"--save-profile={first}")
        # A run from a profile compiles sooner, and so meets other failures. Those checks must stay too.
        self.must_run(f"--load-profile={first}", f"--save-profile={second}")
        self.profile = f"--load-profile={second}"

    def must_run(self, *flags: str) -> seafan.Run:
        run = seafan.run(self.command, self.script, *flags)
        if run.exit_code != 0:
            sys.exit(f"{self.script} failed with {' '.join(flags)}:\n{run.errors[:2000]}")
        return run

    def frequencies(self) -> list[float]:
        """The checks of each group, then all of them, in percent of the ops that optimized code ran."""
        path = self.scratch / "counts.json"
        self.must_run(self.profile, f"--count-ops={path}")
        counts = seafan.read_counts(path)
        checks, ops = counts.checks_by_kind(), max(counts.tiers["fast"] + counts.tiers["full"], 1)
        shares = [100 * sum(checks[kind] for kind in kinds) / ops for kinds in GROUPS.values()]
        return [*shares, sum(shares)]

    def seconds_without(self, kinds: str) -> float | None:
        """None if a check was needed: the program crashed, hung or printed something else."""
        flag, patience = f"--unsafe-remove-checks={kinds}", 5 * self.expected.seconds + 5
        run = seafan.run(self.command, self.script, self.profile, flag, timeout=patience)
        return run.cpu_seconds if run.exit_code == 0 and run.output == self.expected.output else None

    def gains(self, rounds: int) -> list[float | None]:
        times = [[self.must_run(self.profile).cpu_seconds, *map(self.seconds_without, REMOVALS.values())] for _ in range(rounds)]
        checked, *unchecked = (min(filter(None, column)) if all(column) else None for column in zip(*times))
        return [checked / seconds if checked and seconds else None for seconds in unchecked]


def print_row(name: str, frequencies: list[float], gains: list[float | None]) -> None:
    cells = [f"{share:.1f}%" for share in frequencies] + [f"{gain:.2f}" if gain else "wrong" for gain in gains]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def print_table(title: str, studies: list[Study], rounds: int) -> None:
    headings = [*GROUPS, "all", *(f"speed without {group}" for group in REMOVALS)]
    print(f"| {title} | {' | '.join(headings)} |\n|---{'|--:' * len(headings)}|")
    frequencies, gains = [], []
    for study in studies:
        frequencies.append(study.frequencies())
        gains.append(study.gains(rounds))
        print_row(study.script.stem, frequencies[-1], gains[-1])
    mean_gains = [statistics.geometric_mean(filter(None, column)) if any(column) else None for column in zip(*gains)]
    print_row("**mean**", [statistics.mean(column) for column in zip(*frequencies)], mean_gains)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seafan", default="seafan", help="the command (default: that of the PATH)")
    parser.add_argument("--kernels", type=Path, metavar="PATH", help=f"scripts whose run() is called {KERNEL_CALLS} times")
    parser.add_argument("--programs", type=Path, metavar="PATH", help="whole programs")
    parser.add_argument("--rounds", type=int, default=3, help="runs of which the quickest counts (default: %(default)s)")
    options = parser.parse_args()
    if not (options.kernels or options.programs) or options.rounds < 1:
        parser.error("give --kernels or --programs, and at least one round")
    command = Path(shutil.which(options.seafan) or sys.exit(f"there is no command {options.seafan}; see --seafan")).resolve()

    with tempfile.TemporaryDirectory() as scratch:
        try:
            kernels = seafan.scripts_in(options.kernels) if options.kernels else []
            programs = seafan.scripts_in(options.programs) if options.programs else []
        except OSError as problem:
            parser.error(str(problem))
        kernels = [seafan.with_calls(kernel, KERNEL_CALLS, Path(scratch)) for kernel in kernels]
        for title, scripts in {"kernel": kernels, "program": programs}.items():
            if scripts:
                studies = [Study(command, script, Path(tempfile.mkdtemp(dir=scratch))) for script in scripts]
                print_table(title, studies, options.rounds)


if __name__ == "__main__":
    main()
