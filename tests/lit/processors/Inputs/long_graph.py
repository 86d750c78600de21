"""Prints a graph that checks its argument, and then has more than a megabyte of AArch64 code before that check's exit."""

print("graph @long(%a) {\n  %i = CheckSmi %a\n  %x0 = SignExtend %i")
LENGTH = 28000
for i in range(LENGTH):
    # Four instructions make each constant.
    print(f"  %c{i} = WordConstant<{0x1234_5678_9ABC_0001 + 2 * i:#x}>\n  %d{i} = WordConstant<{0x4321_8765_CBA9_0001 + 2 * i:#x}>")
    print(f"  %y{i} = WordMul %x{i}, %c{i}\n  %x{i + 1} = WordAdd %y{i}, %d{i}")
print(f"  %low = WordToInt32 %x{LENGTH}\n  %result = BoxInt32 %low\n  Return %result\n}}")
