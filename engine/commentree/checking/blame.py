"""Tells the findings that are a change's doing from those that were there before it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import TypeVar

from commentree.checking.detector import Notes
from commentree.checking.findings import Finding
from commentree.corpus.change import Pairing

T = TypeVar("T")

_SAME_FINDING = (
    ("path", "symbol", "fingerprint"),
    ("path", "symbol"),
    ("fingerprint",),
    ("symbol",),
    ("path",),
)
"""The fields of a site that two findings with one claim may share, from the most telling."""


class Authorship:
    """Says whether a change wrote the lines of a finding."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._written = {unit.id: unit for unit in pairing.written}

    def wrote(self, finding: Finding) -> bool:
        """Whether the change wrote one of the lines at fault. Splitting a comment writes none."""
        for unit in filter(None, (self._written.get(site.unit) for site in finding.sites)):
            lines = dict(enumerate(unit.text.split("\n"), unit.start_line))
            at_fault = [lines.get(number, "") for number in finding.removable_lines or lines]
            if not self._pairing.dropped_lines.issuperset(map(str.strip, at_fault)):
                return True
        return False

    def was_there(self, finding: Finding) -> bool:
        """Whether the lines at fault are known to have stood before the change."""
        change, path = self._pairing.change, finding.sites[0].path
        if path not in change.paths:
            return change.before.exists(path)
        return path in self._pairing.later and not self.wrote(finding)

    def wrote_any(self, notes: Notes) -> bool:
        """Whether the change wrote a unit that has one of the notes."""
        noted = (unit for units in notes.units.values() for unit in units.values())
        return any(unit.id in self._written for unit in noted)


def new_findings(notes: Notes, found: list[Finding]) -> list[Finding]:
    """Those of a lane's findings that it does not make on the earlier version.

    Each earlier finding accounts for one later finding with its claim, the likeliest first.
    """
    before = notes.earlier()
    earlier = list(notes.lane.load().conclude(before)) if before.files else []
    former = paired(earlier, found, map(_claim_and, _SAME_FINDING))
    return [finding for index, finding in enumerate(found) if index not in former]


def _claim_and(fields: tuple[str, ...]) -> Callable[[Finding], Hashable]:
    return lambda finding: (finding.claim, attrgetter(*fields)(finding.sites[0]))


def paired(
    earlier: Sequence[T], later: Sequence[T], keys: Iterable[Callable[[T], Hashable]]
) -> dict[int, T]:
    """For the index of a later item, the earlier one that shares a key, tried in order."""
    former: dict[int, T] = {}
    for key in keys:
        waiting: dict[Hashable, list[T]] = {}
        for item in reversed(earlier):
            waiting.setdefault(key(item), []).append(item)
        for index, item in enumerate(later):
            if index not in former and (same := waiting.get(key(item))):
                former[index] = same.pop()
        earlier = [item for each in waiting.values() for item in reversed(each)]
    return former
