"""Checks what one change did to comments."""

import os
from collections.abc import Mapping, Sequence
from typing import Unpack

from commentree.checking.change import run
from commentree.checking.change.base import Base as Base
from commentree.checking.change.files import Overlay
from commentree.checking.change.run import CheckReport as CheckReport
from commentree.checking.findings import Finding as Finding
from commentree.checking.findings import Quote as Quote
from commentree.checking.findings import Site as Site
from commentree.checking.lanes import explanation, names, require
from commentree.checking.results import Report as Report
from commentree.corpus.options import Options
from commentree.corpus.paths import inside
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.git import Repository, history
from commentree.service.scanning import ScanOptions

lane_names, require_lane, explain_lane = names, require, explanation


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
    ask_guard: bool = True,
    **given: Unpack[ScanOptions],
) -> CheckReport:
    """The comments that a change added, reworded, made false or dropped.

    The change runs from the merge base with `since`, or with the default branch, to the working
    tree or to `rev`; with `staged`, from HEAD to the index. `paths` keep the findings that lie in
    them or that a change in them caused. `buffers` are laid over the working tree. With `earlier`,
    the change is that of those files alone, from that content, where None stands for no file.
    Without `ask_guard`, which takes a while, a finding that may be fixable has `fixable` None.
    Every path given counts from `folder`, or is absolute. Those in the result count from the root.
    """
    options, repository = Options.of(**given), repository_of(folder)
    root = repository.root
    if staged and (options.since is not None or options.rev is not None):
        raise CommentreeError("the index is compared with HEAD", "Leave out --since and --rev.")
    overlay = Overlay(
        staged=staged,
        buffers={inside(path, folder, root): data for path, data in (buffers or {}).items()},
        earlier=None if earlier is None else {inside(p, folder, root): earlier[p] for p in earlier},
    )
    tree = Revision(root, repository).named(options.rev)
    wanted = {inside(path, folder, root) for path in paths}
    try:
        _require_existing(tree, wanted - {*overlay.buffers, *(overlay.earlier or ())})
        report = run.check(
            tree, options, overlay, wanted or {""}, list(map(require, lanes)), ask_guard
        )
    finally:
        repository.close()
    if report.findings:
        from commentree.checking import recent

        recent.remember(root, "check", report.findings, options.cache)
    return report


def _require_existing(tree: Revision, paths: set[str]) -> None:
    """A mistyped path must not pass for a clean one. One that was deleted is fine."""
    repository = tree.need_git("check")
    for path in sorted(paths):
        if not os.path.lexists(os.path.join(tree.root, path)):
            tip = tree.commit or repository.resolve("HEAD")
            if not (tip and history.ever_had(repository, tip, path)):
                raise CommentreeError(f"{path} does not exist", "Check the path.")
