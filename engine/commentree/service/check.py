"""Checks what one change did to comments."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Unpack

from msgspec import structs

from commentree.checking.base import Base as Base
from commentree.checking.check import Check
from commentree.checking.check import CheckReport as CheckReport
from commentree.checking.findings import Finding as Finding
from commentree.checking.findings import Hunk as Hunk
from commentree.checking.findings import Quote as Quote
from commentree.checking.findings import Site as Site
from commentree.checking.levels import Levels, Shortlist
from commentree.checking.results import Report as Report
from commentree.corpus.options import Options
from commentree.corpus.paths import inside
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.git import Repository, history
from commentree.service.scanning import ScanOptions

_WORTH_CACHING = 20_000
"""An edit's files of fewer bytes are analysed again in less time than the cache takes to open."""


def repository_of(folder: str) -> Repository:
    if (repository := Repository.containing(folder)) is None:
        raise CommentreeError(
            f"{os.path.realpath(folder)} is in no git repository, so there is no change to check",
            "Run `check` inside one; `commentree audit` works anywhere.",
        )
    return repository


def check(
    paths: Sequence[str] = (),
    folder: str = ".",
    staged: bool = False,
    lanes: Sequence[str] = (),
    buffers: Mapping[str, bytes] | None = None,
    earlier: Mapping[str, bytes | None] | None = None,
    unfinished: bool = False,
    shortlist: Shortlist = "short",
    **given: Unpack[ScanOptions],
) -> CheckReport:
    """The comments that a change added, reworded, made false or dropped.

    The change runs from the merge base with `since`, or the default branch, to the working tree or
    `rev`. Paths count from `folder`, or are absolute; in the result they count from the root.

    Args:
        paths: Keeps the findings that lie in these, or that a change in them caused.
        staged: The change runs from HEAD to the index.
        buffers: Contents that are laid over the working tree.
        earlier: Only these files changed, from this content, where None stands for no file.
            The caller leaves out those that git ignores.
        unfinished: Spares the lanes that it would mislead, and the slow guard, so `fixable` is
            None where it may be true.
        shortlist: How many comments `drift` lists.
    """
    levels = Levels("check", lanes, shortlist=shortlist)
    if unfinished:
        levels = levels.only(lambda lane: "finished change" not in lane.needs)
    options = reading = Options.of(**given)
    if earlier is not None and sum(map(len, filter(None, earlier.values()))) < _WORTH_CACHING:
        reading = structs.replace(options, cache=False)
    with Reader(reading) as reader, closing(repository_of(folder)) as repository:
        asked = prepare(reader, repository, levels, paths, folder, staged, buffers, earlier)
        return remembered(asked.report("unguarded" if unfinished else "full"), repository, options)


def prepare(
    reader: Reader,
    repository: Repository,
    levels: Levels,
    paths: Sequence[str],
    folder: str,
    staged: bool,
    buffers: Mapping[str, bytes] | None = None,
    earlier: Mapping[str, bytes | None] | None = None,
    are_named: bool = True,
) -> Check:
    """The check that the arguments of `check` describe, ready to run."""
    root, options = repository.root, reader.options
    if staged and (options.since is not None or options.rev is not None):
        raise CommentreeError("the index is compared with HEAD", "Leave out --since and --rev.")
    after = Revision(root, repository).named(options.rev)
    after = after.staged() if staged else after
    if buffers:
        after = after.with_buffers({inside(p, folder, root): buffers[p] for p in buffers})
    if earlier is not None:
        earlier = {inside(path, folder, root): data for path, data in earlier.items()}
    wanted = {inside(path, folder, root) for path in paths}
    _require_existing(after, wanted - {*after.buffers, *(earlier or ())})
    return Check(reader, levels, after, wanted, earlier, are_named)


def remembered(report: CheckReport, repository: Repository, options: Options) -> CheckReport:
    """Keep a report's findings in the cache, so that an id alone can name one."""
    if report.findings:
        from commentree.checking import recent

        recent.remember(repository.root, "check", report.findings, options.cache)
    return report


def _require_existing(after: Revision, paths: set[str]) -> None:
    """A mistyped path must not pass for a clean one. One that was deleted is fine."""
    repository = after.need_git("check")
    for path in sorted(paths):
        if not (os.path.lexists(os.path.join(after.root, path)) or after.exists(path)):
            tip = after.commit or repository.resolve("HEAD")
            if not (tip and history.ever_had(repository, tip, path)):
                raise CommentreeError(f"{path} does not exist", "Check the path.")
