"""Follows renamed files."""

import os
import posixpath
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Mapping

from commentree.git import changes, worktree
from commentree.git.repository import Repository, nul_separated

_FIND = ("-z", "--name-status", "--diff-filter=R", "-M", "-l5000", "--no-ext-diff", "--no-textconv")
_LARGEST_UNTRACKED = 1 << 20
_RAREST_LINES, _CANDIDATES = 32, 8
_MOST_GROWTH, _FEWEST_LINES_OF_A_MOVE = 2.5, 4

Lines = frozenset[bytes]


def between(repository: Repository, old: str, new: str | None) -> dict[str, str]:
    """The new path for each old one, from a commit to another or to the working tree."""
    command = ("diff-tree", "-r", *_FIND, old, new) if new else ("diff", *_FIND, old, "--")
    fields = nul_separated(repository.run(*command))
    renamed = dict(zip(fields[1::3], fields[2::3], strict=True))
    return renamed if new else _to_untracked(repository, old, renamed) | renamed


def _to_untracked(repository: Repository, old: str, renamed: Collection[str]) -> dict[str, str]:
    """Renames by plain `mv`, which git misses."""
    listing = ("diff-index", "-z", "--name-only", "--no-renames", "--diff-filter=D", old, "--")
    gone = [path for path in nul_separated(repository.run(*listing)) if path not in renamed]
    if not gone:
        return {}
    suffixes = {posixpath.splitext(path)[1] for path in gone}
    untracked = {
        path: frozenset(changes.read_disk(repository, path).splitlines())
        for path in worktree.WorkingFiles(repository).untracked
        if posixpath.splitext(path)[1] in suffixes
        and _is_small_file(os.path.join(repository.root, path))
    }
    blobs = repository.tree(old, gone) if untracked else {}
    small = [path for path in gone if path in blobs and 0 < blobs[path].size <= _LARGEST_UNTRACKED]
    had = {path: frozenset(repository.read(blobs[path].oid).splitlines()) for path in small}
    return by_lines(had, untracked)


def by_lines(gone: Mapping[str, Lines], added: Mapping[str, Lines]) -> dict[str, str]:
    """For each file that is gone, the added one that has over half of its lines, if any does.

    A file is compared only with the few that share its rarest lines, so the time is linear.
    """
    found: dict[str, str] = {}
    for name_of in (posixpath.basename, lambda path: ""):
        copies: dict[tuple[Lines, str], deque[str]] = defaultdict(deque)
        for path in sorted(added.keys() - found.values()):
            copies[added[path], name_of(path)].append(path)
        for path in sorted(gone.keys() - found.keys()):
            if gone[path] and (same := copies[gone[path], name_of(path)]):
                found[path] = same.popleft()
    holders: dict[bytes, list[str]] = defaultdict(list)
    for path in sorted(added.keys() - found.values()):
        for line in added[path]:
            holders[line].append(path)
    for path in sorted(gone.keys() - found.keys()):
        shared = sorted((holders[line] for line in sorted(gone[path]) if line in holders), key=len)
        votes = Counter(name for names in shared[:_RAREST_LINES] for name in names[:_CANDIDATES])
        shares = [(_likeness(gone[path], added[n]), n) for n, _ in votes.most_common(_CANDIDATES)]
        share, best = max(shares, default=(0, ""))
        if share > 0.5:
            found[path] = best
    return found


def _likeness(had: Lines, has: Lines) -> float:
    """The share of lines that two files have in common. One that moved may also have grown."""
    common = len(had & has)
    size = len(has) / _MOST_GROWTH if common >= _FEWEST_LINES_OF_A_MOVE else len(has)
    return common / max(len(had), size)


def _is_small_file(full: str) -> bool:
    readable = os.path.isfile(full) and os.access(full, os.R_OK)
    return readable and os.path.getsize(full) <= _LARGEST_UNTRACKED


def follow(repository: Repository, paths: Collection[str], commit: str | None) -> dict[str, str]:
    """The later name of each path that is gone at a commit, or in the working tree."""
    tip = commit or repository.resolve("HEAD")
    if not tip or not paths:
        return {}
    names, tried = {path: path for path in paths}, set[str]()
    while wanted := sorted(set(names.values()) - tried):
        tried.update(wanted)
        present = repository.tree(tip, wanted)
        moves = _last_moves(repository, [path for path in wanted if path not in present], tip)
        names = {path: moves.get(name, name) for path, name in names.items()}
    if not commit and not all(changes.disk_mode(repository, name) for name in names.values()):
        moves = between(repository, tip, None)
        names = {path: moves.get(name, name) for path, name in names.items()}
    return {path: name for path, name in names.items() if name != path}


def _last_moves(repository: Repository, gone: list[str], tip: str) -> dict[str, str]:
    if not gone:
        return {}
    touching = repository.run("rev-list", "--no-merges", tip, "--", *gone)
    deleting = ("diff-tree", "--stdin", "-r", "-s", "--format=%H %P", "--diff-filter=D")
    moves: dict[str, str] = {}
    for line in repository.run(*deleting, "--", *gone, stdin=touching).decode().splitlines():
        commit, parent = line.split()
        moves = between(repository, parent, commit) | moves
    return {path: moves[path] for path in gone if path in moves}
