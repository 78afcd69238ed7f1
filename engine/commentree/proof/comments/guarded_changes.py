"""Finds the guarded units that a proven change removed, or whose guarded part it changed."""

from collections.abc import Mapping
from typing import NamedTuple

from commentree.corpus.revision import Revision
from commentree.corpus.workspace import Workspace
from commentree.proof.guard import Guard, guards
from commentree.proof.prover import Edit
from commentree.proof.result import Comparison
from commentree.syntax.sources import source_of
from commentree.unit.model import Unit
from commentree.unit.rules import BUILT_IN


class GuardedChange(NamedTuple):
    unit: Unit
    is_removed: bool
    reason: str


def guarded_changes(
    workspace: Workspace,
    edits: Mapping[str, Edit],
    comparisons: Mapping[str, Comparison],
    old: Revision,
) -> list[GuardedChange]:
    """The guarded units that the edits removed or changed, as the guard sees them in `old`."""
    contents = {
        path: edit.old
        for path, edit in edits.items()
        if any(outcome.fate != "kept" for outcome in comparisons[path].outcomes)
    }
    # A rule of the project's own could leave comments out.
    rule = BUILT_IN["exact"]
    files = workspace.reader.whole(old.with_buffers(contents), contents, rule)
    touched = {
        unit.id: unit
        for path, file in files.items()
        for unit in file.units
        if not comparisons[path].is_untouched(unit.start_byte, unit.end_byte)
        and (comparisons[path].proven or not unit.protected)
    }
    sources = {path: source_of(edits[path].new, edits[path].language) for path in files}
    found = []
    guarded = guards(workspace.reader, files.values(), old, touched, examples_too=True)
    for id_, guard in guarded.items():
        unit = touched[id_]
        outcomes = comparisons[unit.path].within(unit.start_byte, unit.end_byte)
        if not (left := [outcome.new for outcome in outcomes if outcome.new]):
            found.append(GuardedChange(unit, True, guard.reason))
        elif not guard.rewordable:
            text = sources[unit.path].text(left[0].start_byte, left[-1].end_byte)
            if not _keeps_guarded_lines(unit, guard, text):
                found.append(GuardedChange(unit, False, guard.reason))
    return found


def _keeps_guarded_lines(unit: Unit, guard: Guard, text: str) -> bool:
    """Whether the new text has those lines in their order. If all are guarded, none may join."""
    old, new = ([line.strip() for line in side.split("\n")] for side in (unit.text, text))
    numbers = set(guard.lines)
    guarded = [line for number, line in enumerate(old, unit.start_line) if number in numbers]
    if guarded == old:
        return new == old
    remaining = iter(new)
    return all(line in remaining for line in guarded)
