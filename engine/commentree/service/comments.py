"""Lists and counts the comments of a tree."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Literal, cast, get_args

from msgspec import Struct, structs

from commentree.corpus.counting.results import UNOWNED as UNOWNED
from commentree.corpus.counting.results import By as By
from commentree.corpus.counting.results import Count as Count
from commentree.corpus.counting.results import Every as Every
from commentree.corpus.counting.results import FileCount as FileCount
from commentree.corpus.counting.results import Point as Point
from commentree.corpus.counting.results import Tally as Tally
from commentree.corpus.counting.run import Counting
from commentree.corpus.revision import Origin, origin_of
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
    origin: Origin


def scan(request: ScanRequest, changed: bool = False) -> UnitStream:
    """Every unit, in order of path and position.

    With `changed`, only those that the change behind `since` wrote, or changed the code of.
    """
    if changed and request.options.since is None:
        raise CommentreeError("--changed needs a change to look at", "Add --since REV.")
    scanner = request.start()
    units = _touched(scanner) if changed else scanner.units()
    origin = origin_of(scanner.named, request.has_several_trees)
    return UnitStream(scanner.rule, units, scanner.problems, origin)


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
    request: ScanRequest,
    by: By | Sequence[By] = "language",
    depth: int | None = None,
    documented: bool = False,
    *,
    against: str | None = None,
    history: int | None = None,
    every: Every | None = None,
    each_file: Callable[[FileCount], None] | None = None,
) -> Count:
    """Units and lines; with `documented`, also the public definitions that have documentation.

    It can compare them with the merge base of `against`, and give a `history` of so many points.
    `each_file` is given the numbers of each file apart.
    """
    groups = list(dict.fromkeys(by)) if isinstance(by, list | tuple) and by else [by]
    for group in groups:
        _require(group in get_args(By), f"cannot count by {group!r}", _choose_from(By))
    for name, number in {"--depth": depth, "--history": history}.items():
        is_valid = number is None or (type(number) is int and number > 0)
        _require(is_valid, f"{name} cannot be {number!r}", "Give a whole number from 1.")
    _require(not depth or "directory" in groups, "--depth needs folders", "Add --by directory.")
    _require(isinstance(against, str | None), f"{against!r} is no revision", "Give its name.")
    _require(every in (None, *get_args(Every)), f"no point every {every!r}", _choose_from(Every))
    _require(bool(history or not every), "--every needs a history", "Add --history N.")
    line, rev = None, request.options.rev
    if history:
        from commentree.corpus.counting.history import History

        remedy = "Leave out --since, or compare with --against."
        _require(request.options.since is None, "a history counts whole commits", remedy)
        rev = "HEAD" if rev is None else rev
        line = History(request.located(), rev, history, every or "month")
    options = structs.replace(request.options, documented=documented, rev=rev)
    counting = Counting(
        options, cast(list[By], groups), depth, against, line, each_file, request.name_left_out
    )
    with closing(counting):
        return counting.run(request.start(None, counting.versions, documented=documented, rev=rev))


def _choose_from(choices: object) -> str:
    return f"Choose from {', '.join(get_args(choices))}."


def _require(holds: bool, cause: str, remedy: str) -> None:
    if not holds:
        raise CommentreeError(cause, remedy)


def _size(row: Tally, sort: Sort) -> int:
    return int(getattr(row, f"{sort}_lines" if sort in ("code", "comment") else sort))


def ranked(counted: Count, sort: Sort | None, top: int | None = None) -> Count:
    """The first `top` rows, by name or with the largest first. The total stays that of all."""
    sort = sort or ("units" if counted.total.definitions is None else "undocumented")
    is_valid = top is None or (type(top) is int and top >= 0)
    _require(is_valid, f"--top cannot be {top!r}", "Give a whole number, or 0 for all.")
    _require(sort in get_args(Sort), f"cannot sort by {sort!r}", _choose_from(Sort))

    def first(rows: list[Tally]) -> list[Tally]:
        rows = sorted(rows, key=lambda row: (0 if sort == "name" else -_size(row, sort), row.key))
        return rows[: top or None]

    points = counted.history and [structs.replace(p, rows=first(p.rows)) for p in counted.history]
    return structs.replace(counted, rows=first(counted.rows), history=points)


def falls_under(counted: Count, percent: float) -> bool:
    """Whether less than `percent` of the public definitions are documented."""
    is_valid = isinstance(percent, int | float) and 0 <= percent <= 100
    _require(is_valid, f"--fail-under cannot be {percent!r}", "Give a number from 0 to 100.")
    documented, definitions = counted.total.documented or 0, counted.total.definitions or 0
    # Dividing rounds as `percent` was rounded, whereas 64.4 * 250 comes to more than 16,100.
    return definitions > 0 and 100 * documented / definitions < percent
