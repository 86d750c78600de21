#!/usr/bin/env python3
"""Measures Seafan beside other engines, or beside itself with other flags. See docs/benchmarks.md.

    bench/run.py                            the kernels, beside whichever of node, jsc and qjs are installed
    bench/run.py --jetstream DIR            JetStream 3
    bench/run.py --octane DIR               Octane
    bench/run.py app.js                     a script of your own, as a whole process
    bench/run.py --peak sort.js             its function run(), once it is warm
    bench/run.py --compare --load-pass=p.so speed, checks, compile time and code size with and without flags
    bench/run.py --ablate --only loop       what each pass is worth
"""

import argparse
import json
import math
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import jetstream
import tables
import workloads
from chart import chart_svg
from engines import PEERS, Engine, UsageError, installed_peers, named_engine, optional_passes, seafan_engine, split_words
from measure import Runner
from results import Results, results_json


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < kind(text) < math.inf:
            raise argparse.ArgumentTypeError("it must be above 0")
        return kind(text)

    return number


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    """Those that figures.py takes too."""
    how = parser.add_argument_group("how")
    how.add_argument("--seafan", metavar="COMMAND", help="with any flags; by default, build/bin/seafan")
    how.add_argument("--only", default="", metavar="NAMES", help="beginnings of benchmarks' names, with commas between")
    how.add_argument("--rounds", type=positive(int), default=3, metavar="N", help="processes for each engine (3)")
    how.add_argument("--seconds", type=positive(float), default=1.5, metavar="S", help="for which run() is called (1.5)")
    how.add_argument("--timeout", type=positive(float), default=300, metavar="S", help="for one process (300)")


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    what = parser.add_argument_group("what to run (by default, the kernels)")
    what.add_argument("scripts", nargs="*", type=Path, metavar="SCRIPT", help="files, or folders of them")
    what.add_argument("--peak", action="store_true", help="time each script's run() when warm, not its process")
    what.add_argument("--octane", type=Path, metavar="DIR", help="where npm has installed benchmark-octane")
    what.add_argument("--jetstream", type=Path, metavar="DIR", help="a checkout of the branch JetStream3.0")
    where = parser.add_argument_group(f"what to compare Seafan with (by default, {', '.join(PEERS)})")
    against = where.add_mutually_exclusive_group()
    against.add_argument("--engine", action="append", metavar="[LABEL=]COMMAND", help="the first is the reference")
    against.add_argument("--compare", action="append", metavar="FLAGS", help="Seafan with these flags as well")
    against.add_argument("--ablate", nargs="?", const="", metavar="PASSES", help="Seafan without each pass in turn")
    add_shared_arguments(parser)
    files = parser.add_argument_group("files")
    files.add_argument("--json", type=Path, metavar="FILE", help="write every measurement")
    files.add_argument("--chart", type=Path, metavar="FILE", help="write the ratios as an SVG chart")
    # argparse would take the flags after --compare for options of its own.
    rest = iter(words)
    return parser.parse_intermixed_args([f"{word}={next(rest, '')}" if word == "--compare" else word for word in rest])


def choose_workloads(args: argparse.Namespace, reference: Engine) -> list[workloads.Workload]:
    chosen = workloads.scripts(args.scripts, "peak" if args.peak else "whole")
    if args.octane:
        chosen += workloads.octane(args.octane)
    if args.jetstream:
        chosen += jetstream.workloads(args.jetstream, reference, args.timeout)
    return workloads.select(chosen or workloads.scripts([workloads.KERNELS], "peak"), split_names(args.only))


def split_names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def choose_engines(args: argparse.Namespace) -> list[Engine]:
    seafan = seafan_engine(args.seafan)
    if args.compare:
        return [seafan, *(seafan.with_flags(split_words(flags), f"with {flags}") for flags in args.compare)]
    if args.ablate is not None:
        passes = optional_passes(seafan)
        if unknown := [name for name in split_names(args.ablate) if name not in passes]:
            raise UsageError(f"--ablate: the pipeline has no pass '{unknown[0]}'; it has {', '.join(passes)}")
        left_out = split_names(args.ablate) or passes
        return [seafan, *(seafan.with_flags([f"--disable-pass={name}"], f"without {name}") for name in left_out)]
    installed = [peer for peer in installed_peers() if jetstream.can_run(peer) or not args.jetstream]
    peers = [named_engine(text) for text in args.engine] if args.engine else installed
    if not peers:
        raise UsageError(f"none of {', '.join(PEERS)} is installed: name an engine with --engine, or use --compare")
    return [*peers, seafan]


def report(args: argparse.Namespace, results: Results) -> None:
    series, groups = [engine.label for engine in results.engines[1:]], results.lines()
    if args.ablate is not None:
        print(tables.ablation_table(results), end="")
        series = [f"geometric mean of {len(results.rows)} benchmarks" if len(results.rows) > 1 else results.rows[0].name]
        groups = [(results.engines[engine].label, [results.mean(engine)]) for engine in tables.by_worth(results)]
    else:
        print("\n".join([tables.comparison(results), *(tables.cost_tables(results) if args.compare else [])]), end="")
    if args.json:
        args.json.write_text(json.dumps(results_json(results), indent=2) + "\n")
    if args.chart:
        args.chart.write_text(chart_svg(f"Speed relative to {results.engines[0].label}", series, groups), "utf-8")


def run(args: argparse.Namespace) -> int:
    engines = choose_engines(args)
    chosen = choose_workloads(args, engines[0])
    # Finds a file that cannot be written before the long part, and loses nothing that it holds.
    for output in [path for path in (args.json, args.chart) if path]:
        output.open("a").close()

    wants_costs = bool(args.compare) or args.ablate is not None
    with tempfile.TemporaryDirectory() as scratch:
        results = Runner(engines, args.rounds, args.seconds, args.timeout, wants_costs, Path(scratch)).measure_all(chosen)
    if results.rows:
        report(args, results)
    problems = results.problems()
    sys.stdout.flush()
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


def exit_code_of(command: Callable[[], int]) -> int:
    try:
        return command()
    except UsageError as error:
        print(f"{sys.argv[0]}: {error}", file=sys.stderr)
    except OSError as error:
        print(f"{sys.argv[0]}: {error.filename}: {error.strerror}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(exit_code_of(lambda: run(parse_arguments(sys.argv[1:]))))
