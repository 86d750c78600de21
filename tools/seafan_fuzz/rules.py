"""The rewrite rules that there are, and those that a run has fired."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path


def own_sources(root: Path) -> list[Path]:
    return [*root.glob("passes/**/*.cpp"), *root.glob("ir/fold*"), *root.glob("ir/rules/*.rules")]


def rules_in(sources: Iterable[Path]) -> set[str]:
    """The names in rule files; in C++, the strings in lower case with dashes, which only rules and passes are."""
    in_code = re.compile(r'"([a-z0-9]+(?:-[a-z0-9]+)+)"')
    in_rule_file = re.compile(r"^\s*rule\s+([-\w]+)\s*:", re.MULTILINE)
    names: set[str] = set()
    for source in sources:
        pattern = in_rule_file if source.suffix == ".rules" else in_code
        names.update(pattern.findall(source.read_text(encoding="utf-8-sig")))
    return names


def fired_rules(stats: str) -> Counter[str]:
    """Reads what --stats printed."""
    fired: Counter[str] = Counter()
    for count, rule in re.findall(r"^ *(\d+)  \S+  +(\S+)$", stats, re.MULTILINE):
        fired[rule] += int(count)
    return fired
