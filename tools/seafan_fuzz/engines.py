"""The ways to run a program, and what each printed."""

import os
import random
import re
import shlex
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .rules import fired_rules
from .tree import Program

HARNESS = Path(__file__).with_name("harness.js")
END_OF_PROGRAM = re.compile(r"^end of (\d+)( optimized)?\n", re.MULTILINE)
ONLY_FOR_SEAFAN = re.compile("«.*?»")

# Each is added to a stressed engine's flags with that chance.
STRESS_FLAGS: list[tuple[float, list[str]]] = [
    (0.3, ["--stress-deopt=7", "--stress-deopt=31", "--stress-deopt=97"]),
    (0.15, ["--stress-gc=211", "--stress-gc=1009"]),
    (0.35, ["--interrupt-budget=60 --ticks-before-optimization=1", "--interrupt-budget=400", "--always-opt"]),
    (0.05, ["--always-opt=generic", "--max-deopt-count=1"]),
    (0.3, ["--max-inlined-bytecode-size-cumulative=3000 --min-inlining-frequency=0", "--max-inlining-levels=1"]),
    (0.2, ["--always-sparkplug", "--no-sparkplug"]),
    (0.1, ["--max-valid-polymorphic-map-count=1"]),
    (0.5, ["--verify-types"]),
    (0.5, ["--verify-ir"]),
]


@dataclass
class Run:
    outputs: dict[int, str]  # by seed, of the programs that ended
    optimized: set[int]  # the seeds whose first surprise met optimized code
    rules: Counter[str]
    trouble: str  # why the process did not end well, if it did not
    has_timed_out: bool


@dataclass
class Engine:
    name: str
    command: list[str]

    def run(self, script: Path, timeout: float) -> Run:
        # Reading the certificates would triple Node's time to start.
        environment = {name: value for name, value in os.environ.items() if name != "NODE_EXTRA_CA_CERTS"}
        # To a pipe, Node writes through a queue, which a program that replaces Array.prototype.push breaks.
        with tempfile.TemporaryFile() as output:
            try:
                command = [*self.command, str(script)]
                done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, timeout=timeout, env=environment)
            except subprocess.TimeoutExpired:
                return Run({}, set(), Counter(), f"still running after {timeout:g} s", True)
            output.seek(0)
            printed, errors = (text.decode(errors="replace") for text in (output.read(), done.stderr))
        pieces = END_OF_PROGRAM.split(printed)
        seeds = [int(seed) for seed in pieces[1::3]]
        trouble = f"exit code {done.returncode}\n{errors[:1000]}" if done.returncode else ""
        optimized = {seed for seed, mark in zip(seeds, pieces[2::3]) if mark}
        return Run(dict(zip(seeds, pieces[0::3])), optimized, fired_rules(errors), trouble, False)

    def comparable(self, output: str) -> str:
        return ONLY_FOR_SEAFAN.sub("", output) if self.name == "node" else output

    def shell_command(self, script: Path) -> str:
        return shlex.join([*self.command, str(script)])


def write_script(path: Path, programs: list[Program]) -> Path:
    path.write_text(HARNESS.read_text(encoding="utf-8") + "".join(f"\n{p.text()}" for p in programs), encoding="utf-8")
    return path


class Engines:
    NAMES = ("baseline", "graph", "native", "stressed-graph", "stressed-native", "node")

    def __init__(self, seafan: str, flags: list[str]) -> None:
        self.plain = [seafan, "--allow-natives-syntax", "--predictable"]
        self.optimizing = [*self.plain, "--stats", *flags]
        self.reference = Engine("interpreter", [*self.plain, "--no-opt"])
        self.has_own_pipeline = any(flag.startswith("--passes") for flag in flags)
        listing = subprocess.run([*self.optimizing, "--list-passes"], capture_output=True, text=True)
        if listing.returncode:
            raise ValueError(listing.stderr.strip())
        self.passes = re.findall(r"^([a-z]\S*)  ", listing.stdout, re.MULTILINE)

    def stress_flags(self, chance: random.Random) -> list[str]:
        flags = [flag for odds, ways in STRESS_FLAGS if chance.random() < odds for flag in chance.choice(ways).split()]
        left_out = chance.sample(self.passes, chance.choice((0, 1, 1, 2, 4, 8)))
        if left_out and not self.has_own_pipeline:
            flags.append("--disable-pass=" + ",".join(left_out))
        return flags

    def make(self, name: str, batch: int) -> Engine:
        if name == "node":
            return Engine(name, ["node", "--no-opt"])
        if name == "baseline":
            return Engine(name, [*self.reference.command, "--always-sparkplug"])
        flags = ["--backend=graph"] if name.endswith("graph") else []
        if name.startswith("stressed"):
            flags += self.stress_flags(random.Random(f"{name} {batch}"))
        return Engine(name, [*self.optimizing, *flags])
