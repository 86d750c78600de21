"""The file of `seafan --count-ops=FILE.json`."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from .files import FilePath, Place, read_place, reading, require_version

CATEGORIES = ("checks", "allocations", "calls", "generic", "deopts")


@dataclass(frozen=True)
class OpCount:
    """How often one kind of op or bytecode ran at one place."""

    tier: str  # "interpreter", "baseline", "fast" or "full"; "optimized" where the file does not say
    category: str
    kind: str
    check: str | None  # the kind of check that it is
    function: str
    place: Place | None  # None within a builtin
    count: int


@dataclass(frozen=True)
class FunctionCount:
    function: str
    place: Place | None
    tiers: dict[str, int]


@dataclass(frozen=True)
class Counts:
    """Files of release 0.1 have only the costly ops of optimized code, so no `tiers`, `functions` or kinds of check."""

    categories: dict[str, Counter[str]]  # of optimized code: for each of CATEGORIES, the count of each kind
    tiers: dict[str, int]
    functions: list[FunctionCount]  # the busiest first
    ops: list[OpCount]  # likewise

    def checks_by_kind(self) -> Counter[str]:
        """In the kinds of --unsafe-remove-checks."""
        totals: Counter[str] = Counter()
        for op in self.ops:
            if op.check:
                totals[op.check] += op.count
        return totals


def _op(op: dict[str, Any]) -> OpCount:
    tier, place = op.get("tier", "optimized"), read_place(op["place"])
    return OpCount(tier, op["category"], op["kind"], op.get("check"), op["function"], place, op["count"])


def read_counts(path: FilePath) -> Counts:
    with reading(path, "the JSON of --count-ops") as file:
        counts = json.load(file)
        require_version(counts["version"], 1)
        return Counts(
            categories={name: Counter(counts[name]["kinds"]) for name in CATEGORIES},
            tiers={name: tier["total"] for name, tier in counts.get("tiers", {}).items()},
            functions=[
                FunctionCount(one["function"], read_place(one["place"]), one["tiers"]) for one in counts.get("functions", [])
            ],
            ops=[_op(op) for op in counts.get("ops", counts["sites"]) if op["category"] != "deopts"],
        )
