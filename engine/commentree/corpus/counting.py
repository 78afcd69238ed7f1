"""Adds up the units and lines of a scan."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, get_args

from msgspec import Struct, field

from commentree.corpus.coverage import COMPARED
from commentree.corpus.files import File, Problem
from commentree.corpus.scanner import Scanner
from commentree.corpus.summary import Cell, Summary
from commentree.errors import CommentreeError
from commentree.phrases import shown
from commentree.syntax.languages.language import Kind, Placement

if TYPE_CHECKING:
    from commentree.syntax.interface.model import Item

By = Literal["language", "directory", "file", "kind", "root"]

_BATCH = 4096
_CELLS = attrgetter("cells")


class Tally(Struct, kw_only=True):
    """One row of a count, or its total."""

    key: str | None = None
    files: int = 0
    units: int = 0
    protected: int = 0
    kinds: dict[str, int] = field(default_factory=lambda: dict.fromkeys(get_args(Kind), 0))
    placements: dict[str, int] = field(
        default_factory=lambda: dict.fromkeys(get_args(Placement), 0)
    )
    lines: int = 0
    code_lines: int = 0
    comment_lines: int = 0
    mixed_lines: int = 0
    blank_lines: int = 0
    definitions: int | None = None
    documented: int | None = None


class Count(Struct, frozen=True, omit_defaults=True):
    rule: str
    total: Tally
    rows: list[Tally]
    problems: list[Problem]
    not_compared: list[str] | None = None
    """The languages whose definitions were counted by rules not yet compared with their tool's."""


def _add_files(tallies: list[Tally], summaries: list[Summary]) -> None:
    lines = [summary.lines for summary in summaries]
    by_kind = [each for counted in lines for each in counted.by_kind]
    total, blank = sum([each.total for each in lines]), sum([each.blank for each in lines])
    comment, mixed = sum([each.comment for each in by_kind]), sum([each.mixed for each in by_kind])
    for tally in tallies:
        tally.files += len(summaries)
        tally.lines += total
        tally.blank_lines += blank
        tally.comment_lines += comment
        tally.mixed_lines += mixed


def _add_units(tallies: list[Tally], cell: Cell, copies: int) -> None:
    units = cell.units * copies
    for tally in tallies:
        tally.units += units
        tally.kinds[cell.kind] += units
        tally.placements[cell.placement] += units
        tally.protected += cell.protected * copies


def _add_kinds(rows: dict[str, Tally], summary: Summary, kinds: set[Kind]) -> None:
    """A kind's row has the files that hold such units, and the lines of such comments."""
    for kind in kinds:
        rows[kind].files += 1
    for counted in summary.lines.by_kind:
        if counted.kind in kinds:
            row = rows[counted.kind]
            row.lines += counted.comment + counted.mixed
            row.comment_lines += counted.comment
            row.mixed_lines += counted.mixed


def _with_definitions(
    scanner: Scanner, note: "Callable[[File, list[Item]], None]"
) -> Iterator[File]:
    """The scan's files. After those of each tree, `note` gets each one's public definitions."""
    from commentree.corpus.coverage.public import public_definitions

    with scanner.reader as reader:
        for revision, own in groupby(scanner.files(), attrgetter("revision")):
            files = list(own)
            yield from files
            shipped = [] if scanner.options.tests == "only" else files
            found = public_definitions(reader, revision, {f.path: f.interface() for f in shipped})
            for file in files:
                note(file, found.get(file.path, []))
            revision.close()
            revision.forget()


def _place_namer(by: By, depth: int | None) -> Callable[[File], str]:
    def place(file: File) -> str:
        if by == "root":
            return shown(file.revision.root)
        path = file.path if by == "file" else "/".join(file.path.split("/")[:-1][:depth])
        return "/".join(filter(None, [None if file.root == "." else file.root, path])) or "."

    return place


def tally_up(scanner: Scanner, by: By = "language", depth: int | None = None) -> Count:
    if by not in get_args(By):
        raise CommentreeError(f"cannot count by {by!r}", f"Choose from {', '.join(get_args(By))}.")
    options = scanner.options

    def wants(cell: Cell) -> bool:
        return options.wants(cell.language, cell.kind, cell.placement)

    start = 0 if options.documented else None
    rows: dict[str, Tally] = defaultdict(lambda: Tally(definitions=start, documented=start))
    total, place = Tally(definitions=start, documented=start), _place_namer(by, depth)
    for revision in scanner.named if by == "root" else ():
        rows[shown(revision.root)] = Tally(definitions=start, documented=start)
    languages: set[str] = set()

    def add_definitions(file: File, items: "list[Item]") -> None:
        key = (file.language or "") if by == "language" else place(file)
        for tally in [total] if by == "kind" else [total, rows[key]]:
            tally.definitions = (tally.definitions or 0) + len(items)
            tally.documented = (tally.documented or 0) + sum(item.documented for item in items)
        languages.update([file.language or ""] if items else [])

    results = _with_definitions(scanner, add_definitions) if options.documented else scanner.files()
    while batch := list(islice(results, _BATCH)):
        files: dict[str, list[Summary]] = defaultdict(list)
        for result in batch:
            key = result.summary.language if by in ("language", "kind") else place(result)
            files[key or ""].append(result.summary)
        for key, summaries in files.items():
            _add_files([total] if by == "kind" else [total, rows[key]], summaries)
            for cell, copies in Counter(chain.from_iterable(map(_CELLS, summaries))).items():
                if wants(cell):
                    own = {"kind": cell.kind, "language": cell.language}.get(by, key)
                    _add_units([total, rows[own]], cell, copies)
            for summary in summaries if by == "kind" else ():
                _add_kinds(rows, summary, {cell.kind for cell in summary.cells if wants(cell)})
    for key, row in rows.items():
        row.key = key
    for row in (total, *rows.values()):
        row.code_lines = row.lines - row.blank_lines - row.comment_lines - row.mixed_lines
    ordered = [rows[key] for key in sorted(rows)]
    if by in ("language", "kind"):
        ordered.sort(key=lambda row: -row.units)
    not_compared = sorted(languages - COMPARED) if options.documented else None
    return Count(scanner.rule, total, ordered, scanner.problems, not_compared)
