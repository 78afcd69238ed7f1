"""The running sums of a count, to which files are added and from which they are taken again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, product, repeat
from operator import attrgetter

from msgspec import Struct, structs

from commentree.corpus.counting.results import UNOWNED, By, Tally, combined
from commentree.corpus.files import File
from commentree.corpus.options import Options
from commentree.corpus.summary import Cell, Summary
from commentree.phrases import shown
from commentree.syntax.interface.model import Item

Names = tuple[str, ...]
Place = tuple[Names, ...]
"""A file's names under each `By`. Only under `owner` can it have several."""
OwnersOf = Callable[[str], Names]

_CELLS, _LINES, _BY_KIND = attrgetter("cells"), attrgetter("lines"), attrgetter("by_kind")


def nobody(path: str) -> Names:
    return ()


class Sums(Struct, array_like=True):
    total: Tally
    rows: list[tuple[Names, Tally]]


class Table:
    """A count's rows and total. A file is in the row of each owner, and once in the total."""

    def __init__(self, by: Sequence[By], depth: int | None, options: Options) -> None:
        self._by, self._depth, self._options = tuple(by), depth, options
        self.layout = (self._by, depth)
        """What decides the rows, beside the options."""
        self._total = self._zero()
        self._rows: dict[Names, Tally] = defaultdict(self._zero)

    def _zero(self) -> Tally:
        start = 0 if self._options.documented else None
        return Tally(definitions=start, documented=start)

    def _places(self, files: Sequence[File], owners_of: OwnersOf) -> Iterable[Place]:
        def names(by: By) -> Iterable[Names]:
            if by == "owner":
                return [owners_of(file.path) or (UNOWNED,) for file in files]
            if by == "root":
                return repeat((shown(files[0].revision.root),), len(files))
            if by in ("language", "kind"):
                return [(file.summary.language or "",) for file in files]
            return [(self._path_of(file, by),) for file in files]

        return zip(*map(names, self._by), strict=True) if files else ()

    def _path_of(self, file: File, by: By) -> str:
        path = file.path if by == "file" else "/".join(file.path.split("/")[:-1][: self._depth])
        return "/".join(filter(None, [None if file.root == "." else file.root, path])) or "."

    def _rows_at(self, place: Place, **own: str) -> list[Tally]:
        """The rows of a place, where `own` gives a language or a kind other than the file's."""
        names = [(own[by],) if by in own else at for by, at in zip(self._by, place, strict=True)]
        return [self._rows[key] for key in product(*names)]

    def _for_whole_files(self, place: Place) -> list[Tally]:
        return [self._total] if "kind" in self._by else [self._total, *self._rows_at(place)]

    def add(self, files: Sequence[File], owners_of: OwnersOf, sign: int = 1) -> None:
        """Add files of one tree, or with a `sign` of -1 take them away."""
        groups: dict[Place, list[Summary]] = defaultdict(list)
        for place, file in zip(self._places(files, owners_of), files, strict=True):
            groups[place].append(file.summary)
        for place, summaries in groups.items():
            _add_lines(self._for_whole_files(place), summaries, sign)
            for cell, copies in Counter(chain.from_iterable(map(_CELLS, summaries))).items():
                if self._wants(cell):
                    rows = self._rows_at(place, language=cell.language, kind=cell.kind)
                    _add_units([self._total, *rows], cell, sign * copies)
            for summary in summaries if "kind" in self._by else ():
                self._add_kinds(place, summary, sign)

    def _wants(self, cell: Cell) -> bool:
        return self._options.wants(cell.language, cell.kind, cell.placement)

    def _add_kinds(self, place: Place, summary: Summary, sign: int) -> None:
        """A kind's row has the files that hold such units, and the lines of such comments."""
        lines = {counted.kind: counted for counted in summary.lines.by_kind}
        for kind in {cell.kind for cell in summary.cells if self._wants(cell)}:
            for row in self._rows_at(place, kind=kind):
                row.files += sign
                if counted := lines.get(kind):
                    row.lines += sign * (counted.comment + counted.mixed)
                    row.comment_lines += sign * counted.comment
                    row.mixed_lines += sign * counted.mixed

    def add_definitions(
        self, file: File, items: Sequence[Item], owners_of: OwnersOf, sign: int = 1
    ) -> None:
        documented = sum(item.documented for item in items)
        for place in self._places([file], owners_of) if items else ():
            for tally in self._for_whole_files(place):
                tally.definitions = (tally.definitions or 0) + sign * len(items)
                tally.documented = (tally.documented or 0) + sign * documented

    def keep_row(self, root: str) -> None:
        """By root alone, a repository has a row even if nothing in it was counted."""
        if self._by == ("root",):
            self._rows.setdefault((shown(root),), self._zero())

    def sums(self) -> Sums:
        return Sums(self._total, list(self._rows.items()))

    def include(self, sums: Sums) -> None:
        """Add another table's sums, as they stand now."""
        self._total = combined(self._total, sums.total)
        for key, row in sums.rows:
            if row.files or row.units or self._by == ("root",):
                self._rows[key] = (
                    combined(self._rows[key], row) if key in self._rows else _copy(row)
                )

    def total(self, base: "Table | None" = None) -> Tally:
        return _finished(self._total, base._total if base else None)

    def rows(self, base: "Table | None" = None) -> list[Tally]:
        """The rows in order. With a `base`, each has its change, and those that vanished stay."""
        rows = []
        keys = self._rows.keys() | base._rows.keys() if base else self._rows
        for key in sorted(keys, key=lambda key: [(name == UNOWNED, name) for name in key]):
            before = base._rows.get(key) or self._zero() if base else None
            rows.append(row := _finished(self._rows.get(key) or self._zero(), before))
            row.key = " / ".join(key)
            row.keys = dict(zip(self._by, key, strict=True)) if len(key) > 1 else None
        if self._by in (("language",), ("kind",)):
            rows.sort(key=lambda row: -row.units)
        return rows


def _copy(tally: Tally) -> Tally:
    return structs.replace(tally, kinds=tally.kinds.copy(), placements=tally.placements.copy())


def _finished(tally: Tally, before: Tally | None) -> Tally:
    code = tally.lines - tally.blank_lines - tally.comment_lines - tally.mixed_lines
    done = structs.replace(tally, code_lines=code)
    done.change = combined(done, _finished(before, None), -1) if before else None
    return done


def _add_lines(tallies: list[Tally], summaries: list[Summary], sign: int) -> None:
    lines = list(map(_LINES, summaries))
    by_kind = list(chain.from_iterable(map(_BY_KIND, lines)))
    total, blank = sum([each.total for each in lines]), sum([each.blank for each in lines])
    comment, mixed = sum([each.comment for each in by_kind]), sum([each.mixed for each in by_kind])
    for tally in tallies:
        tally.files += sign * len(summaries)
        tally.lines += sign * total
        tally.blank_lines += sign * blank
        tally.comment_lines += sign * comment
        tally.mixed_lines += sign * mixed


def _add_units(tallies: list[Tally], cell: Cell, copies: int) -> None:
    units = cell.units * copies
    for tally in tallies:
        tally.units += units
        tally.kinds[cell.kind] += units
        tally.placements[cell.placement] += units
        tally.protected += cell.protected * copies
