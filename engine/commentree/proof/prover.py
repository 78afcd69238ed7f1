"""Runs the proof on many files, in worker processes. It needs no record."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from commentree.corpus.workspace import Workspace
from commentree.git import EXECUTABLE, changes
from commentree.git.changes import REGULAR, Change, Changes
from commentree.proof.result import Comparison, unproven
from commentree.workers.limits import Limits
from commentree.workers.worker import Lost, Task

if TYPE_CHECKING:
    from commentree.corpus.files import File

Spans = tuple[tuple[int, int], ...]
"""Ranges of bytes in a file's old version."""


class Edit(NamedTuple):
    """Two versions of one file."""

    old: bytes
    new: bytes
    language: str | None
    expected: Spans = ()
    """The comments that were meant to go, which tells identical neighbours apart."""


def is_edit(change: Change) -> bool:
    """Whether there is a plain file on both sides of a change."""
    return all(side and side.mode in (REGULAR, EXECUTABLE) for side in change)


class Prover:
    """Proves each edit once, however often it is asked. `protect` gives a file's patterns.

    With `frees_prose`, the prose around what a tool reads in a protected comment may change.
    """

    def __init__(
        self,
        workspace: Workspace,
        protect: Callable[[str], tuple[str, ...]],
        frees_prose: bool = False,
    ) -> None:
        self._workspace, self._protect, self._frees_prose = workspace, protect, frees_prose
        self._known: dict[tuple[Edit, tuple[str, ...]], Comparison] = {}

    def compare(self, edits: Mapping[str, Edit]) -> dict[str, Comparison]:
        """What each edit does to code and comments, by path."""
        from commentree.proof.compare import compare

        tasks = {}
        for path, edit in edits.items():
            old, new, language, expected = edit
            key = edit, (protect := self._protect(path))
            if excess := Limits().excess(max(len(old), len(new))):
                self._known[key] = unproven(excess)
            elif language is None:
                self._known[key] = unproven("the file is in an unknown language")
            elif key not in self._known:
                seconds = Limits().seconds_for(4 * (len(old) + len(new)))
                arguments = (old, new, language, protect, expected, self._frees_prose)
                tasks[key] = Task(compare, arguments, seconds)
        for key, result in self._workspace.reader.run(tasks).items():
            self._known[key] = unproven(result.reason) if isinstance(result, Lost) else result
        return {path: self._for_path(path, edit) for path, edit in edits.items()}

    def _for_path(self, path: str, edit: Edit) -> Comparison:
        """The comparison, with the one fault that depends on the file's name."""
        from commentree.proof.comments.new_comments import strict_json_fault

        found = self._known[edit, self._protect(path)]
        is_first = edit.language == "json" and found.added and not found.outcomes
        if is_first and (fault := strict_json_fault(path, found.added[0].start_line)):
            return Comparison([*found.faults, fault], found.outcomes, found.added)
        return found

    def compare_changed(
        self, files: Iterable["File"], changed: Changes, expected: Mapping[str, Spans]
    ) -> dict[str, Comparison]:
        """As `compare`, for each parsed file that git shows as edited."""
        edited = {f.path: f for f in files if f.path in changed and is_edit(changed[f.path])}
        edits = {}
        for path, file in edited.items():
            if not file.unread:
                new = changes.content(self._workspace.repository, path, changed[path])
                edits[path] = Edit(file.data, new, file.language, expected.get(path, ()))
        found = self.compare(edits)
        return {p: unproven(f.unread) if f.unread else found[p] for p, f in edited.items()}
