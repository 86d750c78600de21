#!/usr/bin/env python3
"""Prints how much faster programs are when they start from the profile of an earlier run, and why.

    profile_reuse.py --kernels bench/kernels --programs ~/applications
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import seafan

# Few, since it is their warm-up that is measured.
KERNEL_CALLS = 2


class WarmUp(NamedTuple):
    unoptimized: float  # percent of the time that went to the interpreter and to baseline code
    compilations: int
    losses: int  # of optimized code, for any reason


class Study:
    def __init__(self, command: Path, script: Path, scratch: Path) -> None:
        self.command, self.script = command, script
        self.profile, self.report = scratch / "profile.json", scratch / "report.json"
        self.expected: bytes | None = None
        self.expected = self.run(f"--save-profile={self.profile}").output

    def run(self, *flags: str) -> seafan.Run:
        run = seafan.run(self.command, self.script, *flags)
        if run.exit_code != 0 or self.expected not in (None, run.output):
            sys.exit(f"{self.script} failed or printed something else with {' '.join(flags)}:\n{run.errors[:2000]}")
        return run

    def speeds(self, rounds: int) -> tuple[float, float]:
        """By the clock and by CPU time. The two kinds of run take turns, and the quickest of each counts."""
        cold, warm = zip(*((self.run(), self.run(f"--load-profile={self.profile}")) for _ in range(rounds)))
        return (
            min(run.seconds for run in cold) / min(run.seconds for run in warm),
            min(run.cpu_seconds for run in cold) / min(run.cpu_seconds for run in warm),
        )

    def warm_up(self, *flags: str) -> WarmUp:
        self.run(f"--explain={self.report}", *flags)
        report = json.loads(self.report.read_bytes())
        samples, totals = report["samples"], report["totals"]
        return WarmUp(
            100 * (samples["interpreter"] + samples["baseline"]) / max(report["runSamples"], 1),
            totals["compilations"],
            totals["deoptimizations"] + totals["invalidations"] + totals["warmUps"],
        )


def print_table(title: str, command: Path, scripts: list[Path], scratch: Path, rounds: int) -> None:
    print(f"| {title} | speed | by CPU time | time unoptimized | compilations | code lost | profile (kB) |\n|---{'|--:' * 6}|")
    speeds = []
    for script in scripts:
        study = Study(command, script, scratch)
        speeds.append(study.speeds(rounds))
        cold, warm = study.warm_up(), study.warm_up(f"--load-profile={study.profile}")
        print(
            f"| {script.stem} | {speeds[-1][0]:.2f} | {speeds[-1][1]:.2f} | {cold.unoptimized:.0f}% → {warm.unoptimized:.0f}%",
            f"| {cold.compilations} → {warm.compilations} | {cold.losses} → {warm.losses}",
            f"| {study.profile.stat().st_size / 1000:,.0f} |",
            flush=True,
        )
    by_clock, by_cpu = map(statistics.geometric_mean, zip(*speeds))
    print(f"| **geometric mean** | {by_clock:.2f} | {by_cpu:.2f} | | | | |\n")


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
                print_table(title, command, scripts, Path(scratch), options.rounds)


if __name__ == "__main__":
    main()
