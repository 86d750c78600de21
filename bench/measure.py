"""Runs benchmarks on every engine, and checks that all give the same result."""

import contextlib
import itertools
import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from engines import Engine
from progress import Progress
from results import Cell, Costs, Results, Row
from timed_run import LONGEST_QUOTE, Finished, RunFailure, failure_of, run_process
from workloads import Workload


def check_result(result: str, expected: str, whose: str) -> None:
    lines = itertools.zip_longest(result.splitlines(), expected.splitlines(), fillvalue="nothing")
    for number, (mine, theirs) in enumerate(lines, 1):
        if mine != theirs:
            place = f" in line {number}" if number > 1 else ""
            raise RunFailure(f"wrong result{place}: {mine[:LONGEST_QUOTE]}, where {whose} gave {theirs[:LONGEST_QUOTE]}")


def expected_result(workload: Workload) -> tuple[str, str] | None:
    """With the name of the file that holds it."""
    file = workload.expected
    return (file.read_text("utf-8-sig", errors="replace"), file.name) if file else None


def speed_and_result(workload: Workload, finished: Finished) -> tuple[float, str]:
    if not workload.reports_speed:
        return 1 / finished.seconds, finished.output
    reports = re.findall(r"^SPEED (\S+) (.*)$", finished.output, re.MULTILINE)
    if not reports:
        raise failure_of("it ended before it was measured", finished.output)
    speed, result = reports[-1]
    if not 0 < float(speed) < math.inf:
        raise RunFailure("run() is too short for this engine's clock; make it do more work")
    return float(speed), result


def record_round(cell: Cell, workload: Workload, speed: float, finished: Finished) -> None:
    cell.speeds.append(speed)
    if workload.does_fixed_work:
        cell.cpu_seconds.append(finished.cpu_seconds)
        cell.peak_bytes.append(finished.peak_bytes)
    if workload.reports_speed:
        for name, score in re.findall(r"^SUBSCORE (\w+) (\S+)$", finished.output, re.MULTILINE):
            cell.subscores.setdefault(name, []).append(float(score))


@dataclass
class Runner:
    engines: list[Engine]
    rounds: int
    seconds: float
    timeout: float
    wants_costs: bool
    scratch: Path
    progress: Progress = field(default_factory=Progress)

    def measure_all(self, chosen: list[Workload]) -> Results:
        """After Ctrl-C, the results hold what is finished."""
        results = Results(self.engines, unfinished=len(chosen))
        self.progress.total = len(chosen) * len(self.engines) * (self.rounds + self.wants_costs)
        with contextlib.suppress(KeyboardInterrupt):
            for workload in chosen:
                row = self.measure(workload)
                if workload.is_optional and row.cells[0].failure:
                    results.left_out[row.name] = row.cells[0].failure
                else:
                    results.rows.append(row)
                results.unfinished -= 1
        self.progress.clear()
        return results

    def measure(self, workload: Workload) -> Row:
        row = Row(workload.name, workload.kind, [Cell() for _ in self.engines])
        first = expected_result(workload)  # a result, and who gave it
        # The engines take turns, so that a busy moment of the machine does not fall on one alone.
        for number in range(1, self.rounds + self.wants_costs + 1):
            is_timed = number <= self.rounds
            script = workload.write_script(self.scratch, self.seconds if is_timed else None)
            for engine, cell in zip(self.engines, row.cells):
                self.progress.announce(f"{workload.name}, {f'round {number}' if is_timed else 'counts'}: {engine.label}")
                if cell.failure or (workload.is_optional and row.cells[0].failure):
                    continue
                try:
                    if is_timed:
                        finished = self.run(engine, workload, script)
                        speed, result = speed_and_result(workload, finished)
                        first = first or (result, engine.label)
                        check_result(result, *first)
                        record_round(cell, workload, speed, finished)
                    else:
                        cell.costs = self.costs(engine, workload, script)
                except RunFailure as failure:
                    cell.failure = str(failure)
        return row

    def run(self, engine: Engine, workload: Workload, script: Path) -> Finished:
        if workload.directory:
            engine = engine.with_absolute_paths()
        return run_process(engine.command_for(script, is_global=workload.reports_speed), self.timeout, workload.directory)

    def costs(self, engine: Engine, workload: Workload, script: Path) -> Costs:
        """In two runs, since the counters would add to the compile time and the code."""
        counts_file, report_file = self.scratch / "counts.json", self.scratch / "report.json"
        self.run(engine.with_flags([f"--count-ops={counts_file}"]), workload, script)
        self.run(engine.with_flags(["--predictable", f"--explain={report_file}"]), workload, script)
        counts = json.loads(counts_file.read_bytes())
        compilations = json.loads(report_file.read_bytes())["compilations"]
        return Costs(
            **{name: counts[name]["total"] for name in ["checks", "allocations", "calls", "deopts"]},
            compile_milliseconds=sum(
                one["backendMilliseconds"] + sum(step["milliseconds"] for step in one["passes"]) for one in compilations
            ),
            code_bytes=sum(one["codeBytes"] for one in compilations),
        )
