"""Checks that a .cpuprofile is well formed, and prints its busiest stack and line."""

import json
import sys
from collections import Counter
from pathlib import Path

profile = json.loads(Path(sys.argv[1]).read_bytes())
nodes = {node["id"]: node for node in profile["nodes"]}
parents = {child: node for node in nodes.values() for child in node.get("children", [])}
assert len(parents) == len(nodes) - 1 and len(profile["samples"]) == len(profile["timeDeltas"])
assert min(profile["timeDeltas"]) >= 0 and sum(profile["timeDeltas"]) <= profile["endTime"] - profile["startTime"]
assert Counter(profile["samples"]) == {id: node["hitCount"] for id, node in nodes.items() if node["hitCount"]}

node = max((node for node in nodes.values() if "positionTicks" in node), key=lambda node: node["hitCount"])
print("line", max(node["positionTicks"], key=lambda line: line["ticks"])["line"])
while node:
    print("{functionName}|{url}|{lineNumber}|{columnNumber}".format(**node["callFrame"]))
    node = parents.get(node["id"])
