"""Removes units from a file and proves the result. `Editor` runs it in workers."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from commentree.proof.compare import compare_versions
from commentree.proof.result import Fault
from commentree.proof.rewrite.cuts import Cutter, Deletion
from commentree.proof.version import Version
from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog
from commentree.syntax.spans import Span

_MANY, _APART = 24, 3
"""From so many units on, every third is tried at once, so that no two of them are neighbours."""


class Rewritten(NamedTuple):
    data: bytes
    """The file without the units that can go. The proof has accepted exactly these bytes."""
    refusals: dict[str, str]
    """By id, why each of the other units must stay."""


def remove(
    data: bytes,
    language: str,
    units: Mapping[str, Sequence[Span]],
    lines: Mapping[str, Collection[int]],
    protect: tuple[str, ...] = (),
) -> Rewritten:
    """Remove the units that can go. A unit in several spans stays whole if one of them must.

    Of a unit that is in `lines`, only the comments on those lines go.
    """
    old = Version(analyse(data, catalog.load(language), protect))
    units = {**units, **{id_: _on_lines(old, units[id_], lines[id_]) for id_ in lines}}
    refusals = {id_: "those lines are only part of a comment" for id_ in units if not units[id_]}
    while True:
        owners = {span: id_ for id_ in units if id_ not in refusals for span in units[id_]}
        done = _Remover(old, protect)
        done.remove(list(owners))
        refusals |= {owners[span]: reason for span, reason in done.refusals.items()}
        if all(len(units[owners[span]]) == 1 for span in done.refusals):
            return Rewritten(done.data, refusals)


def _on_lines(version: Version, spans: Sequence[Span], lines: Collection[int]) -> list[Span]:
    return [
        (comment.start_byte, comment.end_byte)
        for span in spans
        for comment in version.comments_in(*span)
        if all(line in lines for line in range(comment.start_line, comment.end_line + 1))
    ]


class _Remover:
    def __init__(self, old: Version, protect: tuple[str, ...]) -> None:
        self.old, self.protect, self.cutter = old, protect, Cutter(old)
        self.data = old.source.data
        self.taken: dict[Span, bool] = {}
        """The units that `data` lacks, and whether each went tidily."""
        self._bare: set[Span] = set()
        self.refusals: dict[Span, str] = {}

    def remove(self, units: list[Span]) -> None:
        self.refusals = {unit: reason for unit in units if (reason := self._objection(unit))}
        possible = sorted(set(units) - self.refusals.keys())
        self._take(possible)
        if self.old.analysis.language.template:
            self._take_bare([unit for unit in possible if unit in self.refusals])

    def _objection(self, unit: Span) -> str | None:
        comments = self.old.comments_in(*unit)
        if doubt := self.old.analysis.doubt:
            return f"the file is degraded: {doubt}"
        if not comments or (comments[0].start_byte, comments[-1].end_byte) != unit:
            return "no comment starts and ends there"
        return next((f"it is protected ({c.protected})" for c in comments if c.protected), None)

    def _take(self, units: list[Span]) -> None:
        """Remove the units all at once, which is nearly always safe, or else find the culprits."""
        if not units or not self._attempt(dict.fromkeys(units, True)):
            return
        if len(units) < _MANY:
            self._halve(units)
        else:
            for offset in range(_APART):
                self._sift(units[offset::_APART])

    def _take_bare(self, units: list[Span]) -> None:
        """Try refused units again, this time leaving all the space around them."""
        self._bare.update(units)
        if not units or not self._attempt(dict.fromkeys(units, False)):
            for unit in units:
                del self.refusals[unit]
        elif len(units) > 1:
            self._take_bare(units[: len(units) // 2])
            self._take_bare(units[len(units) // 2 :])

    def _halve(self, units: list[Span]) -> None:
        """Remove by halves what can go of units that cannot all go tidily."""
        if len(units) > 1:
            for half in (units[: len(units) // 2], units[len(units) // 2 :]):
                if self._attempt(dict.fromkeys(half, True)):
                    self._halve(half)
        elif faults := self._attempt({units[0]: False}):
            self.refusals[units[0]] = f"without it, {faults[0].reason}"

    def _sift(self, units: list[Span]) -> None:
        """Blame each fault on the one unit beside it, so that many culprits take few attempts."""
        trying, beside = dict.fromkeys(units, True), self._by_line(units)
        while trying and (faults := self._attempt(trying)):
            blamed = {
                near[0]: fault
                for fault in reversed(faults)
                if len(near := beside.get(fault.line, [])) == 1 and near[0] in trying
            }
            if not blamed:
                self._halve(list(trying))
                return
            for unit, fault in blamed.items():
                if trying.pop(unit):
                    trying[unit] = False
                else:
                    self.refusals[unit] = f"without it, {fault.reason}"

    def _by_line(self, units: list[Span]) -> dict[int | None, list[Span]]:
        """The units on each line, or else on a line next to it, or before its code."""
        on: dict[int | None, list[Span]] = {}
        next_to: dict[int | None, list[Span]] = {}
        for unit in units:
            comments = self.old.comments_in(*unit)
            first, last = comments[0].start_line, comments[-1].end_line
            for line in {*range(first - 1, last + 2), self.old.source.line_at(comments[-1].next)}:
                (on if first <= line <= last else next_to).setdefault(line, []).append(unit)
        return next_to | on

    def _attempt(self, units: dict[Span, bool]) -> list[Fault]:
        """Remove these too, each tidily or not, or say why not."""
        old, taken = self.old, self.taken | units
        deletions = [
            Deletion(c, taken[unit], unit in self._bare)
            for unit in sorted(taken)
            for c in old.comments_in(*unit)
        ]
        data = self.cutter.without(deletions)
        new = Version(analyse(data, old.analysis.language, self.protect))
        most = None if len(units) >= _MANY // _APART else 1
        comparison = compare_versions(old, new, taken, most_code_faults=most)
        if faults := comparison.faults:
            # Where code changed, comments are paired by guess, which could blame the wrong unit.
            sure = [fault for fault in faults if fault.kind != "protected" or old.code == new.code]
            return sure or faults
        gone = [each.old.start_byte for each in comparison.outcomes if each.fate != "kept"]
        if comparison.added or gone != [each.comment.start_byte for each in deletions]:
            return [Fault("code", "another comment would change")]
        self.data, self.taken = data, taken
        return []
