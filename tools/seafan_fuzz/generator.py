"""Makes the program of a seed from the templates of the grammar."""

import random
import struct
from dataclasses import dataclass

from .grammar import THEMES
from .grammar.inputs import TAME
from .templates import GENERAL, THEMED, Chooser, Template
from .tree import Program, Tree

# Seeds that share a process. Only the last of them may change the built-in objects.
BATCH_SIZE = 25
MAX_LOOP_DEPTH = 2
MAX_DEPTH = 9
STATEMENTS = ("statement", "loop", "declaration", "definition", "surprise", "effect", "lasting_surprise",
              "visit", "guarded", "unguarded", "probe_definition", "tested_read", "read")  # fmt: skip
SIMPLEST = {"int": "1", "num": "0.5", "bool": "true", "str": "'a'", "any": "0", "index": "0", "lane": "1", "bound": "2", "odd": "0",
            "obj": "({ i@: 1, d@: 0.5 })", "arr": "[1, 2]", "big": "1n", "block": "{}", **dict.fromkeys(STATEMENTS, "")}  # fmt: skip
# Parameters that mostly keep one type while a function warms up.
STEADY = {"typed", "long", "fun", "inst", "table", "vast", "source", "sink"}
# For each kind that can nest without end, what it may no longer hold once the fuel is spent.
NESTING = {"statement", "block", "loop"}
VALUES = {"int", "num", "bool", "str", "any", "obj", "inst", "arr", "fun", "ranged", "key", "lane", "big"}
CUT_OFF = {"statement": NESTING, "odd": {"effect"}, "pause": {"pause"}, "update": {"update"},
           **dict.fromkeys([*VALUES, "index", "bound"], VALUES | NESTING)}  # fmt: skip


@dataclass(frozen=True)
class Variable:
    name: str
    kind: str
    is_assignable: bool

    def declaration(self) -> str:
        return f"{self.name}, {self.name}Is" if self.kind == "either" else self.name


def pointer_like_double(chance: random.Random) -> float:
    """Its lowest bits are the tag of a pointer, so that code which takes it for a tagged value crashes."""
    (bits,) = struct.unpack("Q", struct.pack("d", chance.uniform(-1, 1) * chance.choice((1, 10, 1000))))
    return float(struct.unpack("d", struct.pack("Q", bits & ~3 | 1))[0])


