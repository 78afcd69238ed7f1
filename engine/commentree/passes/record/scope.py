"""How a record writes paths, ranges of lines, and the list of both that is its scope."""

import json
import posixpath
import re
from collections.abc import Iterable

from msgspec import Struct

_RANGE = re.compile(r"([0-9]{1,9})(?:\s*[-\N{EN DASH}]\s*([0-9]{1,9}))?")
_RANGED = re.compile(r"(.*):([0-9]+-[0-9]+)", re.DOTALL)
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_ITEM = re.compile(rf"\s*({_QUOTED}[^,]*|[^,]+)")


class ScopeItem(Struct, frozen=True):
    path: str
    lines: tuple[int, int] | None = None
    """Only the units that start in these lines, both included."""

    def holds(self, start_line: int) -> bool:
        return self.lines is None or self.lines[0] <= start_line <= self.lines[1]

    def __str__(self) -> str:
        return write_path(self.path) + (":{}-{}".format(*self.lines) if self.lines else "")


def read_range(text: str) -> tuple[int, int]:
    """The first and last line of `N` or `A-B`. Like each reader here, it raises ValueError."""
    match = _RANGE.fullmatch(text)
    if not match or not 0 < int(match[1]) <= int(match[2] or match[1]):
        raise ValueError(f"{text!r} is no range of lines")
    return int(match[1]), int(match[2] or match[1])


def write_range(start: int, end: int) -> str:
    return f"{start}" if start == end else f"{start}-{end}"


def is_inside(path: str) -> bool:
    """Whether a typed path stays inside the repository, so that git may be asked about it."""
    return "\0" not in path and {"", ".", ".."}.isdisjoint(path.split("/"))


def read_path(text: str) -> str:
    """A record's path. A backslash is Windows' separator, unless the path is quoted."""
    try:
        given = json.loads(text) if text.startswith('"') else text.replace("\\", "/")
        given.encode(errors="surrogateescape")
    except ValueError as error:
        raise ValueError(f"{text} is badly quoted") from error
    path: str = posixpath.normpath(given)
    if not is_inside(path):
        raise ValueError(f"{given!r} is no path inside the repository")
    return path


def write_path(path: str) -> str:
    odd = re.search(r'[,\\]|^[" ]| $', path) or _RANGED.fullmatch(path)
    if odd or not path.isprintable():
        return json.dumps(path, ensure_ascii=not path.isprintable())
    return path


def _read_item(text: str) -> ScopeItem:
    match = _RANGED.fullmatch(text)
    if match:
        return ScopeItem(read_path(match[1]), read_range(match[2]))
    return ScopeItem(read_path(text))


def read_scope(text: str) -> tuple[ScopeItem, ...]:
    items = (item.strip() for item in _ITEM.findall(text))
    return tuple(dict.fromkeys(_read_item(item) for item in items if item))


def write_scope(items: Iterable[ScopeItem]) -> str:
    return ",".join(map(str, items))
