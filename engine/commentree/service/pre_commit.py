"""Checks what the pre-commit tool asks for, which it tells only by variables and file names."""

import os
from collections.abc import Sequence
from typing import Unpack

from msgspec import structs

from commentree.checking.change import base
from commentree.checking.levels import Levels
from commentree.corpus.options import Options
from commentree.corpus.paths import inside, is_under
from commentree.corpus.revision import Revision
from commentree.git import Repository, branches, changes, commits, staging
from commentree.service import check as checking
from commentree.service.check import CheckReport
from commentree.service.scanning import ScanOptions, ScanRequest


def _range(repository: Repository) -> tuple[str, str] | None:
    """The first and last commit of `--from-ref` and `--to-ref`, or of a push."""
    start, end = (os.environ.get(f"PRE_COMMIT_{name}_REF") for name in ("FROM", "TO"))
    if not (start and end):
        return None
    is_push = "PRE_COMMIT_REMOTE_NAME" in os.environ
    return branches.start_of_own_work(repository, start, end, is_push), repository.commit(end)


def to_verify(folder: str = ".") -> tuple[str | None, str | None, bool] | None:
    """The `old`, `new` and `staged` for `verify`, or None for a merge or a pass's own commit."""
    tree = Revision.around(checking.repository_of(folder).root)
    repository, index = tree.need_git("--pre-commit"), staging.hook_index()
    if span := _range(repository):
        return *span, False
    if os.environ.get(commits.PROVEN) or branches.merging(repository):
        return None
    if index or not (head := repository.resolve("HEAD")) or changes.staged(repository, head):
        return None, None, True
    return base.choose(repository, None, False, None)[0].commit, None, False


def check(
    paths: Sequence[str] = (),
    folder: str = ".",
    lanes: Sequence[str] = (),
    **given: Unpack[ScanOptions],
) -> CheckReport:
    """A range of commits, the staged change, or else every comment in the files.

    `paths` are the files that pre-commit passed. It passes no deleted file, so those are added.
    Unstaged files come only from `--all-files` or `--files`. prek runs the hooks of a nested
    project in its folder, and names the files from there.
    """
    tree = Revision.around(checking.repository_of(folder).root)
    repository, index = tree.need_git("--pre-commit"), staging.hook_index()
    project = {inside(os.curdir, folder, tree.root)}
    paths = [inside(path, folder, tree.root) for path in paths]
    if span := _range(repository):
        given["since"], given["rev"] = span
        changed = changes.committed(repository, *span)
    else:
        head = repository.resolve("HEAD") or repository.empty_tree()
        changed = changes.staged(repository, head, index)
        if not (index or branches.merging(repository) or changed.keys() >= set(paths)):
            return _check_whole(tree, paths, lanes, given)
    if os.environ.get(commits.PROVEN):
        paths, changed = (), {}
    deleted = [path for path, change in changed.items() if change.new is None]
    named = [*paths, *(path for path in deleted if is_under(path, project))]
    # With no file at all, pre-commit's own filters have left nothing to check.
    full = [os.path.join(tree.root, path) for path in named or [".git"]]
    return checking.check(full, folder, not span, lanes, **given)


def _check_whole(
    tree: Revision, paths: Sequence[str], lanes: Sequence[str], given: ScanOptions
) -> CheckReport:
    from commentree.checking import lanes as all_lanes
    from commentree.corpus.discovery.listing import Listing
    from commentree.service.audit import audit

    levels = Levels(tree, lanes)
    entries = Listing(tree, Options.of(**given), paths)
    files = [entry.path for entry in entries if entry.implied and not entry.left_out]
    names = sorted(set(levels.lanes) - all_lanes.NEEDS_CHANGE)
    if not files or not names:
        return CheckReport()
    scan = ScanRequest(files, tree.root, **given)
    report = CheckReport(**structs.asdict(audit(scan, names)), files=scan.log().files_analysed)
    report.narrow_to(levels.weigh(report.findings))
    return report
