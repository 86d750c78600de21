"""Runs a program under every report, checks that they agree, and prints what became of its optimized code."""

import json
import subprocess
import sys
from collections import Counter

stem, *arguments = sys.argv[1:]
flags = ["--trace-deopt", f"--explain={stem}.explain.json", f"--count-ops={stem}.counts.json"]
trace = subprocess.check_output(["seafan", *flags, *arguments], text=True)
with open(f"{stem}.explain.json", encoding="utf-8") as explained, open(f"{stem}.counts.json", encoding="utf-8") as counted:
    report, counts = json.load(explained), json.load(counted)

events = Counter(event["kind"] for function in report["functions"] for event in function["events"])
lost = events["deoptimized"] + events["invalidated"]
assert events["deoptimized"] == trace.count("[bailout (kind: deopt-eager") - trace.count("code kept]"), (events, trace)
assert events["invalidated"] == trace.count("[marking dependent code"), (events, trace)
assert lost == counts["deopts"]["total"] == events["retired"] <= events["installed"], (events, counts["deopts"])
assert sum(finding["count"] for finding in report["findings"] if finding["kind"] == "deopt") <= lost
print(f"deoptimized {events['deoptimized']}, invalidated {events['invalidated']}, kept {trace.count('code kept]')}")
