#!/usr/bin/env python3
"""Prints docs/ir-reference.md, from the op table and its comments."""

import re
from pathlib import Path

OP_ROW = re.compile(r'(\w+)_OP\((\w+), *(\w+), *(\w+), *\((.*?)\), *\((.*?)\), *(\w+), *(\w+), *(\w+), *"(.*)"\)')
REASON_ROW = re.compile(r'^REASON\((\w+), *"(.*)"\)', re.MULTILINE)
PARAMETER_ROW = re.compile(r'^PARAMETER\((\w+), *(\w+), *(\w+), *"(.*)"\)', re.MULTILINE)
NEED_ROW = re.compile(r'^NEED\((\w+), *(\w+), *"(.*)"\)', re.MULTILINE)

OPENING = """\
# IR reference

Every op, from `ir/ops.def`. `tools/op_reference.py > docs/ir-reference.md` writes this page, and
[text-ir.md](text-ir.md) gives the syntax. In a meaning, a, b, c and d are the value inputs in order.

| word | meaning |
|---|---|
| generic, typed, machine | the op's [level](machine-level.md) |
| Pure | floats: it is computed wherever its inputs are ready |
| Fixed | is a link in the control chain |
| Read | is Fixed until `float-reads` ties it to the last write that it may see |
| Head, Tail | starts or ends a block |
| reads, writes | alias classes; OfParameter is that of the op's field, elements kind or alias class |
| Eager | may deoptimize to its `state`, having done nothing |
| Call | may throw or invalidate the code, and has the frame state `after` it |
| Throws | is a Call that runs no JavaScript |
| Generic | is a Call that also has the `state` before it, for speculation to use |
| State | has a `state`, but never exits by itself |"""


def table_row(match: re.Match[str]) -> str:
    level, name, placement, result, inputs, parameters, reads, writes, exits, meaning = match.groups()
    signature = name + (f"<{parameters}>" if parameters else "") + " " + inputs.replace(", Rest", "...")
    traits = [placement, f"reads {reads}", f"writes {writes}", exits]
    behaviour = ", ".join(trait for trait in traits if not trait.endswith("None"))
    meaning = re.sub(r"[|*<\[]", r"\\\g<0>", meaning)
    return f"| `{signature.strip()}` | {level.lower()} | {'' if result == 'None' else result} | {behaviour} | {meaning} |"


def main() -> None:
    folder = Path(__file__).resolve().parent.parent / "ir"
    print(OPENING)
    table = (folder / "ops.def").read_text().split("// clang-format off\n")[1].split("// clang-format on")[0]
    for section in table.strip().split("\n\n"):
        comment = " ".join(line[3:] for line in section.splitlines() if line.startswith("// "))
        title, _, remark = comment.partition(". ")
        print(f"\n## {title}\n" + (f"\n{remark}\n" if remark else ""))
        print("| op | level | result | behaviour | meaning |\n|---|---|---|---|---|")
        rows = [table_row(match) for match in OP_ROW.finditer(section)]
        if len(rows) != len(re.findall(r"^\w+_OP\(", section, re.MULTILINE)):
            raise SystemExit(f"ops.def: a row under '{title}' is malformed")
        print("\n".join(rows))
    print("\n## Parameters\n\nEach is also a method of `Node`. Text IR writes them in order, without their names.\n")
    print("| parameter | written as | in C++ | meaning |\n|---|---|---|---|")
    for name, kind, cpp_type, words in PARAMETER_ROW.findall((folder / "parameters.def").read_text()):
        print(f"| {name} | {kind} | `{cpp_type}` | {words} |")
    print("\n## What unsafe ops need\n\nAn input that is written as one of these must be [proved](optimizer.md#safety) so.\n")
    print("| need | representation | the input must be |\n|---|---|---|")
    for name, rep, words in NEED_ROW.findall((folder / "needs.def").read_text()):
        print(f"| {name} | {rep} | {words} |")
    print("\n## Reasons for deoptimizing\n\n| Reason | as `--trace-deopt` prints it |\n|---|---|")
    for name, words in REASON_ROW.findall((folder / "deopt_reasons.def").read_text()):
        print(f"| {name} | {words} |")


if __name__ == "__main__":
    main()
