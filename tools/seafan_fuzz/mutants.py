"""The campaign that changes existing programs a little, and compares each engine with the interpreter on them."""

import argparse
import itertools
import random
import re
from collections.abc import Iterator
from pathlib import Path

from .campaign import Campaign, Tally
from .engines import Engine
from .mutator import mutate
from .process import Finished
from .shrinker import shrink
from .tree import Tree

# A mutant must not reach files or processes, and may not ask what differs between tiers by design.
UNSUITABLE = re.compile(
    r"\b(?:require|import|process|WeakRef|FinalizationRegistry)\b|^// modes:"
    r"|%(?:ActiveTier|GetOptimizationStatus|IsBeingInterpreted|InYoung|IsSmi|Has|HaveSame|DebugPrint|Abort|SystemBreak)",
    re.MULTILINE,
)
# Many mutants never end, so they get only this part of --timeout.
SHARE_OF_TIMEOUT = 0.1
HEAP_LIMIT = "--max-old-space-size=512"


def outcome(run: Finished) -> tuple[str, int]:
    return run.output, run.exit_code


def describe(engine: Engine, expected: Finished, actual: Finished) -> str:
    if actual.exit_code != expected.exit_code:
        return actual.trouble() or f"it ended well, and the interpreter with {expected.trouble()}"
    lines = enumerate(itertools.zip_longest(expected.output.split("\n"), actual.output.split("\n")), 1)
    number, (right, wrong) = next(line for line in lines if line[1][0] != line[1][1])
    return f"line {number} differs\n  interpreter: {right!s:.500}\n  {engine.name}: {wrong!s:.500}"


class Mutants(Campaign):
    def __init__(self, options: argparse.Namespace) -> None:
        super().__init__(options)
        paths = sorted(options.mutate.rglob("*.js"))
        self.originals = [path for path in paths if not UNSUITABLE.search(path.read_text(encoding="utf-8-sig", errors="replace"))]
        if not self.originals:
            raise ValueError(f"{options.mutate} holds no .js file that can be mutated")

    def mutant(self, seed: int) -> str:
        chance = random.Random(seed)
        original = chance.choice(self.originals)
        return mutate(original.read_text(encoding="utf-8-sig", errors="replace"), chance) + f"\n// A mutant of {original.name}\n"

    def run_in(self, engine: Engine, script: Path) -> Finished:
        share = SHARE_OF_TIMEOUT if engine.name == "interpreter" else 10
        return engine.run(script, self.options.timeout * share)

    def is_an_oracle(self, expected: Finished) -> bool:
        """Whether the interpreter ran the program to an end that does not depend on a limit."""
        never_ran = "SyntaxError" in expected.errors and not expected.output
        return not (expected.has_timed_out or never_ran or "out of memory" in expected.errors.lower())

    def fault_in(self, engine: Engine, reference: Engine, script: Path, expected: Finished) -> str:
        actual = self.run_in(engine, script)
        if outcome(actual) == outcome(expected):
            return ""
        # Frames differ in size between tiers, so what a program does with a full stack may differ too.
        again = self.run_in(reference.with_flags("--stack-size=1500"), script)
        return describe(engine, expected, actual) if outcome(again) == outcome(expected) else ""

    def shrunk(self, engine: Engine, reference: Engine, script: Path, text: str) -> str:
        lines = Tree("program", [Tree("line", [line], "") for line in text.splitlines(keepends=True)])

        def still_fails() -> bool:
            script.write_text(lines.text(), encoding="utf-8")
            expected = self.run_in(reference, script)
            return self.is_an_oracle(expected) and bool(self.fault_in(engine, reference, script, expected))

        shrink(lines, still_fails, self.options.shrink_seconds)
        return lines.text()

    def examine(self, seeds: list[int], script: Path, tally: Tally) -> None:
        (seed,) = seeds
        text = self.mutant(seed)
        script.write_text(text, encoding="utf-8")
        flags = [HEAP_LIMIT, *" ".join(re.findall(r"^// flags:(.*)", text, re.MULTILINE)).split()]
        reference = self.engines.reference.with_flags(*flags)
        expected = self.run_in(reference, script)
        if not self.is_an_oracle(expected):
            tally.counts["skipped"] += 1
            return
        tally.counts["compared"] += 1
        if expected.exit_code < 0:
            return tally.failures.append(self.save(reference, seed, text, expected.trouble(), "mutant"))
        for engine in (engine.with_flags(*flags) for engine in self.engines_of(seed) if engine.name != "node"):
            if fault := self.fault_in(engine, reference, script, expected):
                return tally.failures.append(self.save(engine, seed, self.shrunk(engine, reference, script, text), fault, "mutant"))

    def summary(self, total: Tally) -> Iterator[str]:
        yield (
            f"{total.counts['compared']} mutants of {len(self.originals)} programs compared, "
            f"{total.counts['skipped']} skipped as invalid or endless, {len(total.failures)} failures"
        )
