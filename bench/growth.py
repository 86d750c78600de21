#!/usr/bin/env python3
"""Shows how time and memory grow when a program is made ten times as large in one respect. See docs/limits.md."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import tables
from engines import Engine, UsageError, named_engine, seafan_engine
from run import exit_code_of, positive, split_names
from timed_run import RunFailure, run_process


@dataclass(frozen=True)
class Dimension:
    name: str
    usual: int
    program: Callable[[int], str]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def lines(count: int, template: str) -> str:
    return "".join(template.replace("#", str(index)) + "\n" for index in range(count))


def one_function(statement: str, calls: int = 20) -> Callable[[int], str]:
    return lambda count: (
        f"function f(x) {{ let sum = 0;\n{lines(count, statement)}return sum; }}\n"
        f"for (let i = 0; i < {calls}; i++) f(i);"
    )


def repeated(before: str, step: str) -> Callable[[int], str]:
    return lambda count: f"{before}; for (let i = 0, count = {count}; i < count; i++) {{ {step}; }}"


DIMENSIONS = [
    Dimension("functions in a file", 20_000, lambda n: lines(n, "function f#(a) { return a < # ? [a, 'x#'] : a * 2; } f#(1);")),
    Dimension("classes in a file", 5_000, lambda n: lines(n, "class C# { x# = #; m() { return this.x#; } } new C#().m();")),
    Dimension("statements in a function", 20_000, one_function("if (x & #) sum += x * #; else sum ^= #;")),
    Dimension("variables in a function", 20_000, one_function("let v# = sum + #; sum = v# & 255;")),
    Dimension("closures in a function", 5_000, one_function("let v# = #; sum += (() => v#++)();")),
    Dimension("throws in a function", 5_000, one_function("try { throw #; } catch (error) { sum += error; }")),
    Dimension("yields in a function", 5_000, lambda n: f"function* f() {{\n{lines(n, 'yield #;')}}}\n" + "[...f()];" * 20),
    Dimension("cases in a switch", 20_000, lambda n: one_function("")(0).replace("return", f"switch (x) {{ {lines(n, 'case #: sum += #; break;')}}} return")),
    Dimension("members of a literal", 20_000, lambda n: f"const table = {{\n{lines(n, 'key#: [#, { a: #.5 }],')}}};"),
    Dimension("live objects", 2_000_000, repeated("const all = []", "all.push({ i, next: all[i >> 1] })")),
    Dimension("live strings", 500_000, repeated("const all = new Map()", "all.set(`key ${i}`, [i])")),
    Dimension("weak entries", 500_000, repeated("const next = new WeakMap(), first = {}; let key = first", "next.set(key, key = {})")),
    Dimension("shapes from one root", 50_000, repeated("const all = []", "all.push({ a: i, [`k${i}`]: i, z: i })")),
    Dimension("shapes in a tree", 50_000, repeated("const all = []", "const o = {}; for (let k = i; k; k >>= 3) o[`k${k & 7}_${Math.clz32(k)}`] = i; all.push(o)")),
    Dimension("prototypes", 50_000, repeated("const all = [], read = (o) => o.x", "all.push(Object.create({ x: i })); read(all[i])")),
    Dimension("properties of an object", 200_000, repeated("const o = {}", "o[`k${i}`] = i; if (i % 3 === 0) delete o[`k${i >> 1}`]")),
]  # fmt: skip


def measure(engine: Engine, script: Path, rounds: int, timeout: float) -> Cost | None:
    """The least of each over the rounds, or None if the program fails or is too slow."""
    try:
        runs = [run_process(engine.command_for(script, is_global=True), timeout) for _ in range(rounds)]
    except RunFailure:
        return None
    return Cost(min(one.seconds for one in runs), min(one.peak_bytes for one in runs) / 2**20)


def growth_text(empty: Cost, usual: Cost | None, large: Cost | None) -> list[str]:
    if not usual or not large:
        return ["failed", "failed"]
    slower = (large.seconds - empty.seconds) / max(usual.seconds - empty.seconds, 0.001)
    larger = (large.megabytes - empty.megabytes) / max(usual.megabytes - empty.megabytes, 1)
    return [f"{large.seconds:.2f} s (×{slower:.0f})", f"{large.megabytes:,.0f} MB (×{larger:.0f})"]


def run() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seafan", metavar="COMMAND", help="with any flags; by default, build/bin/seafan")
    parser.add_argument("--engine", action="append", default=[], metavar="[LABEL=]COMMAND", help="a peer, such as node")
    parser.add_argument("--only", default="", metavar="NAMES", help="beginnings of rows' names, with commas between")
    parser.add_argument("--rounds", type=positive(int), default=3, metavar="N", help="processes for each figure (3)")
    parser.add_argument("--scale", type=positive(float), default=1, metavar="X", help="multiplies every size (1)")
    parser.add_argument("--timeout", type=positive(float), default=60, metavar="S", help="for one process (60)")
    args = parser.parse_args()
    chosen = [one for one in DIMENSIONS if one.name.startswith(tuple(split_names(args.only) or [""]))]
    if not chosen:
        raise UsageError(f"no row's name begins with {args.only}")
    engines = [seafan_engine(args.seafan), *map(named_engine, args.engine)]

    rows = [["of", "count", *(f"{engine.label}: {what}" for engine in engines for what in ("time", "memory"))]]
    with tempfile.TemporaryDirectory() as scratch:

        def measure_all(program: str) -> list[Cost | None]:
            script = Path(scratch, "program.js")
            script.write_text(program, encoding="utf-8")
            return [measure(engine, script, args.rounds, args.timeout) for engine in engines]

        empty = [cost for cost in measure_all("") if cost]
        if len(empty) < len(engines):
            raise UsageError("an engine cannot run an empty script")
        for dimension in chosen:
            count = round(dimension.usual * args.scale)
            costs = zip(empty, measure_all(dimension.program(count)), measure_all(dimension.program(10 * count)))
            rows.append([dimension.name, f"{10 * count:,}", *(text for one in costs for text in growth_text(*one))])
    print(tables.table("The whole process, and its growth from a tenth of the count, start-up aside", rows), end="")
    return 1 if any(row[2] == "failed" for row in rows) else 0


if __name__ == "__main__":
    sys.exit(exit_code_of(run))
