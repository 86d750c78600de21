#!/usr/bin/env python3
"""Adds the op of docs/extending.md to a copy of the source, builds that, and follows the page: add_documented_op.py FOLDER."""

import os
import re
import subprocess
import sys
from pathlib import Path

root = Path(__file__).resolve().parent.parent
copy = Path(sys.argv[1]).resolve()
page = root / "docs/extending.md"
blocks = dict(re.findall(r"^```cpp (\S+)\n(.*?)^```", page.read_text(), re.M | re.S))
# Each block goes before the last such line of its file.
places = {"ir/ops.def": "// clang-format on", "passes/lower/lower_arithmetic.cpp": "}  // namespace"}
assert sorted(blocks) == sorted(Path(name).name for name in places), blocks

listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "-z"]
names = set(filter(None, subprocess.check_output(listing, cwd=root, text=True).split("\0")))
# The build would take in what an earlier run copied and the source has lost since.
for copied in copy.rglob("*.cpp"):
    if copy / "build" not in copied.parents and str(copied.relative_to(copy)) not in names:
        copied.unlink()
for name in names:
    content = (root / name).read_bytes()
    if name in places:
        before, line, after = content.rpartition(places[name].encode())
        content = before + blocks[Path(name).name].encode() + line + after
    # An unchanged file keeps its time, so that a second run builds little.
    if not (copy / name).exists() or (copy / name).read_bytes() != content:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(content)

subprocess.run(["cmake", "-S", copy, "-B", copy / "build", "-G", "Ninja", "--log-level=WARNING"], check=True)
subprocess.run(["ninja", "-C", copy / "build", "seafan-opt"], check=True)
path = os.pathsep.join([str(copy / "build/bin"), os.environ["PATH"]])
follow = [sys.executable, root / "tests/lit/docs/Inputs/run_page.py", page, copy / "build/page"]
subprocess.run(follow, check=True, env={**os.environ, "PATH": path})
print("the op of docs/extending.md works")
