"""`strip`: files without their ordinary comments."""

import os
import re
from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct, field, structs

from commentree.checking.lanes.noise.places import is_documentation
from commentree.errors import CommentreeError
from commentree.proof.editing.editor import Editor, Removal
from commentree.regexes import compiled
from commentree.service.editing.opening import editor_in, refuse_links_out
from commentree.service.editing.results import EditResult, conclude
from commentree.service.scanning import ScanRequest
from commentree.syntax.analysis import analyse
from commentree.syntax.comments.comment import Comment
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog
from commentree.unit.model import Unit
from commentree.workers.worker import Task

_TODO_TAGS = ("TODO", "FIXME", "XXX", "HACK", "BUG", "TBD")


class StrippedFile(Struct, frozen=True):
    path: str
    text: str


class Stripped(EditResult, kw_only=True):
    contents: list[StrippedFile] = field(default_factory=list)
    """Every file that was read, unless the files were written or a patch was asked for."""


def strip(
    scan: ScanRequest,
    docs: bool = False,
    todos: bool = False,
    write: bool = False,
    dry_run: bool = False,
    exact: bool = False,
) -> Stripped:
    """Take the ordinary comments out of the files of a scan; with `docs` or `todos` those too.

    A protected or guarded comment stays. Without `write` or `dry_run`, the result has the files'
    new text. An `exact` text or patch is the stored bytes, decoded with `surrogateescape`.
    """
    if scan.options.rev is not None:
        raise CommentreeError("`strip` reads the working tree", "Leave out --rev.")
    if write or dry_run:
        refuse_links_out(scan.paths, scan.folder)
    scanner = scan.start()
    found = [os.path.join(r.revision.root, r.path) for r in scanner.files()]
    trees = [
        os.path.join(t.root, os.path.dirname(n))
        for t, named in scanner.named.items()
        for n in named
    ]
    folder = os.path.commonpath([f for f in trees if os.path.isdir(f)] or [scan.folder])
    if len(scanner.roots) > 1 and any(tree.repository for tree in scanner.named):
        raise CommentreeError("`strip` works in one repository at a time", "Run it in each.")
    with editor_in(folder, scan.options.rule, scan.options.jobs) as editor:
        files = editor.files(sorted(map(editor.workspace.path_of, found)))
        units = [
            unit
            for file in files.values()
            for unit in file.units
            if not unit.protected and scan.options.wants(unit.language, unit.kind, unit.placement)
        ]
        removals = list(map(Removal, _ordinary(editor, units, docs, todos)))
        result = Stripped(root=editor.workspace.root)
        result.note(removals, editor.remove(removals))
        if write or dry_run:
            conclude(editor, result, dry_run, exact)
            return result
        contents = [
            StrippedFile(path, _text(editor.contents[path], file.language, exact))
            for path, file in files.items()
            if path in editor.contents
        ]
        return structs.replace(result, contents=contents, files=[w.path for w in editor.writes()])


def _text(data: bytes, language: str | None, exact: bool) -> str:
    if exact:
        return data.decode(errors="surrogateescape")
    # The whole file is wanted, and `source_of` would give only a notebook's code cells.
    return Source(data, catalog.load(language).encoding_line if language else None).view.decode()


def _ordinary(editor: Editor, units: list[Unit], docs: bool, todos: bool) -> list[Unit]:
    tasks = {
        path: Task.on_file(
            _staying,
            file.data,
            file.language,
            docs,
            None if todos else file.config.values.todo_tags,
        )
        for path, file in editor.files(unit.path for unit in units).items()
    }
    staying = editor.workspace.run_all(tasks)
    return [
        unit
        for unit in units
        if bisect_left(staying[unit.path], unit.start_byte)
        == bisect_left(staying[unit.path], unit.end_byte)
    ]


def _staying(data: bytes, language: str, docs: bool, tags: Sequence[str] | None) -> list[int]:
    """Where each comment starts that is documentation or a TODO, unless its kind is to go.

    `tags` are the config's own kinds of TODO, or None if TODOs are to go.
    """
    # Keeping one too many costs little, so a tag in capitals counts wherever it stands. Words end
    # as in ASCII, since Chinese and Japanese put no space around one.
    names = "|".join(re.escape(tag.upper()) for tag in (*_TODO_TAGS, *(tags or ())))
    any_tag = compiled(rf"(?am)\b(?:{names})\b|(?i:(?:^\W*|[@\\])(?:{names})\b)")
    analysis = analyse(data, catalog.load(language), (), "everything")

    def is_doc(comment: Comment) -> bool:
        text = analysis.source.view[comment.start : comment.end].decode()
        marks = comment.marker.language.doc_marks
        return is_documentation(comment) or any(compiled(mark).match(text) for mark in marks)

    return [
        comment.start_byte
        for comment in analysis.comments
        if (not docs and is_doc(comment)) or (tags is not None and any_tag.search(comment.body))
    ]
