"""The ways to run a program."""

import random
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .process import Finished, run_limited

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
    (0.75, ["--verify-ir"]),
]


@dataclass
class Engine:
    name: str
    command: list[str]

    def with_flags(self, *flags: str) -> "Engine":
        return Engine(self.name, [*self.command, *flags])

    def run(self, script: Path, seconds: float) -> Finished:
        return run_limited([*self.command, str(script)], seconds)

    def shell_command(self, script: Path) -> str:
        return shlex.join([*self.command, str(script)])


# The natives ask for the best back end. What gets hot by itself goes through both, and soon.
BACKEND_FLAGS = {"graph": "--backend=graph", "fast": "--backend=fast", "native": "--llvm-budget=20000"}
THREADS_FLAGS = ["--interrupt-budget=60", "--llvm-budget=20000", "--max-compile-share=100", "--verify-ir"]


class Engines:
    NAMES = ("baseline", "graph", "native", "fast", "stressed-graph", "stressed-native", "stressed-fast", "threads", "node")

    def __init__(self, seafan: str, flags: list[str]) -> None:
        self.plain = [seafan, "--allow-natives-syntax", "--predictable"]
        self.flags = flags
        self.reference = Engine("interpreter", [*self.plain, "--no-opt"])
        self.has_own_pipeline = any(flag.startswith("--passes") for flag in flags)
        listing = subprocess.run([*self.plain, *flags, "--list-passes"], capture_output=True, text=True)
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
        if name == "threads":
            return Engine(name, [*(word for word in self.plain if word != "--predictable"), *THREADS_FLAGS, *self.flags])
        flags = BACKEND_FLAGS[name.removeprefix("stressed-")].split()
        if name.startswith("stressed"):
            flags += self.stress_flags(random.Random(f"{name} {batch}"))
        return Engine(name, [*self.plain, "--stats", *flags, *self.flags])
