"""Compares the values in comments with their code, with tables of defaults, and with the past."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from commentree.checking.detector import Detector, Mark, Note, Notes
from commentree.checking.edited import Prose, edited_files
from commentree.checking.findings import Finding
from commentree.checking.lanes.stale_value import swaps
from commentree.checking.lanes.stale_value.notes import (
    Number,
    StatedDefault,
    TableEntry,
    wrong_value,
)
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit

_DIGIT = re.compile(r"\d")
_MOST_SWAPS = 100
"""A file with more is data, and each would be held against all of its comments."""


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> Iterator[Note]:
    from commentree.checking.lanes.stale_value import defaults, literals, quantities, tables

    yield from tables.entries(file)
    for unit in units:
        if not unit.is_prose:
            continue
        if file.is_compared:
            yield Prose(unit.index, unit.is_on_declaration)
        body, owner = unit.body, unit.first.owner
        if owner and unit.first.documents and ("efault" in body or "@param" in body):
            yield from defaults.of_parameters(file, unit, owner)
        stated = list(literals.stated_defaults(body)) if "efault" in body else []
        if len(set(stated)) == 1:
            yield from defaults.of_value(file, unit, stated[0])
            yield from tables.stated_default(file, unit, stated[0])
        if _DIGIT.search(body):
            yield from quantities.notes(file, unit)
            yield from quantities.bit_widths(file, unit)


def _broken_agreements(before: Notes, after: Notes) -> Iterator[tuple[Unit, Mark]]:
    """The comments that stayed the same while their line of code lost the number that they give."""

    def numbers(notes: Notes, agrees: bool) -> dict[object, tuple[Unit, Number]]:
        return {
            (unit.path, unit.fingerprint, number.said, number.shape): (unit, number)
            for unit, number in notes.on_units(Number)
            if number.agrees == agrees
        }

    agreed = numbers(before, True).keys() - numbers(before, False).keys()
    for key, (unit, number) in numbers(after, False).items():
        if key in agreed:
            yield unit, wrong_value(number.index, number.said, number.coded, not number.is_loose)


def _swapped_literals(notes: Notes) -> Iterator[tuple[Unit, Mark]]:
    """The comments that keep a literal which the change swapped in some line of their file."""
    for file in edited_files(notes):
        for swap in islice(swaps.swaps(file), _MOST_SWAPS):
            old = swaps.bare(swap.old).lower()
            for unit in (unit for unit in file.prose if old in unit.text.lower()):
                from commentree.checking.lanes.stale_value import kept_literals

                yield from ((unit, mark) for mark in kept_literals.mark(file, unit, swap))


def _conclude(notes: Notes) -> Iterator[Finding]:
    earlier = notes.earlier() if notes.run.change else None
    # What the change shows is surer than a guess from one version, so it comes first.
    found = [*(_broken_agreements(earlier, notes) if earlier else ()), *notes.on_units(Mark)]
    if any(notes.on_units(StatedDefault)) or any(notes.on_files(TableEntry)):
        from commentree.checking.lanes.stale_value import across_files

        found += across_files.contradicted(notes, earlier)
    named = {unit for unit, _ in found}
    found += {unit: mark for unit, mark in _swapped_literals(notes) if unit not in named}.items()
    once = {
        (unit.id, mark.details["stated"], mark.details["value"]): (unit, mark)
        for unit, mark in reversed(found)
    }
    yield from (notes.finding(mark, [unit]) for unit, mark in once.values())


DETECTOR = Detector(_examine, _conclude)
