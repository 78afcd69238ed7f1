"""Tells which findings of a declared lane are a change's doing."""

from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from msgspec import structs

from commentree.checking import blame
from commentree.checking.declared.notes import Fault, Wanted
from commentree.checking.detector import Notes
from commentree.checking.findings import Finding
from commentree.regexes import lazy_regex
from commentree.unit.model import Unit

_WORD = lazy_regex(r"\w+")
_TOUCH_UP_WORDS, _TOUCH_UP_SHARE = 5, 0.1
"""A long comment has not grown if it gained no more than either."""
_SAME_COMMENT = 0.6
"""The share of a comment's distinct words that an earlier form of it has."""
_SAME_NODE = (
    ("path", "node.symbol", "node.code", "node.neighbours"),
    ("path", "node.symbol", "node.code", "node.message"),
    ("path", "node.symbol", "node.code"),
    ("node.code", "node.neighbours"),
    ("node.code", "node.message"),
    ("node.code",),
    ("path", "node.symbol", "node.head", "node.neighbours"),
    ("path", "node.symbol", "node.head", "node.message"),
    ("path", "node.symbol", "node.head"),
    ("path", "node.body"),
    ("path", "node.symbol"),
)
"""The fields that two versions of a node may share, from the most telling."""


class _Placed(NamedTuple):
    path: str
    node: Wanted


def _words(text: str) -> list[str]:
    return _WORD.findall(text)


class _Earlier:
    """The comments that a change removed or reworded."""

    def __init__(self, notes: Notes) -> None:
        self._pairing = pairing = notes.run.pairing
        dropped = set(pairing.dropped)
        self._faults = {u: fault for u, fault in notes.earlier().on_units(Fault) if u in dropped}
        self._matched = {text for fault in self._faults.values() for text, _ in fault.matches}
        self._long = [(set(_words(u.text)), f.size) for u, f in self._faults.items() if f.size]

    @cached_property
    def _text(self) -> str:
        return f" {' '.join(w for unit in self._pairing.dropped for w in _words(unit.text))} "

    @cached_property
    def _reworded(self) -> dict[Unit | None, Unit | None]:
        return {change.new: change.old for change in self._pairing.changes()}

    def had_text(self, text: str) -> bool:
        return not (words := _words(text)) or f" {' '.join(words)} " in self._text

    def had_part_of(self, unit: Unit) -> bool:
        dropped = self._pairing.dropped_lines
        return any(_words(line) and line.strip() in dropped for line in unit.text.split("\n"))

    def had(self, unit: Unit, fault: Fault) -> bool:
        """Whether a unit's fault stood before the change."""
        if not fault.size:
            return all(
                self.had_text(lines) and (text in self._matched or (not text and self._faults))
                for text, lines in fault.matches
            )
        if all(map(self.had_text, unit.text.split("\n"))) and self.had_part_of(unit):
            return True
        return any(
            fault.size - size <= min(_TOUCH_UP_WORDS, size * _TOUCH_UP_SHARE)
            for size in self._sizes_of(unit)
        )

    def _sizes_of(self, unit: Unit) -> Iterator[int]:
        """The sizes of the over-long comments that a unit may be a form of, in any file."""
        own = set(_words(unit.text))
        yield from (n for words, n in self._long if len(own & words) >= len(own) * _SAME_COMMENT)
        if self._long and (old := self._reworded.get(unit)) and old in self._faults:
            yield self._faults[old].size


def of_units(notes: Notes, found: list[Finding]) -> Iterator[Finding]:
    """The findings on text that the change wrote. `--fix` leaves a comment that has older lines."""
    written, earlier = set(notes.run.pairing.written), _Earlier(notes)
    for finding, (unit, fault) in zip(found, notes.on_units(Fault), strict=True):
        if unit in written and not earlier.had(unit, fault):
            is_mixed = finding.removable_lines and earlier.had_part_of(unit)
            yield structs.replace(finding, removable_lines=()) if is_mixed else finding


def of_nodes(notes: Notes, nodes: list[tuple[str, Wanted]]) -> set[int]:
    """The indexes of the nodes that the change added, or that had their comment before it."""
    if not any(node.message for _, node in nodes):
        return set()
    renames = notes.run.pairing.renames
    earlier = [_Placed(renames.get(p, p), node) for p, node in notes.earlier().on_files(Wanted)]
    later = [_Placed(path, node) for path, node in nodes]
    former = blame.paired(earlier, later, (attrgetter(*fields) for fields in _SAME_NODE))
    return {i for i in range(len(nodes)) if i not in former or not former[i].node.message}
