#!/usr/bin/python3
"""Draws how many checks of each kind each pass adds to a corpus or removes, as a figure for a paper.

    seafan --backend=llvm --record=corpus program.js
    seafan-opt corpus --emit=csv > rows.csv
    checks_figure.py rows.csv checks.pdf
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable

from matplotlib.figure import Figure  # type: ignore[import]

import seafan


def changes_by_pass(rows: Iterable[seafan.PassRow]) -> dict[str, Counter[str]]:
    """Summed over all runs of the pass in the full pipeline. A pass that changes no check is left out."""
    changes: dict[str, Counter[str]] = defaultdict(Counter)
    before: dict[str, int] = {}
    for row in rows:
        if row.pipeline == "full":
            changes[row.pass_name].update(row.checks)
            changes[row.pass_name].subtract(before if row.step > 0 else {})
        before = row.checks
    return {name: change for name, change in changes.items() if any(change.values())}


def draw(changes: dict[str, Counter[str]], path: str) -> None:
    passes = sorted(changes, key=lambda name: -changes[name].total())
    figure = Figure(figsize=(7, 3.5), layout="constrained")
    axes = figure.subplots()
    # What a pass adds is stacked upwards, and what it removes downwards.
    ends: Counter[tuple[str, bool]] = Counter()
    for kind in changes[passes[0]]:
        heights = [changes[name][kind] for name in passes]
        stacks = [(name, height > 0) for name, height in zip(passes, heights)]
        axes.bar(passes, heights, bottom=[ends[stack] for stack in stacks], label=kind)
        ends.update(dict(zip(stacks, heights)))
    axes.axhline(0, color="black", linewidth=0.6)
    axes.set_xticks(range(len(passes)), passes, rotation=35, ha="right")
    axes.set_ylabel("checks added or removed")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", help="from seafan-opt --emit=csv or --emit=jsonl")
    parser.add_argument("figure", help="ends in .pdf, .svg or .png")
    arguments = parser.parse_args()
    try:
        changes = changes_by_pass(seafan.read_rows(arguments.rows))
        if not changes:
            parser.error(f"{arguments.rows} has no check of the full pipeline; record with --backend=llvm")
        draw(changes, arguments.figure)
    except (OSError, ValueError) as problem:
        parser.error(str(problem))


if __name__ == "__main__":
    main()
