"""Prints graphs in which each machine op that computes, loads or stores meets registers and constants at every edge of what
an instruction can hold. Its rows come from ops.def: machine_ops.py OPS_DEF"""

import re
import sys
from pathlib import Path

EDGES = [0, 1, 3, 31, 63, 255, 4095, 4096, 4097, 0xFFF000, 0x12345678, 0x7FFFFFFF, -1, -4095, -4097, -0x80000000]
CONSTANTS = {
    "Int32": [f"Int32Constant<{edge}>" for edge in EDGES],
    "Word": [f"WordConstant<{edge % 2**64:#x}>" for edge in [*EDGES, 0xFFFFFFFF, 2**32, 0x123456789ABCDEF0, -0x123456789]],
    "Float64": ["Float64Constant<0>", "Float64Constant<1.5>"],
    "Bool": [],
}
WIDTHS = {"Int8": "Int32", "Uint8": "Int32", "Int16": "Int32", "Uint16": "Int32", "Int32": "Int32", "Word": "Word"}
WIDTHS |= {"Float32": "Float64", "Float64": "Float64"}
OFFSETS = [0, 7, 255, 256, 257, -256, -257, 4088, 32760, 32768, 0x123457]

lines = []


def node(text):
    lines.append(f"  %n{len(lines)} = {text}")
    return f"%n{len(lines) - 1}"


def variable(rep):
    if rep == "Bool":
        return node(f"WordBelow {variable('Word')}, %base")
    return node(f"Load<{rep}, 0> %base")


def keep(value, rep):
    if rep == "Bool":
        held = node(f"Select<Float64> {value}, {variable('Float64')}, {variable('Float64')}")
        keep(held, "Float64")
        keep(node(f"Select<Word> {value}, %base, {variable('Word')}"), "Word")
        value, rep = node(f"Select<Int32> {node(f'And {value}, %truth')}, 1, 2"), "Int32"
    lines.append(f"  Store<{rep}, 0> %base, {value}")


def graph(name):
    print(f"graph @{name}(%base, %other) {{\n  %truth = WordEqual %base, %other", *lines, "  Return %base\n}\n", sep="\n")
    lines.clear()


row = r"^MACHINE_OP\((\w+), +(?:Pure|Fixed), +(Int32|Word|Float64|Bool), +\(((?:(?:Int32|Word|Float64|Bool),? ?)+)\)"
for op, result, inputs in re.findall(row, Path(sys.argv[1]).read_text(), re.M):
    reps = inputs.split(", ")
    keep(node(f"{op} {', '.join(map(variable, reps))}"), result)
    for constant in CONSTANTS[reps[1]] if len(reps) == 2 else []:
        keep(node(f"{op} {variable(reps[0])}, {node(constant)}"), result)
        keep(node(f"{op} {node(constant)}, {variable(reps[1])}"), result)
graph("arithmetic")

for width, rep in WIDTHS.items():
    for offset in OFFSETS:
        index = variable("Int32")
        lines.append(f"  StoreAt<{width}, {offset}> %base, {index}, {node(f'Load<{width}, {offset}> %base')}")
        lines.append(f"  Store<{width}, {offset}> %base, {node(f'LoadAt<{width}, {offset}> %base, {index}')}")
    for constant in CONSTANTS[rep][:2]:
        lines.append(f"  Store<{width}, 8> %base, {node(constant)}")
graph("memory")

# More values than registers, so that every register is named, and some slots.
for value, rep in [(variable(rep), rep) for rep in ["Word", "Int32", "Float64"] * 40]:
    keep(value, rep)
graph("pressure")
