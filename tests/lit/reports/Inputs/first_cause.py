"""Checks that the first finding on each program given is on the line marked `// cause`, and of the kind in its name."""

import json
import subprocess
import sys
from pathlib import Path

driver, report_file, *programs = sys.argv[1:]
checked = 0
for program in map(Path, programs):
    marked = [number for number, line in enumerate(program.read_text("utf-8").splitlines(), 1) if line.endswith("// cause")]
    if not marked:
        continue
    command = ["seafan", "--predictable", f"--explain={report_file}", driver, str(program), "before"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    report = json.loads(Path(report_file).read_bytes())
    findings = report["findings"]
    found = [(one["kind"], one["place"]["line"], one["samples"]) for one in findings[:3]]
    assert found[0][:2] == (program.name.split(".")[0], marked[0]), (program.name, found)
    assert findings[0]["advice"] and report["functions"][findings[0]["functionId"]]["name"] == findings[0]["function"]
    samples = [one["samples"] for one in findings]
    assert samples == sorted(samples, reverse=True) and sum(samples) <= report["runSamples"], (program.name, samples)
    checked += 1
print(checked, "programs")
