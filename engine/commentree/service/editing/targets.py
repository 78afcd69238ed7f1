"""Finds the comment that a target names: PATH:LINE, a unit's id or a finding's id."""

import os
from collections.abc import Sequence
from functools import cached_property

from commentree.checking import lookup
from commentree.corpus.files import File
from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner
from commentree.errors import CommentreeError
from commentree.proof.editing.editor import Editor, Removal
from commentree.service.editing.stale import Session, UsedIds
from commentree.unit.model import Unit


class Finder:
    """Finds targets among the editor's own units. Only an id needs a scan of the whole tree."""

    def __init__(self, editor: Editor, folder: str, session: Session | None = None) -> None:
        self._editor, self._root, self._folder = editor, editor.workspace.root, folder
        self._options = Options(rule=editor.rule.name if editor.rule else None)
        self._session = session or Session()

    def find(self, targets: Sequence[str]) -> list[Removal]:
        """Each target's unit, with the lines of it that a finding is about."""
        places = {target: lookup.place_of(target, self._root, self._folder) for target in targets}
        named = {target: self._named(target) for target in places if not places[target]}
        paths = [path for path, _ in filter(None, places.values())]
        files = self._files([*paths, *(each.unit.path for each in named.values())])
        found = {
            target: self._unless_stale(target, each, files[each.unit.path])
            for target, each in named.items()
        }
        for target, place in places.items():
            if place:
                path, line = place
                found[target] = Removal(self._at(target, files[path], line))
        return [found[target] for target in targets]

    @cached_property
    def _all_units(self) -> dict[str, Unit]:
        scanner = Scanner([self._root], self._options, shares=self._editor.workspace.reader)
        return {unit.id: unit for units in scanner.units() for unit in units}

    @cached_property
    def _used_ids(self) -> UsedIds:
        return UsedIds(self._editor)

    def _named(self, typed: str) -> lookup.Named:
        if unit := self._all_units.get(typed):
            return lookup.Named(unit)
        return lookup.with_id(typed, list(self._all_units.values()), self._root, self._options)

    def _files(self, paths: Sequence[str]) -> dict[str, File]:
        for path in (path for path in paths if path.partition("/")[0] == os.pardir):
            raise CommentreeError(f"{path} is outside {self._root}", "Run this where the file is.")
        files = self._editor.files(paths)
        for file in (file for file in files.values() if file.unread):
            raise CommentreeError(f"cannot edit {file.path}: {file.unread}", "Check the path.")
        return files

    def _at(self, target: str, file: File, line: int) -> Unit:
        units = file.units_on(line)
        if len(units) > 1:
            ids = ", ".join(map(_described, units[:4]))
            raise CommentreeError(f"{target} has several comments", f"Give an id: {ids}.")
        if not units:
            raise lookup.no_comment_at(target)
        full = self._editor.workspace.full(file.path)
        if old := self._session.meant_before(full, line, units[0], file):
            raise CommentreeError(
                f"{target} is stale: an earlier edit has moved the lines of that file",
                f"Nothing was written. It was {_described(old)} and is {_described(units[0])}. "
                "Give the id that you mean, or run `check` and then count the lines afresh.",
            )
        return units[0]

    def _unless_stale(self, typed: str, named: lookup.Named, file: File) -> Removal:
        unit, finding = named
        if unit not in file.units_on(unit.start_line):
            raise CommentreeError(f"{unit.path} changed during the run", "Run it again.")
        site = finding.sites[0] if finding else None
        has_moved = site and site.unit != unit.id and site.symbol != unit.symbol
        if has_moved or self._used_ids.has(site.unit if site else unit.id, unit, file):
            raise CommentreeError(
                f"the id {typed} is stale: it has passed to another comment with the same words",
                f"Nothing was written. If you mean that one, give {unit.path}:{unit.start_line}.",
            )
        if not finding:
            return Removal(unit)
        shift = unit.start_line - finding.sites[0].start_line
        return Removal(unit, [line + shift for line in finding.removable_lines])


def _described(unit: Unit) -> str:
    return f"{unit.id} ({unit.text[:30]!r})"
