"""The graphs of one compilation, from `seafan --trace-turbo` or `seafan-opt --emit=json`."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from .files import FilePath, reading, require_version


@dataclass(frozen=True)
class Node:
    id: int
    op: str
    label: str  # the op with its parameters
    type: str
    inputs: tuple[int, ...]
    input_kinds: str  # a letter for each input: value, state, effect or control

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(node for node, kind in zip(self.inputs, self.input_kinds) if kind == "v")


@dataclass(frozen=True)
class Graph:
    """As one run of a pass left it."""

    pass_name: str
    milliseconds: float
    nodes: dict[int, Node]  # a node keeps its id through all passes
    rules: Counter[str]  # those that fired in this run

    def ops(self) -> Counter[str]:
        return Counter(node.op for node in self.nodes.values())


@dataclass(frozen=True)
class Trace:
    function: str
    graphs: list[Graph]  # from the lifted one to the final one


def _node(node: dict[str, Any]) -> Node:
    return Node(node["id"], node["op"], node["label"], node["type"], tuple(node["inputs"]), node["inputKinds"])


def read_trace(path: FilePath) -> Trace:
    with reading(path, "a graph file of Seafan's") as file:
        trace = json.load(file)
        require_version(trace["seafanVersion"], 1)
        graphs, nodes = [], {}
        # Each phase lists what it changed, so the graphs share their other nodes.
        for phase in (phase for phase in trace["phases"] if phase["type"] == "graph"):
            changes = phase["seafan"]
            nodes.update({node["id"]: _node(node) for node in changes["nodes"]})
            for removed in changes["removed"]:
                nodes.pop(removed["id"], None)
            rules = Counter(rewrite["rule"] for rewrite in changes["rewrites"])
            graphs.append(Graph(phase["name"], changes["milliseconds"], dict(nodes), rules))
        return Trace(trace["function"]["functionName"], graphs)
