"""Recognises the script's records and target sets, which may lie anywhere, and its intake keys."""

import posixpath
from functools import lru_cache
from hashlib import sha1

from commentree.corpus.workspace import Workspace
from commentree.git import changes
from commentree.git.changes import REGULAR, Change
from commentree.passes import record as records
from commentree.passes import targets
from commentree.passes.record import storage
from commentree.syntax.languages import declarations, detection

_SUFFIXES = ("", ".record", ".rec", ".targets", ".txt", ".tsv", ".md", ".out", ".list")


@lru_cache(maxsize=64)
def fingerprint(path: str, lines: str) -> str:
    """The key by which the script, which shares the intake, knows the comment on these lines."""
    words = " ".join(f"{path}\n{lines}".lower().split())
    return sha1(words.encode(errors="surrogateescape"), usedforsecurity=False).hexdigest()[:8]


def record_in(workspace: Workspace, path: str, change: Change) -> bytes | None:
    """The record that a change writes to a file, if it is one."""
    data = _written(workspace, path, change)
    return data if data and _is_record(path, data) else None


def is_output(workspace: Workspace, path: str, change: Change) -> bool:
    """Whether a change writes a record or a target set."""
    if (data := _written(workspace, path, change)) is None:
        return False
    listed, repository = targets.parse(data), workspace.repository
    is_list = listed.floor in records.FLOORS and listed.paths <= set(
        repository.tree(workspace.head())
    )
    return is_list or _is_record(path, data)


def _written(workspace: Workspace, path: str, change: Change) -> bytes | None:
    """The new content of a file that is new or was a record, and has a name that may be one's."""
    name, repository = posixpath.basename(path), workspace.repository
    suffix = detection.extension_of(name)
    # MSBuild shares the suffix of a target set, so there the content must decide.
    if suffix not in _SUFFIXES or (detection.by_name(name) and suffix != storage.TARGETS):
        return None
    if not change.new or change.new.mode != REGULAR:
        return None
    if change.old and not _is_record(path, repository.read(change.old.oid)):
        return None
    return changes.content(repository, path, change)


def _is_record(path: str, data: bytes) -> bool:
    if detection.by_name(posixpath.basename(path)) or declarations.has_shebang(data):
        return False
    record, _ = records.inspect(data, finished=False)
    return bool(record.baseline_sha and record.scope)
