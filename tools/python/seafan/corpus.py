"""The rows of `seafan-opt --emit=csv` and `--emit=jsonl`: one for each compilation and pass."""

import csv
import itertools
import json
import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .files import FilePath, reading, require_version


@dataclass(frozen=True)
class PassRow:
    """A graph as one run of a pass left it."""

    file: str
    function: str
    compilation: int
    osr: bool
    pipeline: str  # "fast" or "full"
    step: int  # 0 is lifting
    pass_name: str
    milliseconds: float
    nodes: int
    checks: dict[str, int]  # by kind
    rules: dict[str, int]  # how often each fired


def _from_json(row: dict[str, Any]) -> PassRow:
    require_version(int(row["version"]), 1)
    return PassRow(
        file=row["file"],
        function=row["function"],
        compilation=int(row["compilation"]),
        osr=row["osr"],
        pipeline=row["pipeline"],
        step=int(row["step"]),
        pass_name=row["pass"],
        milliseconds=float(row["milliseconds"]),
        nodes=int(row["nodes"]),
        checks={name.removeprefix("checks_"): int(count) for name, count in row.items() if name.startswith("checks_")},
        rules=row["rules"],
    )


def _from_csv(cells: dict[str, str]) -> PassRow:
    # An apostrophe in front of a cell only keeps a spreadsheet from taking it for a formula.
    row = {name: cell.removeprefix("'") for name, cell in cells.items()}
    fired = (entry.rpartition("=") for entry in row["rules"].split(";") if entry)
    return _from_json(row | {"osr": row["osr"].lower() == "true", "rules": {rule: int(n) for rule, _, n in fired}})


def read_rows(path: FilePath) -> Iterator[PassRow]:
    """Reads either form, a row at a time."""
    with reading(path, "the rows of seafan-opt") as file:
        first = file.readline()
        lines = itertools.chain([first], file)
        if first.startswith("{"):
            yield from (_from_json(json.loads(line)) for line in lines if line.strip())
        else:
            yield from map(_from_csv, csv.DictReader(lines))


def query_corpus(folder: FilePath, flags: Sequence[str] = (), seafan_opt: FilePath = "seafan-opt") -> list[PassRow]:
    """Replays the recordings below a folder, with flags such as `--passes=...`. Raises if one of them fails."""
    command = [os.fspath(seafan_opt), *flags, "--emit=jsonl", os.fspath(folder)]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return [_from_json(json.loads(line)) for line in output.splitlines()]


def final_rows(rows: Iterable[PassRow]) -> list[PassRow]:
    """The last row of each compilation."""
    return list({(row.file, row.compilation): row for row in rows}.values())
