"""`remove` and `reword`: edits to the comments that a user names."""

import os
import re
import textwrap
from collections.abc import Sequence
from functools import cached_property

from commentree.checking import lookup
from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner
from commentree.errors import CommentreeError
from commentree.proof.editing.editor import Editor, Refusal, Removal
from commentree.service.editing.opening import editor_in
from commentree.service.editing.results import EditedComment, EditResult, conclude
from commentree.unit.model import Unit

_UNPRINTABLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_REMEDIES = {
    "protected": "A tool or the law reads such a comment, so edit it by hand if you mean to.",
    "guarded": "If no program reads it, say why with --unguard REASON.",
    "unproven": "Leave it, or edit it by hand.",
}


def remove(
    targets: Sequence[str],
    unguard: str | None = None,
    dry_run: bool = False,
    exact_diff: bool = False,
    rule: str | None = None,
    folder: str = ".",
) -> EditResult:
    """Delete all of these comments, or none. A target is PATH:LINE, a unit's id or a finding's id.

    A finding that is about some lines of a comment names only those. `unguard` says why no program
    reads the guarded ones. `writing.patch` explains `exact_diff`.
    """
    with editor_in(folder, rule) as editor:
        result = remove_in(editor, targets, unguard, folder)
        conclude(editor, result, dry_run, exact_diff)
    return result


def reword(
    target: str,
    text: str,
    unguard: str | None = None,
    dry_run: bool = False,
    exact_diff: bool = False,
    rule: str | None = None,
    folder: str = ".",
) -> EditResult:
    """Replace a comment's words, in its own style. `text` has no comment markers."""
    with editor_in(folder, rule) as editor:
        result = reword_in(editor, target, text, unguard, folder)
        conclude(editor, result, dry_run, exact_diff)
    return result


def locate(target: str, rule: str | None = None, folder: str = ".") -> tuple[str, int]:
    """The absolute path and the first line of the comment that a target names."""
    with editor_in(folder, rule) as editor:
        unit = _Finder(editor, folder).find(target).unit
        return editor.workspace.full(unit.path), unit.start_line


def remove_in(
    editor: Editor, targets: Sequence[str], unguard: str | None, folder: str
) -> EditResult:
    """`remove`, in memory."""
    unguarded, finder, by_id = _is_unguarded(unguard), _Finder(editor, folder), dict[str, Removal]()
    for unit, lines, _ in map(finder.find, targets):
        earlier = by_id.get(unit.id, Removal(unit, lines)).lines
        by_id[unit.id] = Removal(unit, {*earlier, *lines} if earlier and lines else ())
    if stay := editor.remove(list(by_id.values()), unguarded):
        raise _error("remove", {by_id[id_].unit: why for id_, why in stay.items()})
    result = EditResult(root=editor.workspace.root, warnings=editor.config.warnings)
    result.note(by_id.values(), stay)
    return result


def reword_in(
    editor: Editor, target: str, text: str, unguard: str | None, folder: str
) -> EditResult:
    """`reword`, in memory."""
    text, unit = _tidied(text), _Finder(editor, folder).find(target).unit
    if refusal := editor.reword(unit, text, _is_unguarded(unguard)):
        raise _error("reword", {unit: refusal})
    reworded = [EditedComment.of(Removal(unit))]
    return EditResult(
        root=editor.workspace.root, reworded=reworded, warnings=editor.config.warnings
    )


def _is_unguarded(reason: str | None) -> bool:
    if reason is not None and not reason.strip():
        raise CommentreeError("--unguard needs a reason", "Say why no program reads the comment.")
    return reason is not None


def _tidied(text: str) -> str:
    text = textwrap.dedent(re.sub(r"[^\S\r\n]*(?:\r\n?|\n)", "\n", text)).strip("\n").rstrip()
    if not text:
        raise CommentreeError("the text is empty", "To delete a comment, use `commentree remove`.")
    if found := _UNPRINTABLE.search(text):
        raise CommentreeError(f"the text holds the control character {found[0]!a}", "Take it out.")
    return text


def _error(verb: str, stay: dict[Unit, Refusal]) -> CommentreeError:
    causes = (f"at {unit.path}:{unit.start_line}: {why.reason}" for unit, why in stay.items())
    remedies = dict.fromkeys(_REMEDIES[why.kind] for why in stay.values())
    return CommentreeError(
        f"cannot {verb} the comment {'; nor that '.join(causes)}",
        " ".join(["Nothing was written.", *remedies]),
    )


class _Finder:
    """Finds targets among the editor's own units. Only an id needs a scan of the whole tree."""

    def __init__(self, editor: Editor, folder: str) -> None:
        self._editor, self._root, self._folder = editor, editor.workspace.root, folder
        self._options = Options(rule=editor.rule.name)

    @cached_property
    def _all_units(self) -> list[Unit]:
        scanner = Scanner([self._root], self._options)
        return [unit for units in scanner.units() for unit in units]

    def _units_of(self, path: str) -> list[Unit]:
        if path.partition("/")[0] == os.pardir:
            raise CommentreeError(f"{path} is outside {self._root}", "Run this where the file is.")
        file = self._editor.files([path])[path]
        if file.unusable:
            raise CommentreeError(f"cannot edit {path}: {file.unusable}", "Check the path.")
        return file.units

    def find(self, target: str) -> Removal:
        if place := lookup.place_of(target, self._root, self._folder):
            units = lookup.units_at(place, self._units_of(place[0]))
            if len(units) > 1:
                ids = ", ".join(f"{unit.id} ({unit.text[:30]!r})" for unit in units[:4])
                raise CommentreeError(f"{target} has several comments", f"Give an id: {ids}.")
            if not units:
                raise lookup.no_comment_at(target)
            return Removal(units[0])
        unit, finding = lookup.with_id(target, self._all_units, self._root, self._options)
        if unit not in self._units_of(unit.path):
            raise CommentreeError(f"{unit.path} changed during the run", "Run it again.")
        if not finding:
            return Removal(unit)
        shift = unit.start_line - finding.sites[0].start_line
        return Removal(unit, [line + shift for line in finding.removable_lines])
