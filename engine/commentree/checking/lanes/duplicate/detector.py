"""Comments in different files that say the same, in the same or nearly the same words.

This is advice: keep each, sharpen it for its own place, or merge those that share a scope.
"""

import posixpath
from collections.abc import Iterator

from commentree.checking.detector import Lane, Mark, Survey
from commentree.checking.findings import Finding
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.words.similarity import Words, clusters, words_of
from commentree.unit.model import Unit

_FEWEST_WORDS = 4


def _examine(subject: ParsedFile, passages: list[ParsedUnit]) -> Iterator[Mark]:
    for passage in passages:
        if len(words := words_of(passage.body)) >= _FEWEST_WORDS:
            yield Mark(passage.index, " ".join(words))


def _advice(paths: set[str]) -> str:
    if len({posixpath.dirname(path) for path in paths}) > 1:
        return "Keep them, or sharpen each for its own place."
    return "They share a folder: keep them, sharpen each, or merge them into one."


def _conclude(survey: Survey) -> Iterator[Finding]:
    saying: dict[Words, list[Unit]] = {}
    for unit, mark in survey.marked:
        saying.setdefault(tuple(mark.claim.split()), []).append(unit)
    # The order is that of the words, so that moving a file changes no cluster.
    for cluster in clusters(sorted(saying)):
        units = [unit for words in cluster for unit in saying[words]]
        paths = {unit.path for unit in units}
        if len(paths) > 1:
            units.sort(key=lambda unit: (unit.path, unit.start_byte))
            wording = "the same" if len(cluster) == 1 else "nearly the same"
            message = f"{len(units)} comments in {len(paths)} files use {wording} words."
            mark = Mark(0, "these comments say the same", f"{message} {_advice(paths)}")
            yield survey.finding(mark, units)


LANE = Lane(
    name="duplicate",
    tier="heuristic",
    examine=_examine,
    conclude=_conclude,
    whole_tree=True,
)
