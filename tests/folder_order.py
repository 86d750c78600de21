#!/usr/bin/env python3
"""Checks each #include of the engine against the tables of folders in docs/architecture.md."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROW = re.compile(r"^\| `([\w/]+)/` \|.*\| (.*) \|$", re.MULTILINE)
INCLUDE = re.compile(r'\s*#\s*include "([^"]+)"')
NOT_THE_ENGINE = {"bench", "examples", "tests"}


def read_order(page: str) -> dict[str, set[str]]:
    """For each folder, all that it may include. Fails if the tables hold a cycle."""
    rows = dict(ROW.findall(page))
    direct = {folder: set(re.findall(r"`([\w/]+)`", cell)) for folder, cell in rows.items()}
    for folder, cell in rows.items():
        if cell == "all":
            direct[folder] = set(rows) - {folder}
        # To name a folder is to name those inside it.
        direct[folder] |= {inner for outer in direct[folder] for inner in rows if inner.startswith(outer + "/")}
    allowed: dict[str, set[str]] = {}
    for folder in graphlib.TopologicalSorter(direct).static_order():
        allowed[folder] = {folder}.union(*(allowed[lower] for lower in direct[folder]))
    return allowed


def folder_of(path: Path, allowed: dict[str, set[str]]) -> str | None:
    if path.parent == Path("runtime"):
        return "runtime/objects"
    # A new folder of runtime/ needs a row of its own.
    return next((str(folder) for folder in path.parents if str(folder) in allowed and folder != Path("runtime")), None)


def find_faults(root: Path) -> Iterator[str]:
    allowed = read_order((root / "docs/architecture.md").read_text())
    tops = {lists.parent.name for lists in root.glob("*/CMakeLists.txt")} - NOT_THE_ENGINE
    for file in sorted(file for top in tops for file in (root / top).rglob("*")):
        if file.suffix not in (".cpp", ".h", ".def"):
            continue
        path = file.relative_to(root)
        folder = folder_of(path, allowed)
        if folder is None:
            yield f"{path}: docs/architecture.md has no row for its folder"
            continue
        for number, line in enumerate(file.read_text().splitlines(), 1):
            included = INCLUDE.match(line)
            # A name with no folder is a file that the build generates.
            if included and "/" in included[1] and folder_of(Path(included[1]), allowed) not in allowed[folder]:
                yield f"{path}:{number}: {folder}/ may not include {included[1]}"


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path(sys.argv[1]))) or None)
