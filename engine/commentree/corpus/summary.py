"""What a worker is asked about one file, and what it answers."""

import os
from collections.abc import Callable
from io import FileIO
from typing import Any, Literal

from msgspec import Struct

from commentree.syntax.languages.language import Kind, Placement
from commentree.unit.rules import BUILT_IN, DEFAULT, Rule

_NO_WAITING = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)

Packed = tuple[bytes, bytes]
"""A worker's answer as it travels and is cached: a `Summary` and a list of `Draft`, in msgpack."""

Depth = Literal["counts", "ids", "symbols"]
"""How much is asked: only a `Summary`; also the units, but with no symbols; or whole units."""


class OnDisk(Struct, frozen=True, gc=False):
    """A file that the worker reads for itself."""

    path: str
    size: int

    def open(self) -> FileIO:
        """Opening does not wait, in case a pipe has taken the file's place."""
        return FileIO(os.open(self.path, _NO_WAITING))

    def read(self) -> bytes:
        """The whole file. While it has the size that was seen, this takes half the calls."""
        descriptor = os.open(self.path, _NO_WAITING)
        try:
            data = os.read(descriptor, self.size + 1)
            if len(data) != self.size:
                data += FileIO(descriptor, closefd=False).readall() or b""
            return data
        finally:
            os.close(descriptor)


class Probe(Struct, frozen=True):
    """Extra work to do while a file is parsed: `function(analysis, groups, *arguments)`."""

    function: Callable[..., bytes]
    arguments: tuple[Any, ...]
    digest: bytes
    """Stands for the function's code and its arguments in the cache's keys."""
    definitions: bool = False
    """The function also needs the definitions that have no comment."""


class Question(Struct, frozen=True):
    """Everything that decides a worker's answer, apart from the file itself."""

    rule: Rule = BUILT_IN[DEFAULT]
    protect: tuple[str, ...] = ()
    interface: bool = False
    tests: bool = False
    """Tell the test code inside a file apart."""
    lines: bool = True
    decoded: bool = False
    """The bytes are UTF-8, whatever encoding they declare."""
    probe: Probe | None = None
    cross_check: bool = False
    """Run the whole-file query beside the lexer, and doubt the file where they disagree."""
    depth: Depth = "symbols"
    code: Literal["none", "digests", "text"] = "none"
    """How much to tell of the code that each unit is attached to. Its text is too big to cache."""


class Cell(Struct, frozen=True, array_like=True, gc=False):
    """The units of a file that share a language, a kind and a placement."""

    language: str
    kind: Kind
    placement: Placement
    units: int
    protected: int


class KindLines(Struct, frozen=True, array_like=True, gc=False):
    """The lines of a file whose first comment is of one kind."""

    kind: Kind
    comment: int
    mixed: int


class Lines(Struct, frozen=True, array_like=True, gc=False):
    total: int = 0
    blank: int = 0
    by_kind: tuple[KindLines, ...] = ()


class InnerTests(Struct, frozen=True, array_like=True, gc=False):
    """The test code inside a file that also has other code."""

    ranges: tuple[tuple[int, int], ...]
    """The first and the last line of each stretch."""
    cells: tuple[Cell, ...]
    lines: Lines

    def holds(self, line: int) -> bool:
        return any(first <= line <= last for first, last in self.ranges)


class Summary(Struct, frozen=True, array_like=True, gc=False):
    language: str | None = None
    """None if the file was not analysed."""
    left_out: str | None = None
    """Why the file's content leaves it out, if it does."""
    doubt: str | None = None
    cells: tuple[Cell, ...] = ()
    lines: Lines = Lines()
    interface: bytes = b""
    """An `Interface`, if the question asks for it."""
    tests: InnerTests | None = None
    probed: bytes = b""
    code: bytes = b""
    """Each `Attachment` once, and each unit's index among them: thousands may share a line."""
