"""Reads --print-ir on standard input, and prints the nodes of each innermost loop of the last graph."""

import re
import sys

graph = re.split(r"^graph ", sys.stdin.read(), flags=re.M)[-1]
blocks = re.split(r"^(?=B\d+:)", graph, flags=re.M)[1:]
loops = [(int(found[1]), int(found[2])) for block in blocks if (found := re.match(r"B(\d+): Loop B\d+, B(\d+)", block))]
for header, latch in loops:
    if not any(header < other <= latch for other, _ in loops):
        print("inner loop")
        print(*(line for block in blocks[header : latch + 1] for line in block.splitlines() if "VirtualObject<" not in line), sep="\n")
