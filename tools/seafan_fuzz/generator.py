"""Makes the program of a seed from the templates of the grammar."""

import random
import re
from dataclasses import dataclass

from .grammar import TEMPLATES
from .grammar.inputs import TAME
from .tree import Program, Tree

# Seeds that share a process. Only the last of them may change the built-in objects.
BATCH_SIZE = 25
MAX_LOOP_DEPTH = 2
MAX_DEPTH = 9
PLACEHOLDER = re.compile(r"(\$(?:[-+]|[A-Z]@?(?::[a-zA-Z]+)?|[a-z_]+))")
STATEMENTS = ("statement", "loop", "declaration", "definition", "surprise", "effect", "lasting_surprise")
SIMPLEST = {"int": "1", "num": "0.5", "bool": "true", "str": "'a'", "any": "0", "index": "0", "lane": "1", "bound": "2", "odd": "0",
            "obj": "({ i@: 1, d@: 0.5 })", "arr": "[1, 2]", "big": "1n", "block": "{}", **dict.fromkeys(STATEMENTS, "")}  # fmt: skip
# For each kind that can nest without end, what it may no longer hold once the fuel is spent.
NESTING = {"statement", "block", "loop"}
VALUES = {"int", "num", "bool", "str", "any", "obj", "inst", "arr", "fun", "ranged", "key", "lane", "big"}
CUT_OFF = {"statement": NESTING, "odd": {"effect"}, **dict.fromkeys([*VALUES, "index", "bound"], VALUES | NESTING)}


@dataclass(frozen=True)
class Variable:
    name: str
    kind: str
    is_assignable: bool


class Template:
    def __init__(self, line: str) -> None:
        weighted = re.match(r"(\d+)\* (.*)", line)
        self.weight = int(weighted[1]) if weighted else 1
        self.pieces = [piece for piece in PLACEHOLDER.split(weighted[2] if weighted else line) if piece]
        self.holes = {piece[1:] for piece in self.pieces if PLACEHOLDER.fullmatch(piece)}
        self.needs = {hole for hole in self.holes if hole.startswith(("var_", "mut_"))}
        if "inst" in self.holes:
            self.needs.add("var_class")
        if "loop" in self.holes:
            self.needs.add("room for a loop")


GRAMMAR = {kind: [Template(line.strip()) for line in text.strip().splitlines()] for kind, text in TEMPLATES.items()}


