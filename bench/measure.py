"""Runs one benchmark on every engine, and checks that all give the same result."""

import itertools
import json
import math
import re
import signal
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from engines import Engine, environment
from results import Cell, Costs, Row
from workloads import Workload

LONGEST_QUOTE = 200


class RunFailure(Exception):
    """An engine gave no result, or the wrong one."""


def cause_of(done: subprocess.CompletedProcess[str]) -> str:
    code = done.returncode
    status = f"exit code {code}" if code > 0 else f"killed by signal {-code} ({signal.strsignal(-code)})"
    lines = [line.strip() for line in (done.stderr + "\n" + done.stdout).splitlines() if line.strip()]
    errors = [line for line in lines if re.match(r"(Uncaught |Exception: )?\w*Error\b", line)]
    return ": ".join([status, *(errors or lines)[:1]])[:LONGEST_QUOTE]


def check_result(result: str, expected: str, whose: str) -> None:
    lines = itertools.zip_longest(result.splitlines(), expected.splitlines(), fillvalue="nothing")
    for number, (mine, theirs) in enumerate(lines, 1):
        if mine != theirs:
            place = f" in line {number}" if number > 1 else ""
            raise RunFailure(f"wrong result{place}: {mine[:LONGEST_QUOTE]}, where {whose} gave {theirs[:LONGEST_QUOTE]}")


@dataclass
class Runner:
    engines: list[Engine]
    rounds: int
    seconds: float
    timeout: float
    wants_costs: bool
    scratch: Path
    announce: Callable[[str], None]  # called before each step

    def step_count(self) -> int:
        """For one benchmark."""
        return len(self.engines) * (self.rounds + self.wants_costs)

    def measure(self, workload: Workload) -> Row:
        row = Row(workload.name, workload.kind, [Cell() for _ in self.engines])
        first: tuple[str, str] | None = None  # a result, and who gave it
        # The engines take turns, so that a busy moment of the machine does not fall on one alone.
        for number in range(1, self.rounds + self.wants_costs + 1):
            is_timed = number <= self.rounds
            script = workload.write_script(self.scratch, self.seconds if is_timed else None)
            for engine, cell in zip(self.engines, row.cells):
                self.announce(f"{workload.name}, {f'round {number}' if is_timed else 'counts'}: {engine.label}")
                if cell.failure:
                    continue
                try:
                    if is_timed:
                        speed, result = self.speed_and_result(engine, workload, script)
                        first = first or (result, engine.label)
                        check_result(result, *first)
                        cell.speeds.append(speed)
                    else:
                        cell.costs = self.costs(engine, workload, script)
                except RunFailure as failure:
                    cell.failure = str(failure)
        return row

    def output_of(self, engine: Engine, workload: Workload, script: Path) -> str:
        try:
            done = subprocess.run(
                engine.command_for(script, is_global=workload.reports_speed),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                env=environment(),
                timeout=self.timeout,
            )
        except subprocess.TimeoutExpired as error:
            raise RunFailure(f"still running after {self.timeout:g} s (see --timeout)") from error
        except OSError as error:
            raise RunFailure(f"cannot start {engine.command[0]}: {error.strerror}") from error
        if done.returncode != 0:
            raise RunFailure(cause_of(done))
        return done.stdout

    def speed_and_result(self, engine: Engine, workload: Workload, script: Path) -> tuple[float, str]:
        start = time.perf_counter()
        output = self.output_of(engine, workload, script)
        if not workload.reports_speed:
            return 1 / (time.perf_counter() - start), output
        reports = re.findall(r"^SPEED (\S+) (.*)$", output, re.MULTILINE)
        if not reports:
            raise RunFailure("it ended before it was measured")
        speed, result = reports[-1]
        if not 0 < float(speed) < math.inf:
            raise RunFailure("run() is too short for this engine's clock; make it do more work")
        return float(speed), result

    def costs(self, engine: Engine, workload: Workload, script: Path) -> Costs:
        """In two runs, since the counters would add to the compile time and the code."""
        counts_file, report_file = self.scratch / "counts.json", self.scratch / "report.json"
        self.output_of(engine.with_flags([f"--count-ops={counts_file}"]), workload, script)
        self.output_of(engine.with_flags(["--predictable", f"--explain={report_file}"]), workload, script)
        counts = json.loads(counts_file.read_bytes())
        compilations = json.loads(report_file.read_bytes())["compilations"]
        return Costs(
            **{name: counts[name]["total"] for name in ["checks", "allocations", "calls", "deopts"]},
            compile_milliseconds=sum(
                one["backendMilliseconds"] + sum(step["milliseconds"] for step in one["passes"]) for one in compilations
            ),
            code_bytes=sum(one["codeBytes"] for one in compilations),
        )
