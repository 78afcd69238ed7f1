"""Lists and counts the comments of a tree."""

from collections.abc import Generator
from contextlib import closing
from typing import Literal, get_args

from msgspec import Struct, structs

from commentree.corpus.counting import By as By
from commentree.corpus.counting import Count as Count
from commentree.corpus.counting import Tally as Tally
from commentree.corpus.counting import tally_up
from commentree.corpus.scanner import Scanner
from commentree.errors import CommentreeError
from commentree.service.scanning import Problem, ScanRequest
from commentree.unit.model import Unit as Unit

Sort = Literal["name", "units", "files", "lines", "code", "comment", "undocumented"]


class UnitStream(Struct):
    """A scan's result. `units` gives a list for each file; `problems` fills as they are read."""

    rule: str
    units: Generator[list[Unit], None, None]
    problems: list[Problem]


def scan(request: ScanRequest, changed: bool = False) -> UnitStream:
    """Every unit, in order of path and position.

    With `changed`, only those that the change behind `since` wrote, or changed the code of.
    """
    if changed and request.options.since is None:
        raise CommentreeError("--changed needs a change to look at", "Add --since REV.")
    scanner = request.start()
    units = _touched(scanner) if changed else scanner.units()
    return UnitStream(scanner.rule, units, scanner.problems)


def _touched(scanner: Scanner) -> Generator[list[Unit], None, None]:
    from commentree.corpus.change import Pairing

    with scanner.reader as reader, closing(scanner.units()) as files:
        wanted = {
            scanner.root_of(revision): {unit.id for unit in Pairing(reader, change).touched()}
            for revision in scanner.named
            if (change := scanner.change_of(revision))
        }
        for units in files:
            ids = wanted.get(units[0].root)
            if chosen := [unit for unit in units if ids is None or unit.id in ids]:
                yield chosen


def count(
    request: ScanRequest, by: By = "language", depth: int | None = None, documented: bool = False
) -> Count:
    """Units and lines; with `documented`, also the public definitions that have documentation."""
    return tally_up(request.start(documented=documented), by, depth)


def _size(row: Tally, sort: Sort) -> int:
    if sort == "undocumented":
        return (row.definitions or 0) - (row.documented or 0)
    return int(getattr(row, f"{sort}_lines" if sort in ("code", "comment") else sort))


def ranked(counted: Count, sort: Sort, top: int | None = None) -> Count:
    """The first `top` rows, by name or with the largest first. The total stays that of all."""
    if sort not in get_args(Sort):
        raise CommentreeError(f"cannot sort by {sort!r}", f"Choose {', '.join(get_args(Sort))}.")
    rows = sorted(counted.rows, key=lambda r: (0 if sort == "name" else -_size(r, sort), r.key))
    return structs.replace(counted, rows=rows[:top])


def falls_under(counted: Count, percent: float) -> bool:
    """Whether less than `percent` of the public definitions are documented."""
    return 100 * (counted.total.documented or 0) < percent * (counted.total.definitions or 0)
