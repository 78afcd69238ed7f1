"""Counts the newest version of each tree, and reaches each earlier one by what differs in it."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import structs

from commentree.corpus.counting.results import By, Count, FileCount, Point, combined
from commentree.corpus.counting.table import Names, OwnersOf, Table, nobody
from commentree.corpus.counting.unchanged import Unchanged
from commentree.corpus.coverage import COMPARED
from commentree.corpus.files import File
from commentree.corpus.options import Options
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision, origin_of
from commentree.corpus.scanner import Scanner
from commentree.git import history as git_history
from commentree.phrases import plural, shown
from commentree.syntax.interface.model import Interface, Item

if TYPE_CHECKING:
    from commentree.corpus.counting.history import History, Milestone

_Files = dict[tuple[str, Names], FileCount]
"""By path and owners."""


class _Tree:
    """The counted files of one tree, in one version after another, and their sums."""

    def __init__(self, new_table: Callable[[], Table], reader: Reader) -> None:
        self._new_table, self._reader = new_table, reader
        self.table = new_table()
        self.owners_of: OwnersOf = nobody
        self.files: dict[str, File] = {}
        self.definitions: dict[str, list[Item]] = {}
        self._interfaces: dict[str, Interface] = {}

    def move_to(self, revision: Revision, changed: list[File], owners_of: OwnersOf) -> None:
        """Take in the files that differ in a revision. An unread one is no longer counted."""
        gone = [self.files.pop(f.path) for f in changed if f.path in self.files]
        self._add(gone, -1)
        if owners_of != self.owners_of:
            self.table, self.owners_of = self._new_table(), owners_of
            self._add(list(self.files.values()))
        counted = [file for file in changed if not (file.left_out or file.skipped)]
        for file in gone:
            self.definitions.pop(file.path, None)
            self._interfaces.pop(file.path, None)
        self.table.add(counted, owners_of)
        self.files.update({file.path: file for file in counted})
        options = self._reader.options
        if options.documented and options.tests != "only" and changed:
            self._interfaces |= {file.path: file.interface() for file in counted}
            self._find_definitions(revision, {file.path for file in changed})

    def _add(self, files: list[File], sign: int = 1) -> None:
        self.table.add(files, self.owners_of, sign)
        for file in files:
            items = self.definitions.get(file.path, ())
            self.table.add_definitions(file, items, self.owners_of, sign)

    def _find_definitions(self, revision: Revision, changed: set[str]) -> None:
        from commentree.corpus.coverage.public import affected, public_definitions

        doubted = affected(self._interfaces, changed)
        found = public_definitions(self._reader, revision, doubted)
        for path in doubted:
            old, new = self.definitions.get(path, []), found.get(path, [])
            if old != new:
                self.table.add_definitions(self.files[path], old, self.owners_of, -1)
                self.table.add_definitions(self.files[path], new, self.owners_of)
                self.definitions[path] = new

    def languages(self) -> set[str]:
        """Those that have public definitions."""
        return {self.files[p].language or "" for p, items in self.definitions.items() if items}

    def each_file(self) -> _Files:
        def counted(file: File) -> FileCount:
            table = Table(["root"], None, self._reader.options)
            items = self.definitions.get(file.path, [])
            table.add([file], nobody)
            table.add_definitions(file, items, nobody)
            gaps = [item for item in items if not item.documented]
            return FileCount(file.path, file.root, self.owners_of(file.path), table.total(), gaps)

        return {(f.path, f.owners): f for f in map(counted, self.files.values())}


def _with_change(now: _Files, before: _Files) -> _Files:
    """Each file with its change. One that is gone, or that has left its owners, has zeros."""
    compared = {}
    for key in sorted(now.keys() | before.keys()):
        file = now.get(key) or before[key]
        zero = combined(file.tally, file.tally, -1)
        if key not in now:
            file = structs.replace(file, tally=zero, undocumented=[])
        file.tally.change = combined(file.tally, before[key].tally if key in before else zero, -1)
        compared[key] = file
    return compared


class _Moment:
    """The sums of all the trees at one time, and the commit of each."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.revisions: list[Revision] = []
        self.tag: str | None = None

    def include(self, revision: Revision, table: Table, tag: str | None = None) -> None:
        self.tag = tag
        self.revisions.append(revision)
        self.table.include(table.sums())
        self.table.keep_row(revision.root)

    def point(self, is_batch: bool) -> Point:
        origin = origin_of(self.revisions, is_batch)
        return Point(
            commit=origin["commit"], commits=origin["commits"], date=origin["date"] or "",
            tag=None if is_batch else self.tag, total=self.table.total(), rows=self.table.rows(),
        )  # fmt: skip