class Generator:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.scope: list[Variable] = []
        self.name_count = 0
        self.depth = 0
        self.loop_depth = 0
        self.fuel = 0
        self.weights: dict[str, list[float]] = {}

    def weights_of(self, kind: str) -> list[float]:
        """Each program has its own tastes, so that rare templates meet one another."""
        if kind not in self.weights:
            tastes = self.random.choices((0.02, 1, 6), (5, 4, 1), k=len(GRAMMAR[kind]))
            self.weights[kind] = [
                template.weight * (taste if template.weight < 6 else max(taste, 1))
                for template, taste in zip(GRAMMAR[kind], tastes)
            ]
        return self.weights[kind]

    def choose(self, kind: str) -> Template:
        available = {f"var_{variable.kind}" for variable in self.scope}
        available |= {f"mut_{variable.kind}" for variable in self.scope if variable.is_assignable}
        if self.loop_depth < MAX_LOOP_DEPTH:
            available.add("room for a loop")
        choices = [pair for pair in zip(GRAMMAR[kind], self.weights_of(kind)) if pair[0].needs <= available]
        if kind in CUT_OFF and (self.fuel <= 0 or self.depth >= MAX_DEPTH):
            choices = [pair for pair in choices if not pair[0].holes & CUT_OFF[kind]] or choices[:1]
        templates, weights = zip(*choices)
        chosen: Template = self.random.choices(templates, weights)[0]
        return chosen

    def new_variable(self, kind: str, suffix: str = "") -> Variable:
        self.name_count += 1
        return Variable(f"{kind.lower()}{self.name_count}{suffix}", kind.lower(), kind.islower())

    def variable(self, hole: str) -> str:
        use, kind = hole.split("_")
        return self.random.choice([v for v in self.scope if v.kind == kind and (use == "var" or v.is_assignable)]).name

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
        template = self.choose(kind)
        self.fuel -= kind in CUT_OFF
        self.depth += 1
        self.loop_depth += kind == "loop"
        parts = self.fill(template)
        self.loop_depth -= kind == "loop"
        self.depth -= 1
        return Tree(kind, parts, SIMPLEST.get(kind))

    def fill(self, template: Template) -> list[str | Tree]:
        outer = list(self.scope)
        new: dict[str, Variable] = {}
        parts: list[str | Tree] = []
        for piece in template.pieces:
            hole = piece[1:]
            if hole not in template.holes or piece[0] != "$":
                parts.append(piece)
            elif hole == "+":
                self.scope += [variable for letter, variable in new.items() if letter != "F"]
            elif hole == "-":
                self.scope = list(outer)
            elif hole == "fn":
                self.scope = [variable for variable in self.scope if variable.kind != "label"]
            elif hole[0].isupper():
                if ":" in hole:
                    new[hole[0]] = self.new_variable(hole.partition(":")[2], "@" * ("@" in hole))
                parts.append(new[hole[0]].name)
            else:
                parts.append(self.variable(hole) if hole in template.needs else self.make(hole))
        if template.pieces[-1] != "$+":
            self.scope = outer
        elif "F" in new:
            self.scope = [*outer, new["F"]]
        return parts

    def parameters(self) -> list[Variable]:
        has_class = any(variable.kind == "class" for variable in self.scope)
        kinds = [kind for kind in TAME if kind != "inst" or has_class] + ["int", "num", "obj", "arr", "bound", "long"] * 2
        return [self.new_variable(kind) for kind in ["int", *self.random.choices(kinds, k=self.random.randint(2, 5))]]

    def subject(self, parameters: list[Variable]) -> list[str | Tree]:
        outer = list(self.scope)
        # An assigned bound could be anything.
        self.scope += [Variable(p.name, p.kind, p.kind != "bound") for p in parameters]
        strictness = self.random.choice(("", "'use strict';\n"))
        body = self.statements(self.random.randint(2, 6))
        results: list[str | Tree] = []
        for variable in self.scope[len(outer) :]:
            if self.random.random() < (0.9 if variable.kind in ("int", "num", "bool", "str", "big") else 0.3):
                results.append(Tree("result", [variable.name, ", "], ""))
        self.fuel = 5
        opening, last, closing = self.random.choice((("[", "", "]"), ("{ ", "last@: ", " }")))
        results += [last, self.make("any")]
        self.scope = outer
        names = ", ".join(parameter.name for parameter in parameters)
        return [f"function subject@({names}) {{\n{strictness}", body, f"return {opening}", *results, f"{closing};\n}}\n"]

    def tame_inputs(self, parameters: list[Variable]) -> list[str | Tree]:
        parts: list[str | Tree] = []
        first = [self.make(f"tame_{parameter.kind}") for parameter in parameters]
        for index in range(3):
            inputs: list[str | Tree] = []
            for parameter, usual in zip(parameters, first):
                keeps_its_type = parameter.kind in ("typed", "long", "fun", "inst") and self.random.random() < 0.85
                inputs += [usual.text() if keeps_its_type else self.make(f"tame_{parameter.kind}"), ", "]
            parts.append(Tree("inputs", ["() => [", *inputs, "],\n"], "" if index else None))
        return parts

    def surprises(self, parameters: list[Variable]) -> list[str | Tree]:
        self.scope += parameters
        names = ", ".join(parameter.name for parameter in parameters)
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
        for _ in range(self.random.randint(0, 5)):
            self.fuel = 5
            parts += [self.make("definition"), "\n"]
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


def generate(seed: int) -> Program:
    return Generator(seed).program()
