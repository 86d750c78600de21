"""Tries the workbench on whole programs: corpus.py text|replay|stop [FLAGS...] PROGRAMS...

text    every graph, after every pass, prints, parses, verifies and prints the same
replay  each recording gives its live compilation's final graph, and lacks no fact
stop    the graph interpreter prints NAME.out with the pipeline stopped after each pass in turn
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from difflib import unified_diff
from pathlib import Path

mode = sys.argv[1]
flags = ["--backend=graph", "--predictable", *(word for word in sys.argv[2:] if word.startswith("--"))]
programs = [Path(word) for word in sys.argv[2:] if not word.startswith("--")]
failures = []


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace", timeout=600)
    if done.returncode or (command[0] == "seafan-opt" and done.stderr):
        failures.append(f"{' '.join(done.args)}\nexits with {done.returncode}: {done.stderr[:1500]}")
    return done.stdout


def compare(title, expected, got):
    if expected != got:
        failures.append("\n".join([title, *list(unified_diff(expected.splitlines(), got.splitlines(), n=0))[2:14]]))


def check_text(program):
    return run("seafan", *flags, "--verify-text", "--trace-opt", program).count("[compiling method")


def check_replay(program):
    with tempfile.TemporaryDirectory() as folder:
        printed = run("seafan", *flags, "--print-ir", f"--record={folder}", program)
        graphs = list(re.finditer(r"seafan-ir \d+ ; compilation (\d+) .*?\n}\n", printed, re.S))
        for graph in graphs:
            (recording,) = Path(folder).glob(f"*-{graph[1]}.json")
            compare(f"{program}: {recording.name}", graph[0].strip(), run("seafan-opt", recording).strip())
        return len(graphs)


def check_stop(program):
    pipeline = run("seafan", *flags, "--list-passes").split("--passes=")[-1]
    runs = Counter(re.findall(r"[\w-]+", pipeline.replace("repeat(", "lift,", 1)))
    stops = [f"{name}#{number + 1}" for name, count in runs.items() for number in range(count)]
    for stop in stops:
        printed = run("seafan", *flags, f"--stop-after={stop}", program)
        compare(f"{program} after {stop}", program.with_suffix(".out").read_text(errors="replace"), printed)
    return len(stops)


count = sum(map({"text": check_text, "replay": check_replay, "stop": check_stop}[mode], programs))
print(*failures, f"{len(failures)} failures in {count} tries", sep="\n\n")
sys.exit(bool(failures) or not count)
