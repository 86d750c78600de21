"""Proves a file of false rules. Each must be refuted with a program that goes wrong under that file, and only so."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

rules, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(exist_ok=True)
names = re.findall(r"^rule ([\w-]+):", Path(rules).read_text(), re.MULTILINE)
proof = subprocess.run(["seafan-opt", "--prove", rules], capture_output=True, text=True, check=False)
programs = dict(re.findall(r"^// begin ([\w-]+)\.js\n(.*?)^// end ", proof.stdout, re.MULTILINE | re.DOTALL))
assert proof.returncode == 1, proof.stdout + proof.stderr
assert f"\n0 proved, {len(names)} refuted, 0 unknown\n" in proof.stdout, proof.stdout
assert names and list(programs) == names, proof.stdout


def check(name):
    program = folder / f"{name}.js"
    program.write_text(programs[name])
    for flags, status, verdict in ([f"--load-rules={rules}"], 1, "wrong:"), ([], 0, "right:"):
        run = subprocess.run(["seafan", *flags, program], capture_output=True, text=True, check=False)
        assert run.returncode == status and run.stdout.startswith(verdict), (program, flags, run.stdout, run.stderr)


# A program that is right mostly sleeps.
with ThreadPoolExecutor(3) as pool:
    list(pool.map(check, names))
