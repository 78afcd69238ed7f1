"""The proven edits for an unsaved buffer. Nothing is written, and nothing is checked again.

Each function takes the file's path, from `folder` or absolute, the buffer's content, and findings
that `check` made on that content.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from commentree.checking.findings import Finding
from commentree.checking.fixing import remove_findings
from commentree.proof.editing.editor import Editor, Removal
from commentree.service.editing.opening import editor_in
from commentree.syntax.decoding import Source


class LineEdit(Struct, frozen=True):
    """Replaces whole lines of the buffer as it was given. A CR, an LF or both end a line."""

    start: int
    end: int
    """Lines count from 0, and `end` is exclusive."""
    text: str


def fix(path: str, data: bytes, findings: Sequence[Finding], folder: str = ".") -> list[LineEdit]:
    """Remove the comments of all the fixable findings."""
    with _opened(path, data, folder) as (editor, path):
        remove_findings(editor, [finding for finding in findings if finding.fixable])
        return _edits(data, editor.contents[path])


def remove_each(
    path: str, data: bytes, findings: Sequence[Finding], folder: str = "."
) -> dict[str, list[LineEdit]]:
    """By finding's id, the edits that remove its comment alone, if that comment can go."""
    edits = {}
    with _opened(path, data, folder) as (editor, path):
        removals, files = _removals(editor, path, findings), editor.files([path])
        refused = editor.refusals([removal.unit for removal in removals.values()])
        for finding_id, removal in removals.items():
            if removal.unit.id not in refused:
                trial = Editor(editor.workspace, editor.revision, editor.rule)
                trial.take(files.values())
                trial.remove([removal], unguarded=True)
                edits[finding_id] = _edits(data, trial.contents[path])
    return edits


@contextmanager
def _opened(path: str, data: bytes, folder: str) -> Iterator[tuple[Editor, str]]:
    """An editor that holds the buffer, and the buffer's path from the root."""
    with editor_in(folder) as editor:
        path = editor.workspace.path_of(path)
        editor.load({path: data})
        yield editor, path


def _removals(editor: Editor, path: str, findings: Sequence[Finding]) -> dict[str, Removal]:
    """By finding's id. A finding on a comment that is gone has none."""
    units = {unit.id: unit for unit in editor.files([path])[path].units}
    return {
        finding.id: Removal(unit, finding.removable_lines)
        for finding in findings
        if (unit := units.get(finding.sites[0].unit))
        and not (finding.quote and finding.quote.dropped)
    }


def _edits(old: bytes, new: bytes) -> list[LineEdit]:
    before, after = (
        Source(data).text(0, len(data)).encode().splitlines(keepends=True) for data in (old, new)
    )
    return [
        LineEdit(start, end, b"".join(after[first:last]).decode())
        for tag, start, end, first, last in Levenshtein.opcodes(before, after).as_list()
        if tag != "equal"
    ]
