"""A theme makes a program dwell on one subject, so that things meet that the whole grammar would seldom bring together."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Theme:
    share: int  # of the programs, relative to the other themes
    # Kinds of its own, and templates that it prefers for the general kinds wherever its first kind of parameter is in scope.
    templates: dict[str, str] = field(default_factory=dict)
    # The kinds that every program of the theme defines first, and those that its function takes.
    definitions: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()
    statement_counts: tuple[int, int] = (1, 4)
    is_default: bool = True  # not if node 20, a default engine, lacks what it uses, or old seeds are to keep their programs
    # Draws a program's roles. Where the role "yes" is played by "array", $yes_item means $array_item.
    cast: Callable[[random.Random], dict[str, str]] = lambda chance: {}
