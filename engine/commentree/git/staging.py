"""Reads and replaces the staged versions of files. `index` names a hook's own index file."""

import os
from collections.abc import Mapping, Sequence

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


def blobs(repository: Repository, paths: Sequence[str], index: str | None) -> dict[str, Blob]:
    """The staged blob of each path, unless it is in conflict. Sizes are not filled in."""
    found, wanted = {}, set(paths)
    for row in nul_separated(repository.run("ls-files", "--stage", "-z", env=index_env(index))):
        facts, _, path = row.partition("\t")
        if path in wanted and facts.endswith(" 0"):
            mode, oid, _ = facts.split()
            found[path] = Blob(mode, oid, 0)
    return found


def replace(
    repository: Repository, old: Mapping[str, Blob], new: Mapping[str, bytes], index: str | None
) -> None:
    """Stage the new contents in one step, if the index still has the old blobs."""
    rows = nul_terminated(f"{old[p].mode} {repository.store(data)}\t{p}" for p, data in new.items())
    now = blobs(repository, list(new), index)
    if overtaken := [path for path in new if now.get(path) != old[path]]:
        raise CommentreeError(f"{overtaken[0]} was staged anew during the run", "Run it again.")
    repository.run("update-index", "-z", "--index-info", stdin=rows, env=index_env(index))


def listed_paths(repository: Repository, index: str | None) -> set[str]:
    return set(nul_separated(repository.run("ls-files", "-z", env=index_env(index))))


def conflicted(repository: Repository, index: str | None) -> list[str]:
    listed = nul_separated(repository.run("ls-files", "-z", "--unmerged", env=index_env(index)))
    return [line.partition("\t")[2] for line in listed]
