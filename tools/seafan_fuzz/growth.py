"""The campaign that doubles a structure until it is too large to optimize, and fails if compile time outgrows it."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from .campaign import Campaign, Tally
from .engines import Engine
from .process import Finished
from .structures import Structure, draw_structure

SIZES = [8 << doublings for doublings in range(10)]
# At four times the size, time may grow this many times as much as the lifted graph. A higher power would give 4 or more.
MAX_EXCESS = 3
# Whatever is quicker than this is no trouble, however it grows.
NOTICEABLE_SECONDS = 1.0


def slowest_pass(run: Finished) -> str:
    """From the first row of --time-passes."""
    row = re.search(r"^ *[\d.]+ +([\d.]+%) .* (\S+)$", run.errors, re.MULTILINE)
    return f"; {row[1]} of the passes' time is in {row[2]}" if row else ""


def reported_seconds(run: Finished) -> float:
    """The total of --time-passes. Unlike the CPU time it leaves out running the graph, but a busy machine stretches it."""
    total = re.search(r"^ *([\d.]+) in all$", run.errors, re.MULTILINE)
    return float(total[1]) / 1000 if total else math.inf


class Growth(Campaign):
    def climb(self, structure: Structure, engine: Engine, script: Path, tally: Tally) -> str:
        """Says what is wrong with the last size that it wrote to the script, if anything is."""
        costs: dict[int, float] = {}
        for size in SIZES:
            script.write_text(structure.text(size), encoding="utf-8")
            expected = self.engines.reference.run(script, self.options.timeout)
            if expected.exit_code < 0 and not expected.has_timed_out:
                return f"at size {size} the interpreter ended with {expected.trouble()}"
            # The parser refuses a nest that is too deep.
            if expected.trouble():
                break
            actual = engine.run(script, self.options.timeout)
            if actual.trouble():
                return f"at size {size}: {actual.trouble()}"
            if "exceeded its work budget" in actual.output + actual.errors:
                return f"at size {size} the compilation exceeded its work budget"
            if [line for line in actual.output.splitlines() if not line.startswith("[")] != expected.output.splitlines():
                return f"at size {size} the result differs from the interpreter's"
            if not re.search(r"^\[completed compiling .*\bsubject\b", actual.output, re.MULTILINE):
                break
            tally.counts["sizes"] += 1
            cost = costs[size] = min(actual.cpu_seconds - expected.cpu_seconds, reported_seconds(actual))
            if cost > NOTICEABLE_SECONDS and cost > MAX_EXCESS * 4**structure.exponent * (earlier := costs.get(size // 4, 0)):
                return f"size {size} takes {cost:.2f} s to compile, and size {size // 4} took {earlier:.2f} s{slowest_pass(actual)}"
        return "" if costs else "even its smallest size was not compiled"

    def examine(self, seeds: list[int], script: Path, tally: Tally) -> None:
        (seed,) = seeds
        # Only the one compilation that the program asks for is measured.
        engine = Engine("graph", [*self.engines.plain, "--backend=graph", "--trace-opt", "--time-passes", "--no-sparkplug",
                                  "--interrupt-budget=1000000000", *self.options.flags])  # fmt: skip
        fault = self.climb(draw_structure(seed), engine, script, tally)
        tally.counts["compared"] += 1
        if fault:
            tally.failures.append(self.save(engine, seed, script.read_text(encoding="utf-8"), fault, "growth"))

    def summary(self, total: Tally) -> Iterator[str]:
        yield f"{total.counts['compared']} structures compiled at {total.counts['sizes']} sizes, {len(total.failures)} failures"
