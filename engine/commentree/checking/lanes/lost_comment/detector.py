"""Finds the comments that a change dropped while their code stayed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from commentree.checking.detector import Detector, Notes, UnitNote
from commentree.checking.findings import Finding, Quote, Site, finding_id
from commentree.corpus.files import File
from commentree.git import history
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit

_WORD = re.compile(r"[^\W\d_]{2,}")
_NAME = re.compile(r"\w*(?:_|[a-z][A-Z])\w*|(?<=`)\w+|\w+(?=\()")
_FEWEST_WORDS, _MOST_LINES, _LINES_AROUND, _DISTINCT_CHARACTERS = 4, 6, 3, 30
_SHARE_SAID_AGAIN = 0.6


class Said(UnitNote, frozen=True):
    """A unit's text without its markers, and whether it documents a definition."""

    body: str
    documents: bool


class Place(NamedTuple):
    """A line of code, as an index into the `Code` of a file."""

    file: File
    line: int


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> Iterator[Said]:
    return (Said(unit.index, unit.body, unit.first.documents) for unit in file.all_units)


class Losses:
    """Follows each dropped comment's code through a change."""

    def __init__(self, notes: Notes) -> None:
        self._lane, self._run, self._pairing = notes.lane, notes.run, notes.run.pairing
        self._said = dict(notes.earlier().on_units(Said) + notes.on_units(Said))
        self._dispensable = cache(notes.run.dispensable)
        self._words = cache(lambda unit: set(_WORD.findall(self._said[unit].body.lower())))
        self._written = [unit for unit in self._pairing.written if unit in self._said]

    def _start(self, file: File, unit: Unit) -> int:
        """The index of the first line of a unit's code."""
        return bisect_left(self._run.code(file).rows, file.code_of(unit).start_line)

    def _follow(self, unit: Unit) -> Place | None:
        """Where an earlier unit's code is now, if it stayed."""
        pairing, code_of = self._pairing, self._run.code
        old = pairing.earlier[unit.path]
        code, first = code_of(old), self._start(old, unit)
        length = bisect_right(code.rows, old.code_of(unit).end_line) - first
        size = min(length, 1 if self._said[unit].documents else _MOST_LINES)
        if size <= 0:
            return None
        start, end = first, first + size
        # A line that the file has many times is known by its neighbours.
        while len(code.places(code.lines[start:end])) > 1 and first - start < _LINES_AROUND:
            start, end = max(0, start - 1), end + 1
            if not start:
                break
        lines, offset = code.lines[start:end], first - start
        had, new = code.places(lines), pairing.successor(unit.path)
        if new and len(has := code_of(new).places(lines)) == len(had):
            return Place(new, has[had.index(start)] + offset)
        if sum(map(len, lines)) < _DISTINCT_CHARACTERS or (new and has):
            return None
        for path, other in pairing.later.items():
            before = pairing.earlier.get(path)
            has = code_of(other).places(lines)
            if has and not (before and code_of(before).places(lines)):
                return Place(other, has[0] + offset)
        return None

    def _finding(self, unit: Unit, file: File, line: int) -> Finding:
        is_licence = unit.protected == "license"
        what = "licence notice" if is_licence else "comment"
        claim = f"the {what} was dropped"
        remedy = "Put it back." if is_licence else "Put it back if it still holds."
        return Finding(
            finding_id(self._lane.name, claim, [unit.id]),
            self._lane.name,
            "derived" if is_licence else "heuristic",
            claim,
            f"This change dropped a {what} and kept its code. {remedy}",
            (Site(file.path, line, line, unit.id, unit.fingerprint, unit.symbol, self._run.root),),
            {"path": unit.path, "line": unit.start_line},
            quote=Quote(unit.text, dropped=True),
        )

    def _finding_at(self, unit: Unit, place: Place) -> Finding:
        return self._finding(unit, place.file, self._run.code(place.file).rows[place.line])

    def _of_licence(self, unit: Unit) -> Finding | None:
        """A licence may be reworded, or give way to a short identifier, but not just go."""
        new = self._pairing.successor(unit.path)
        if new is None or not self._run.code(new).lines:
            return None
        licences = [each for each in new.units if each.protected == "license"]
        if not licences and self._start(self._pairing.earlier[unit.path], unit) == 0:
            return self._finding(unit, new, 1)
        place = self._follow(unit) if self._pairing.kept.keys() >= set(licences) else None
        return place and self._finding_at(unit, place)

    def _is_replaced(self, unit: Unit, place: Place) -> bool:
        """Whether the code has the comment or a new one of worth, or a new one says the same."""
        new, said = place.file, self._words(unit)
        below = self._run.code(new).lines[place.line + 1 : place.line + 2]
        if below and below[0].startswith('"""') and new.path.endswith(".py"):
            return True  # Sphinx reads a string below an assignment as its documentation.
        twins = (each for each in new.units if each.fingerprint == unit.fingerprint)
        if any(self._start(new, twin) == place.line for twin in twins):
            return True
        for other in self._written:
            is_of_worth = other.path == new.path and other not in self._dispensable(new)
            if is_of_worth and abs(self._start(new, other) - place.line) <= 1:
                return True
            if len(said & self._words(other)) >= _SHARE_SAID_AGAIN * len(said):
                return True
        return False

    def _is_judged(self, unit: Unit) -> bool:
        """Whether a pass removed the comment, which has a record and a gate of its own."""
        run = self._run
        if not (run.base and run.tip) or run.base == run.tip:
            return False
        repository = run.after.need_git()
        return history.has_commit_saying(
            repository, run.base, run.tip, "^consolidation:", unit.path
        )

    def of(self, unit: Unit) -> Finding | None:
        """The finding on a dropped unit, if it is a loss."""
        if unit not in self._said:
            return None
        if unit.protected:
            return self._of_licence(unit) if unit.protected == "license" else None
        old = self._pairing.earlier[unit.path]
        if old.doubt or len(self._words(unit)) < _FEWEST_WORDS or unit in self._dispensable(old):
            return None
        if not self._run.dropped_words.isdisjoint(_NAME.findall(unit.text)):
            return None  # It would have become false.
        place = self._follow(unit)
        if not place or place.file.doubt or self._is_replaced(unit, place) or self._is_judged(unit):
            return None
        return self._finding_at(unit, place)


def _conclude(notes: Notes) -> Iterator[Finding]:
    if dropped := notes.run.pairing.dropped:
        found = filter(None, map(Losses(notes).of, dropped))
        yield from (finding for finding in found if finding.sites[0].path in notes.files)


DETECTOR = Detector(_examine, _conclude)
