"""Checks what the pre-commit tool asks for, which it tells only by variables and file names."""

import os
from collections.abc import Sequence
from contextlib import closing
from typing import Unpack, cast

from msgspec import structs

from commentree.checking import base
from commentree.checking.audit import Audit
from commentree.checking.check import Check
from commentree.checking.levels import Levels, Shortlist
from commentree.corpus.options import Options
from commentree.corpus.paths import inside, is_under
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.corpus.scanner import Scanner
from commentree.git import Repository, branches, changes, commits, staging
from commentree.service import check as checking
from commentree.service.check import CheckReport, Report
from commentree.service.scanning import ScanOptions


def _range(repository: Repository) -> tuple[str, str] | None:
    """The first and last commit of `--from-ref` and `--to-ref`, or of a push."""
    start, end = (os.environ.get(f"PRE_COMMIT_{name}_REF") for name in ("FROM", "TO"))
    if not (start and end):
        return None
    return branches.start_of_own_work(repository, start, end, _is_push()), repository.commit(end)


def _is_push() -> bool:
    return "PRE_COMMIT_REMOTE_NAME" in os.environ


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
    shortlist: Shortlist = "short",
    **given: Unpack[ScanOptions],
) -> CheckReport:
    """A range of commits, the staged change, or else every comment in the files."""
    repository = checking.repository_of(folder)
    with Reader(Options.of(**given)) as reader, closing(repository):
        asked = prepare(reader, repository, lanes, shortlist, paths, folder)
        return checking.remembered(as_check(asked, asked.report()), repository, reader.options)


def prepare(
    shares: Reader,
    repository: Repository,
    lanes: Sequence[str],
    shortlist: Shortlist,
    paths: Sequence[str],
    folder: str,
) -> Check | Audit:
    """What pre-commit asks for, ready to run. `paths` are the files that it passed.

    It passes no deleted file, so those are added. Unstaged files come only from `--all-files` or
    `--files`. prek runs the hooks of a nested project in its folder, and names files from there.
    """
    root, index, options = repository.root, staging.hook_index(), shares.options
    project = {inside(os.curdir, folder, root)}
    paths = [inside(path, folder, root) for path in paths]
    if span := _range(repository):
        first, last = span
        options = structs.replace(options, since=first, rev=last)
        changed = changes.committed(repository, first, last)
    else:
        head = repository.resolve("HEAD") or repository.empty_tree()
        changed = changes.staged(repository, head, index)
        if not (index or branches.merging(repository) or changed.keys() >= set(paths)):
            listed = shares.listed(Revision(root, repository), paths)
            files = [os.path.join(root, f.path) for f in listed if f.implied and not f.left_out]
            scanner = Scanner(files, options, shares=shares)
            return Audit(scanner, Levels("check", lanes, has_change=False))
    if os.environ.get(commits.PROVEN):
        paths, changed = (), {}
    deleted = [path for path, change in changed.items() if change.new is None]
    named = [*paths, *(path for path in deleted if is_under(path, project))]
    # With no file at all, pre-commit's own filters have left nothing to check.
    full = [os.path.join(root, path) for path in named or [".git"]]
    reader, levels = Reader(options, shares), Levels("check", lanes, shortlist=shortlist)
    asked = checking.prepare(reader, repository, levels, full, folder, not span, are_named=False)
    if span and _is_push():
        merged = {*asked.base.merged, *branches.pushed_already(repository, *span)}
        asked.base = structs.replace(asked.base, merged=tuple(sorted(merged)))
    return asked


def as_check(asked: Check | Audit, report: Report) -> CheckReport:
    """The report, in the form of a check's even if every comment of the files was asked about."""
    if isinstance(asked, Check):
        return cast(CheckReport, report)
    whole = CheckReport(**structs.asdict(report), files=asked.scanner.files_analysed)
    whole.count_findings()
    return whole
