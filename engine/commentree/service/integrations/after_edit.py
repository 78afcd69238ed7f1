"""Checks one edit of a coding agent."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing

from commentree.checking.lanes import built_in
from commentree.corpus.paths import relative
from commentree.corpus.revision import Revision
from commentree.git import Repository, worktree
from commentree.service.check import Finding, check
from commentree.service.integrations import turns
from commentree.service.integrations.conversation import Conversation, RootedFinding
from commentree.service.integrations.edit import Edit
from commentree.service.integrations.editors import root_around
from commentree.syntax.languages import catalog
from commentree.syntax.languages.detection import by_name
from commentree.workers.limits import MIB, Limits

MOST_FINDINGS = 5
"""So many are told after an edit. The others are news again when the turn ends."""


def check_edit(
    edits: Iterable[Edit], conversation: Conversation, lanes: Sequence[str] = ()
) -> list[RootedFinding]:
    """The findings on these edits that are news to the conversation.

    A file that git ignores, that is in no repository or that is over the size limit is not read.
    """
    by_root: dict[str, list[Edit]] = {}
    for edit in edits:
        if root := root_around(edit.path):
            by_root.setdefault(root, []).append(edit)
    found = [
        RootedFinding(root, finding)
        for root, own in by_root.items()
        for finding in _findings(root, own, lanes)
    ]
    turns.note_edited(conversation, by_root)
    return conversation.tell(found, MOST_FINDINGS) if found else []


def _findings(root: str, edits: list[Edit], lanes: Sequence[str]) -> list[Finding]:
    with closing(Repository(root)) as repository:
        readable = _readable(repository, {p for e in edits for p in (e.path, e.moved_to) if p})
        earlier = {
            edit.path: _earlier(repository, edit)
            for edit in edits
            if readable >= {edit.path, edit.moved_to or edit.path}
        }
    if not earlier:
        return []
    _load_early(earlier)
    return check((), root, lanes=lanes, earlier=earlier, unfinished=True, jobs=1).findings


def _readable(repository: Repository, paths: set[str]) -> set[str]:
    """The paths that lie in the repository, and are neither ignored nor too big."""
    inside = {
        path: relative(os.path.realpath(path), repository.root)
        for path in paths
        if root_around(path) == repository.root
    }
    ignored = worktree.ignored(repository, sorted(inside.values()))
    ignored = {path for path in ignored if not worktree.is_tracked(repository, path)}
    most = Limits().size_mib * MIB
    return {
        path
        for path in inside
        if inside[path] not in ignored
        and not (os.path.isfile(path) and os.path.getsize(path) > most)
    }


def _earlier(repository: Repository, edit: Edit) -> bytes | None:
    present = b""
    if os.path.isfile(now := edit.moved_to or edit.path):
        with open(now, "rb") as file:
            present = file.read()
    if not isinstance(earlier := edit.undo(present), str):
        return earlier
    head, path = repository.resolve("HEAD"), relative(os.path.realpath(edit.path), repository.root)
    return Revision(repository.root, repository).at(head).load(path)


def _load_early(paths: Iterable[str]) -> None:
    """An edited file always needs a worker, and what is loaded before the fork is loaded once."""
    languages = {name for path in paths if (name := by_name(os.path.basename(path)))}
    for name in languages:
        catalog.load(name)
    for lane in built_in().values() if languages else ():
        if lane.excuses_loss:
            lane.load()
