#!/usr/bin/env python3
"""Runs the commands that a page quotes in its `console` blocks, and checks that they print what it says.

    check_transcripts.py build/bin docs/lessons.md

A command starts with `$ ` and runs in a shell at the project's root. In its output, a line `…` stands for any lines
and a `…` within a line for any text. Shapes may be numbered otherwise, as long as the same ones are the same.
"""

import argparse
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT_SECONDS = 120


@dataclass
class Transcript:
    line: int
    command: str
    output: list[str]


def read_transcripts(page: Path) -> list[Transcript]:
    transcripts: list[Transcript] = []
    is_inside = False
    for number, line in enumerate(page.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("```"):
            is_inside = line == "```console"
        elif is_inside and line.startswith("$ "):
            transcripts.append(Transcript(number, line[2:], []))
        elif is_inside:
            transcripts[-1].output.append(line)
    return transcripts


def pattern_for(lines: list[str]) -> str:
    shapes: set[str] = set()

    def translate(piece: str) -> str:
        if not re.fullmatch(r"Shape#\d+", piece):
            return ".*" if piece == "…" else re.escape(piece)
        group = "s" + piece.removeprefix("Shape#")
        is_known = group in shapes
        shapes.add(group)
        return rf"Shape#(?P={group})\b" if is_known else rf"Shape#(?P<{group}>\d+)\b"

    return "".join(
        r"(?:.*\n)*?" if line == "…" else "".join(map(translate, re.split(r"(…|Shape#\d+)", line.rstrip()))) + r" *\n"
        for line in lines
    )


def find_fault(transcript: Transcript, binaries: Path) -> str | None:
    environment = {**os.environ, "PATH": f"{binaries.resolve()}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", transcript.command],
        cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS,
    )
    if done.returncode != 0:
        return f"exit code {done.returncode}\n{done.stderr}"
    quoted = transcript.output
    if re.fullmatch(pattern_for(quoted), done.stdout):
        return None
    wrong = next((line for count, line in enumerate(quoted, 1) if not re.match(pattern_for(quoted[:count]), done.stdout)), None)
    problem = "it prints more than the page quotes" if wrong is None else f"it does not print `{wrong}` there"
    return f"{problem}. It prints:\n{done.stdout}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binaries", type=Path, help="the folder that holds seafan")
    parser.add_argument("pages", nargs="+", type=Path)
    args = parser.parse_args()

    failures = count = 0
    for page in args.pages:
        transcripts = read_transcripts(page)
        if not transcripts:
            parser.error(f"{page} quotes no command")
        for transcript in transcripts:
            count += 1
            if fault := find_fault(transcript, args.binaries):
                failures += 1
                print(f"{page}:{transcript.line}: {transcript.command}\n{fault}")
    print(f"{count - failures} of {count} transcripts are true")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
