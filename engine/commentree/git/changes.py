"""Which files differ between commits, the index and the working tree."""

import os
import stat
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from commentree.git import worktree
from commentree.git.repository import (
    EXECUTABLE,
    SUBMODULE,
    SYMLINK,
    UNSIZED,
    Blob,
    Repository,
    as_lines,
    nul_separated,
)
from commentree.git.staging import index_env
from commentree.git.worktree import WorkingFiles

REGULAR, _NO_FILE = "100644", "000000"
ON_DISK = ""
"""The object id of a file that has to be read from the working tree."""

TRANSFORMS = ("filter", "ident", "working-tree-encoding")
"""The attributes that make a checked-out file differ from its blob, line endings aside."""
_LARGEST_HELD = 32 << 20
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-textconv")
_DIFF_WITH_DISK = ("-c", "diff.autoRefreshIndex=true", "diff")
"""Unlike diff-index, diff looks into files that were touched but not changed."""


class Change(NamedTuple):
    """A path's old and new blob. None stands for no file."""

    old: Blob | None
    new: Blob | None


Changes = dict[str, Change]


def _blob(mode: str, oid: str) -> Blob | None:
    return Blob(mode, oid if oid.strip("0") else ON_DISK) if mode.strip("0") else None


def _parse(output: bytes) -> Changes:
    fields, changes = iter(nul_separated(output)), {}
    for facts, path in zip(fields, fields, strict=True):
        old_mode, new_mode, old_oid, new_oid, _ = facts[1:].split()
        changes[path] = Change(_blob(old_mode, old_oid), _blob(new_mode, new_oid))
    return changes


def along(repository: Repository, commits: Sequence[str]) -> list[dict[str, Blob | None]]:
    """For each commit after the first, its blob at each path that differs in the one before.

    A blob has its size, unless a partial clone lacks it.
    """
    asked = as_lines(f"{commit} {before}" for before, commit in pairwise(commits))
    command = ("diff-tree", "--stdin", "--always", "-r", *_RAW, "--ignore-submodules=none")
    fields = iter(nul_separated(repository.run(*command, stdin=asked)))
    steps: list[dict[str, tuple[str, str]]] = []
    for facts in fields:
        if facts.startswith(":"):
            _, mode, _, oid, _ = facts.split()
            steps[-1][next(fields)] = mode, oid
        else:
            steps.append({})
    listed = (each for step in steps for each in step.values())
    sizes = repository.present(oid for mode, oid in listed if mode not in (_NO_FILE, SUBMODULE))

    def blob(mode: str, oid: str) -> Blob | None:
        return None if mode == _NO_FILE else Blob(mode, oid, sizes.get(oid, UNSIZED))

    return [{path: blob(*each) for path, each in step.items()} for step in steps]


def committed(repository: Repository, old: str, new: str) -> Changes:
    return _parse(repository.run("diff-tree", "-r", *_RAW, "--ignore-submodules=none", old, new))


def staged(repository: Repository, head: str, index: str | None = None) -> Changes:
    options = ("--cached", "--ita-invisible-in-index", "--ignore-submodules=none")
    return _parse(repository.run("diff-index", *options, *_RAW, head, "--", env=index_env(index)))


def changed_paths(repository: Repository, old: str, new: str | None = None) -> set[str]:
    """The paths that differ between two commits, or between one and the working tree."""
    return set(committed(repository, old, new) if new else uncommitted(repository, old))


