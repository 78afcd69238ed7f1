"""Knows the targets that an earlier edit has made name another comment.

Ids tell comments with the same words apart by their order, so when one goes, the next takes over
its id. Lines move too. A target that may be older than such an edit is refused.
"""

import contextlib
import os
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePath

import msgspec
from xxhash import xxh3_64_hexdigest

from commentree import files
from commentree.corpus.cache import store
from commentree.corpus.files import File
from commentree.git import is_work_tree
from commentree.proof.editing.editor import Editor, Step
from commentree.unit.model import Unit


def _copies(unit: Unit, file: File) -> int:
    return sum(other.fingerprint == unit.fingerprint for other in file.units)


class UsedIds:
    """The ids that edits in a working tree have passed on, kept from one command to the next."""

    def __init__(self, editor: Editor) -> None:
        self._editor, root = editor, editor.workspace.root
        if is_work_tree(root):
            self._file = editor.workspace.repository.private_path("commentree/used-ids/ids.json")
        else:
            name = f"{xxh3_64_hexdigest(os.fsencode(root))}.json"
            self._file = os.path.join(os.path.dirname(store.location()), "used-ids", name)

    @cached_property
    def _copies_left(self) -> dict[str, int]:
        """For each id, how many comments with its words the edit left in the file."""
        with contextlib.suppress(OSError, msgspec.MsgspecError), open(self._file, "rb") as file:
            return msgspec.json.decode(file.read(), type=dict[str, int])
        return {}

    def has(self, id_: str, unit: Unit, file: File) -> bool:
        """Whether the id, which now leads to `unit`, was another's. An undone edit frees it."""
        return id_ in self._copies_left and _copies(unit, file) <= self._copies_left[id_]

    def note(self) -> None:
        """Add the ids that the editor's steps pass on."""
        steps = self._editor.steps
        if passed_on := {id_: left for step in steps for id_, left in _passed_on(step).items()}:
            with files.locked(self._file):
                files.replace(self._file, msgspec.json.encode(self._copies_left | passed_on))


def _passed_on(step: Step) -> dict[str, int]:
    """The ids of each edited unit that has twins left, and of the later twins in its symbol."""
    edited = {unit.id for unit in (*step.reworded, *(removal.unit for removal in step.removed))}
    left = Counter(unit.fingerprint for unit in step.file.units if unit.id not in edited)
    shifted, found = set(), {}
    for unit in step.file.units:
        if unit.id in edited:
            shifted.add((unit.fingerprint, unit.symbol))
        if left[unit.fingerprint] and (unit.fingerprint, unit.symbol) in shifted:
            found[unit.id] = left[unit.fingerprint]
    return found


class Session:
    """The edits of a server whose client may send several requests from one look at a file."""

    def __init__(self) -> None:
        self._earlier: dict[str, list[File]] = {}
        """The versions that were edited, by full path."""

    def note(self, editor: Editor) -> None:
        first_steps = {step.file.path: step for step in reversed(editor.steps)}
        for path, step in first_steps.items():
            self._earlier.setdefault(editor.workspace.full(path), []).append(step.file)

    def forget(self, paths: Sequence[str]) -> None:
        """The client has been shown the lines at or under these full paths as they are now."""
        for full in [f for f in self._earlier if any(map(PurePath(f).is_relative_to, paths))]:
            del self._earlier[full]

    def meant_before(self, full_path: str, line: int, unit: Unit, file: File) -> Unit | None:
        """Another comment than `unit` that stood on this line before one of the edits."""
        for earlier in self._earlier.get(full_path, ()):
            for old in earlier.units_on(line):
                is_same = old.id == unit.id and _copies(old, earlier) == _copies(unit, file)
                is_reworded = len(earlier.units) <= len(file.units) and (
                    earlier.data[: old.start_byte] == file.data[: unit.start_byte]
                )
                if not (is_same or is_reworded):
                    return old
        return None
