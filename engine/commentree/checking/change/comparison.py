"""Both versions of each changed file, and which of their comments are the same."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import msgpack

from commentree.checking import examining
from commentree.checking.change.outline import Anchor, CodeOutline
from commentree.checking.inspector import Inspector
from commentree.corpus.results import FileResult
from commentree.unit.matching import SAME_WORDS, Matcher, Placed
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
_MOST_GROWTH, _FEWEST_LINES_OF_A_MOVE = 2.5, 4


class FileVersion:
    """One version of a file, with what the lanes marked in it."""

    def __init__(self, result: FileResult, root: str | None) -> None:
        self.result, self.path = result, result.entry.path
        self.units, self.lanes = result.units(root), examining.lane_results(result)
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


def _is_read(result: FileResult) -> bool:
    left_out = result.left_out or (None if result.entry.keep else result.summary.left_out)
    return not (left_out or result.skipped)


def _likeness(had: set[str], has: set[str]) -> float:
    """The share of lines that two files have in common. One that moved may also have grown."""
    common = len(had & has)
    size = len(has) / _MOST_GROWTH if common >= _FEWEST_LINES_OF_A_MOVE else len(has)
    return common / max(len(had), size)


class ChangedFiles:
    """Both versions of the changed files. The lanes ask one question of both, to share the cache.

    A file that is skipped in either version, or left out in the later, is in neither, because its
    comments would all seem new or lost.
    """

    def __init__(self, inspector: Inspector, lanes: Sequence[str] = ()) -> None:
        entries = [entry for entry in inspector.entries(inspector.changed) if not entry.left_out]
        later = [entry for entry in entries if inspector.exists(entry.path)]
        earlier = list(filter(None, map(inspector.earlier_of, entries)))
        probe = examining.for_lanes(list({*lanes, *WORTHLESS, OUTLINED_BY}), inspector.options)
        results = inspector.look([*later, *earlier], probe, definitions=True)
        unknown = {r.entry.path for r in results if r.skipped}
        unknown |= {r.entry.path for r in results[: len(later)] if not _is_read(r)}
        self.later, self.earlier = (
            {
                result.entry.path: FileVersion(result, inspector.root)
                for result in side
                if _is_read(result) and result.entry.path not in unknown
            }
            for side in (results[: len(later)], results[len(later) :])
        )
        self.deleted = {path for path in inspector.changed if not inspector.exists(path)}
        problems = {p.path: p for result in reversed(results) if (p := result.problem())}
        self.problems = [problems[path] for path in sorted(problems.keys() - self.deleted)]

        matcher = Matcher(*(self._placed(side) for side in (self.earlier, self.later)))
        self.kept = {new.unit for key in SAME_WORDS for _, new in matcher.by(key)}
        """The later units that have the words of an earlier one."""
        self.written = [placed.unit for placed in matcher.new.values()]
        """The later units that were added or reworded."""
        self.dropped = [placed.unit for placed in matcher.old.values()]
        """The earlier units that were removed or reworded."""

    @staticmethod
    def _placed(side: dict[str, FileVersion]) -> list[Placed]:
        return [
            Placed(unit, path, anchor.digest)
            for path, version in side.items()
            for unit, anchor in version.anchors.items()
        ]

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
        if path not in self.deleted:
            return self.later.get(path)
        had = set(self.earlier[path].outline.code)
        shares = [(_likeness(had, has), name) for name, has in self._added.items()]
        share, best = max(shares, default=(0, ""))
        return self.later[best] if share > 0.5 else None

    @cached_property
    def _added(self) -> dict[str, set[str]]:
        return {
            path: set(version.outline.code)
            for path, version in self.later.items()
            if path not in self.earlier and version.outline.code
        }
