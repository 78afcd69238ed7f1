"""Which files a pass may touch: its scope, its own outputs, and prose that only gains lines."""

from collections.abc import Iterator

from commentree.corpus.workspace import FOLDER
from commentree.git import changes
from commentree.git.changes import REGULAR, Change
from commentree.passes import prose
from commentree.passes.commits import TreeState
from commentree.passes.gates.verdict import GateFinding, fail
from commentree.passes.record import storage
from commentree.passes.state import Pass
from commentree.proof.prover import is_edit

_ELSEWHERE = "Undo that; it belongs in a commit outside the pass."


def gained(pass_: Pass, path: str, change: Change) -> list[bytes] | None:
    """The lines that a prose file gained, or None if anything else happened to it."""
    is_new = change.old is None and change.new and change.new.mode == REGULAR
    if not prose.is_markup(path) or not (is_new or is_edit(change)):
        return None
    old = pass_.repository.read(change.old.oid) if change.old else b""
    return prose.gained_lines(old, changes.content(pass_.repository, path, change))


def _trespass(pass_: Pass, path: str, change: Change) -> str | None:
    old, new = change
    if new is None:
        return "this file was deleted or renamed"
    if old and old.mode != new.mode:
        return f"this file's mode changed from {old.mode} to {new.mode}"
    if (old and path in pass_.files and is_edit(change)) or gained(pass_, path, change) is not None:
        return None
    if old is None:
        return "this new file was added"
    if prose.is_markup(path):
        return "this prose file lost or changed a line, and may only gain lines"
    return "this file changed, and is outside the scope"


def _is_earlier_record(pass_: Pass, path: str) -> bool:
    """`start --resume` retires the record that the pass had under its former baseline."""
    own = (pass_.stored.path, *map(storage.path_for, pass_.record.former_baselines))
    return path.startswith(f"{FOLDER}/") and path.endswith(storage.RECORD) and path not in own


def faults(pass_: Pass, state: TreeState) -> Iterator[GateFinding]:
    for path, change in state.changes.items():
        if change.old and _is_earlier_record(pass_, path):
            yield fail("the record of an earlier pass was changed or deleted", "Undo that.", path)
        elif not pass_.is_bookkeeping(path, change) and (message := _trespass(pass_, path, change)):
            yield fail(message, _ELSEWHERE, path)
