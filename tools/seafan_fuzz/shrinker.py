"""Makes a program smaller for as long as it still fails."""

import time
from collections.abc import Callable, Iterator

from .generator import STATEMENTS
from .tree import Tree


def may_replace(outer: Tree, inner: Tree) -> bool:
    if outer.kind in ("statement", "loop"):
        return inner.kind in (*STATEMENTS, "block")
    return inner.kind == outer.kind or (outer.kind in ("num", "any") and inner.kind in ("int", "num"))


def replacements(tree: Tree) -> Iterator[list[str | Tree]]:
    if tree.simplest is not None and len(tree.simplest) < len(tree.text()):
        yield [tree.simplest]
    yield from (inner.parts for inner in list(tree.descendants()) if may_replace(tree, inner))


def shrink(program: Tree, still_fails: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds

    def simplify(tree: Tree) -> bool:
        original = tree.parts
        for tree.parts in replacements(tree):
            if time.monotonic() > deadline:
                break
            if still_fails():
                return True
            tree.parts = original
        tree.parts = original
        return False

    has_shrunk = True
    while has_shrunk:
        has_shrunk = False
        # Outer parts go first, and later statements before the declarations that they use.
        level = [program]
        while level:
            for tree in reversed(level):
                has_shrunk |= tree is not program and simplify(tree)
            level = [part for tree in level for part in tree.parts if isinstance(part, Tree)]
