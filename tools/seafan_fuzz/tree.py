"""A program as a tree of text, which is what lets the shrinker cut it and keep it valid."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(eq=False)
class Tree:
    kind: str
    parts: list[str | Tree]
    simplest: str | None = None  # text that may always stand in its place

    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text() for part in self.parts)

    def descendants(self) -> Iterator[Tree]:
        for part in self.parts:
            if isinstance(part, Tree):
                yield part
                yield from part.descendants()


@dataclass
class Program:
    seed: int
    tree: Tree

    def text(self) -> str:
        return self.tree.text().replace("@", f"_{self.seed}")
