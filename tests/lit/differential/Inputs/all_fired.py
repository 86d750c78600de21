"""Fails, naming them, if a run's --stats lack some rule that folds values or relies on the typer."""

import sys
from pathlib import Path

root, stats = map(Path, sys.argv[1:])
sys.path.append(str(root / "tools"))
from seafan_fuzz.rules import fired_rules, rules_in

rules = rules_in([*root.glob("ir/fold_*.cpp"), *root.glob("ir/rules/*.rules"), root / "passes/eliminate_checks.cpp"])
# No expression is known that brings these about in the default pipeline, so only their fixtures test them.
rules -= {"compare-smis", "decided-check", "length-of-new-cell", "same-either-way"}
assert len(rules) > 40, rules
if unfired := rules - fired_rules(stats.read_text()).keys():
    sys.exit("no property fires " + ", ".join(sorted(unfired)))
