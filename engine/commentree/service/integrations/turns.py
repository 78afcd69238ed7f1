"""Checks a coding agent's whole change when its turn ends, if that turn changed a file."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress

from msgspec import Struct
from xxhash import xxh3_128

from commentree.corpus.discovery.locating import config_in
from commentree.git import Repository, branches, changes
from commentree.service.check import Finding, check
from commentree.service.integrations.conversation import READING_LANE, Conversation, RootedFinding
from commentree.service.integrations.editors import root_around

_EDITED = "edited"


class _State(Struct, frozen=True):
    """A working tree at one moment."""

    commit: str
    digest: bytes
    """Of the name, size and time of each file that differs from the commit."""


def _state(repository: Repository, commit: str | None = None) -> _State:
    """Against `commit`, or else HEAD. Committing files leaves the digest against it the same."""
    commit, digest = commit or repository.resolve("HEAD") or repository.empty_tree(), xxh3_128()
    for path in sorted(changes.changed_paths(repository, commit)):
        digest.update(os.fsencode(f"{path}\0"))
        with suppress(OSError):
            status = os.lstat(os.path.join(repository.root, path))
            digest.update(f"{status.st_size} {status.st_mtime_ns}\0".encode())
    return _State(commit, digest.digest())


def lanes_for_agent(folder: str, asked: Sequence[str] = ()) -> list[str]:
    """Those asked for, or else the default lanes and, unless it is `off`, the reading list."""
    is_off = config_in(folder).values.lanes.get(READING_LANE) == "off"
    return list(asked) or (["default"] if is_off else ["default", READING_LANE])


def note_edited(conversation: Conversation, roots: Iterable[str]) -> None:
    """Have these working trees checked too, wherever the agent stands when its turn ends."""
    known = conversation.recall(_EDITED, set[bytes]) or set()
    if new := set(map(os.fsencode, roots)) - known:
        conversation.note(_EDITED, known | new)


def _roots(conversation: Conversation, folder: str) -> list[str]:
    edited = map(os.fsdecode, conversation.recall(_EDITED, set[bytes]) or ())
    roots = {root_around(folder), *(root for root in edited if root_around(root) == root)}
    return sorted(filter(None, roots))


def begin(conversation: Conversation, folder: str = ".") -> None:
    """Note how the files stand, so that a person's edits do not pass for the next turn's."""
    for root in _roots(conversation, folder):
        with closing(Repository(root)) as repository:
            conversation.note(root, _state(repository))


def finish(
    conversation: Conversation, lanes: Sequence[str] = (), folder: str = "."
) -> list[RootedFinding]:
    """The news about the whole change, in each working tree that has changed since `begin`."""
    found = [
        RootedFinding(root, finding)
        for root in _roots(conversation, folder)
        for finding in _findings(root, conversation.recall(root, _State), lanes, folder)
    ]
    begin(conversation, folder)
    return conversation.tell(found)


def _findings(root: str, start: _State | None, lanes: Sequence[str], folder: str) -> list[Finding]:
    with closing(Repository(root)) as repository:
        if start and _state(repository, start.commit) == start:
            return []
        since = _before_own_commits(repository, start.commit) if start else None
    folder = folder if root_around(folder) == root else root
    return check((), folder, lanes=lanes_for_agent(folder, lanes), since=since).findings


def _before_own_commits(repository: Repository, start: str) -> str | None:
    """Where the turn's commits on the default branch begin. `check` would leave those out."""
    known = branches.read(repository)
    if known.head is None or known.head == start or known.default not in (None, known.current):
        return None
    if (
        not repository.resolve(start)
        or branches.fork_point(repository, known.head, [start]) != start
    ):
        return None
    return branches.start_of_own_work(repository, start, known.head, is_push=True)
