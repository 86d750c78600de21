"""Builds one of the papers that are plugins, and prints its figures as a table.

    compare_plugin.py deoptless --kernels bench/kernels --programs ~/applications

Each ratio is against a run with the plugin loaded and switched off, since loading any plugin lengthens the fast back
end's pipeline. A run that prints anything else than that one did is an error.
"""

import argparse
import json
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

KERNEL_CALLS = 20
TYPE_TESTS = ("CheckSmi", "CheckNumber", "CheckType", "CheckShape", "HasShape")


@dataclass
class Run:
    output: str
    cpu_seconds: float
    counters: dict[str, int]


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Subject:
    """One program, under the plugin."""

    command: list[str]
    script: Path
    scratch: Path
    rounds: int

    def run(self, *flags: str) -> Run:
        before = cpu_seconds_of_children()
        done = subprocess.run([*self.command, "--stats", *flags, self.script], capture_output=True, text=True, cwd=self.scratch)
        if done.returncode:
            sys.exit(f"{self.script} failed with {' '.join(flags)}:\n{done.stderr[:2000]}")
        counters = re.findall(r"^ *(\d+)  (\S+)$", done.stderr.partition("  counter\n")[2], re.MULTILINE)
        return Run(done.stdout, cpu_seconds_of_children() - before, {name: int(count) for count, name in counters})

    def compare(self, off: list[str], on: list[str]) -> tuple[Run, Run]:
        """The quickest run of each."""
        pairs = [(self.run(*off), self.run(*on)) for _ in range(self.rounds)]
        if len({run.output for pair in pairs for run in pair}) > 1:
            sys.exit(f"{self.script} prints something else with the plugin switched on")
        without, with_it = (min(runs, key=lambda run: run.cpu_seconds) for runs in zip(*pairs))
        return without, with_it

    def type_tests(self, *flags: str) -> int:
        self.run("--count-ops=counts.json", *flags)
        kinds: dict[str, int] = json.loads((self.scratch / "counts.json").read_text())["checks"]["kinds"]
        return sum(count for kind, count in kinds.items() if kind.split()[0] in TYPE_TESTS)


# By column. Counts are summed, and ratios get their geometric mean.
Row = dict[str, int | float]


def deoptless(subject: Subject) -> Row:
    off, on = subject.compare(["--plugin-option=contexts=0"], [])
    return {
        "deoptimizations without": off.counters["deoptimizations"],
        "with": on.counters["deoptimizations"],
        "continuations": on.counters["continuations"],
        "entries": on.counters["entries"],
        "CPU time": on.cpu_seconds / off.cpu_seconds,
    }


def block_versioning(subject: Subject) -> Row:
    switch = "--plugin-option=versions=1"
    off, on = subject.compare([switch], [])
    tests_without, tests_with = subject.type_tests(switch), subject.type_tests()
    return {
        "versions": on.counters["versions"],
        "type tests without": tests_without,
        "share left": (tests_with + 1) / (tests_without + 1),
        "CPU time": on.cpu_seconds / off.cpu_seconds,
    }


def value_profiling(subject: Subject) -> Row:
    first = subject.run("--plugin-option=record=values.txt")
    off, on = subject.compare([], ["--plugin-option=use=values.txt"])
    return {
        "arguments probed": first.counters["probed-arguments"],
        "invariant": on.counters["invariant-arguments"],
        "graphs specialized": on.counters["specialized-graphs"],
        "CPU time of the first run": first.cpu_seconds / off.cpu_seconds,
        "of the second": on.cpu_seconds / off.cpu_seconds,
    }


PAPERS: dict[str, Callable[[Subject], Row]] = {
    "deoptless": deoptless,
    "block-versioning": block_versioning,
    "value-profiling": value_profiling,
}


def print_line(*cells: str | int | float) -> None:
    texts = (f"{cell:,}" if isinstance(cell, int) else f"{cell:.2f}" if isinstance(cell, float) else cell for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def print_table(title: str, subjects: list[Subject], measure: Callable[[Subject], Row]) -> None:
    rows: list[Row] = []
    for subject in subjects:
        rows.append(measure(subject))
        if len(rows) == 1:
            print_line(title, *rows[0])
            print("|---" + "|--:" * len(rows[0]) + "|")
        print_line(subject.script.stem, *rows[-1].values())
    columns = [[row[name] for row in rows] for name in rows[0]]
    print_line("**all**", *(sum(cells) if isinstance(cells[0], int) else statistics.geometric_mean(cells) for cells in columns))
    print()


def build_plugin(paper: str, seafan: Path, folder: Path) -> Path:
    """The package is that of the command: an installed tree, or a build folder."""
    source = Path(__file__).resolve().parent / paper
    for step in (["-S", str(source), "-B", str(folder), f"-DCMAKE_PREFIX_PATH={seafan.parent.parent}", "-DCMAKE_BUILD_TYPE=Release"],
                 ["--build", str(folder)]):  # fmt: skip
        if subprocess.run(["cmake", *step], stdout=subprocess.DEVNULL).returncode:
            sys.exit(f"cannot build {source}")
    return folder / f"{paper}.so"


def scripts_in(folder: Path) -> list[Path]:
    scripts = sorted(path.resolve() for pattern in ("*.js", "*.mjs") for path in folder.glob(pattern))
    return scripts or sys.exit(f"{folder} has no .js or .mjs file")


def with_calls(kernel: Path, folder: Path) -> Path:
    calls = f"\nfor (let call = 0; call < {KERNEL_CALLS}; call++) console.log(JSON.stringify(run()));\n"
    (folder / kernel.name).write_bytes(kernel.read_bytes() + calls.encode())
    return folder / kernel.name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paper", choices=PAPERS)
    parser.add_argument("--seafan", default="seafan", help="the command (default: that of the PATH)")
    parser.add_argument("--kernels", type=Path, metavar="FOLDER", help=f"scripts whose run() is called {KERNEL_CALLS} times")
    parser.add_argument("--programs", type=Path, metavar="FOLDER", help="whole programs")
    parser.add_argument("--rounds", type=int, default=3, help="runs of which the quickest counts (default: %(default)s)")
    options = parser.parse_args()
    if not (options.kernels or options.programs) or options.rounds < 1:
        parser.error("give --kernels or --programs, and at least one round")
    seafan = Path(shutil.which(options.seafan) or sys.exit(f"there is no command {options.seafan}; see --seafan")).resolve()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        groups = {"kernel": [with_calls(kernel, scratch) for kernel in scripts_in(options.kernels)]} if options.kernels else {}
        if options.programs:
            groups["program"] = scripts_in(options.programs)
        command = [str(seafan), f"--load-pass={build_plugin(options.paper, seafan, scratch / 'build')}"]
        for title, scripts in groups.items():
            print_table(title, [Subject(command, script, scratch, options.rounds) for script in scripts], PAPERS[options.paper])


if __name__ == "__main__":
    main()
