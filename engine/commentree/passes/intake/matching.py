"""Matching the entries of an intake to one repository's comments."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import filterfalse

from commentree.corpus.files import File
from commentree.corpus.workspace import Workspace
from commentree.git import history, renames
from commentree.passes import script
from commentree.passes.intake.escalation import Escalation, split_reference
from commentree.passes.intake.escalation_targets import (
    EscalationTarget,
    targets_in,
)
from commentree.passes.intake.file import Intake
from commentree.passes.record.scope import is_inside

_REPO_DIGITS = 8


def _by_symbol(entry: Escalation, target: EscalationTarget, exactly: bool) -> bool:
    """Whether the entry's symbol picks this twin. One that picks none may mean any."""
    symbol = entry.get("symbol")
    if not target.twin_symbols or (target.unit and symbol == (target.unit.symbol or "")):
        return True
    return not exactly and symbol not in target.twin_symbols


def _by_reference(entry: Escalation, target: EscalationTarget) -> bool:
    _, line, anchor = split_reference(entry.reference)
    if target.unit:
        return line is not None and line in target.unit.line_range
    return (line, anchor) == split_reference(target.reference)[1:]


def concerns(entry: Escalation, target: EscalationTarget, exactly: bool = False) -> bool:
    """Whether an entry of the target's file is about it.

    Ask `exactly` where the answer would allow a removal: a doubtful match then counts as none.
    """
    key, fingerprint, unit = entry.get("unit"), entry.get("fingerprint"), target.unit
    if key and unit:
        if key == unit.fingerprint:
            return _by_symbol(entry, target, exactly)
        return not exactly and key in target.relatives
    if (key or fingerprint) and target.blocks:
        return any(script.fingerprint(entry.path, block) == fingerprint for block in target.blocks)
    return _by_reference(entry, target)


class _FileEntries:
    """The entries of one file, as positions in the intake, under each term that can match."""

    def __init__(self) -> None:
        self._by_key: dict[str, dict[str, list[int]]] = {}
        """By the unit's fingerprint, and then by its symbol."""
        self._by_term: dict[tuple[bool, str | int | None], list[int]] = {}
        """By whether the entry has a unit's fingerprint, and by its old fingerprint or its line."""
        self._paths: set[str] = set()

    def add(self, position: int, entry: Escalation) -> None:
        if key := entry.get("unit"):
            self._by_key.setdefault(key, {}).setdefault(entry.get("symbol"), []).append(position)
        for term in (entry.get("fingerprint"), split_reference(entry.reference)[1]):
            self._by_term.setdefault((bool(key), term), []).append(position)
        self._paths.add(entry.path)

    def candidates(self, target: EscalationTarget) -> list[int]:
        """At least the entries that `concerns` accepts, in order."""
        terms: list[str | int | None] = [
            script.fingerprint(path, block) for path in self._paths for block in target.blocks
        ]
        found: set[int] = set()
        if unit := target.unit:
            terms += unit.line_range
            own = self._by_key.get(unit.fingerprint, {})
            for symbol in {unit.symbol or "", *filterfalse(target.twin_symbols.__contains__, own)}:
                found.update(own.get(symbol, ()))
            for key in target.relatives:
                found.update(*self._by_key.get(key, {}).values())
        else:
            terms.append(split_reference(target.reference)[1])
            found.update(*(self._by_term.get((True, term), ()) for term in terms))
        return sorted(found.union(*(self._by_term.get((False, term), ()) for term in terms)))


class IntakeMatcher:
    """An intake's entries for this repository, as it is at a commit or in the working tree."""

    def __init__(self, workspace: Workspace, intake: Intake, commit: str | None) -> None:
        self.workspace, self.intake, self.commit = workspace, intake, commit
        self._files: defaultdict[str, _FileEntries] = defaultdict(_FileEntries)
        self._indexed = 0

    @cached_property
    def _roots(self) -> list[str]:
        return [oid[:_REPO_DIGITS] for oid in history.roots(self.workspace.repository)]

    @property
    def repo(self) -> str:
        """What a new entry gets; empty in a shallow clone."""
        return self._roots[0] if self._roots else ""

    @property
    def entries(self) -> list[Escalation]:
        """The entries that are not another repository's."""
        return list(filter(self._is_here, self.intake.entries))

    def _is_here(self, entry: Escalation) -> bool:
        return not (repo := entry.get("repo")) or repo in self._roots or not self._roots

    @cached_property
    def _renamed(self) -> dict[str, str]:
        paths = {entry.path for entry in self.entries if is_inside(entry.path)}
        return renames.follow(self.workspace.repository, paths, self.commit)

    def path_of(self, entry: Escalation) -> str:
        return self._renamed.get(entry.path, entry.path)

    def by_path(self) -> dict[str, list[Escalation]]:
        found: dict[str, list[Escalation]] = {}
        for entry in self.entries:
            found.setdefault(self.path_of(entry), []).append(entry)
        return found

    def about(self, target: EscalationTarget, exactly: bool = False) -> list[Escalation]:
        """The entries about a target, with those that were appended since the last call."""
        entries = self.intake.entries
        for position, entry in enumerate(entries[self._indexed :], self._indexed):
            if self._is_here(entry):
                self._files[self.path_of(entry)].add(position, entry)
        self._indexed = len(entries)
        near = (entries[position] for position in self._files[target.path].candidates(target))
        return [entry for entry in near if concerns(entry, target, exactly)]

    def by_unit(self, files: Iterable[File], exactly: bool = False) -> dict[str, list[Escalation]]:
        """For the id of each unit that has entries, those entries. See `concerns`."""
        by_path, found = self.by_path(), {}
        named = [file for file in files if file.path in by_path and file.units]
        for targets in targets_in(self.workspace, named).values():
            for target in targets.of_units():
                if target.unit and (entries := self.about(target, exactly)):
                    found[target.unit.id] = entries
        return found
