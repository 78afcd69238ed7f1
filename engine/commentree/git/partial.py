"""Fetches what a partial clone lacks in one request. Git would make one for each file it reads."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeVar

from commentree.errors import CommentreeError
from commentree.git.repository import UNSIZED, Blob, Repository, as_lines, nul_separated
from commentree.phrases import plural

K = TypeVar("K")

_FETCH = (
    *("-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--no-tags", "--no-auto-gc"),
    *("--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"),
)


def promisors(repository: Repository) -> list[str]:
    """The remotes that have promised the missing objects."""
    keys = r"^(remote\..*\.promisor|extensions\.partialclone)$"
    rows = nul_separated(repository.attempt("config", "-z", "--get-regexp", keys).stdout)
    names = (
        key.removeprefix("remote.").removesuffix(".promisor") if key[0] == "r" else value
        for key, _, value in (row.partition("\n") for row in rows)
        if value != "false"
    )
    return list(dict.fromkeys(names))


def fetch(repository: Repository, oids: Iterable[str]) -> None:
    """Get those of the blobs that are missing. In a whole clone this costs nothing."""
    if not repository.is_partial:
        return
    missing, why = set(filter(None, oids)), "git is not allowed to fetch"
    missing -= repository.present(missing).keys()
    may_fetch = os.environ.get("GIT_NO_LAZY_FETCH", "0") in ("", "0", "false")
    for remote in promisors(repository) if missing and may_fetch else ():
        # An older git cannot be given a list, and fetches each blob that it is asked about.
        can_list = repository.git_version >= (2, 29)
        command = (*_FETCH, "--", remote) if can_list else ("cat-file", "--batch-check")
        try:
            repository.run(*command, stdin=as_lines(missing))
            return
        except CommentreeError as error:
            why = error.cause
    if missing:
        raise CommentreeError(
            f"this partial clone lacks {plural(len(missing), 'file')}, and {why}",
            "See that `git fetch` works, or clone without --filter.",
        )


def sizes(repository: Repository, oids: Iterable[str]) -> dict[str, int]:
    """The size of each of the blobs that the repository has, or can fetch."""
    fetch(repository, asked := list(oids))
    return repository.present(asked)


def sized(repository: Repository, blobs: Mapping[K, Blob]) -> dict[K, Blob]:
    """The blobs, all fetched and with their sizes."""
    known = sizes(repository, {blob.oid for blob in blobs.values() if blob.size == UNSIZED})
    return {key: Blob(b.mode, b.oid, known.get(b.oid, b.size)) for key, b in blobs.items()}
