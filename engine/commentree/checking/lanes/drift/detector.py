"""Reads both versions of a change for the ranking, and makes findings of its best comments."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import structs

from commentree.checking.detector import Detector, Mark, Note, Notes, UnitNote
from commentree.checking.findings import Finding
from commentree.checking.lanes.drift import explaining, ranking
from commentree.checking.lanes.drift.edits import ChangedFile
from commentree.checking.lanes.drift.layout import NO_FILE, Comment, Definition, Layout, Lines
from commentree.checking.lanes.drift.overview import Overview
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit

_MOST_OTHER_FILES, _MOST_FINDINGS = 10, 100


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> Iterator[Note]:
    comments = []
    for unit in (unit for unit in units if unit.is_prose):
        code, own = file.code_of(unit), Lines(unit.first.start_line, unit.last.end_line)
        attached = Lines(code.start_line, code.end_line)
        comments.append(
            Comment(unit.index, unit.body, own, attached, code.digest, unit.first.documents)
        )
        yield UnitNote(unit.index)
    line_at = file.analysis.source.line_at
    definitions = [
        Definition(each.own_name, each.role, Lines(line_at(each.head), line_at(each.end - 1)))
        for each in file.analysis.definitions
    ]
    yield Layout(file.around.code.decode().split("\n"), comments, definitions)


def _changed_files(notes: Notes) -> list[ChangedFile]:
    """Both versions of each file, under its later name."""
    run, name = notes.run, notes.lane.name
    before, after = (
        {
            renamed.get(path, path): layout
            for path, file in side.items()
            if (found := run.examined(file).lanes.get(name))
            for layout in found.of_type(Layout)
        }
        for side, renamed in ((run.pairing.earlier, run.pairing.renames), (run.pairing.later, {}))
    )
    paths = sorted({*before, *after})
    return [ChangedFile(p, before.get(p, NO_FILE), after.get(p, NO_FILE)) for p in paths]


def overview_of(notes: Notes) -> tuple[Overview, dict[str, dict[int, Unit]]]:
    """The change, with the other files that speak of it, and the units that may be reported."""
    change = notes.run.change
    assert change
    overview = Overview(_changed_files(notes), change.deleted, change.added)
    if not overview.pattern:
        return overview, notes.units
    paths = overview.narrow(notes.run.search(overview.pattern))
    readable = (path for path in paths if path not in change.paths and notes.run.language_of(path))
    others = notes.elsewhere(islice(readable, _MOST_OTHER_FILES))
    for path, layout in others.on_files(Layout):
        overview.add(path, layout)
    return overview, notes.units | others.units


def _finding(notes: Notes, unit: Unit, ranked: ranking.Ranked, rank: int) -> Finding:
    candidate = ranked.candidate
    mark = Mark(
        candidate.comment.index,
        f"its code changed to {candidate.comment.digest}",
        f"{explaining.reason(ranked)}. Does this comment still hold?",
        {"code_line": candidate.comment.code.first},
    )
    hunks = tuple(explaining.hunk(edit, candidate) for edit in explaining.edits_behind(ranked))
    cause = hunks[0].path if hunks else ranked.clues[0].word
    return structs.replace(
        notes.finding(mark, [unit]),
        details=mark.details | {"path": cause},
        rank=rank,
        hunks=hunks,
        key_line=explaining.key_line(unit, ranked),
    )


def _conclude(notes: Notes) -> Iterator[Finding]:
    overview, units = overview_of(notes)
    weights, is_long = ranking.weights(), notes.run.levels.shortlist == "long"
    ranked = ranking.rank(overview, weights.lower_threshold if is_long else weights.threshold)
    reportable = [each for each in ranked if each.candidate.file.path in units]
    for rank, each in enumerate(reportable[:_MOST_FINDINGS], 1):
        unit = units[each.candidate.file.path][each.candidate.comment.index]
        yield _finding(notes, unit, each, rank)


DETECTOR = Detector(_examine, _conclude)