class Generator:
    def __init__(self, seed: int, themes: list[str]) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        theme = self.random.choices(themes, [THEMES[name].share for name in themes])[0]
        self.theme = THEMES[theme]
        self.roles = self.theme.cast(self.random)
        self.general = Chooser(GENERAL, self.random, tastes=(0.02, 1, 6))
        self.themed = Chooser(THEMED[theme], self.random, tastes=(0.5, 1, 3))
        # How often the theme's templates are preferred to the general ones.
        self.devotion = self.random.choice((0.6, 0.9, 1))
        self.scope: list[Variable] = []
        self.repeated: dict[str, Tree] = {}
        self.it: str | Tree = ""
        self.name_count = 0
        self.depth = 0
        self.loop_depth = 0
        self.fuel = 0

    def can_meet(self, need: str) -> bool:
        if need == "room for a loop":
            return self.loop_depth < MAX_LOOP_DEPTH
        return bool(self.variables(need))

    def choose(self, kind: str) -> Template:
        is_spent = kind in CUT_OFF and (self.fuel <= 0 or self.depth >= MAX_DEPTH)
        barred = CUT_OFF[kind] if is_spent else set()

        def fits(template: Template) -> bool:
            return template.holes.isdisjoint(barred) and all(map(self.can_meet, template.needs))

        if kind not in GENERAL:
            return self.themed.choose(kind, fits) or self.themed.grammar[kind][0]
        is_themed = kind in self.themed.grammar and self.random.random() < self.devotion
        is_themed = is_themed and self.can_meet(f"var_{self.theme.parameters[0]}")
        return (is_themed and self.themed.choose(kind, fits)) or self.general.choose(kind, fits) or GENERAL[kind][0]

    def new_variable(self, kind: str, suffix: str = "") -> Variable:
        self.name_count += 1
        return Variable(f"{kind.lower()}{self.name_count}{suffix}", kind.lower(), kind.islower())

    def variables(self, hole: str) -> list[Variable]:
        use, kind = hole.split("_")
        return [v for v in self.scope if v.kind == kind and (use == "var" or v.is_assignable)]

    def statements(self, count: int) -> Tree:
        parts: list[str | Tree] = []
        for _ in range(count):
            if self.depth < 4:
                self.fuel = self.random.randint(2, 9)
            parts += [self.make("declaration" if self.random.random() < 0.25 else "statement"), "\n"]
        return Tree("statements", parts)

    def block(self) -> Tree:
        outer = list(self.scope)
        self.depth += 1
        body = self.statements(self.random.choice((1, 1, 2, 3)))
        self.depth -= 1
        self.scope = outer
        return Tree("block", ["{\n", body, "}"], SIMPLEST["block"])

    def make(self, kind: str) -> Tree:
        if kind == "block":
            return self.block()
        if kind == "statements":
            return self.statements(self.random.randint(1, 2))
        if kind == "double":
            return Tree(kind, [repr(pointer_like_double(self.random))], "0.5")
        role, _, rest = kind.partition("_")
        if role == "same":
            if rest not in self.repeated:
                self.repeated[rest] = self.make(rest)
            return self.repeated[rest]
        if role in self.roles:
            kind = f"{self.roles[role]}_{rest}"
        template = self.choose(kind)
        self.fuel -= kind in CUT_OFF
        self.depth += 1
        is_loop = kind == "loop" or template.is_loop
        self.loop_depth += is_loop
        parts = self.fill(template)
        self.loop_depth -= is_loop
        self.depth -= 1
        return Tree(kind, parts, SIMPLEST.get(kind))

    def expand(self, hole: str) -> str | Tree:
        if hole.startswith(("var_", "mut_")):
            return self.random.choice(self.variables(hole)).name
        return self.it if hole == "it" else self.make(hole)

    def fill(self, template: Template) -> list[str | Tree]:
        outer, outer_it = self.scope, self.it
        new: dict[str, Variable] = {}
        letters: dict[str, str | Tree] = {}
        parts: list[str | Tree] = []
        for text, hole in template.pieces:
            if text:
                parts.append(text)
            if not hole:
                continue
            if hole == "+":
                self.scope = self.scope + [variable for letter, variable in new.items() if letter != "F"]
            elif hole == "-":
                self.scope = outer
            elif hole == "fn":
                self.scope = [variable for variable in self.scope if variable.kind != "label"]
            elif hole[0].islower():
                parts.append(self.expand(hole))
            elif "=" in hole:
                letters[hole[0]] = self.expand(hole[2:])
                self.it = letters.get("V", outer_it)
            else:
                if ":" in hole:
                    new[hole[0]] = self.new_variable(hole.partition(":")[2], "@" * ("@" in hole))
                    letters[hole[0]] = new[hole[0]].name
                parts.append(letters[hole[0]])
        self.it = outer_it
        if not template.declares:
            self.scope = outer
        elif "F" in new:
            self.scope = [*outer, new["F"]]
        return parts

    def parameters(self) -> list[Variable]:
        has_class = any(variable.kind == "class" for variable in self.scope)
        kinds = [kind for kind in TAME if kind != "inst" or has_class] + ["int", "num", "obj", "arr", "bound", "long"] * 2
        others = self.random.choices(kinds, k=self.random.randint(*((0, 2) if self.theme.parameters else (2, 5))))
        return [self.new_variable(kind) for kind in ["int", *self.theme.parameters, *others]]

    def subject(self, parameters: list[Variable]) -> list[str | Tree]:
        outer = list(self.scope)
        # An assigned bound could be anything.
        self.scope = outer + [Variable(p.name, p.kind, p.kind != "bound") for p in parameters]
        strictness = self.random.choice(("", "'use strict';\n"))
        body = self.statements(self.random.randint(*self.theme.statement_counts))
        results: list[str | Tree] = []
        for variable in self.scope[len(outer) :]:
            if self.random.random() < (0.9 if variable.kind in ("int", "num", "bool", "str", "big", "any") else 0.3):
                results.append(Tree("result", [variable.name, ", "], ""))
        self.fuel = 5
        opening, last, closing = self.random.choice((("[", "", "]"), ("{ ", "last@: ", " }")))
        results += [last, self.make("any")]
        self.scope = outer
        names = ", ".join(parameter.declaration() for parameter in parameters)
        return [f"function subject@({names}) {{\n{strictness}", body, f"return {opening}", *results, f"{closing};\n}}\n"]

    def tame_inputs(self, parameters: list[Variable]) -> list[str | Tree]:
        parts: list[str | Tree] = []
        first = [self.make(f"tame_{parameter.kind}") for parameter in parameters]
        for index in range(3):
            inputs: list[str | Tree] = []
            for parameter, usual in zip(parameters, first):
                keeps_its_type = parameter.kind in STEADY and self.random.random() < 0.85
                inputs += [usual.text() if keeps_its_type else self.make(f"tame_{parameter.kind}"), ", "]
            parts.append(Tree("inputs", ["() => [", *inputs, "],\n"], "" if index else None))
        return parts

    def surprises(self, parameters: list[Variable]) -> list[str | Tree]:
        self.scope = self.scope + parameters
        names = ", ".join(parameter.declaration() for parameter in parameters)
        kinds = ["surprise"] * 3
        if self.seed % BATCH_SIZE == BATCH_SIZE - 1:
            kinds[self.random.randrange(2)] = "lasting_surprise"
        parts: list[str | Tree] = []
        for kind in kinds:
            self.fuel = 3
            changes = [self.make(kind), *(self.make("surprise") for _ in range(self.random.randrange(3)))]
            if self.random.random() < 0.4:
                integers = [parameter.name for parameter in parameters if parameter.kind == "int"]
                changes[:0] = [Tree("surprise", [f"{name} = ", self.make("odd_int"), ";"], "") for name in integers]
            parts.append(Tree("call", [f"({names}) => {{ ", *changes, f" return [{names}]; }},\n"], ""))
        return parts

    def program(self) -> Program:
        parts: list[str | Tree] = []
        self.loop_depth = MAX_LOOP_DEPTH - 1
        general_count = self.random.randint(0, 1 if self.theme.parameters else 5)
        for kind in [*self.theme.definitions, *["definition"] * general_count]:
            self.fuel = 5
            parts += [self.make(kind), "\n"]
        self.loop_depth = 0
        state = [Tree("result", [variable.name, ", "], "") for variable in self.scope]
        parameters = self.parameters()
        parts += self.subject(parameters)
        parts += [f"check({self.seed}, subject@, () => [", *state, "], [\n", *self.tame_inputs(parameters)]
        parts += ["], [\n", *self.surprises(parameters), "]);\n"]
        # What is defined is global, or else lives in a context.
        if self.random.random() < 0.5:
            parts = ["(function () {\n", *parts, "})();\n"]
        return Program(self.seed, Tree("program", parts))


def generate(seed: int, themes: list[str]) -> Program:
    return Generator(seed, themes).program()
