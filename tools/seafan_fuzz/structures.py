"""Functions that repeat a structure any number of times, for measuring how the compiler's work grows.

A structure is a choice from each table below. In a step, THIS, PREVIOUS and NEXT are variables, # is the step's number, and
VALUE is a new value. The function takes a small integer `x`, an object `o` and an array `a`; `k` counts the rounds.
"""

import random
import sys
from dataclasses import dataclass


def literal(field_count: int, value: str) -> str:
    return "{ " + ", ".join(f"f{field}: {value}" for field in range(field_count)) + " }"


VALUES = ["x + #", "x * 0.5 + #", "'s#'", literal(1, "x"), literal(4, "x"), literal(14, "x"), "[x, x, x]", "new Pair(x, #)"]
# What the variables start as, but for the first. Those that hold the one before twice make a chain of diamonds.
STARTS = [
    *["VALUE"] * 8,
    "{ f0: PREVIOUS, f1: PREVIOUS }",
    "{ f0: PREVIOUS, f1: PREVIOUS }",
    "[PREVIOUS, PREVIOUS]",
    "new Pair(PREVIOUS, PREVIOUS)",
    "{ f0: PREVIOUS }",
    "x > # ? PREVIOUS : VALUE",
    "(PREVIOUS + PREVIOUS) | 0",
    "() => PREVIOUS",
]
STEPS = [
    *[""] * 4,
    *["THIS = NEXT;"] * 4,
    "THIS = PREVIOUS;",
    "THIS = VALUE;",
    "THIS.f0 = PREVIOUS;",
    "THIS = same(NEXT);",
    "sum += THIS.f0 === x;",
    "sum = (sum + a[k + (# & 3)]) | 0;",
    "sum += o.p; o.p = #;",
    "o.q# = x;",
    "opaque();",
]
BRANCHING_STEPS = ["if (x > #) THIS = NEXT;", "THIS = k > # ? NEXT : VALUE;", "if (sum < #) sum++;", "if (x === -#) return THIS;"]
# How the steps are put together: the text before them all, before and after each, and after them all.
STRAIGHT = ("", "", "\n", "")
SEQUENCES = [
    *[("switch (k) {\n", "case #: ", " break;\n", "default: v0 = OTHER;\n}\n")] * 3,
    ("switch (k) {\n", "case #: ", "\n", "}\n"),
    ("", "if (k === #) { ", " } else\n", "v0 = OTHER;\n"),
    ("", "if (k !== #) { ", " }\n", ""),
    ("", "try { opaque(); ", " } catch { sum++; }\n", ""),
    ("", "try { ", " } finally { sum++; }\n", ""),
    ("", "for (let i = 0; i < x; i++) { ", " }\n", ""),
    ("done: {\n", "if (k > # + 1) break done; ", "\n", "}\n"),
]
# What opens before each step, and closes at the very end.
NESTS = [
    ("if (x > -#) { ", "}\n"),
    ("for (let i = x; i <= x; i++) { ", "}\n"),
    ("try { opaque(); ", "} catch { sum++; }\n"),
    ("try { ", "} finally { sum++; }\n"),
]
ENDINGS = ["return v0.f0;", "return LAST.f0;", "const holder = { root: null }; holder.root = LAST; return holder.root.f0;",
           "return v0;", "o.kept = LAST; return sum;", "return ALL;"]  # fmt: skip

PRELUDE = """class Pair { constructor(a, b) { this.f0 = a; this.f1 = b; } }
function same(value) { return value; }
function opaque() {}
%NeverOptimizeFunction(opaque);
"""
DRIVER = """function call(x) {
  const result = subject(x, { p: 1 }, [1, 2, 3, 4, 5, 6, 7, 8]);
  console.log(typeof result === 'number' ? result : typeof result);
}
call(1);
call(2);
%OptimizeFunctionOnNextCall(subject);
call(2);
"""


@dataclass
class Structure:
    value: str
    other: str
    start: str
    step: str
    sequence: tuple[str, str, str, str]
    nest: tuple[str, str] | None
    max_variables: int
    copies: int
    rounds: str  # of the loop around the steps, if there is one
    ending: str

    @property
    def exponent(self) -> int:
        """How the lifted graph grows with the size. Every frame state names each live variable, and a nest may add some."""
        nests_variables = self.nest is not None and (self.nest[0].startswith("for") or "finally" in self.nest[1])
        return 2 if nests_variables or self.max_variables == sys.maxsize else 1

    def variable(self, number: int, size: int) -> str:
        return f"v{number % min(size, self.max_variables)}"

    def instance(self, template: str, number: int, size: int) -> str:
        # The last variable takes a new value, so that what the others hand on keeps changing.
        following = self.variable(number + 1, size) if number + 1 < size else "VALUE"
        text = template.replace("NEXT", following).replace("PREVIOUS", self.variable(number - 1, size))
        text = text.replace("THIS", self.variable(number, size)).replace("VALUE", self.value).replace("OTHER", self.other)
        return text.replace("#", str(number))

    def steps(self, size: int) -> str:
        opening, before, after, closing = ("", self.nest[0], "\n", self.nest[1] * size) if self.nest else self.sequence
        each = (self.instance(before + self.step + after, number, size) for number in range(size))
        return opening + "".join(each) + self.instance(closing, 0, size)

    def text(self, size: int) -> str:
        count = min(size, self.max_variables)
        body = "".join(self.instance(f"let THIS = {self.start if i else 'VALUE'};\n", i, size) for i in range(count))
        steps = self.steps(size) * self.copies
        body += f"for (; k < {self.instance(self.rounds, size, size)}; k++) {{\n{steps}}}\n" if self.rounds else steps
        everything = " + ".join(f"(v{number} === x)" for number in range(count))
        body += self.ending.replace("LAST", f"v{count - 1}").replace("ALL", everything)
        return f"{PRELUDE}function subject(x, o, a) {{\nlet sum = 0, k = 0;\n{body}\n}}\n{DRIVER}"


def draw_structure(seed: int) -> Structure:
    chance = random.Random(seed)
    # Many variables across many branches make a graph as large as their product, so only one of the two grows.
    has_many_variables = chance.random() < 0.5
    sequence = STRAIGHT if has_many_variables else chance.choice([STRAIGHT, *SEQUENCES])
    takes_one_step = sequence[1].startswith(("case", "if (k ==="))
    return Structure(
        value=chance.choice(VALUES),
        other=chance.choice(VALUES),
        start=chance.choice(STARTS),
        step=chance.choice(STEPS if has_many_variables else STEPS + BRANCHING_STEPS),
        sequence=sequence,
        nest=chance.choice(NESTS) if not has_many_variables and chance.random() < 0.25 else None,
        max_variables=sys.maxsize if has_many_variables else chance.choice((2, 2, 8)),
        copies=chance.choice((1, 1, 3)),
        # Code that never ran would not be compiled.
        rounds="# + 1" if takes_one_step else chance.choice(("", "2", "2")),
        ending=chance.choice(ENDINGS),
    )
