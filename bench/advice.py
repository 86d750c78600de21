#!/usr/bin/env python3
"""Measures what following each piece of --explain's advice gains, in Seafan and in node. See docs/explain.md."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import tables
from engines import Engine, UsageError, environment, named_engine, seafan_engine
from run import exit_code_of

HERE = Path(__file__).resolve().parent
# Below this, a change is not worth a reader's time.
LEAST_GAIN = 1.2


def time_and_result(engine: Engine, program: Path, variant: str) -> tuple[int, str]:
    command = [*engine.command, str(HERE / "drivers/advice.js"), str(program), variant]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    if done.returncode != 0:
        raise UsageError(f"{program.name} failed in {engine.label}: {done.stderr.strip()}")
    microseconds, result = done.stdout.split(maxsplit=1)
    return max(int(microseconds), 1), result


def gain(engine: Engine, program: Path, rounds: int) -> float:
    """The least CPU time before the change, over the least after it."""
    before, after = ([time_and_result(engine, program, one) for _ in range(rounds)] for one in ["before", "after"])
    if len({result for _, result in before + after}) > 1:
        raise UsageError(f"{program.name} gives different results before and after, in {engine.label}")
    return min(before)[0] / min(after)[0]


def run() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help="only the programs whose names begin so")
    parser.add_argument("--seafan", metavar="COMMAND", help="by default build/bin/seafan")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N")
    args = parser.parse_args()
    programs = [one for one in sorted(HERE.glob("advice/*.js")) if one.stem.startswith(tuple(args.kinds or [""]))]
    if not programs:
        parser.error("no program of bench/advice/ has such a name")
    engines = [seafan_engine(args.seafan), *([named_engine("node")] if shutil.which("node") else [])]
    rows = [["program", *(engine.label for engine in engines), "helps in"]]
    for program in programs:
        gains = [gain(engine, program, args.rounds) for engine in engines]
        helped = [engine.label for engine, one in zip(engines, gains) if one >= LEAST_GAIN]
        rows.append([program.stem, *(f"{one:.1f}" for one in gains), ", ".join(helped) or "neither"])
    print(tables.table("CPU time before the change, over that after it", rows), end="")
    return 0


if __name__ == "__main__":
    sys.exit(exit_code_of(run))
