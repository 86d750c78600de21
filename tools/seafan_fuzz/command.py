"""Generates programs that warm the optimizer up and then surprise it, and compares each engine with the interpreter.

What differs is shrunk and written to a file. Exits with 0 if everything agreed, with 1 if not, and with 2 on bad usage.
"""

import argparse
import itertools
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from .engines import Engine, Engines, Run, write_script
from .generator import BATCH_SIZE, generate
from .rules import own_sources, rules_in
from .shrinker import shrink
from .tree import Program


def difference(engine: Engine, expected: Run, actual: Run) -> tuple[int, str] | None:
    """The first seed on which the engine is wrong, and how."""
    for seed, output in expected.outputs.items():
        if seed not in actual.outputs:
            return seed, actual.trouble or "it printed nothing"
        lines = (engine.comparable(text).splitlines() for text in (output, actual.outputs[seed]))
        for number, (wanted, printed) in enumerate(itertools.zip_longest(*lines), 1):
            if wanted != printed:
                return seed, f"call {number} differs\n  interpreter: {wanted}\n  {engine.name}: {printed}"
    return (max(expected.outputs), actual.trouble) if actual.trouble else None


class Campaign:
    def __init__(self, options: argparse.Namespace, engines: Engines, scratch: Path) -> None:
        self.options = options
        self.engines = engines
        self.script = scratch / "programs.js"
        self.compared = 0
        self.skipped = 0
        self.failures = 0
        self.optimized: Counter[str] = Counter()
        self.rules: Counter[str] = Counter()

    def reference_run(self, programs: list[Program]) -> Run:
        return self.engines.reference.run(write_script(self.script, programs), self.options.timeout)

    def fault_in(self, engine: Engine, programs: list[Program]) -> str:
        expected = self.reference_run(programs)
        found = None if expected.trouble else difference(engine, expected, engine.run(self.script, self.options.timeout))
        return found[1] if found else ""

    def report(self, engine: Engine, programs: list[Program], seed: int, fault: str) -> None:
        # After a crash, the output of the programs before it may be lost.
        suspects = (program for program in programs if program.seed >= seed)
        culprit = next((program for program in suspects if self.fault_in(engine, [program])), None)
        if culprit:
            programs, seed = [culprit], culprit.seed
            shrink(culprit, lambda smaller: bool(self.fault_in(engine, [smaller])), self.options.shrink_seconds)
            fault = self.fault_in(engine, programs) or fault
        self.save(engine, programs, seed, fault)

    def save(self, engine: Engine, programs: list[Program], seed: int, fault: str) -> None:
        self.failures += 1
        self.options.output.mkdir(parents=True, exist_ok=True)
        path = write_script(self.options.output / f"seed-{seed}-{engine.name}.js", programs)
        print(f"seed {seed} fails in {engine.name}: {fault}\n  {engine.shell_command(path)}", flush=True)

    def run_batch(self, batch: int, programs: list[Program]) -> None:
        expected = self.reference_run(programs)
        if expected.has_timed_out:
            quick = [program for program in programs if not self.reference_run([program]).has_timed_out]
            self.skipped += len(programs) - len(quick)
            programs = quick
            expected = self.reference_run(programs)
        if expected.trouble:
            return self.save(self.engines.reference, programs, programs[0].seed, expected.trouble)
        self.compared += len(programs)
        for name in self.options.engines:
            engine = self.engines.make(name, batch)
            actual = engine.run(self.script, self.options.timeout * 10)
            self.optimized[name] += len(actual.optimized)
            self.rules += actual.rules
            if found := difference(engine, expected, actual):
                return self.report(engine, programs, *found)

    def run(self) -> None:
        seeds = range(self.options.seed, self.options.seed + self.options.count)
        for batch, members in itertools.groupby(seeds, lambda seed: seed // BATCH_SIZE):
            self.run_batch(batch, [generate(seed) for seed in members])
            if self.failures >= self.options.max_failures:
                break
            if (batch + 1) % 20 == 0:
                print(f"{self.compared} programs, {self.failures} failures", file=sys.stderr, flush=True)

    def summarize(self) -> None:
        print(f"{self.compared} programs compared, {self.skipped} skipped as too slow, {self.failures} failures")
        for name in ("graph", "native"):
            if name in self.options.engines and self.compared:
                print(f"{100 * self.optimized[name] // self.compared}% met their first surprise in {name} code")
        if rules := rules_in(self.options.rules_in) - set(self.engines.passes):
            unfired = sorted(rules - self.rules.keys())
            print(f"{len(rules) - len(unfired)} of {len(rules)} rules fired; never fired: {', '.join(unfired) or 'none'}")


def parse_options() -> argparse.Namespace:
    beside = Path(sys.argv[0]).resolve().parent
    found = shutil.which("seafan", path=f"{beside}:{beside.parent}/build/bin") or "seafan"
    parser = argparse.ArgumentParser(prog="seafan-fuzz", description=__doc__)
    add = parser.add_argument
    add("flags", nargs="*", help="after --, flags for the optimizing engines, such as --load-pass=FILE.so")
    add("--seafan", default=found, help="the command to test (default: %(default)s)")
    add("--seed", type=int, default=0, help="the first program's seed (default: %(default)s)")
    add("--count", type=int, default=500, help="how many programs (default: %(default)s)")
    add("--engines", type=lambda text: text.split(","), default=",".join(Engines.NAMES), help="(default: %(default)s)")
    add("--output", type=Path, default="fuzz-failures", help="the folder for what fails (default: %(default)s)")
    add("--max-failures", type=int, default=1, help="stop after so many (default: %(default)s)")
    add("--shrink-seconds", type=float, default=60, help="the time to shrink one failure (default: %(default)s)")
    add("--timeout", type=float, default=10, help="the interpreter's seconds for one process (default: %(default)s)")
    add("--rules-in", type=Path, nargs="+", default=own_sources(beside.parent), metavar="FILE",
        help="C++ sources whose rules are reported if they never fire (default: Seafan's own, in a checkout)")  # fmt: skip
    add("--print", action="store_true", help="print the programs, and run nothing")
    options = parser.parse_args()
    if unknown := set(options.engines) - set(Engines.NAMES):
        parser.error(f"there is no engine '{min(unknown)}'; choose from {', '.join(Engines.NAMES)}")
    if options.seed < 0 or options.count < 1:
        parser.error("--seed must be at least 0, and --count at least 1")
    if "node" in options.engines and not options.print and not shutil.which("node"):
        parser.error("node is not on the PATH; install it, or leave it out of --engines")
    return options


def main() -> int:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            if options.print:
                programs = [generate(options.seed + index) for index in range(options.count)]
                sys.stdout.buffer.write(write_script(Path(scratch, "programs.js"), programs).read_bytes())
                return 0
            campaign = Campaign(options, Engines(options.seafan, options.flags), Path(scratch))
            campaign.run()
            campaign.summarize()
    except (OSError, ValueError) as error:
        print(f"seafan-fuzz: {error}", file=sys.stderr)
        return 2
    return 1 if campaign.failures else 0
