"""Checks --trace-turbo files against what Turbolizer needs of them, and prints each one's name and phases."""

import graphlib
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any


def check_graph(graph: dict[str, Any], inlinings: dict[str, Any]) -> None:
    ops = {node["id"]: node["opcode"] for node in graph["nodes"]}
    for node in graph["nodes"]:
        assert isinstance(node["properties"], str)
        assert str(node.get("sourcePosition", {}).get("inliningId", -1)) in ["-1", *inlinings]
    inputs: dict[int, list[int]] = defaultdict(list)
    for edge in graph["edges"]:
        assert edge["source"] in ops and edge["target"] in ops, edge
        assert edge["index"] == len(inputs[edge["target"]]), edge
        inputs[edge["target"]].append(edge["source"])
    # Turbolizer hangs on a cycle that does not close at a Loop or at one of its Phis.
    for node, sources in inputs.items():
        if ops[node] == "Loop" or (ops[node] == "Phi" and ops[sources[-1]] == "Loop"):
            del sources[1:]
    graphlib.TopologicalSorter(inputs).prepare()


def check_file(path: Path) -> None:
    trace = json.loads(path.read_text(encoding="utf-8"))
    inlinings = trace["inlinings"]
    assert list(inlinings) == [str(number) for number in range(len(inlinings))]
    assert all(str(inlining["sourceId"]) in trace["sources"] for inlining in inlinings.values())
    assert trace["phases"][0]["type"] == "graph"
    for phase in trace["phases"]:
        assert phase["type"] in ["graph", "schedule", "disassembly"]
        if phase["type"] == "graph":
            check_graph(phase["data"], inlinings)
    names = [source["functionName"] for source in trace["sources"].values()]
    print(path.name, json.dumps(names), *(phase["name"] for phase in trace["phases"]))


for name in sys.argv[1:]:
    check_file(Path(name))
