"""The campaign that compares each engine with the interpreter on generated programs, a batch to a process."""

import argparse
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from .campaign import Campaign, Tally
from .engines import Engine
from .generator import BATCH_SIZE, generate
from .process import Finished
from .rules import fired_rules, rules_in
from .shrinker import shrink
from .tree import Program

HARNESS = Path(__file__).with_name("harness.js")
END_OF_PROGRAM = re.compile(r"^end of (\d+)( optimized)?\n", re.MULTILINE)
ONLY_FOR_SEAFAN = re.compile("«.*?»")


def script_text(programs: list[Program]) -> str:
    return HARNESS.read_text(encoding="utf-8") + "".join(f"\n{program.text()}" for program in programs)


def outputs_by_seed(run: Finished, engine: Engine) -> dict[int, str]:
    """Of the programs that ended."""
    pieces = END_OF_PROGRAM.split(ONLY_FOR_SEAFAN.sub("", run.output) if engine.name == "node" else run.output)
    return dict(zip(map(int, pieces[1::3]), pieces[0::3]))


def optimized_seeds(run: Finished) -> set[int]:
    """Those whose first surprise met optimized code."""
    return {int(seed) for seed, mark in END_OF_PROGRAM.findall(run.output) if mark}


def difference(engine: Engine, expected: Finished, actual: Finished) -> tuple[int, str] | None:
    """The first seed on which the engine is wrong, and how."""
    wanted, printed = outputs_by_seed(expected, engine), outputs_by_seed(actual, engine)
    for seed, output in wanted.items():
        if seed not in printed:
            return seed, actual.trouble() or "it printed nothing"
        if output != printed[seed]:
            lines = enumerate(itertools.zip_longest(output.split("\n"), printed[seed].split("\n")), 1)
            number, (right, wrong) = next(line for line in lines if line[1][0] != line[1][1])
            return seed, f"call {number} differs\n  interpreter: {right}\n  {engine.name}: {wrong}"
    return (max(wanted), actual.trouble()) if actual.trouble() else None


class GeneratedPrograms(Campaign):
    batch_size = BATCH_SIZE

    def __init__(self, options: argparse.Namespace) -> None:
        super().__init__(options)
        # Now, since the sources may change during a long run, whose summary would then be lost.
        self.rules = rules_in(options.rules_in) - set(self.engines.passes)

    def interpret(self, programs: list[Program], script: Path) -> Finished:
        script.write_text(script_text(programs), encoding="utf-8")
        return self.engines.reference.run(script, self.options.timeout)

    def fault_in(self, engine: Engine, programs: list[Program], script: Path) -> str:
        expected = self.interpret(programs, script)
        found = None if expected.trouble() else difference(engine, expected, engine.run(script, self.options.timeout))
        return found[1] if found else ""

    def report(self, engine: Engine, programs: list[Program], script: Path, seed: int, fault: str) -> str:
        # After a crash, the output of the programs before it may be lost.
        suspects = (program for program in programs if program.seed >= seed)
        if culprit := next((program for program in suspects if self.fault_in(engine, [program], script)), None):
            programs, seed = [culprit], culprit.seed
            shrink(culprit.tree, lambda: bool(self.fault_in(engine, programs, script)), self.options.shrink_seconds)
            fault = self.fault_in(engine, programs, script) or fault
        return self.save(engine, seed, script_text(programs), fault)

    def examine(self, seeds: list[int], script: Path, tally: Tally) -> None:
        programs = [generate(seed, self.options.themes) for seed in seeds]
        expected = self.interpret(programs, script)
        if expected.has_timed_out:
            programs = [program for program in programs if not self.interpret([program], script).has_timed_out]
            tally.counts["skipped"] = len(seeds) - len(programs)
            expected = self.interpret(programs, script)
        if expected.trouble():
            return tally.failures.append(self.save(self.engines.reference, seeds[0], script_text(programs), expected.trouble()))
        tally.counts["compared"] = len(programs)
        in_native_code: set[int] = set()
        for engine in self.engines_of(seeds[0] // BATCH_SIZE):
            actual = engine.run(script, self.options.timeout * 10)
            optimized = optimized_seeds(actual)
            tally.counts[f"given to {engine.name}"] += len(programs)
            tally.counts[f"optimized by {engine.name}"] += len(optimized)
            tally.rules += fired_rules(actual.errors)
            if found := difference(engine, expected, actual):
                return tally.failures.append(self.report(engine, programs, script, *found))
            if engine.name.endswith(("native", "fast")):
                in_native_code |= optimized
        tally.counts["in native code"] = len(in_native_code)

    def summary(self, total: Tally) -> Iterator[str]:
        counts = total.counts
        yield f"{counts['compared']} programs compared, {counts['skipped']} skipped as too slow, {len(total.failures)} failures"
        for name in ("graph", "native", "fast"):
            if given := counts[f"given to {name}"]:
                yield f"{100 * counts[f'optimized by {name}'] // given}% met their first surprise in {name} code"
        yield f"{counts['in native code']} programs agreed in native code"
        if rules := self.rules:
            unfired = sorted(rules - total.rules.keys())
            yield f"{len(rules) - len(unfired)} of {len(rules)} rules fired; never fired: {', '.join(unfired) or 'none'}"
