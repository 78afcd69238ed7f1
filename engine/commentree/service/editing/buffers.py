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

_MOST_PROOFS = 8
"""Beyond so many findings, those that are this far apart share a proof."""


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
    edits: dict[str, list[LineEdit]] = {}
    with _opened(path, data, folder) as (editor, path):
        removals = _removals(editor, path, findings)
        refused = editor.refusals([removal.unit for removal in removals.values()])
        ids = [id_ for id_, removal in removals.items() if removal.unit.id not in refused]
        ids.sort(key=lambda id_: removals[id_].unit.start_byte)
        for first in range(min(len(ids), _MOST_PROOFS)):
            edits |= _apart(editor, path, {id_: removals[id_] for id_ in ids[first::_MOST_PROOFS]})
    return edits


def _apart(editor: Editor, path: str, removals: dict[str, Removal]) -> dict[str, list[LineEdit]]:
    """The edits of each removal, from one proof of all, unless an edit is not plainly one's own."""
    trial = Editor(editor.workspace, editor.revision, editor.rule)
    trial.take(editor.files([path]).values())
    stay = trial.remove(list(removals.values()), unguarded=True)
    edits = _edits(editor.contents[path], trial.contents[path])
    if len(removals) == 1:
        return dict.fromkeys(removals, edits)
    own = {
        id_: [edit for edit in edits if edit.start < unit.end_line and unit.start_line <= edit.end]
        for id_, (unit, *_) in removals.items()
        if unit.id not in stay
    }
    if [edit for each in own.values() for edit in each] == edits and all(own.values()):
        return own
    return {id_: _apart(editor, path, {id_: removals[id_]})[id_] for id_ in removals}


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
