"""What was measured, the ratios that follow from it, and both as JSON."""

import os
import platform
import re
import statistics
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from engines import Engine

VERSION = 1


@dataclass(frozen=True)
class Costs:
    """What Seafan reports of a fixed amount of work."""

    checks: int
    allocations: int
    calls: int
    deopts: int
    compile_milliseconds: float
    code_bytes: int


@dataclass
class Cell:
    """One benchmark on one engine."""

    speeds: list[float] = field(default_factory=list)  # by round; higher is faster
    costs: Costs | None = None
    failure: str | None = None


@dataclass(frozen=True)
class Ratio:
    rounds: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.rounds)

    @property
    def low(self) -> float:
        return min(self.rounds)

    @property
    def high(self) -> float:
        return max(self.rounds)


@dataclass
class Row:
    name: str
    kind: str
    cells: list[Cell]  # by engine

    def ratio(self, engine: int) -> Ratio | None:
        """Each round is compared with the reference's run next to it, which cancels a slow drift of the machine."""
        reference, cell = self.cells[0], self.cells[engine]
        if reference.failure or cell.failure:
            return None
        return Ratio([mine / theirs for mine, theirs in zip(cell.speeds, reference.speeds)])


@dataclass
class Results:
    engines: list[Engine]  # the first is the reference
    rows: list[Row] = field(default_factory=list)
    groups: dict[str, list[str]] = field(default_factory=dict)  # each with the beginnings of its members' names

    def mean(self, engine: int) -> Ratio | None:
        """The geometric mean, round by round. There is none if a benchmark failed."""
        ratios = [ratio.rounds for row in self.rows if (ratio := row.ratio(engine))]
        if len(ratios) < len(self.rows):
            return None
        return Ratio([statistics.geometric_mean(one_round) for one_round in zip(*ratios)])

    def lines(self) -> list[tuple[str, list[Ratio | None]]]:
        """For each benchmark and then for their mean, the ratios of all engines but the reference."""
        others = range(1, len(self.engines))
        lines = [(row.name, [row.ratio(engine) for engine in others]) for row in self.rows]
        for title, names in self.groups.items():
            group = Results(self.engines, [row for row in self.rows if row.name.startswith(tuple(names))])
            if 1 < len(group.rows) < len(self.rows):
                lines.append((f"mean of {title}", [group.mean(engine) for engine in others]))
        return lines + [("geometric mean", [self.mean(engine) for engine in others])] * (len(lines) > 1)

    def failures(self) -> list[str]:
        return [
            f"{row.name} on {engine.label}: {cell.failure}"
            for row in self.rows
            for engine, cell in zip(self.engines, row.cells)
            if cell.failure
        ]


def ratio_json(ratio: Ratio | None) -> dict[str, float] | None:
    return {"median": ratio.median, "low": ratio.low, "high": ratio.high} if ratio else None


def machine() -> dict[str, Any]:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {"processor": processor and processor[1], "cores": os.cpu_count(), "system": platform.platform()}


def results_json(results: Results) -> dict[str, Any]:
    return {
        "version": VERSION,
        "machine": machine(),
        "engines": [
            {"label": engine.label, "command": engine.command, "mean": ratio_json(results.mean(index))}
            for index, engine in enumerate(results.engines)
        ],
        "benchmarks": [
            {
                "name": row.name,
                "kind": row.kind,
                "results": [{"ratio": ratio_json(row.ratio(index)), **asdict(cell)} for index, cell in enumerate(row.cells)],
            }
            for row in results.rows
        ],
    }
