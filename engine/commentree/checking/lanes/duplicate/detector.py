"""Finds clusters of comments, in different files, that have nearly the same words."""

import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING

from commentree.checking.detector import Detector, Mark, Notes, UnitNote
from commentree.checking.findings import Finding
from commentree.checking.words.similarity import Words, clusters, words_of
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit

_FEWEST_WORDS = 4


class Wording(UnitNote, frozen=True):
    words: Words


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> Iterator[Wording]:
    for unit in units:
        if len(words := words_of(unit.body)) >= _FEWEST_WORDS:
            yield Wording(unit.index, words)


def _advice(paths: set[str]) -> str:
    if len({posixpath.dirname(path) for path in paths}) > 1:
        return "Keep them, or sharpen each for its own place."
    return "They share a folder: keep them, sharpen each, or merge them into one."


def _conclude(notes: Notes) -> Iterator[Finding]:
    """In a change, the other files count too, but a cluster must touch a changed one."""
    run, worded = notes.run, notes.on_units(Wording)
    if run.change:
        others = run.reader.listed(run.after, run.after.paths())
        worded += notes.elsewhere(file.path for file in others if not file.left_out).on_units(
            Wording
        )
    saying: dict[Words, list[Unit]] = {}
    for unit, note in worded:
        saying.setdefault(note.words, []).append(unit)
    # The order is that of the words, so that moving a file changes no cluster.
    for cluster in clusters(sorted(saying)):
        units = [unit for words in cluster for unit in saying[words]]
        paths = {unit.path for unit in units}
        if len(paths) > 1 and not notes.files.keys().isdisjoint(paths):
            units.sort(key=lambda unit: (unit.path, unit.start_byte))
            wording = "the same" if len(cluster) == 1 else "nearly the same"
            message = f"{len(units)} comments in {len(paths)} files use {wording} words."
            mark = Mark(0, "these comments say the same", f"{message} {_advice(paths)}")
            yield notes.finding(mark, units)


DETECTOR = Detector(_examine, _conclude)
