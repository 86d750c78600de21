"""Reads what Seafan writes for experiments. docs/experiments.md has examples."""

from .corpus import PassRow, final_rows, query_corpus, read_rows
from .counts import Counts, FunctionCount, OpCount, read_counts
from .files import FormatError, Place
from .graphs import Graph, Node, Trace, read_trace
from .programs import Run, run, scripts_in, with_calls

__all__ = [
    "Counts",
    "FormatError",
    "FunctionCount",
    "Graph",
    "Node",
    "OpCount",
    "PassRow",
    "Place",
    "Run",
    "Trace",
    "final_rows",
    "query_corpus",
    "read_counts",
    "read_rows",
    "read_trace",
    "run",
    "scripts_in",
    "with_calls",
]
