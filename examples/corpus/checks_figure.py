#!/usr/bin/python3
"""Draws how many checks of each kind a corpus has after each pass, as a figure for a paper.

    seafan --backend=llvm --record=corpus program.js
    seafan-opt corpus --emit=csv > rows.csv
    checks_figure.py rows.csv checks.pdf
"""

import argparse
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable

from matplotlib.figure import Figure  # type: ignore[import]

import seafan


def checks_after_each_pass(rows: Iterable[seafan.PassRow]) -> dict[str, Counter[str]]:
    """Summed over the compilations of the full pipeline. Of a pass that runs several times, the last run counts."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    full = (row for row in rows if row.pipeline == "full")
    for _, steps in itertools.groupby(full, lambda row: (row.file, row.compilation)):
        for row in sorted({row.pass_name: row for row in steps}.values(), key=lambda row: row.step):
            totals[row.pass_name].update(row.checks)
    return totals


def draw(totals: dict[str, Counter[str]], path: str) -> None:
    # Most passes leave the checks as they are.
    passes = [next(same) for _, same in itertools.groupby(totals, lambda name: totals[name])]
    figure = Figure(figsize=(7, 3.5), layout="constrained")
    axes = figure.subplots()
    below = [0] * len(passes)
    for kind, _ in sum(totals.values(), Counter[str]()).most_common():
        heights = [totals[name][kind] for name in passes]
        axes.bar(passes, heights, bottom=below, label=kind)
        below = [low + height for low, height in zip(below, heights)]
    axes.set_xticks(range(len(passes)), passes, rotation=35, ha="right")
    axes.set_ylabel("checks in the graphs")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", help="from seafan-opt --emit=csv or --emit=jsonl")
    parser.add_argument("figure", help="ends in .pdf, .svg or .png")
    arguments = parser.parse_args()
    try:
        totals = checks_after_each_pass(seafan.read_rows(arguments.rows))
        if not totals:
            parser.error(f"{arguments.rows} has no compilation of the full pipeline; record with --backend=llvm")
        draw(totals, arguments.figure)
    except (OSError, ValueError) as problem:
        parser.error(str(problem))


if __name__ == "__main__":
    main()
