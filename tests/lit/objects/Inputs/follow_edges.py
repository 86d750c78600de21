"""follow_edges.py SNAPSHOT PATH...: checks a .heapsnapshot, and says where each path of edges leads from its root."""

import json
import sys
from pathlib import Path

snapshot = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
meta, strings = snapshot["snapshot"]["meta"], snapshot["strings"]


def records(kind: str) -> list[dict[str, int]]:
    fields, numbers = meta[f"{kind}_fields"], snapshot[f"{kind}s"]
    assert len(numbers) == len(fields) * snapshot["snapshot"][f"{kind}_count"]
    return [dict(zip(fields, numbers[at : at + len(fields)])) for at in range(0, len(numbers), len(fields))]


nodes, edges = records("node"), iter(records("edge"))
assert len({node["id"] for node in nodes}) == len(nodes)
targets: list[dict[str, int]] = []
retained: list[list[int]] = []
for node in nodes:
    targets.append({})
    retained.append([])
    for edge in (next(edges) for _ in range(node["edge_count"])):
        kind = meta["edge_types"][0][edge["type"]]
        name = edge["name_or_index"] if kind in ("element", "hidden") else strings[edge["name_or_index"]]
        index, rest = divmod(edge["to_node"], len(meta["node_fields"]))
        assert rest == 0 and index < len(nodes)
        targets[-1][f"{kind}:{name}"] = index
        if kind != "weak":
            retained[-1].append(index)
    if meta["node_types"][0][node["type"]] in ("object", "closure") and not strings[node["name"]].startswith("system"):
        assert "internal:map" in targets[-1]
assert next(edges, None) is None

reached, waiting = {0}, [0]
while waiting:
    new = set(retained[waiting.pop()]) - reached
    reached |= new
    waiting += new
orphans = [strings[node["name"]] for index, node in enumerate(nodes) if index not in reached]
assert not orphans, f"no edge keeps these alive: {orphans}"

for path in sys.argv[2:]:
    index = 0
    for step in path.split("/"):
        index = targets[index][step]
    node = nodes[index]
    print(meta["node_types"][0][node["type"]], json.dumps(strings[node["name"]]), node["self_size"], f"@{node['id']}")
