"""Fails, naming them, if some rewrite rules fire in no fixture."""

import re
import subprocess
import sys
from pathlib import Path

root, folder = map(Path, sys.argv[1:])
sys.path.append(str(root / "tools"))
from seafan_fuzz.rules import own_sources, rules_in

names = rules_in(own_sources(root))
rules = names - set(re.findall(r'"(\S+)",', (root / "passes/passes.def").read_text()))
assert len(rules) > 50, rules

fired = set()
for fixture in folder.glob("*.sea"):
    passes = re.findall(r"--passes=[-a-z,]+", fixture.read_text())[0]
    run = subprocess.run(["seafan-opt", fixture, passes, "--stats"], capture_output=True, text=True, check=True)
    fired |= {line.split()[-1] for line in run.stderr.splitlines()}
if rules - fired:
    sys.exit("no fixture fires " + ", ".join(sorted(rules - fired)))