def uncommitted(
    repository: Repository,
    base: str,
    watched: Collection[str] = (),
    files: WorkingFiles | None = None,
    submodules: Literal["dirty", "none"] = "dirty",
) -> Changes:
    """The changes from a commit to the working tree, with untracked files that are not ignored.

    Git's word is not taken for the `watched` paths, which a filter or forged times could hide,
    nor for files marked assume-unchanged or skip-worktree: their bytes are compared. The index
    stands for a file that a sparse checkout keeps off the disk. `submodules` says which of their
    changes to ignore.
    """
    files = files or WorkingFiles(repository)
    command = (*_DIFF_WITH_DISK, f"--ignore-submodules={submodules}", *_RAW, base, "--")
    changes = _parse(repository.run(*command))
    doubted = {*files.unwatched, *watched, *(changes.keys() & files.untracked)} - files.absent
    blobs = repository.tree(base, sorted(doubted)) if doubted else {}
    for path in sorted(doubted.union(files.untracked)):
        old, mode = blobs.get(path), disk_mode(repository, path)
        if mode and path in changes and (new := changes[path].new):
            mode = new.mode
        elif old and mode and {old.mode, mode} <= {REGULAR, EXECUTABLE}:
            mode = old.mode
        if old and mode == old.mode and _is_checkout_of(repository, path, old):
            changes.pop(path, None)
        elif mode or old:
            changes[path] = Change(old, Blob(mode, ON_DISK) if mode else None)
    return changes


def disk_mode(repository: Repository, path: str) -> str | None:
    try:
        mode = os.lstat(os.path.join(repository.root, path)).st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None
    except PermissionError:
        return REGULAR
    if stat.S_ISREG(mode):
        return EXECUTABLE if mode & stat.S_IXUSR else REGULAR
    return SYMLINK if stat.S_ISLNK(mode) else SUBMODULE


def read_disk(repository: Repository, path: str) -> bytes:
    full = os.path.join(repository.root, path)
    if os.path.islink(full):
        return os.fsencode(os.readlink(full))
    with open(full, "rb") as file:
        return file.read()


def checked_out(repository: Repository, path: str, oid: str) -> bytes:
    """What a checkout would write for a blob, after line-ending conversion and filters."""
    return repository.run("cat-file", "--filters", f"--path={path}", oid)


def _is_checkout_of(repository: Repository, path: str, blob: Blob) -> bool:
    if blob.mode == SUBMODULE:
        return True
    try:
        if os.lstat(full := os.path.join(repository.root, path)).st_size > _LARGEST_HELD:
            return _hashes_to(full, blob)
        data, stored = read_disk(repository, path), repository.read(blob.oid)
    except PermissionError:
        return False
    return (
        data == stored
        or as_stored(repository, path, data, stored) == stored
        or data == checked_out(repository, path, blob.oid)
    )


def _hashes_to(full: str, blob: Blob) -> bool:
    """Whether a file has a blob's very bytes. It is read in pieces."""
    import hashlib

    name, header = "sha1" if len(blob.oid) == 40 else "sha256", b"blob %d\0" % blob.size
    with open(full, "rb") as file:
        is_as_long = os.fstat(file.fileno()).st_size == blob.size
        digest = is_as_long and hashlib.file_digest(file, lambda: hashlib.new(name, header))
    return bool(digest and digest.hexdigest() == blob.oid)


def as_stored(repository: Repository, path: str, data: bytes, before: bytes) -> bytes:
    """A file's bytes as git would commit them, where it last had `before`, but with no filter."""
    if b"\0" in data or b"$Id:" in data:
        found = worktree.attributes(repository, TRANSFORMS, [path])
        if found and (path, "filter") not in found:
            return repository.read(repository.store(data, path))
    if b"\r\n" not in data or b"\r\n" in before:
        return data
    converted = data.replace(b"\r\n", b"\n")
    hashing = ("-c", "core.safecrlf=false", "hash-object", "--stdin")
    would_be = repository.run(*hashing, f"--path={path}", stdin=data)
    return converted if would_be == repository.run(*hashing, stdin=converted) else data


def content(repository: Repository, path: str, change: Change) -> bytes:
    """The new side of a change, which must be a file."""
    if change.new and change.new.oid:
        return repository.read(change.new.oid)
    before = repository.read(change.old.oid) if change.old else b""
    return as_stored(repository, path, read_disk(repository, path), before)
