#!/usr/bin/env python3
"""Takes all the figures of docs/performance.md, and prints them as Markdown. See docs/benchmarks.md."""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import tables
import workloads
from chart import chart_svg
from engines import Engine, UsageError, environment, installed_peers, named_engine, seafan_engine
from measure import RunFailure, Runner
from progress import Progress
from results import Results, machine, results_json
from run import add_shared_arguments, exit_code_of, split_names
from workloads import Workload

LIBRARIES = workloads.HERE / "libraries"
CLASSICS = ["richards", "deltablue", "crypto", "raytrace", "navier-stokes", "earley-boyer"]
STARTS_PER_ROUND = 10
SHARES = {
    "interpreter": ["interpreter"],
    "baseline": ["baseline"],
    "optimized": ["optimized"],
    "runtime": ["runtime"],
    "collector": ["collector"],
    "parser and compilers": ["parser", "baselineCompiler", "passes", "llvm"],
}


@dataclass
class Session:
    args: argparse.Namespace
    seafan: Engine
    peers: list[Engine]
    scratch: Path
    problems: list[str] = field(default_factory=list)

    def runner(self, engines: list[Engine], progress: Progress) -> Runner:
        args = self.args
        return Runner(engines, args.rounds, args.seconds, args.timeout, False, self.scratch, progress.announce)

    def keep(self, chosen: list[Workload]) -> list[Workload]:
        return [one for one in chosen if one.name.startswith(tuple(split_names(self.args.only) or [""]))]

    def nodes(self) -> list[Engine]:
        return [peer for peer in self.peers if peer.is_node]

    def compare(self, part: str, engines: list[Engine], chosen: list[Workload], groups: dict[str, list[str]]) -> str:
        """`groups` get a mean of their own. Each is given by the beginnings of its members' names."""
        results, progress = Results(engines), Progress()
        runner = self.runner(engines, progress)
        progress.total = runner.step_count() * len(chosen)
        results.rows = [runner.measure(workload) for workload in chosen]
        progress.clear()
        if not results.rows or len(engines) < 2:
            return "There was nothing to compare.\n"
        results.groups = groups
        self.problems += results.failures()
        if self.args.out:
            (self.args.out / f"{part}.json").write_text(json.dumps(results_json(results), indent=2) + "\n")
            chart = chart_svg(f"Speed relative to {engines[0].label}", [one.label for one in engines[1:]], results.lines())
            (self.args.out / f"{part}.svg").write_text(chart, "utf-8")
        return tables.speed_table(results)


def kernel_workloads(session: Session) -> list[Workload]:
    return session.keep(workloads.scripts([workloads.KERNELS], "peak"))


def kernels(session: Session) -> str:
    chosen = kernel_workloads(session)
    groups = {"the loops": ["loop-"], "the others": [one.name for one in chosen if not one.name.startswith("loop-")]}
    return session.compare("kernels", [*session.peers, session.seafan], chosen, groups)


def octane(session: Session) -> str:
    chosen = session.keep(workloads.octane(session.args.libraries))
    return session.compare("octane", [*session.peers, session.seafan], chosen, {"the six classics": CLASSICS})


def library_workloads(session: Session) -> list[Workload]:
    return session.keep(workloads.scripts([session.args.libraries], "whole"))


def libraries(session: Session) -> str:
    """Only node has `require`."""
    return session.compare("libraries", [*session.nodes(), session.seafan], library_workloads(session), {})


def interpreter(session: Session) -> str:
    jitless = [node.with_flags(["--jitless"], f"{node.label} --jitless") for node in session.nodes()[:1]]
    ours = [session.seafan.with_flags(flags.split(), f"seafan {flags}") for flags in ["--no-opt", "--no-opt --sparkplug"]]
    return session.compare("interpreter", jitless + ours, kernel_workloads(session), {})


