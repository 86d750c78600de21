"""Damages files as an editor might, and wants a result or a placed error: mutate.py SEED COUNT FOLDER FILES..."""

import random
import re
import subprocess
import sys
from pathlib import Path

seed, count, folder, *files = sys.argv[1:]
random.seed(seed)
WORD = re.compile(r"[@%]?[\w.-]+")


def kind_of(word):
    return word[0] if word[0] in "@%" else "0" if word[0].isdigit() else word[0].isupper()


def damage(text):
    lines = [line for line in text.splitlines(keepends=True) if not line.startswith(";")]
    choice = random.random()
    if choice < 0.2:
        del lines[random.randrange(len(lines))]
    text = "".join(lines)
    if choice < 0.2:
        return text
    if choice < 0.25:
        return text[: random.randrange(len(text))]
    quoted = [found.span() for found in re.finditer(r'(description|text)(=|": )"(\\.|[^"\\])*"', text)]
    words = list(WORD.finditer(text))
    word = random.choice([word for word in words if not any(start <= word.start() < end for start, end in quoted)])
    others = [other[0] for other in words if kind_of(other[0]) == kind_of(word[0])]
    other = random.choice(["none", "-1", "0", "7", "4000000000", "100000"] if choice < 0.45 else others)
    return text[: word.start()] + other + text[word.end() :]


Path(folder).mkdir(parents=True, exist_ok=True)
failures = 0
for number in range(int(count)):
    source = Path(random.choice(files))
    path = Path(folder, f"{seed}-{number}{source.suffix}")
    path.write_text(damage(source.read_text()))
    done = subprocess.run(["timeout", "60", "seafan-opt", "--passes=default", path], capture_output=True, text=True, errors="replace")
    is_placed = done.returncode == 1 and re.search(rf"{re.escape(path.name)}:\d+:\d+: error: ", done.stderr)
    is_caught = done.returncode == 3 and "the graph is broken" in done.stderr
    if done.returncode == 0 or is_placed or is_caught:
        path.unlink()
    else:
        failures += 1
        print(f"{path}, from {source}, exits with {done.returncode}: {done.stderr[:200]}")
sys.exit(failures)
