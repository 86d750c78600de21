"""false_profiles.py SCRATCH EDITS SCRIPT... [-- FLAG...]

Runs each script from its own profile, from the next script's, from one that gives it the next script's feedback, and
from EDITS seeded random edits of its own. It must print what it prints in the interpreter.
"""

import copy
import json
import random
import subprocess
import sys
from pathlib import Path

HINTS = ["Smi", "SmiOverflow", "Double", "Oddball", "String", "Object", "BigInt", "UninternedString"]
KEYS = ["Name", "Index", "DoubleIndex", "OutOfBounds", "Hole"]
ELEMENTS = ["PackedSmi", "HoleySmi", "PackedDouble", "HoleyDouble", "Packed", "Holey", "Dictionary", "Float64"]
REASONS = ["WrongShape", "NotASmi", "Overflow", "MinusZero", "OutOfBounds", "Hole", "WrongCallTarget", "NoFeedback"]
SHAPES = ["string", "number", "boolean", "symbol", "bigint", "Array<PackedSmi>", "Array<HoleyDouble>", "Nothing {a}"]
COUNTS = [0, 1, 2, 3, 1000, 2**31, 2**64 - 1]


def some(rng, choices, most=2):
    return [rng.choice(choices) for _ in range(rng.randint(0, most))]


def falsify_site(rng, site, shapes, callees):
    name = site["what"].split()[1]
    if "hints" in site:
        site["hints"] = some(rng, HINTS, 3)
    elif "calls" in site:
        site.update(callee=rng.choice(callees), many_closures=rng.random() < 0.5, calls=rng.choice(COUNTS))
    elif "elements" in site:
        site["elements"] = rng.choice(ELEMENTS)
    elif "Property" in name or name in ("TestIn", "TestFastIterable", "ForInEnumerate", "StaInArrayLiteral"):
        site.update(shapes=some(rng, shapes, 3), keys=some(rng, KEYS))
    site["state"] = rng.choices(["Specific", "Megamorphic", "Unseen"], [8, 1, 1])[0]


def falsified(rng, profile):
    """Still well formed, so that all of it is used."""
    profile = copy.deepcopy(profile)
    functions = profile["functions"]
    sites = [site for function in functions.values() for site in function.get("sites", [])]
    shapes = sorted({shape for site in sites for shape in site.get("shapes", [])}) + SHAPES
    share = rng.choice([0.03, 0.2, 1])
    for site in sites:
        if rng.random() < share:
            falsify_site(rng, site, shapes, list(functions))
    for function in functions.values():
        offsets = [site["at"] for site in function.get("sites", [])] or [0]
        if rng.random() < 0.8:
            function.update(tier=rng.choice(["Fast", "Llvm"]), work=10**9, hot_loop=True)
        if rng.random() < share:
            function.update(many_closures=rng.random() < 0.5, calls=rng.choice(COUNTS), caught=list(range(200)))
            function["failures"] = [
                {"at": at, "count": rng.choice(COUNTS), "hoisted": rng.choice(COUNTS), "reasons": some(rng, REASONS)}
                for at in some(rng, offsets, 3)
            ]
    for shape in shapes:
        names = shape.partition("{")[2].rstrip("}").split(", ") + ["length", "prototype"]
        if rng.random() < share:
            profile["fields"][shape] = {"overwritten": some(rng, names, 4), "mixed": some(rng, names, 4)}
    return json.dumps(profile)


def damaged(rng, text):
    letters = list(text)
    for _ in range(rng.choice([1, 5, 50])):
        letters[rng.randrange(len(letters))] = rng.choice(["", '"', "\\", "{", "}", "[", "]", ",", "-", "7", "99999999999"])
    return "".join(letters)


def transplanted(profile, donor):
    """The donor's feedback under the checksums of this program's functions."""
    profile = copy.deepcopy(profile)
    given = list(donor["functions"].values())
    for index, function in enumerate(profile["functions"].values()):
        function.update(given[index % len(given)], checksum=function["checksum"], offset=function["offset"], tier="Llvm")
    return json.dumps(profile)


def main():
    words = sys.argv[1:] + ["--"] * ("--" not in sys.argv)
    (scratch, edits, *scripts), flags = words[: words.index("--")], words[words.index("--") + 1 :]
    path = Path(scratch) / "profile.json"
    path.parent.mkdir(parents=True, exist_ok=True)

    def run(script, *more):
        done = subprocess.run(["seafan", *flags, *more, script], capture_output=True, timeout=300)
        return done.returncode, done.stdout

    texts = []
    for script in scripts:
        run(script, f"--save-profile={path}")
        texts.append(path.read_text())
    runs = failures = 0
    for script, text, other in zip(scripts, texts, texts[1:] + texts[:1]):
        expected = run(script, "--no-opt")
        assert expected[0] == 0, script
        trials = {"own": text, "other": other, "transplanted": transplanted(json.loads(text), json.loads(other))}
        for seed in range(int(edits)):
            rng = random.Random(f"{Path(script).name} {seed}")
            trials[f"edit-{seed}"] = damaged(rng, text) if seed % 4 == 3 else falsified(rng, json.loads(text))
        for name, profile in trials.items():
            path.write_text(profile)
            runs += 1
            if run(script, f"--load-profile={path}") != expected:
                failures += 1
                print(f"FAIL: {script} with {path.rename(path.with_name(f'{Path(script).stem}.{name}.json'))}", flush=True)
    print(f"{runs} runs, {failures} failed")
    return int(failures > 0)


sys.exit(main())
