"""Prints, from the JSON of --explain, each function that has a fifth of the samples, and what most of its own were."""

import json
import sys

report = json.load(sys.stdin)
for function in sorted(report["functions"], key=lambda function: function["name"]):
    samples = function["samples"]
    total = sum(samples.values())
    if total * 5 > report["sampleCount"]:
        print(function["name"], max(samples, key=samples.get), "inlined" if function["inlinedSamples"] * 2 > total else "alone")
print("all", max(report["samples"], key=report["samples"].get))
