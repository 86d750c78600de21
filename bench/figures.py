#!/usr/bin/env python3
"""Takes all the figures of docs/performance.md, and prints them as Markdown. See docs/benchmarks.md."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import jetstream as jetstream_suite
import shares
import tables
import workloads
from chart import chart_svg
from engines import PEERS, Engine, UsageError, environment, installed_peers, named_engine, seafan_engine
from measure import Runner, check_result, expected_result
from results import machine, results_json
from run import add_shared_arguments, exit_code_of, split_names
from timed_run import RunFailure, run_process
from workloads import Workload

CLASSICS = ["richards", "deltablue", "crypto", "raytrace", "navier-stokes", "earley-boyer"]
STARTS_PER_ROUND = 10


@dataclass
class Session:
    args: argparse.Namespace
    seafan: Engine
    peers: list[Engine]
    scratch: Path
    problems: list[str] = field(default_factory=list)
    is_interrupted: bool = False

    def runner(self, engines: list[Engine]) -> Runner:
        return Runner(engines, self.args.rounds, self.args.seconds, self.args.timeout, False, self.scratch)

    def keep(self, chosen: list[Workload]) -> list[Workload]:
        return [one for one in chosen if one.name.startswith(tuple(split_names(self.args.only) or [""]))]

    def nodes(self) -> list[Engine]:
        return [peer for peer in self.peers if peer.is_node]

    def compare(self, part: str, engines: list[Engine], chosen: list[Workload], groups: dict[str, list[str]]) -> str:
        """`groups` get a mean of their own. Each is given by the beginnings of its members' names."""
        if not chosen or len(engines) < 2:
            return "There was nothing to compare.\n"
        results = self.runner(engines).measure_all(chosen)
        results.groups = groups
        self.problems += results.problems()
        self.is_interrupted = results.unfinished > 0
        if not results.rows:
            return "Nothing was measured.\n"
        if self.args.out:
            (self.args.out / f"{part}.json").write_text(json.dumps(results_json(results), indent=2) + "\n")
            chart = chart_svg(f"Speed relative to {engines[0].label}", [one.label for one in engines[1:]], results.lines())
            (self.args.out / f"{part}.svg").write_text(chart, "utf-8")
        return tables.comparison(results)


def application_workloads(session: Session) -> list[Workload]:
    return session.keep(workloads.scripts([session.args.applications], "whole"))


def applications(session: Session) -> str:
    """Only node has `require`."""
    return session.compare("applications", [*session.nodes(), session.seafan], application_workloads(session), {})


def idioms(session: Session) -> str:
    chosen = session.keep(workloads.scripts([session.args.idioms], "peak"))
    return session.compare("idioms", [*session.peers, session.seafan], chosen, {})


def jetstream(session: Session) -> str:
    engines = [*filter(jetstream_suite.can_run, session.peers), session.seafan]
    chosen = session.keep(jetstream_suite.workloads(session.args.jetstream, engines[0], session.args.timeout))
    return session.compare("jetstream", engines, chosen, {})


def kernel_workloads(session: Session) -> list[Workload]:
    return session.keep(workloads.scripts([workloads.KERNELS], "peak"))


def kernels(session: Session) -> str:
    chosen = kernel_workloads(session)
    groups = {"the loops": ["loop-"], "the others": [one.name for one in chosen if not one.name.startswith("loop-")]}
    return session.compare("kernels", [*session.peers, session.seafan], chosen, groups)


def octane_workloads(session: Session) -> list[Workload]:
    return session.keep(workloads.octane(session.args.libraries))


def octane(session: Session) -> str:
    return session.compare("octane", [*session.peers, session.seafan], octane_workloads(session), {"the six classics": CLASSICS})


def library_workloads(session: Session) -> list[Workload]:
    return session.keep(workloads.scripts([session.args.libraries], "whole"))


def libraries(session: Session) -> str:
    """Only node has `require`."""
    return session.compare("libraries", [*session.nodes(), session.seafan], library_workloads(session), {})


def interpreter(session: Session) -> str:
    jitless = [node.with_flags(["--jitless"], f"{node.label} --jitless") for node in session.nodes()[:1]]
    ours = [session.seafan.with_flags(flags.split(), f"seafan {flags}") for flags in ["--no-opt", "--no-opt --sparkplug"]]
    return session.compare("interpreter", jitless + ours, kernel_workloads(session), {})


