"""Generates programs that warm the optimizer up and then surprise it, and compares each engine with the interpreter.

What differs is shrunk and written to a file. Exits with 0 if everything agreed, with 1 if not, and with 2 on bad usage.
"""

import argparse
import shutil
import sys
from pathlib import Path

from .campaign import Campaign
from .engines import Engines
from .generated import GeneratedPrograms, script_text
from .generator import generate
from .grammar import THEMES
from .growth import Growth
from .mutants import Mutants
from .rules import own_sources
from .structures import draw_structure

PRINTED_SIZE = 4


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
    add("--native-share", type=int, default=100, metavar="PERCENT",
        help="run the two native engines on this share of the programs (default: %(default)s)")  # fmt: skip
    default_themes = ",".join(name for name, theme in THEMES.items() if theme.is_default)
    add("--themes", type=lambda text: text.split(","), default=default_themes, help="(default: %(default)s)")
    add("--jobs", type=int, default=1, help="how many processes at once (default: %(default)s)")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--mutate", type=Path, metavar="FOLDER", help="mutate the programs of this folder instead")
    instead("--growth", action="store_true", help="look for compile time that grows faster than the program instead")
    add("--output", type=Path, default="fuzz-failures", help="the folder for what fails (default: %(default)s)")
    add("--max-failures", type=int, default=1, help="stop after so many (default: %(default)s)")
    add("--shrink-seconds", type=float, default=60, help="the time to shrink one failure (default: %(default)s)")
    add("--timeout", type=float, default=10, help="the interpreter's CPU seconds for one process (default: %(default)s)")
    add("--rules-in", type=Path, nargs="+", default=own_sources(beside.parent), metavar="FILE",
        help="rule files and C++ sources whose rules are reported if they never fire (default: Seafan's own, in a checkout)")  # fmt: skip
    add("--print", action="store_true", help="print the programs, and run nothing")
    options = parser.parse_args()
    if unknown := set(options.engines) - set(Engines.NAMES):
        parser.error(f"there is no engine '{min(unknown)}'; choose from {', '.join(Engines.NAMES)}")
    if unknown := set(options.themes) - THEMES.keys():
        parser.error(f"there is no theme '{min(unknown)}'; choose from {', '.join(THEMES)}")
    if options.seed < 0 or options.count < 1 or options.jobs < 1:
        parser.error("--seed must be at least 0, and --count and --jobs at least 1")
    if not 0 <= options.native_share <= 100 or options.timeout <= 0:
        parser.error("--native-share must be from 0 to 100, and --timeout above 0")
    if "node" in options.engines and not (options.print or options.mutate or options.growth) and not shutil.which("node"):
        parser.error("node is not on the PATH; install it, or leave it out of --engines")
    return options


def make_campaign(options: argparse.Namespace) -> Campaign:
    if options.growth:
        return Growth(options)
    return Mutants(options) if options.mutate else GeneratedPrograms(options)


def printed_programs(options: argparse.Namespace) -> str:
    seeds = range(options.seed, options.seed + options.count)
    if options.growth:
        return "".join(draw_structure(seed).text(PRINTED_SIZE) for seed in seeds)
    if options.mutate:
        return "".join(map(Mutants(options).mutant, seeds))
    return script_text([generate(seed, options.themes) for seed in seeds])


def main() -> int:
    options = parse_options()
    try:
        if options.print:
            sys.stdout.buffer.write(printed_programs(options).encode())
            return 0
        return 1 if make_campaign(options).run().failures else 0
    except (OSError, ValueError) as error:
        print(f"seafan-fuzz: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
