"""Follows a page of the docs as a reader would, in an empty folder: run_page.py PAGE FOLDER.

A block fenced as "```LANGUAGE NAME" is saved as the file NAME. In a console block, each "$ " line is run, and must
print the lines below it, in order, though it may print more; "..." stands for any text, and "Shape#42"
for any shape. The project's examples are at hand.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

page, folder = map(Path, sys.argv[1:])
shutil.rmtree(folder, ignore_errors=True)
folder.mkdir(parents=True)
(folder / "examples").symlink_to(page.resolve().parent.parent / "examples")

command_count = 0
for language, name, body in re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```", page.read_text(), re.M | re.S):
    if name:
        (folder / name).write_text(body)
    for step in re.split(r"^\$ ", body, flags=re.M)[1:] if language == "console" else []:
        command, *expected = step.replace("\\\n", "").splitlines()
        run = subprocess.run(["bash", "-c", command], cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        printed = iter(" ".join(line.split()) for line in run.stdout.splitlines())
        for line in filter(str.strip, expected):
            pattern = ".*".join(map(re.escape, re.split(r" ?\.\.\. ?", " ".join(line.split()))))
            pattern = re.sub(r"(?<=Shape\\#)\d+", "[0-9]+", pattern)
            if pattern != ".*" and not any(re.fullmatch(pattern, other) for other in printed):
                sys.exit(f"$ {command}\ndoes not print: {line}\nbut:\n{run.stdout}")
        if run.returncode and not expected:
            sys.exit(f"$ {command}\nexits with {run.returncode}:\n{run.stdout}")
        command_count += 1
assert command_count > 0
