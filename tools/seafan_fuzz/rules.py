"""The rewrite rules that there are, and those that a run has fired."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path


def own_sources(root: Path) -> list[Path]:
    return [*root.glob("passes/**/*.cpp"), *root.glob("ir/fold_*.cpp")]


def rules_in(sources: Iterable[Path]) -> set[str]:
    """The strings in lower case with dashes, which only rules and passes are."""
    pattern = re.compile(r'"([a-z0-9]+(?:-[a-z0-9]+)+)"')
    return {name for source in sources for name in pattern.findall(source.read_text(encoding="utf-8"))}


def fired_rules(stats: str) -> Counter[str]:
    """Reads what --stats printed."""
    fired: Counter[str] = Counter()
    for count, rule in re.findall(r"^ *(\d+)  \S+  +(\S+)$", stats, re.MULTILINE):
        fired[rule] += int(count)
    return fired
