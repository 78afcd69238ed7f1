"""Reports the noise that is more than a sure restatement, and weighs it against the change."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from commentree.checking.detector import Detector, Mark, Note, Notes
from commentree.checking.findings import Finding
from commentree.checking.run import Run
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit

_CODE_IS_GONE = "The comment stands in for code, and this change removed code here. Restore it."


class HasBanners(Note, frozen=True):
    """The file has a banner, so a new one follows its habit."""


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> Iterator[Note]:
    # Only a worker needs the rules, whose patterns are slow to compile.
    from commentree.checking.lanes.noise import banners, marks

    yield from marks.other_noise(file, units)
    if file.is_compared and any(banners.is_banner(unit.comments) for unit in file.units):
        yield HasBanners()


def _has_lost_code(run: Run, placeholder: Unit) -> bool:
    """Whether the change took out code where a placeholder stands, or shortened its file's code."""
    from bisect import bisect_left

    from rapidfuzz.distance import Indel

    path, pairing = placeholder.path, run.pairing
    former = next((old for old, new in pairing.renames.items() if new == path), path)
    if former not in pairing.earlier or path not in pairing.later:
        return False
    had, has = run.code(pairing.earlier[former]), run.code(pairing.later[path])
    place = bisect_left(has.rows, placeholder.start_line)
    edits = Indel.editops(had.lines, has.lines)
    is_here = any(edit.tag == "delete" and abs(edit.dest_pos - place) <= 1 for edit in edits)
    return is_here or len(has.lines) < len(had.lines)


def _conclude(notes: Notes) -> Iterator[Finding]:
    run = notes.run
    had_banners = notes.earlier().on_files(HasBanners) if run.blames else []
    with_habit = {run.pairing.renames.get(path, path) for path, _ in had_banners}
    for unit, mark in notes.on_units(Mark):
        kind = mark.details["kind"]
        if kind == "placeholder" and run.change and _has_lost_code(run, unit):
            mark = structs.replace(mark, tier="derived", message=_CODE_IS_GONE)
        if not (kind == "banner" and unit.path in with_habit):
            yield notes.finding(mark, [unit])


DETECTOR = Detector(_examine, _conclude)
