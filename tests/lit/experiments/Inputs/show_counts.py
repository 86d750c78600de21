"""Prints the tier, kind, line and count of what the function `scale` ran, and checks that the totals agree."""

import sys
from collections import Counter

import seafan

counts = seafan.read_counts(sys.argv[1])
totals = Counter()
for op in counts.ops:
    if op.function == "scale":
        totals[op.tier, op.kind, op.place.line] += op.count
for key, count in totals.items():
    print(*key, count)
for tier, total in counts.tiers.items():
    assert total == sum(op.count for op in counts.ops if op.tier == tier) == sum(f.tiers[tier] for f in counts.functions)
assert counts.checks_by_kind().total() == counts.categories["checks"].total() > 0
