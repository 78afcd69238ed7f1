"""Finds the comment that a target names: PATH:LINE, a unit's id or a finding's id."""

import os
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
        self._options, self._session = (
            Options(rule=editor.rule.name if editor.rule else None),
            session or Session(),
        )

    def find(self, target: str) -> Removal:
        """The target's unit, with the lines of it that a finding is about."""
        if place := lookup.place_of(target, self._root, self._folder):
            return Removal(self._at(target, *place))
        return self._with_id(target)

    @cached_property
    def _all_units(self) -> list[Unit]:
        scanner = Scanner([self._root], self._options, shares=self._editor.workspace.reader)
        return [unit for units in scanner.units() for unit in units]

    @cached_property
    def _used_ids(self) -> UsedIds:
        return UsedIds(self._editor)

    def _file(self, path: str) -> File:
        if path.partition("/")[0] == os.pardir:
            raise CommentreeError(f"{path} is outside {self._root}", "Run this where the file is.")
        file = self._editor.files([path])[path]
        if file.unread:
            raise CommentreeError(f"cannot edit {path}: {file.unread}", "Check the path.")
        return file

    def _at(self, target: str, path: str, line: int) -> Unit:
        file = self._file(path)
        units = lookup.units_at((path, line), file.units)
        if len(units) > 1:
            ids = ", ".join(map(_described, units[:4]))
            raise CommentreeError(f"{target} has several comments", f"Give an id: {ids}.")
        if not units:
            raise lookup.no_comment_at(target)
        full = self._editor.workspace.full(path)
        if old := self._session.meant_before(full, line, units[0], file):
            raise CommentreeError(
                f"{target} is stale: an earlier edit has moved the lines of that file",
                f"Nothing was written. It was {_described(old)} and is {_described(units[0])}. "
                "Give the id that you mean, or run `check` and then count the lines afresh.",
            )
        return units[0]

    def _with_id(self, typed: str) -> Removal:
        unit, finding = lookup.with_id(typed, self._all_units, self._root, self._options)
        file = self._file(unit.path)
        if unit not in file.units:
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
