"""Reads what Seafan writes for experiments. docs/experiments.md has examples."""

from .corpus import PassRow, final_rows, query_corpus, read_rows
from .counts import Counts, FunctionCount, OpCount, read_counts
from .experiments import Experiment, Subject, experiment, print_heading, print_row
from .files import FormatError, Place
from .graphs import Graph, Node, Trace, read_trace
from .programs import Run, run, scripts_in, with_calls

__all__ = [
    "Counts",
    "Experiment",
    "FormatError",
    "FunctionCount",
    "Graph",
    "Node",
    "OpCount",
    "PassRow",
    "Place",
    "Run",
    "Subject",
    "Trace",
    "experiment",
    "final_rows",
    "print_heading",
    "print_row",
    "query_corpus",
    "read_counts",
    "read_rows",
    "read_trace",
    "run",
    "scripts_in",
    "with_calls",
]
