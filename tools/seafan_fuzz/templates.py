"""Reads the grammar's templates, and draws among those of a kind."""

import itertools
import random
import re
from collections.abc import Callable

from .grammar import TEMPLATES, THEMES

PLACEHOLDER = re.compile(r"\$([-+]|[A-Z]=[a-z_]+|[A-Z]@?(?::[a-zA-Z]+)?|[a-z_]+)")
# A template this heavy is a staple, which no taste makes rarer.
STAPLE_WEIGHT = 6
QUICK_DRAWS = 8


class Template:
    def __init__(self, line: str) -> None:
        weighted = re.match(r"(\d+)\* (.*)", line)
        self.weight = int(weighted[1]) if weighted else 1
        text = weighted[2] if weighted else line
        split = PLACEHOLDER.split(text)
        # Each is some text, and the placeholder after it.
        self.pieces: list[tuple[str, str]] = list(itertools.zip_longest(split[0::2], split[1::2], fillvalue=""))
        self.holes = {hole.rpartition("=")[2] for hole in split[1::2]}
        self.declares = text.endswith("$+")
        self.is_loop = text.startswith("for (")
        self.needs = {hole for hole in self.holes if hole.startswith(("var_", "mut_"))}
        # A template that declares a variable and then makes it $it needs none from outside.
        self.needs -= {f"var_{kind.lower()}" for kind in re.findall(r"(?i):([a-z]+)(?=.*\$V=var_\1\b)", text)}
        if "inst" in self.holes:
            self.needs.add("var_class")
        if "loop" in self.holes or self.is_loop:
            self.needs.add("room for a loop")


Grammar = dict[str, list[Template]]


def parse(templates: dict[str, str]) -> Grammar:
    return {kind: [Template(line.strip()) for line in text.strip().splitlines()] for kind, text in templates.items()}


GENERAL = parse(TEMPLATES)
THEMED = {name: parse(theme.templates) for name, theme in THEMES.items()}


class Chooser:
    """Each program has its own tastes, so that rare templates meet one another."""

    def __init__(self, grammar: Grammar, chance: random.Random, tastes: tuple[float, float, float]) -> None:
        self.grammar = grammar
        self.chance = chance
        self.tastes = tastes
        self.weights: dict[str, tuple[list[float], list[float]]] = {}

    def weights_of(self, kind: str) -> tuple[list[float], list[float]]:
        """The weights, and their running sums."""
        if kind not in self.weights:
            templates = self.grammar[kind]
            tastes = self.chance.choices(self.tastes, cum_weights=(5, 9, 10), k=len(templates))
            weights = [t.weight * (taste if t.weight < STAPLE_WEIGHT else max(taste, 1)) for t, taste in zip(templates, tastes)]
            self.weights[kind] = weights, list(itertools.accumulate(weights))
        return self.weights[kind]

    def choose(self, kind: str, fits: Callable[[Template], bool]) -> Template | None:
        templates = self.grammar[kind]
        if len(templates) == 1:
            return templates[0] if fits(templates[0]) else None
        weights, sums = self.weights_of(kind)
        # Drawing again is cheaper than finding all that fit, and gives the same odds.
        for _ in range(QUICK_DRAWS):
            if fits(template := self.chance.choices(templates, cum_weights=sums)[0]):
                return template
        weights = [weight * fits(template) for template, weight in zip(templates, weights)]
        return self.chance.choices(templates, weights)[0] if any(weights) else None
