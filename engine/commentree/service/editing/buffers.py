"""The proven edits for an unsaved buffer. Nothing is written.

Each function takes the file's path, from `folder` or absolute, and the buffer's content.
"""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from commentree.checking.change.files import Overlay
from commentree.corpus.options import Options
from commentree.proof.editing.editor import Editor
from commentree.service.editing import fixing, named
from commentree.service.editing.opening import editor_in
from commentree.service.editing.results import EditedComment, EditResult, SparedComment
from commentree.syntax.decoding import Source


class LineEdit(Struct, frozen=True):
    """Replaces whole lines of the buffer as it was given. A CR, an LF or both end a line."""

    start: int
    end: int
    """Lines count from 0, and `end` is exclusive."""
    text: str


class BufferEdit(Struct, frozen=True):
    text: str
    """The whole buffer after the edits."""
    edits: list[LineEdit]
    removed: list[EditedComment]
    spared: list[SparedComment]


def remove(
    path: str, data: bytes, lines: Sequence[int], unguard: str | None = None, folder: str = "."
) -> BufferEdit:
    """Delete the comments on these lines, which count from 1. A refusal is raised."""
    with editor_in(folder) as editor:
        path = _load(editor, path, data)
        targets = [f"{path}:{line}" for line in lines]
        result = named.remove_in(editor, targets, unguard, editor.workspace.root)
        return _edit(data, editor.contents[path], result)


def reword(
    path: str, data: bytes, line: int, text: str, unguard: str | None = None, folder: str = "."
) -> BufferEdit:
    """Reword the comment on this line, which counts from 1. A refusal is raised."""
    with editor_in(folder) as editor:
        path = _load(editor, path, data)
        result = named.reword_in(editor, f"{path}:{line}", text, unguard, editor.workspace.root)
        return _edit(data, editor.contents[path], result)


def fix(
    path: str,
    data: bytes,
    ids: Collection[str] | None = None,
    since: str | None = None,
    whole_file: bool = False,
    lanes: Sequence[str] = (),
    folder: str = ".",
) -> BufferEdit:
    """Remove what `check` finds fixable in the buffer, or only the findings with these ids.

    With `whole_file`, comments that the change did not write count too.
    """
    with editor_in(folder) as editor:
        path = _load(editor, path, data)
        review = fixing.reviewer(editor, Options(since=since), Overlay(), lanes, whole_file)
        found = [f for f in review({path: data}) if f.sites[0].path == path]
        if ids is None:
            result = fixing.remove_fixable(editor, found, review)
        else:
            chosen = [finding for finding in found if finding.id in ids]
            result = fixing.remove_fixable(
                editor, chosen, lambda contents: chosen if contents[path] == data else []
            )
        return _edit(data, editor.contents[path], result)


def _load(editor: Editor, path: str, data: bytes) -> str:
    path = editor.workspace.path_of(path)
    editor.load({path: data})
    return path


def _edit(old: bytes, new: bytes, result: EditResult) -> BufferEdit:
    before, after = (
        Source(data).text(0, len(data)).encode().splitlines(keepends=True) for data in (old, new)
    )
    edits = [
        LineEdit(start, end, b"".join(after[first:last]).decode())
        for tag, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes()
        if tag != "equal"
    ]
    return BufferEdit(b"".join(after).decode(), edits, result.removed, result.spared)