class Counting:
    """One count. Give `versions` to a scanner, the scanner to `run`, and then `close`."""

    def __init__(
        self,
        options: Options,
        by: Sequence[By],
        depth: int | None = None,
        against: str | None = None,
        history: "History | None" = None,
        each_file: Callable[[FileCount], None] | None = None,
        visits_each: bool = False,
    ) -> None:
        """With `visits_each`, the scanner sees every file, even if the cache has their sums."""
        self._options, self._by, self._against, self._history = options, by, against, history
        self._new_table = partial(Table, by, depth, options)
        needs_files = visits_each or each_file or options.documented or "owner" in by
        is_of_disk = options.rev is None and against is None
        may_recall = options.cache and is_of_disk and not needs_files
        self._unchanged = Unchanged(self._new_table) if may_recall else None
        self._each_file = each_file
        self._languages: set[str] = set()
        self._bases: set[Revision] = set()

    def versions(self, disk: Revision, named: list[str]) -> list[Revision]:
        """The revisions of a tree to count: the newest, the earlier points, and the merge base."""
        if self._history:
            milestones = dict.fromkeys(self._history.of(disk).values())
            found = [disk.at(milestone.commit) for milestone in milestones]
        else:
            found = [disk.named(self._options.rev)]
        if self._unchanged and "" in named and self._options.since is None:
            self._unchanged.stamper.begin(disk)
        if self._against is not None:
            repository, tip = disk.need_git("--against"), found[0].commit or "HEAD"
            is_unborn = self._against == tip == "HEAD" and not repository.resolve(tip)
            found.append(disk.at(None if is_unborn else repository.merge_base(self._against, tip)))
            self._bases.add(found[-1])
        return found

    def run(self, scanner: Scanner) -> Count:
        new_table, unchanged = self._new_table, self._unchanged
        if unchanged:
            scanner.narrow = partial(unchanged.rest_of, scanner)
        periods = len(self._history.periods) if self._history else 0
        moments = [_Moment(new_table()) for _ in range(periods or 1)]
        base = _Moment(new_table())
        with scanner.reader as reader, closing(_by_revision(scanner)) as revisions:
            for newest in scanner.named:
                own = islice(revisions, 1 + len(scanner.earlier[newest]))
                tree = _Tree(new_table, reader)
                standing = self._history.of(newest) if self._history else {}
                files: _Files = {}
                for revision, changed in own:
                    tree.move_to(revision, changed, self._owners_of(revision, scanner))
                    if unchanged:
                        unchanged.complete(tree.table, revision, changed)
                    if revision is newest:
                        self._languages |= tree.languages()
                        files = tree.each_file() if self._each_file else {}
                    if revision in self._bases:
                        base.include(revision, tree.table)
                        files = _with_change(files, tree.each_file()) if self._each_file else {}
                    else:
                        for index, tag in _points_at(revision, standing):
                            moments[index].include(revision, tree.table, tag)
                    revision.forget()
                if self._each_file:
                    for file in files.values():
                        self._each_file(file)
                newest.close()
        return self._result(scanner, moments, base)

    def close(self) -> None:
        if self._unchanged:
            self._unchanged.stamper.close()

    def _owners_of(self, revision: Revision, scanner: Scanner) -> OwnersOf:
        if "owner" not in self._by and not self._each_file:
            return nobody
        from commentree.corpus.counting.owners import PLACES, owners_in

        owners = owners_in(revision)
        if revision in scanner.named and "owner" in self._by:
            file = owners.path and scanner.openable(owners.path, revision.root)
            scanner.warnings += (f"{file}:{n} is not valid, and is skipped" for n in owners.skipped)
            if not file:
                scanner.warnings.append(f"{shown(revision.root)} has none of {', '.join(PLACES)}")
        return owners.of

    def _result(self, scanner: Scanner, moments: list[_Moment], base: _Moment) -> Count:
        points, is_batch = None, len(scanner.roots) > 1
        if self._history:
            points = [moment.point(is_batch) for moment in moments if moment.revisions]
            if len(points) < self._history.length and scanner.named:
                scanner.warnings.append(_why_short(len(points), list(scanner.named)))
        now, before = moments[-1], None if self._against is None else base.table
        return Count(
            rule=scanner.rule,
            **origin_of(now.revisions, is_batch),
            base=None if is_batch or not base.revisions else base.revisions[0].commit,
            total=now.table.total(before),
            rows=now.table.rows(before),
            history=points,
            problems=scanner.problems,
            not_compared=sorted(self._languages - COMPARED) if scanner.options.documented else None,
        )


def _by_revision(scanner: Scanner) -> Generator[tuple[Revision, list[File]], None, None]:
    """Each revision of a scan with its files, those that were not read too."""
    with closing(scanner.every_file()) as stream:
        groups = groupby(stream, attrgetter("revision"))
        ahead, files = next(groups, (None, iter(())))
        for newest in scanner.named:
            for revision in (newest, *scanner.earlier[newest]):
                if own := list(files) if revision is ahead else []:
                    ahead, files = next(groups, (None, iter(())))
                yield revision, own


def _points_at(
    revision: Revision, standing: "dict[int, Milestone]"
) -> list[tuple[int, str | None]]:
    """The index and tag of each point that a revision stands for. Without a history, the one."""
    found = [(index, at.tag) for index, at in standing.items() if at.commit == revision.commit]
    return found or [(0, None)]


def _why_short(points: int, trees: list[Revision]) -> str:
    said = f"the history has only {plural(points, 'point')}"
    is_shallow = any(git_history.is_shallow(tree.need_git()) for tree in trees)
    return f"{said}; a shallow clone needs `git fetch --unshallow`" if is_shallow else said
