"""What the three kinds of campaign share: handing out seeds, adding up what happened, and saving what failed."""

import argparse
import contextlib
import functools
import itertools
import multiprocessing
import signal
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .engines import Engine, Engines

SECONDS_BETWEEN_REPORTS = 30


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)


class Campaign(ABC):
    batch_size = 1

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.engines = Engines(options.seafan, options.flags)

    @abstractmethod
    def examine(self, seeds: list[int], script: Path, tally: Tally) -> None:
        """Tries the seeds of one batch, with `script` as the place to write them."""

    @abstractmethod
    def summary(self, total: Tally) -> Iterator[str]: ...

    def engines_of(self, batch: int) -> list[Engine]:
        share = self.options.native_share
        is_native_turn = (batch + 1) * share // 100 > batch * share // 100
        return [self.engines.make(name, batch) for name in self.options.engines if is_native_turn or not name.endswith("native")]

    def save(self, engine: Engine, seed: int, text: str, fault: str, prefix: str = "seed") -> str:
        self.options.output.mkdir(parents=True, exist_ok=True)
        path = self.options.output / f"{prefix}-{seed}-{engine.name}.js"
        path.write_text(text, encoding="utf-8")
        return f"seed {seed} fails in {engine.name}: {fault}\n  {engine.shell_command(path)}"

    def run_batch(self, scratch: Path, seeds: list[int]) -> tuple[int, Tally]:
        tally = Tally()
        script = scratch / f"{seeds[0]}.js"
        self.examine(seeds, script, tally)
        script.unlink(missing_ok=True)
        return seeds[-1] + 1, tally

    def batches(self, scratch: Path) -> Generator[tuple[int, Tally], None, None]:
        """The next seed and the tally of each, in the order of their seeds however many jobs there are."""
        seeds = range(self.options.seed, self.options.seed + self.options.count)
        batches = (list(members) for _, members in itertools.groupby(seeds, lambda seed: seed // self.batch_size))
        run_batch = functools.partial(self.run_batch, scratch)
        if self.options.jobs == 1:
            yield from map(run_batch, batches)
        else:
            with multiprocessing.Pool(self.options.jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
                yield from pool.imap(run_batch, batches)

    def run(self) -> Tally:
        total = Tally()
        next_seed = self.options.seed
        last_report = time.monotonic()
        with tempfile.TemporaryDirectory() as scratch, contextlib.closing(self.batches(Path(scratch))) as batches:
            for next_seed, tally in batches:
                total.counts += tally.counts
                total.rules += tally.rules
                total.failures += tally.failures
                for failure in tally.failures:
                    print(failure, flush=True)
                if len(total.failures) >= self.options.max_failures:
                    break
                if time.monotonic() > last_report + SECONDS_BETWEEN_REPORTS:
                    last_report = time.monotonic()
                    print(f"{total.counts['compared']} compared, {len(total.failures)} failures, at --seed={next_seed}", file=sys.stderr)
        print(*self.summary(total), f"go on with --seed={next_seed}", sep="\n")
        return total
