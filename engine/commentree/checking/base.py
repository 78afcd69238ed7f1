"""Chooses the commit that a change is compared with."""

from msgspec import Struct

from commentree.errors import CommentreeError
from commentree.git import Repository, branches, history


class Base(Struct, frozen=True):
    commit: str | None
    """None before the first commit, when everything is new."""
    description: str
    """What the commit is, such as "the merge base with main"."""
    merged: tuple[str, ...] = ()
    """Commits that were merged in since. What they hold is not the change's doing either."""


def choose(
    repository: Repository, since: str | None, staged: bool, commit: str | None
) -> tuple[Base, str | None]:
    """The base, and the tip: `commit` if the change ends at one, or else HEAD."""
    known = branches.read(repository)
    tip = commit or known.head
    if tip is None and since in (None, "HEAD"):
        return Base(None, "an empty repository"), None
    merging = () if commit else tuple(branches.merging(repository))
    tip = tip or repository.commit("HEAD")
    if staged or (since == "HEAD" and not commit):
        return Base(tip, "HEAD", merging), tip
    if since is not None:
        named = repository.commit(since)
        start = _fork(repository, tip, [named], since)
        merged = branches.merged_from(repository, start, tip, known.default_tips)
        description = since if start == named else f"the merge base with {since}"
        return Base(start, description, (*merging, merged) if merged else merging), tip
    if known.default is None:
        return Base(tip, "HEAD, because no default branch was found", merging), tip
    if known.current == known.default and not commit:
        return Base(tip, "HEAD", merging), tip
    fork = branches.fork_point(repository, tip, known.default_tips)
    if fork is None and not history.is_shallow(repository):
        return Base(tip, f"HEAD, which shares no history with {known.default}", merging), tip
    start = fork or _fork(repository, tip, known.default_tips, known.default)
    return Base(start, f"the merge base with {known.default}", merging), tip


def _fork(repository: Repository, tip: str, others: list[str], name: str) -> str:
    if fork := branches.fork_point(repository, tip, others):
        return fork
    raise CommentreeError(
        f"HEAD and {name} have no common ancestor here",
        "A shallow clone needs `git fetch --unshallow`; `--since HEAD` checks uncommitted work.",
    )
