"""Both versions of each changed file, and which of their comments are the same."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import msgpack

from commentree.checking import examining
from commentree.checking.change.outline import Anchor, CodeOutline
from commentree.checking.inspector import Inspector
from commentree.corpus.change import Pairing
from commentree.corpus.files import File
from commentree.unit.model import Unit

OUTLINED_BY = "lost-comment"
"""The lane whose index is a file's outline."""
WORTHLESS = (
    "commented-out-code",
    "noise",
    "restates-code",
    "signature-mismatch",
    "stale-value",
    "todo",
)
"""A comment that one of these lanes marks is no loss."""


class FileVersion:
    """One version of a file, with what the lanes marked in it."""

    def __init__(self, result: File) -> None:
        self.result, self.path = result, result.path
        self.units, self.lanes = result.units, examining.lane_results(result)
        outlined = self.lanes.get(OUTLINED_BY)
        self.outline = (
            msgpack.decode(outlined.index, type=CodeOutline) if outlined else CodeOutline()
        )
        self.anchors: dict[Unit, Anchor] = dict(zip(self.units, self.outline.anchors, strict=True))

    @cached_property
    def worthless(self) -> set[Unit]:
        """The units that are noise, code or a TODO, or are known to be false."""
        marks = (m for name in WORTHLESS if name in self.lanes for m in self.lanes[name].marks)
        return {self.units[mark.index] for mark in marks if not mark.details.get("tentative")}

    @cached_property
    def _indexes_of_line(self) -> dict[str, list[int]]:
        indexes: dict[str, list[int]] = {}
        for index, line in enumerate(self.outline.code):
            indexes.setdefault(line, []).append(index)
        return indexes

    def places(self, lines: list[str]) -> list[int]:
        """Each index of the outline's code at which these lines start."""
        code, starts = self.outline.code, self._indexes_of_line.get(lines[0], ())
        return [start for start in starts if code[start : start + len(lines)] == lines]


class ChangedFiles:
    """Both versions of the changed files. The lanes ask one question of both, to share the cache.

    A file that is skipped in either version, or left out in the later, is in neither, because its
    comments would all seem new or lost.
    """

    def __init__(self, inspector: Inspector, lanes: Sequence[str] = ()) -> None:
        assert inspector.change
        probe = examining.for_lanes(list({*lanes, *WORTHLESS, OUTLINED_BY}), inspector.options)
        self._pairing = pairing = Pairing(inspector.reader, inspector.change, probe, True)
        self.later, self.earlier = (
            {path: FileVersion(file) for path, file in side.items()}
            for side in (pairing.later, pairing.earlier)
        )
        self.deleted, self.problems = inspector.change.deleted, pairing.problems
        self.kept, self.written, self.dropped = pairing.kept, pairing.written, pairing.dropped

    @cached_property
    def dropped_lines(self) -> set[str]:
        return {line.strip() for unit in self.dropped for line in unit.text.split("\n")}

    @cached_property
    def dropped_words(self) -> set[str]:
        """The words that the changed files' code had, and has no more."""
        had, has = (
            set(b" ".join([version.outline.words for version in side.values()]).split())
            for side in (self.earlier, self.later)
        )
        return {word.decode() for word in had - has if len(word) > 2 and not word[:1].isdigit()}

    def successor(self, path: str) -> FileVersion | None:
        """The later version of a file. For a deleted one, a new file with most of its code."""
        file = self._pairing.successor(path)
        return self.later[file.path] if file else None
