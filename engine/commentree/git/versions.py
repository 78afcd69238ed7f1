"""The versions that files have had."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from commentree.git import history
from commentree.git.history import Commit
from commentree.git.repository import Repository, as_lines

Steps = Sequence[tuple[str, str]]
"""Commits, each with its parent."""

_RAW = ("diff-tree", "--stdin", "-r", "-z", "--raw", "--no-abbrev", "--no-renames")
_COMMIT_OR_FILE = re.compile(
    rb"([0-9a-f]{40,64})\0|:(\d+) (\d+) ([0-9a-f]+) ([0-9a-f]+) \w+\0([^\0]*)\0"
)


class PastVersion(NamedTuple):
    path: str
    oid: str
    commit: str
    """A commit that has this version."""
    successor: str = ""
    """The blob that took its place. Empty if the file was deleted."""


class Written(NamedTuple):
    path: str
    oid: str
    commit: Commit
    """The commit that wrote this version."""


def with_parents(repository: Repository, tip: str, base: str | None) -> Steps:
    """Each commit since `base` that has exactly one parent, with that parent. Newest first."""
    selection = ("--parents", "--min-parents=1", "--no-merges", tip)
    oids = repository.run("rev-list", *selection, *([f"^{base}"] if base else []), "--")
    fields = oids.decode().split()
    return list(zip(fields[::2], fields[1::2], strict=True))


class _Changed(NamedTuple):
    """A file in a commit. A blob's id is empty where there is no regular file."""

    path: str
    old: str
    new: str
    commit: str


def _changed(raw: bytes) -> Iterator[_Changed]:
    commit = ""
    for header, old_mode, new_mode, old, new, path in _COMMIT_OR_FILE.findall(raw):
        commit = header.decode() or commit
        old, new = old * old_mode.startswith(b"100"), new * new_mode.startswith(b"100")
        yield _Changed(os.fsdecode(path), old.decode(), new.decode(), commit)


def replaced(repository: Repository, steps: Steps) -> list[PastVersion]:
    """Each regular file that one of the commits changed or deleted."""
    raw = repository.run(*_RAW, "--diff-filter=DMT", stdin=as_lines(map(" ".join, steps)))
    parents = dict(steps)
    return [PastVersion(c.path, c.old, parents[c.commit], c.new) for c in _changed(raw) if c.old]


def written_under(repository: Repository, tip: str, folder: str) -> list[Written]:
    """Every version under a folder, deleted ones too, newest first. A merge adds none."""
    selection = ("--full-history", "--no-merges", "--date-order")
    listed = repository.run("rev-list", *selection, tip, "--", folder).decode().split()
    commits = {commit.oid: commit for commit in history.describe_all(repository, listed)}
    raw = repository.run(*_RAW, "--root", "--", folder, stdin=as_lines(listed))
    return [Written(c.path, c.new, commits[c.commit]) for c in _changed(raw) if c.new]
