"""`remove` and `reword`: edits to the comments that a user names."""

import re
import textwrap
from collections.abc import Sequence

from msgspec import Struct

from commentree.errors import CommentreeError
from commentree.proof.editing.editor import Refusal, Removal
from commentree.service.editing.opening import editor_in
from commentree.service.editing.results import EditedComment, EditResult, conclude
from commentree.service.editing.stale import Session as Session
from commentree.service.editing.targets import Finder
from commentree.unit.model import Unit

_UNPRINTABLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_REMEDIES = {
    "protected": "A tool or the law reads such a comment, so edit it by hand if you mean to.",
    "guarded": "If no program reads it, say why with --unguard REASON.",
    "unproven": "Leave it, or edit it by hand.",
}


class Rewording(Struct, frozen=True):
    id: str
    """The target."""
    text: str
    """The new words, without comment markers."""


def remove(
    targets: Sequence[str],
    unguard: str | None = None,
    dry_run: bool = False,
    exact_diff: bool = False,
    rule: str | None = None,
    folder: str = ".",
    session: Session | None = None,
) -> EditResult:
    """Delete all of these comments, or none. A target is PATH:LINE, a unit's id or a finding's id.

    A finding that is about some lines of a comment names only those. `unguard` says why no program
    reads the guarded ones. `patches.patch` explains `exact_diff`. A server gives its `session`, so
    that a line which one of its earlier edits has moved is refused.
    """
    with editor_in(folder, rule) as editor:
        finder, by_id = Finder(editor, folder, session), dict[str, Removal]()
        for unit, lines, _ in finder.find(targets):
            earlier = by_id.get(unit.id, Removal(unit, lines)).lines
            by_id[unit.id] = Removal(unit, {*earlier, *lines} if earlier and lines else ())
        if stay := editor.remove(list(by_id.values()), _is_unguarded(unguard)):
            raise _error("remove", {by_id[id_].unit: why for id_, why in stay.items()})
        result = EditResult(root=editor.workspace.root, warnings=editor.revision.config.warnings)
        result.note(by_id.values(), stay)
        conclude(editor, result, dry_run, exact_diff, session=session)
    return result


def reword(
    rewordings: Sequence[Rewording],
    unguard: str | None = None,
    dry_run: bool = False,
    exact_diff: bool = False,
    rule: str | None = None,
    folder: str = ".",
    session: Session | None = None,
    width: int | None = None,
) -> EditResult:
    """Replace the words of all of these comments, or of none, each in its own style.

    Every target counts in the files as they are at the start. `width` is where lines wrap.
    """
    with editor_in(folder, rule) as editor:
        finder, texts = Finder(editor, folder, session), dict[Unit, str]()
        found = finder.find([rewording.id for rewording in rewordings])
        for text, (unit, _, _) in zip(map(_tidied, rewordings), found, strict=True):
            if texts.setdefault(unit, text) != text:
                raise CommentreeError(
                    f"the comment at {unit.path}:{unit.start_line} is given two texts",
                    "Nothing was written. Give it one: any of its lines names all of it.",
                )
        if stay := editor.reword(texts, _is_unguarded(unguard), width):
            raise _error("reword", {unit: stay[unit.id] for unit in texts if unit.id in stay})
        reworded = [EditedComment.of(Removal(unit)) for unit in texts]
        result = EditResult(
            root=editor.workspace.root, reworded=reworded, warnings=editor.revision.config.warnings
        )
        conclude(editor, result, dry_run, exact_diff, session=session)
    return result


def read_rewordings(data: bytes, name: str) -> list[Rewording]:
    """The rewordings in a file of JSON lines."""
    from commentree.passes import json_lines

    form = 'Write one {"id": TARGET, "text": "The new words."} on each line.'
    if found := json_lines.read(data, name, Rewording, form):
        return found
    raise CommentreeError(f"{name} holds no rewording", form)


def locate(target: str, rule: str | None = None, folder: str = ".") -> tuple[str, int]:
    """The absolute path and the first line of the comment that a target names."""
    with editor_in(folder, rule) as editor:
        (found,) = Finder(editor, folder).find([target])
        return editor.workspace.full(found.unit.path), found.unit.start_line


def _is_unguarded(reason: str | None) -> bool:
    if reason is not None and not reason.strip():
        raise CommentreeError("--unguard needs a reason", "Say why no program reads the comment.")
    return reason is not None


def _tidied(rewording: Rewording) -> str:
    lines = re.sub(r"[^\S\r\n]*(?:\r\n?|\n)", "\n", rewording.text)
    text, subject = textwrap.dedent(lines).strip("\n").rstrip(), f"the text for {rewording.id}"
    if not text:
        raise CommentreeError(
            f"{subject} is empty", "To delete a comment, use `commentree remove`."
        )
    if found := _UNPRINTABLE.search(text):
        raise CommentreeError(f"{subject} holds the control character {found[0]!a}", "Take it out.")
    return text


def _error(verb: str, stay: dict[Unit, Refusal]) -> CommentreeError:
    causes = (f"at {unit.path}:{unit.start_line}: {why.reason}" for unit, why in stay.items())
    remedies = dict.fromkeys(_REMEDIES[why.kind] for why in stay.values())
    return CommentreeError(
        f"cannot {verb} the comment {'; nor that '.join(causes)}",
        " ".join(["Nothing was written.", *remedies]),
    )
