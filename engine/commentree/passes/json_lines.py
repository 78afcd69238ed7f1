"""Reading the JSON lines that an author or a second reader hands in."""

import json
import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from commentree.errors import CommentreeError, Refused
from commentree.syntax.decoding import Source

T = TypeVar("T")

_QUOTED = 80
_OBJECT_START = re.compile(r"(?m)(?:^[ \t]*```\w*[ \t]*$|[\s,\[\]])*")
"""Skips what an array, or a model's code fence, puts around the objects."""


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Each value and its line. What is no JSON counts to the end of its line."""
    scanner, number, start, end = json.JSONDecoder(), 1, 0, 0
    while (found := _OBJECT_START.match(text, end)) and found.end() < len(text):
        number, start = number + text.count("\n", start, found.end()), found.end()
        try:
            end = scanner.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            end = text.find("\n", start) + 1 or len(text)
        yield number, text[start:end]


class BadLine(CommentreeError):
    def __init__(self, name: str, line: int, cause: str, remedy: str) -> None:
        super().__init__(f"{name}, line {line}: {cause}", remedy)
        self.line = line


def numbered(
    data: bytes, name: str, kind: type[T], remedy: str
) -> tuple[list[tuple[int, T]], list[BadLine]]:
    """The objects with their lines, and what could not be read. An object may span lines."""
    decoder, found, errors = msgspec.json.Decoder(kind), [], []
    for number, piece in _pieces(Source(data).view.decode()):
        try:
            found.append((number, decoder.decode(piece)))
        except (msgspec.MsgspecError, RecursionError) as error:
            typed = " ".join(piece[:_QUOTED].split()) + ("…" if piece[_QUOTED:] else "")
            errors.append(BadLine(name, number, f"{error}, in {typed}", remedy))
    return found, errors


def read(data: bytes, name: str, kind: type[T], remedy: str) -> list[T]:
    """The objects in the data. If any cannot be read, this raises `Refused`."""
    found, errors = numbered(data, name, kind, remedy)
    if errors:
        raise Refused([*errors])
    return [each for _, each in found]
