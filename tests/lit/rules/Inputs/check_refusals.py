"""Loads each bad rule of a list, and compares the error: check_refusals.py LIST SCRATCH.rules."""

import subprocess
import sys
from pathlib import Path

listing, scratch = map(Path, sys.argv[1:])
lines = listing.read_text().splitlines()[2:]
assert len(lines) > 60
faults = []
for rule, expectation in zip(lines[::2], lines[1::2]):
    scratch.write_text(f"; The rule is on the second line.\n{rule}\n")
    run = subprocess.run(["seafan", f"--load-rules={scratch}", "-e", "console.log('ran')"], capture_output=True, text=True)
    indent, cause = expectation.split("^ ", 1)
    wanted = f"seafan: {scratch}:2:{len(indent) + 1}: error: {cause}"
    if run.returncode != 2 or run.stdout or not run.stderr.startswith(wanted) or not run.stderr.endswith(f"\n{rule}\n{indent}^\n"):
        faults.append(f"wanted {wanted}\nbut got {run.stderr}")
sys.exit("\n".join(faults) or None)
