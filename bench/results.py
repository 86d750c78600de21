"""What was measured, the ratios that follow from it, and both as JSON."""

import os
import platform
import re
import statistics
from collections.abc import Callable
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
    cpu_seconds: list[float] = field(default_factory=list)  # by round, if the amount of work is fixed
    peak_bytes: list[int] = field(default_factory=list)  # likewise
    subscores: dict[str, list[float]] = field(default_factory=dict)  # the parts of each round's speed


# One figure for each round, of which more is better.
Merit = Callable[[Cell], list[float]]


def speed(cell: Cell) -> list[float]:
    return cell.speeds


def subscore(name: str) -> Merit:
    return lambda cell: cell.subscores.get(name, [])


LEANNESS: dict[str, Merit] = {
    "CPU": lambda cell: [1 / seconds for seconds in cell.cpu_seconds],
    "memory": lambda cell: [1 / size for size in cell.peak_bytes],
}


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

    def has(self, merit: Merit) -> bool:
        return any(map(merit, self.cells))

    def ratio(self, engine: int, merit: Merit = speed) -> Ratio | None:
        """Each round is compared with the reference's run next to it, which cancels a slow drift of the machine."""
        reference, cell = self.cells[0], self.cells[engine]
        if reference.failure or cell.failure or not self.has(merit):
            return None
        return Ratio([mine / theirs for mine, theirs in zip(merit(cell), merit(reference))])


def mean_of(rows: list[Row], engine: int, merit: Merit = speed) -> Ratio | None:
    """The geometric mean, round by round. There is none if a benchmark failed or lacks the figure."""
    ratios = [ratio for row in rows if (ratio := row.ratio(engine, merit))]
    if not ratios or len(ratios) < len(rows):
        return None
    if len(ratios) == 1:
        return ratios[0]
    return Ratio([statistics.geometric_mean(one_round) for one_round in zip(*(ratio.rounds for ratio in ratios))])


@dataclass
class Results:
    engines: list[Engine]  # the first is the reference
    rows: list[Row] = field(default_factory=list)
    groups: dict[str, list[str]] = field(default_factory=dict)  # each with the beginnings of its members' names
    left_out: dict[str, str] = field(default_factory=dict)  # each with how the reference failed
    unfinished: int = 0

    @property
    def others(self) -> range:
        """All engines but the reference."""
        return range(1, len(self.engines))

    def mean(self, engine: int, merit: Merit = speed) -> Ratio | None:
        return mean_of(self.rows, engine, merit)

    def passed_by_all(self) -> list[Row]:
        return [row for row in self.rows if not any(cell.failure for cell in row.cells)]

    def selections(self) -> list[tuple[str, list[Row]]]:
        """Each benchmark alone, and then each set of them that gets a mean."""
        groups = {title: [row for row in self.rows if row.name.startswith(tuple(names))] for title, names in self.groups.items()}
        groups[f"the {len(self.passed_by_all())} that all pass"] = self.passed_by_all()
        means = [(f"mean of {title}", rows) for title, rows in groups.items() if 1 < len(rows) < len(self.rows)]
        return [(row.name, [row]) for row in self.rows] + means + [("geometric mean", self.rows)] * (len(self.rows) > 1)

    def lines(self) -> list[tuple[str, list[Ratio | None]]]:
        """For each selection, the speeds of all engines but the reference."""
        return [(name, [mean_of(rows, engine) for engine in self.others]) for name, rows in self.selections()]

    def problems(self) -> list[str]:
        problems = [
            f"{row.name} on {engine.label}: {cell.failure}"
            for row in self.rows
            for engine, cell in zip(self.engines, row.cells)
            if cell.failure
        ]
        if not self.rows:
            problems += [f"{name} on {self.engines[0].label}: {cause}" for name, cause in self.left_out.items()]
        if self.unfinished:
            finished = len(self.rows) + len(self.left_out)
            problems.append(f"interrupted after {finished} of {finished + self.unfinished} benchmarks")
        return problems


def ratio_json(ratio: Ratio | None) -> dict[str, float] | None:
    return {"median": ratio.median, "low": ratio.low, "high": ratio.high} if ratio else None


def machine() -> dict[str, Any]:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {"processor": processor and processor[1], "cores": os.cpu_count(), "system": platform.platform()}


def engine_json(results: Results, engine: int) -> dict[str, Any]:
    return {
        "label": results.engines[engine].label,
        "command": results.engines[engine].command,
        "mean": ratio_json(results.mean(engine)),
        **{f"{name.lower()}_mean": ratio_json(results.mean(engine, merit)) for name, merit in LEANNESS.items()},
    }


def cell_json(row: Row, engine: int) -> dict[str, Any]:
    return {
        "ratio": ratio_json(row.ratio(engine)),
        **asdict(row.cells[engine]),
        **{f"{name.lower()}_ratio": ratio_json(row.ratio(engine, merit)) for name, merit in LEANNESS.items()},
    }


def results_json(results: Results) -> dict[str, Any]:
    engines = range(len(results.engines))
    return {
        "version": VERSION,
        "machine": machine(),
        "engines": [engine_json(results, engine) for engine in engines],
        "benchmarks": [
            {"name": row.name, "kind": row.kind, "results": [cell_json(row, engine) for engine in engines]}
            for row in results.rows
        ],
        "left_out": [{"name": name, "failure": cause} for name, cause in results.left_out.items()],
    }
