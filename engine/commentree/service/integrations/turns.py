"""Checks a coding agent's whole change when its turn ends, if that turn changed a file."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress

from msgspec import Struct
from xxhash import xxh3_128

from commentree.checking.levels import Shortlist
from commentree.corpus.files import Problem
from commentree.git import Repository, branches, changes
from commentree.service import short_list
from commentree.service.check import CheckReport, check
from commentree.service.integrations.conversation import Conversation, RootedFinding
from commentree.service.integrations.editors import root_around

_EDITED, _UNREAD = "edited", "unread"


class News(Struct, frozen=True):
    findings: list[RootedFinding]
    unread: list[Problem]
    """The changed files that could not be read, or may be misread."""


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


def check_for_agent(
    paths: Sequence[str] = (),
    folder: str = ".",
    staged: bool = False,
    lanes: Sequence[str] = (),
    since: str | None = None,
    shortlist: Shortlist = "short",
) -> CheckReport:
    """`check`. Unless `lanes` are named, it adds the reading list where no config has it `off`."""
    asked = lanes or short_list.with_its_lane()
    report = check(paths, folder, staged, asked, shortlist=shortlist, since=since)
    if not lanes:
        short_list.follow_config(report, folder)
    return report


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


def finish(conversation: Conversation, lanes: Sequence[str] = (), folder: str = ".") -> News:
    """The news about the whole change, in each working tree that has changed since `begin`."""
    found, unread = list[RootedFinding](), list[Problem]()
    for root in _roots(conversation, folder):
        if report := _report(root, conversation.recall(root, _State), lanes):
            found += [RootedFinding(root, finding) for finding in report.findings]
            unread += report.problems
    begin(conversation, folder)
    known = conversation.recall(_UNREAD, set[bytes]) or set()
    conversation.note(_UNREAD, known | {os.fsencode(problem.path) for problem in unread})
    return News(conversation.tell(found), [p for p in unread if os.fsencode(p.path) not in known])


def _report(root: str, start: _State | None, lanes: Sequence[str]) -> CheckReport | None:
    """None if no file has changed since the turn's start."""
    with closing(Repository(root)) as repository:
        if start and _state(repository, start.commit) == start:
            return None
        since = _before_own_commits(repository, start.commit) if start else None
    # The conversation cuts the list, since what it has heard must not crowd out what is new.
    return check_for_agent(folder=root, lanes=lanes, since=since, shortlist="uncut")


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
