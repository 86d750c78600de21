"""read_files.py OLD_COUNTS OLD_GRAPHS NEW_COUNTS, all of next.js. The old ones have only the members of release 0.1.0."""

import json
import sys
from pathlib import Path

import seafan

old_counts, old_graphs, new_counts = sys.argv[1:]

counts = seafan.read_counts(old_counts)
assert counts.categories["checks"] == {"CheckSmi": 7, "CheckedInt32Add": 7}
assert [(op.kind, op.count, op.function, str(op.place)) for op in counts.ops] == [
    ("CheckSmi", 7, "next", "next.js:1:29"),
    ("CheckedInt32Add", 7, "next", "next.js:1:29"),
]

lifted, *_, final = seafan.read_trace(old_graphs).graphs
assert lifted.ops()["JSAdd"] == final.ops()["CheckedInt32Add"] == 1 and not final.ops()["JSAdd"]

old, new = (json.loads(Path(path).read_text()) for path in (old_counts, new_counts))
for site in new["sites"]:
    site["place"]["file"] = Path(site["place"]["file"]).name
assert old == {member: new[member] for member in old}
