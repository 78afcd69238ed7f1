"""Reads and replaces the staged versions of files. `index` names a hook's own index file."""

import os
from collections.abc import Container, Mapping, Sequence

from commentree.errors import CommentreeError
from commentree.git.repository import Blob, Repository, nul_separated, nul_terminated


def hook_index() -> str | None:
    """The temporary index that git shows a hook, as for `commit -a` and `commit PATH`."""
    return os.environ.get("GIT_INDEX_FILE")


def index_env(index: str | None) -> dict[str, str] | None:
    """The variables that make git read this index file in place of its own.

    Git counts a relative name from the top of the working tree, wherever the hook runs.
    """
    return {"GIT_INDEX_FILE": index} if index else None


def blobs(
    repository: Repository, paths: Sequence[str] | None, index: str | None
) -> dict[str, Blob]:
    """The staged blob of each path, or with None of all, unless it is in conflict."""
    found, wanted = {}, set(paths or ())
    for row in nul_separated(repository.run("ls-files", "--stage", "-z", env=index_env(index))):
        facts, _, path = row.partition("\t")
        if (paths is None or path in wanted) and facts.endswith(" 0"):
            mode, oid, _ = facts.split()
            found[path] = Blob(mode, oid)
    return found


def replace(
    repository: Repository,
    old: Mapping[str, Blob],
    new: Mapping[str, bytes],
    index: str | None,
    filtered: Container[str] = (),
) -> None:
    """Stage the new contents in one step, if the index still has the old blobs.

    The `filtered` files go through their filter, which may encrypt them.
    """
    entries = {
        path: Blob(old[path].mode, repository.store(data, path if path in filtered else None))
        for path, data in new.items()
    }
    now = blobs(repository, list(new), index)
    if overtaken := [path for path in new if now.get(path) != old[path]]:
        raise CommentreeError(f"{overtaken[0]} was staged anew during the run", "Run it again.")
    _update(repository, entries, index)
    if index and os.path.basename(index).startswith("next-index-"):
        # For `git commit PATH` the hook's index is thrown away, and this one becomes the real one.
        waiting = os.path.join(os.path.dirname(index), "index.lock")
        there = blobs(repository, list(new), waiting)
        _update(repository, {p: entries[p] for p in entries if there.get(p) == old[p]}, waiting)


def _update(repository: Repository, entries: Mapping[str, Blob], index: str | None) -> None:
    """Put blobs into the index, each with the flags of the entry that it replaces."""
    env, arguments, skipped, assumed = index_env(index), [], [], []
    for row in nul_separated(repository.run("ls-files", "-v", "-z", env=env)):
        tag, _, path = row.partition(" ")
        if path in entries and tag != "H":
            arguments += ["--cacheinfo", f"{entries[path].mode},{entries[path].oid},{path}"]
            skipped += ["--skip-worktree", f"./{path}"] if tag in "Ss" else []
            assumed += ["--assume-unchanged", f"./{path}"] if tag.islower() else []
    flagged = {*skipped, *assumed}
    rows = (f"{b.mode} {b.oid}\t{p}" for p, b in entries.items() if f"./{p}" not in flagged)
    command = ("update-index", *arguments, *skipped, *assumed, "-z", "--index-info")
    repository.run(*command, stdin=nul_terminated(rows), env=env)


def conflicted(repository: Repository, index: str | None) -> list[str]:
    listed = nul_separated(repository.run("ls-files", "-z", "--unmerged", env=index_env(index)))
    return [line.partition("\t")[2] for line in listed]
