"""What the readers share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TextIO

FilePath = str | os.PathLike[str]


class FormatError(ValueError):
    """A file is not what it was taken for. The message names it."""


class Place(NamedTuple):
    """Lines and columns count from 1."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


def read_place(place: dict[str, Any] | None) -> Place | None:
    return Place(place["file"], place["line"], place["column"]) if place else None


def require_version(found: object, wanted: int) -> None:
    if found != wanted:
        raise ValueError(f"it is of version {found}, but this package reads version {wanted}")


@contextmanager
def reading(path: FilePath, what: str) -> Iterator[TextIO]:
    """Opens the file, and turns whatever is wrong with its contents into a FormatError."""
    with open(path, encoding="utf-8-sig", newline="") as file:
        try:
            yield file
        except KeyError as missing:
            raise FormatError(f"{os.fspath(path)} is not {what}: it lacks {missing}") from None
        except (ValueError, TypeError, AttributeError) as problem:
            raise FormatError(f"{os.fspath(path)} is not {what}: {problem}") from None
