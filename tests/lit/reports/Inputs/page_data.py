"""Checks that the parts of a page's report agree with one another, and prints what an expression gives for it."""

import base64
import json
import re
import sys
import zlib
from pathlib import Path

(packed,) = re.findall(r'id="report">([\w+/=]+)<', Path(sys.argv[1]).read_text("utf-8"))
report = json.loads(zlib.decompress(base64.b64decode(packed)))
assert report["runSamples"] == report["sampleCount"] - report["samples"]["reports"]
assert sum(node["hitCount"] for node in report["profile"]["nodes"]) == report["runSamples"]
shapes = {shape["id"] for shape in report["shapes"]}
for finding in report["findings"]:
    assert report["functions"][finding["functionId"]]["name"] == finding["function"], finding
    assert shapes >= set(finding["shapes"]), finding
print(eval(sys.argv[2], {"report": report}))
