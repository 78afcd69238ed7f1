"""Commits and their ancestry."""

import re
import time
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from commentree.git.repository import Repository, as_lines

COMMIT_ID = re.compile(r"[0-9a-fA-F]{4,64}")
_LOG = ("rev-list", "--encoding=UTF-8", "--format=%x00%H %ct %P%n%B%x00")
_LAST_SECOND = 253_402_300_799
"""The end of the year 9999. Git takes later times, but no calendar here does."""
_FIRST_PAGE = 2048


class Commit(NamedTuple):
    oid: str
    parents: tuple[str, ...]
    time: int
    message: str

    @property
    def subject(self) -> str:
        return self.message.lstrip().partition("\n")[0].rstrip()

    @property
    def label(self) -> str:
        return f'{short(self.oid)} "{self.subject}"'


def short(oid: str) -> str:
    """A commit's short id. Unlike git's own, it is the same in every clone."""
    return oid[:7]


def _log(repository: Repository, *selection: str, stdin: bytes = b"") -> list[Commit]:
    """What `git rev-list` selects, newest first. Pass object ids, never a user's revision."""
    commits = []
    listed = repository.run(*_LOG, *selection, "--", stdin=stdin)
    for entry in listed.decode(errors="replace").split("\0")[1::2]:
        header, _, message = entry.partition("\n")
        oid, seconds, *parents = header.split(" ")
        commits.append(Commit(oid, tuple(filter(None, parents)), int(seconds or 0), message))
    repository.known_commits.update(commit.oid for commit in commits)
    return commits


def between(repository: Repository, old: str, new: str) -> list[Commit]:
    """The commits that `new` has and `old` lacks, parents first."""
    return _log(repository, "--topo-order", "--reverse", new, f"^{old}")


def describe(repository: Repository, oid: str) -> Commit:
    return recent(repository, oid, 1)[0]


def describe_all(repository: Repository, oids: list[str]) -> list[Commit]:
    return _log(repository, "--no-walk", "--stdin", stdin=as_lines(oids)) if oids else []


def recent(repository: Repository, tip: str, most: int) -> list[Commit]:
    return _log(repository, f"--max-count={most}", tip)


def saying(repository: Repository, tip: str, text: str) -> list[Commit]:
    """The commits whose message holds the text, newest first."""
    return _log(repository, "--date-order", "-F", f"--grep={text}", tip)


def date_of(repository: Repository, oid: str) -> str:
    """When a commit was made, in UTC and the form of ISO 8601."""
    seconds = repository.commit_times.get(oid) or describe(repository, oid).time
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(min(seconds, _LAST_SECOND)))


def first_parents(repository: Repository, tip: str) -> Iterator[tuple[str, int]]:
    """The tip and each first parent in turn, with its time. Git is asked for more as needed."""
    size, skip = _FIRST_PAGE, 0
    while True:
        options = ("--first-parent", "--timestamp", f"--max-count={size}", f"--skip={skip}")
        lines = repository.run("rev-list", *options, tip, "--").decode().splitlines()
        for line in lines:
            seconds, tip = line.split()
            yield tip, min(int(seconds), _LAST_SECOND)
        if len(lines) < size:
            return
        size, skip = size * 4, 1


def tags(repository: Repository) -> dict[str, str]:
    """A tag's name for each object that has one, through any tags of tags."""
    listed = repository.attempt("show-ref", "--tags", "--dereference").stdout
    rows = (line.split(" ", 1) for line in listed.decode(errors="replace").split("\n") if line)
    return {oid: name.removeprefix("refs/tags/").removesuffix("^{}") for oid, name in rows}


def by_ids(repository: Repository, prefixes: Iterable[str]) -> dict[str, str]:
    """The one commit whose id starts so. A branch or tag of that name cannot stand in for it."""
    wanted = {prefix for prefix in prefixes if COMMIT_ID.fullmatch(prefix)}
    found = {prefix: prefix for prefix in wanted & repository.known_commits}
    if rest := sorted(wanted - found.keys()):
        listed = repository.run("rev-parse", *(f"--disambiguate={p.lower()}" for p in rest))
        lines = repository.run("cat-file", "--batch-check", stdin=listed).decode().splitlines()
        commits = {line.split()[0] for line in lines if line.split()[1] == "commit"}
        repository.known_commits |= commits
        ordered = sorted(commits)
        for prefix in rest:
            first = bisect_left(ordered, prefix.lower())
            fitting = [oid for oid in ordered[first : first + 2] if oid.startswith(prefix.lower())]
            if len(fitting) == 1:
                found[prefix] = fitting[0]
    return found


def by_id(repository: Repository, prefix: str) -> str | None:
    return by_ids(repository, [prefix]).get(prefix)


def nearest_first(repository: Repository, oids: Collection[str], tip: str) -> list[str]:
    """The given commits that the tip has: the nearest first, and the rest by date."""
    if len(oids) < 2:
        return [oid for oid in oids if is_ancestor(repository, oid, tip)]
    foreign = set(repository.run("rev-list", *oids, f"^{tip}", "--").decode().split())
    if not (reached := sorted(set(oids) - foreign)):
        return []
    leading = _leading(repository, reached)
    nearest = min(leading, key=lambda oid: distance(repository, oid, tip))
    dated = _log(repository, "--no-walk=sorted", *reached)
    return [nearest, *(commit.oid for commit in dated if commit.oid != nearest)]


def _leading(repository: Repository, oids: list[str]) -> list[str]:
    """The commits that are no ancestor of another. `merge-base --independent` is quadratic."""
    asked = as_lines(f"{oid}\n^{oid}^@" for oid in oids)
    return repository.run("rev-list", "--stdin", "--", stdin=asked).decode().split() or oids


def is_ancestor(repository: Repository, old: str, new: str) -> bool:
    """Whether one commit is an ancestor of another, or the same commit."""
    return old == new or not repository.attempt("merge-base", "--is-ancestor", old, new).returncode


def common_ancestor(repository: Repository, oids: Collection[str]) -> str | None:
    found = repository.attempt("merge-base", "--octopus", *oids).stdout if oids else b""
    return found.decode().strip() or None


def distance(repository: Repository, old: str, new: str) -> int:
    return int(repository.run("rev-list", "--count", new, f"^{old}", "--"))


def has_commit_saying(repository: Repository, old: str, new: str, pattern: str, path: str) -> bool:
    """Whether a commit after `old`, whose message matches the pattern, changed the path."""
    return bool(repository.run("rev-list", "-1", f"--grep={pattern}", new, f"^{old}", "--", path))


def ever_had(repository: Repository, tip: str, path: str) -> bool:
    """Whether a commit that the tip has changed the path."""
    return bool(repository.run("rev-list", "-1", tip, "--", path))


def is_shallow(repository: Repository) -> bool:
    return repository.run("rev-parse", "--is-shallow-repository").strip() == b"true"


def roots(repository: Repository) -> list[str]:
    """HEAD's commits with no parent, oldest first. A shallow clone does not know them."""
    head = repository.resolve("HEAD")
    if not head or is_shallow(repository):
        return []
    found = _log(repository, "--max-parents=0", head)
    return [commit.oid for commit in sorted(found, key=lambda commit: (commit.time, commit.oid))]
