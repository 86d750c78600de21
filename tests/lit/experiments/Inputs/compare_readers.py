"""compare_readers.py CORPUS ROWS.csv ROWS.jsonl TRACE.json: all the ways to a corpus give the same."""

import dataclasses
import sys

import seafan

corpus, csv, jsonl, trace = sys.argv[1:]


def untimed(rows):
    return [dataclasses.replace(row, milliseconds=0) for row in rows]


rows = untimed(seafan.read_rows(csv))
assert rows == untimed(seafan.read_rows(jsonl)) == untimed(seafan.query_corpus(corpus))
assert {row.function for row in seafan.final_rows(rows)} >= {"area", '=1+1, "x"', "007;=2"}

graphs = seafan.read_trace(trace).graphs
first = [row for row in rows if row.file == min(row.file for row in rows if row.function == "area")]
assert [(graph.pass_name, len(graph.nodes)) for graph in graphs] == [(row.pass_name, row.nodes) for row in first]
assert graphs[-1].ops()["CheckShape"] == first[-1].checks["shape"] > 0
assert all(value in graphs[-1].nodes for node in graphs[-1].nodes.values() for value in node.values)

for reader in (seafan.read_counts, seafan.read_trace, lambda path: list(seafan.read_rows(path))):
    try:
        reader(first[0].file)
    except seafan.FormatError as error:
        assert first[0].file in str(error)
    else:
        sys.exit("a recording was read as something else")