def milliseconds_of(command: list[str]) -> float:
    """Without the launcher, whose own part would show in so short a time."""
    start = time.perf_counter()
    subprocess.run(command, env=environment(), stdin=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


def startup(session: Session) -> str:
    script = session.scratch / "empty.js"
    script.touch()
    starts = STARTS_PER_ROUND * session.args.rounds
    rows = [["engine", "time (ms)", "peak memory (MB)"]]
    for engine in [*session.peers, session.seafan]:
        command = [*engine.command, str(script)]
        try:
            size = run_process(command, session.args.timeout).peak_bytes
        except RunFailure as failure:
            raise UsageError(f"{engine.label} cannot run an empty script: {failure}") from failure
        milliseconds = statistics.median(milliseconds_of(command) for _ in range(starts))
        rows.append([engine.label, f"{milliseconds:.1f}", f"{size / 2**20:.1f}"])
    return tables.table(f"An empty script; the median of {starts} starts", rows)


def profiles_of(session: Session, chosen: list[Workload]) -> list[shares.Profile]:
    report_file, runner, profiles = session.scratch / "report.json", session.runner([]), []
    engine = session.seafan.with_flags([f"--explain={report_file}"])
    runner.progress.total = len(chosen)
    for workload in chosen:
        runner.progress.announce(f"{workload.name}, profile")
        try:
            finished = runner.run(engine, workload, workload.write_script(session.scratch, session.args.seconds))
            if expected := expected_result(workload):
                check_result(finished.output, *expected)
            profiles.append(shares.profile_of(workload.name, json.loads(report_file.read_bytes())))
        except RunFailure as failure:
            session.problems.append(f"{workload.name} under --explain: {failure}")
    runner.progress.clear()
    return profiles


def profile(session: Session) -> str:
    suites = {"applications": application_workloads, "octane": octane_workloads, "libraries": library_workloads}
    texts = []
    for part, workloads_of in suites.items():
        if lack := lack_of(part, session.args):
            texts.append(f"Not taken: {lack}\n")
        elif profiles := profiles_of(session, workloads_of(session)):
            texts.append(shares.shares_table(part.capitalize(), profiles))
    return "\n".join(texts) or "Nothing was measured.\n"


PARTS: dict[str, Callable[[Session], str]] = {
    part.__name__: part for part in [applications, idioms, jetstream, kernels, octane, libraries, interpreter, startup, profile]
}


def lack_of(part: str, args: argparse.Namespace) -> str | None:
    """What keeps the part from being taken."""
    folder = {"applications": args.applications, "octane": args.libraries, "libraries": args.libraries}.get(part)
    if folder and not (folder / "node_modules").is_dir():
        return f"the part {part} needs packages; install them with: npm install --ignore-scripts --prefix {folder}"
    if part == "jetstream" and not args.jetstream:
        return f"the part jetstream needs --jetstream DIR; get the suite with: {jetstream_suite.HOW_TO_GET}"
    if part == "profile" and lack_of("libraries", args):
        return lack_of("applications", args)
    return None


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--peers", metavar="NAMES", help=f"with commas between; by default, any of {', '.join(PEERS)}")
    parser.add_argument("--engine", action="append", default=[], metavar="[LABEL=]COMMAND", help="one more peer")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write each comparison there, as JSON and as a chart")
    folders = parser.add_argument_group("folders")
    for name in ["applications", "idioms", "libraries"]:
        folders.add_argument(f"--{name}", type=Path, default=workloads.HERE / name, metavar="DIR", help=f"a copy of bench/{name}")
    folders.add_argument("--jetstream", type=Path, metavar="DIR", help="a checkout of the branch JetStream3.0")
    add_shared_arguments(parser)
    args = parser.parse_intermixed_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"there is no part '{unknown[0]}'; there are {', '.join(PARTS)}")
    return args


def choose_parts(args: argparse.Namespace) -> list[str]:
    """A part that was asked for by name must be possible. Of all the parts, one that is not is passed over."""
    parts = []
    for part in args.parts or PARTS:
        lack = lack_of(part, args)
        if not lack:
            parts.append(part)
        elif args.parts:
            raise UsageError(lack)
        else:
            print(f"Not taken: {lack}", file=sys.stderr)
    if "jetstream" in parts:
        jetstream_suite.check_folder(args.jetstream)
    return parts


def run() -> int:
    args = parse_arguments()
    parts = choose_parts(args)
    peers = installed_peers() if args.peers is None else [named_engine(name) for name in split_names(args.peers)]
    peers += [named_engine(text) for text in args.engine]
    if args.out:
        args.out.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as scratch:
        session = Session(args, seafan_engine(args.seafan), peers, Path(scratch))
        print("{processor}, {cores} cores, {system}.".format(**machine()))
        print(*(f"{node.label} is {node.version()}." for node in session.nodes()))
        try:
            for part in parts:
                print(f"\n## {part.capitalize()}\n\n{PARTS[part](session)}", end="", flush=True)
                if session.is_interrupted:
                    break
        except KeyboardInterrupt:
            session.problems.append(f"interrupted in the part {part}")
    for problem in session.problems:
        print(problem, file=sys.stderr)
    return 1 if session.problems else 0


if __name__ == "__main__":
    sys.exit(exit_code_of(run))
