#!/usr/bin/env python3
"""Runs each NAME.js, NAME.mjs or NAME.ts that has a NAME.out beside it, in every mode, and compares what it prints.

    run_js.py build/bin/seafan                    all of tests/js in all modes
    run_js.py build/bin/seafan --mode no-opt tests/js/cases

A comment `// flags: --a --b` at the top of a test adds flags; `// modes: a b` limits it to those modes;
`// not-with-sanitizer: REASON` leaves it out under --sanitizer.
"""

import argparse
import difflib
import itertools
import re
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MODES: dict[str, list[str]] = {
    "default": [],
    "no-opt": ["--no-opt"],
    "baseline": ["--no-opt", "--always-sparkplug"],
    "no-ic": ["--no-opt", "--no-use-ic"],
    "always-opt": ["--always-opt", "--verify-ir", "--verify-types"],
    "stress-deopt": ["--always-opt", "--stress-deopt=97"],
    "stress-gc": ["--always-opt", "--stress-gc=53"],
    "generic": ["--always-opt=generic"],
    "fast": ["--backend=fast", "--always-opt", "--verify-ir", "--stress-gc=59"],
    "fast-generic": ["--backend=fast", "--always-opt=generic", "--verify-ir"],
    "fast-deopt": ["--backend=fast", "--always-opt", "--stress-deopt=89"],
    "eager-tiers": ["--predictable", "--interrupt-budget=1000", "--llvm-budget=50000"],
    "threads": ["--interrupt-budget=200", "--llvm-budget=50000", "--max-compile-share=100", "--verify-ir"],
    "graph": ["--always-opt", "--backend=graph", "--verify-ir"],
    "lowered": ["--always-opt", "--backend=graph", "--verify-ir", "--passes=default,lower,fold,number-values"],
    "pass-off": ["--always-opt", "--verify-ir", "--disable-pass={some_pass}"],
}

PASSES = re.findall(r'^PASS\(\w+, +"([\w-]+)"', (Path(__file__).parents[1] / "passes/passes.def").read_text(), re.M)

LONGEST_DIFF = 20


def find_tests(places: list[Path]) -> list[Path]:
    files = itertools.chain.from_iterable(sorted(place.rglob("*")) if place.is_dir() else [place] for place in places)
    return [file for file in files if file.suffix in (".js", ".mjs", ".ts") and file.with_suffix(".out").exists()]


def header_words(test: Path, key: str) -> list[str]:
    """What follows `// KEY:` in the comments that start the file."""
    lines = test.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    comments = itertools.takewhile(lambda line: line.startswith("//"), lines)
    return [word for line in comments if (found := re.match(rf"// {key}:(.*)", line)) for word in found[1].split()]


def run_test(seafan: Path, test: Path, mode: str, timeout: float) -> str | None:
    """Says what went wrong, if anything did."""
    # Each test leaves out a pass that its name picks, so that together they cover the list.
    some_pass = PASSES[zlib.crc32(test.name.encode()) % len(PASSES)]
    flags = [flag.format(some_pass=some_pass) for flag in MODES[mode]]
    command = [str(seafan), *flags, *header_words(test, "flags"), str(test)]
    title = "FAILED: " + " ".join(command)
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        return f"{title}\nstill running after {timeout:g} s"
    expected = test.with_suffix(".out").read_bytes()
    if done.returncode == 0 and done.stdout == expected:
        return None
    wanted, printed, errors = (text.decode(errors="replace").splitlines() for text in (expected, done.stdout, done.stderr))
    diff = difflib.unified_diff(wanted, printed, "expected", "printed", n=0, lineterm="")
    return "\n".join([title, f"exit code {done.returncode}", *itertools.islice(diff, LONGEST_DIFF), *errors[:LONGEST_DIFF]])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seafan", type=Path)
    parser.add_argument("places", nargs="*", type=Path, default=[Path(__file__).parent / "js"], help="tests or folders")
    parser.add_argument("--mode", action="append", choices=MODES, help="may be repeated; by default, all")
    parser.add_argument("--sanitizer", action="store_true", help="the build has a sanitizer")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--timeout", type=float, default=120, help="seconds for one test")
    args = parser.parse_intermixed_args()

    tests = [test for test in find_tests(args.places) if not (args.sanitizer and header_words(test, "not-with-sanitizer"))]
    if not tests:
        parser.error("found no test with a .out file")
    for test in tests:
        if unknown := set(header_words(test, "modes")) - MODES.keys():
            parser.error(f"{test} names an unknown mode: {', '.join(sorted(unknown))}")
    runs = [(test, mode) for mode in args.mode or MODES for test in tests if mode in (header_words(test, "modes") or MODES)]
    failures = 0
    with ThreadPoolExecutor(args.jobs) as pool:
        for report in pool.map(lambda run: run_test(args.seafan, run[0], run[1], args.timeout), runs):
            if report:
                failures += 1
                print(report, end="\n\n", flush=True)
    print(f"{len(runs) - failures} of {len(runs)} runs passed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
