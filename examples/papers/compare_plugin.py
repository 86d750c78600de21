#!/usr/bin/env python3
"""Builds one of the papers that are plugins, and prints its figures against a run with the plugin switched off."""

import argparse
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import seafan

TYPE_TESTS = ("CheckSmi", "CheckNumber", "CheckType", "CheckShape", "HasShape", "IsType")

# By column. Counts are summed, and ratios get their geometric mean.
Row = dict[str, int | float]
Measure = Callable[[seafan.Subject, list[str]], Row]


def counters(run: seafan.Run) -> dict[str, int]:
    """The plugin's, from what --stats has printed."""
    lines = re.findall(r"^ *(\d+)  (\S+)$", run.errors.partition("  counter\n")[2], re.MULTILINE)
    return {name: int(count) for count, name in lines}


def deoptless(subject: seafan.Subject, plugin: list[str]) -> Row:
    off, on = subject.quickest([*plugin, "--plugin-option=contexts=0"], plugin)
    return {
        "deoptimizations without": counters(off)["deoptimizations"],
        "with": counters(on)["deoptimizations"],
        "continuations": counters(on)["continuations"],
        "entries": counters(on)["entries"],
        "speed": off.seconds / on.seconds,
    }


def type_tests(subject: seafan.Subject, flags: list[str]) -> int:
    path = subject.scratch / "counts.json"
    subject.run(f"--count-ops={path}", *flags)
    return sum(op.count for op in seafan.read_counts(path).ops if op.kind.split()[0] in TYPE_TESTS)


def block_versioning(subject: seafan.Subject, plugin: list[str]) -> Row:
    switched_off = [*plugin, "--plugin-option=versions=1"]
    off, on = subject.quickest(switched_off, plugin)
    before, after = type_tests(subject, switched_off), type_tests(subject, plugin)
    return {
        "versions": counters(on)["versions"],
        "type tests without": before,
        "share left": (after + 1) / (before + 1),
        "speed": off.seconds / on.seconds,
    }


def value_profiling(subject: seafan.Subject, plugin: list[str]) -> Row:
    path = subject.scratch / "values.txt"
    use = [*plugin, f"--plugin-option=use={path}"]
    first, off, second = subject.quickest([*plugin, f"--plugin-option=record={path}"], [*use, "--plugin-option=max-size=0"], use)
    return {
        "arguments probed": counters(first)["probed-arguments"],
        "invariant": counters(second)["invariant-arguments"],
        "graphs specialized": counters(second)["specialized-graphs"],
        "speed of the first run": off.seconds / first.seconds,
        "of the second": off.seconds / second.seconds,
    }


PAPERS: dict[str, Measure] = {"deoptless": deoptless, "block-versioning": block_versioning, "value-profiling": value_profiling}


def print_table(title: str, subjects: list[seafan.Subject], measure: Measure, plugin: list[str]) -> None:
    rows: list[Row] = []
    for subject in subjects:
        rows.append(measure(subject, plugin))
        if len(rows) == 1:
            seafan.print_heading(title, *rows[0])
        seafan.print_row(subject.script.stem, *rows[-1].values())
    columns = [[row[name] for row in rows] for name in rows[0]]
    totals = (sum(cells) if isinstance(cells[0], int) else statistics.geometric_mean(cells) for cells in columns)
    seafan.print_row("**all**", *totals)
    print()


def build_plugin(paper: str, command: Path, folder: Path) -> Path:
    """The package is that of the command: an installed tree, or a build folder."""
    source = Path(__file__).resolve().parent / paper
    configure = ["-S", str(source), "-B", str(folder), f"-DCMAKE_PREFIX_PATH={command.parent.parent}", "-DCMAKE_BUILD_TYPE=Release"]
    for step in configure, ["--build", str(folder)]:
        if subprocess.run(["cmake", *step], stdout=sys.stderr).returncode:
            sys.exit(f"cannot build {source}")
    return folder / f"{paper}.so"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paper", choices=PAPERS)
    parser.add_argument("--plugin", type=Path, metavar="FILE.so", help="one that is built already")
    with seafan.experiment(parser, kernel_calls=30) as experiment:
        paper = experiment.options.paper
        library = experiment.options.plugin or build_plugin(paper, experiment.command, experiment.scratch / "build")
        for title, subjects in experiment.groups.items():
            print_table(title, subjects, PAPERS[paper], [f"--load-pass={library.resolve()}", "--stats"])


if __name__ == "__main__":
    main()
