"""Reads a listing of the fast back end, and has LLVM check that each line's bytes are the instruction that its text names:
check_encodings.py x86-64|aarch64 < LISTING

An instruction may have several spellings and encodings, so the text is assembled, and the two results disassembled."""

import re
import subprocess
import sys

IS_X86 = sys.argv[1] == "x86-64"
TARGET = ["--triple=x86_64", "--x86-asm-syntax=intel", "--output-asm-variant=1"] if IS_X86 else ["--triple=aarch64"]
LINE = re.compile(r"0x\w+ +(\w+) +(\w+) +(.*?)(?: 0x\w+  <\+(0x\w+)>)?(?:  ;; #\d+)?")
# Padding, data, and an operand in memory that is a label.
NO_INSTRUCTION = re.compile(r"^nop$|^the address|\[L\d+\]")


def llvm_mc(option, lines):
    done = subprocess.run(["llvm-mc", *TARGET, option], input="\n".join(lines), text=True, capture_output=True)
    if done.returncode or done.stderr:
        sys.exit(done.stderr)
    results = [" ".join(line.split()) for line in done.stdout.splitlines() if not line.strip().startswith((".", "#", "//"))]
    assert len(results) == len(lines), f"{len(lines)} lines became {len(results)}"
    return results


def disassemble(codes):
    texts = llvm_mc("--disassemble", ["[" + " ".join(map(hex, code)) + "]" for code in codes])
    return [re.sub(r" (# |//).*", "", text) for text in texts]


def assemble(texts):
    # A byte that waits for a jump's distance is a letter.
    encodings = [re.search(r"encoding: \[(.*)\]", line)[1] for line in llvm_mc("--show-encoding", texts)]
    return [bytes(int(re.sub(r"^A$", "0", byte), 0) for byte in encoding.split(",")) for encoding in encodings]


def is_narrowed(meant, found):
    """AsmJit encodes a 64-bit `and` or `mov` with a small constant as a 32-bit one, which is shorter and does the same."""
    narrow = re.sub(r"^(and|mov) r(\d+)", r"\1 r\2d", re.sub(r"^(and|mov) r([a-z]+)", r"\1 e\2", meant))
    return IS_X86 and narrow == found and "-" not in meant


matches = filter(None, map(LINE.fullmatch, sys.stdin.read().splitlines()))
rows = [match.groups() for match in matches if not NO_INSTRUCTION.search(match[3])]
found_texts = disassemble([bytes.fromhex(code) for _, code, _, _ in rows])
meant_texts = disassemble(assemble([f"{text} there" if target and IS_X86 else f"{text} 0" if target else text for _, _, text, target in rows]))
faults = 0
for (offset, code, text, target), meant, found in zip(rows, meant_texts, found_texts):
    if target:
        distance = int(target, 0) - int(offset, 16) - (len(code) // 2 if IS_X86 else 0)
        meant = meant.removesuffix("0") + str(distance)
    if meant != found and not is_narrowed(meant, found):
        faults += 1
        print(f"at {offset}, {code} should be `{meant}`, but is `{found}`")
print(f"{len(rows)} instructions, {faults} wrong")
print("mnemonics:", *sorted({text.split()[0] for text in found_texts}))
sys.exit(faults > 0 or not rows)