def startup(session: Session) -> str:
    script = session.scratch / "empty.js"
    script.touch()
    # A child of this process would start out with its size.
    gnu_time = shutil.which("time")
    rows = [["engine", "time (ms)", "peak memory (MB)"]]
    for engine in [*session.peers, session.seafan]:
        command, times = [*engine.command, str(script)], []
        for _ in range(STARTS_PER_ROUND * session.args.rounds):
            start = time.perf_counter()
            if subprocess.run(command, env=environment(), stdin=subprocess.DEVNULL).returncode != 0:
                raise UsageError(f"{engine.label} cannot run an empty script")
            times.append(1000 * (time.perf_counter() - start))
        memory = "needs GNU time"
        if gnu_time:
            done = subprocess.run([gnu_time, "--format=%M", *command], env=environment(), capture_output=True)
            memory = f"{int(done.stderr.split()[-1]) / 1024:.1f}"
        rows.append([engine.label, f"{statistics.median(times):.1f}", memory])
    return tables.table(f"An empty script; the median of {len(times)} starts", rows)


def profile(session: Session) -> str:
    chosen = session.keep(workloads.octane(session.args.libraries)) + library_workloads(session)
    report_file, progress = session.scratch / "report.json", Progress()
    runner, progress.total = session.runner([], progress), len(chosen)
    engine = session.seafan.with_flags([f"--explain={report_file}"])
    rows, all_passes = [["benchmark", *SHARES, "compilations", "passes (ms)", "LLVM (ms)"]], []
    for workload in chosen:
        progress.announce(f"{workload.name}, profile")
        try:
            runner.output_of(engine, workload, workload.write_script(session.scratch, session.args.seconds))
        except RunFailure as failure:
            session.problems.append(f"{workload.name} under --explain: {failure}")
            continue
        report = json.loads(report_file.read_bytes())
        samples = [sum(report["samples"][name] for name in names) for names in SHARES.values()]
        passes = [sum(step["milliseconds"] for step in one["passes"]) for one in report["compilations"]]
        llvm = sum(one["backendMilliseconds"] for one in report["compilations"])
        shares = [f"{count / max(sum(samples), 1):.0%}" for count in samples]
        rows.append([workload.name, *shares, str(len(passes)), f"{sum(passes):,.0f}", f"{llvm:,.0f}"])
        all_passes += passes if workload.kind == "octane" else []
    progress.clear()
    text = tables.table("Shares of the program's thread under --explain, and compile times", rows)
    if all_passes:
        text += f"\nLifting and passes take {statistics.median(all_passes):.2f} ms for the median compilation in Octane.\n"
    return text


PARTS: dict[str, Callable[[Session], str]] = {
    part.__name__: part for part in [kernels, octane, libraries, interpreter, startup, profile]
}


def run() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--engine", action="append", default=[], metavar="[LABEL=]COMMAND", help="one more peer")
    parser.add_argument("--libraries", type=Path, default=LIBRARIES, metavar="DIR", help="a copy of bench/libraries")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write each comparison there, as JSON and as a chart")
    add_shared_arguments(parser)
    args = parser.parse_intermixed_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"there is no part '{unknown[0]}'; there are {', '.join(PARTS)}")
    parts = args.parts or list(PARTS)
    if {"octane", "libraries", "profile"} & set(parts) and not (args.libraries / "node_modules").is_dir():
        raise UsageError(f"Octane and the libraries are missing; install them with: npm install --prefix {args.libraries}")
    if args.out:
        args.out.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as scratch:
        peers = installed_peers() + [named_engine(text) for text in args.engine]
        session = Session(args, seafan_engine(args.seafan), peers, Path(scratch))
        print("{processor}, {cores} cores, {system}.".format(**machine()))
        print(*(f"{node.label} is {node.version()}." for node in session.nodes()))
        try:
            for part in parts:
                print(f"\n## {part.capitalize()}\n\n{PARTS[part](session)}", end="", flush=True)
        except KeyboardInterrupt:
            session.problems.append(f"interrupted in the part {part}")
    for problem in session.problems:
        print(problem, file=sys.stderr)
    return 1 if session.problems else 0


if __name__ == "__main__":
    sys.exit(exit_code_of(run))
