"""`--fix`: removes the comments that a check or an audit finds to be fixable."""

import os
from collections.abc import Sequence
from typing import Unpack

from msgspec import structs

from commentree.checking.check import Check
from commentree.checking.fixing import Fixed, fix
from commentree.checking.levels import Levels, Shortlist
from commentree.checking.results import Report
from commentree.corpus.options import Options
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.proof.editing.editor import Editor
from commentree.service import check as checking
from commentree.service.check import CheckReport
from commentree.service.editing.opening import refuse_links_out
from commentree.service.editing.results import EditedComment, EditResult, SparedComment, conclude
from commentree.service.editing.staged import conclude_staged
from commentree.service.editing.stale import Session
from commentree.service.scanning import ScanOptions, ScanRequest


class FixedCheck(CheckReport, kw_only=True):
    """What `check` says after the fix. After a dry run, that is what it said before."""

    fix: EditResult


class FixedAudit(Report, kw_only=True):
    """As `FixedCheck`, for an audit."""

    fix: EditResult


def fix_check(
    paths: Sequence[str] = (),
    folder: str = ".",
    staged: bool = False,
    lanes: Sequence[str] = (),
    dry_run: bool = False,
    exact_diff: bool = False,
    pre_commit: bool = False,
    session: Session | None = None,
    shortlist: Shortlist = "short",
    **given: Unpack[ScanOptions],
) -> FixedCheck:
    """Remove the fixable comments that a change wrote, all or none. The arguments are `check`'s.

    With `staged`, a comment goes from the index and from the working tree, and other edits stay
    where they were. The pre-commit tool's index is left alone, since it restores its own stash.
    """
    options = Options.of(**given)
    _refuse_commit(options.rev)
    refuse_links_out(paths, folder)
    checking.repository_of(folder)
    with Workspace(folder, options.jobs) as workspace, Reader(options, workspace.reader) as reader:
        repository = workspace.repository
        if pre_commit:
            from commentree.service import pre_commit as hook

            asked = hook.prepare(reader, repository, lanes, shortlist, paths, folder)
        else:
            levels = Levels("check", lanes, shortlist=shortlist)
            asked = checking.prepare(reader, repository, levels, paths, folder, staged)
        after = asked.runs[0].after if asked.runs else workspace.at(None)
        editor = _editor(workspace, after, options)
        fixed = fix(editor, asked)
        result = _result(editor, fixed)
        if after.kind == "disk":
            conclude(editor, result, dry_run, exact_diff, session=session)
        else:
            restages = staged and not os.environ.get("PRE_COMMIT")
            conclude_staged(editor, result, restages, dry_run, exact_diff)
        report = fixed.before if dry_run else fixed.after
        if not isinstance(asked, Check):
            report = (
                hook.check(paths, folder, lanes, shortlist, **given)
                if result.files
                else hook.as_check(asked, report)
            )
    done = FixedCheck(**structs.asdict(report), fix=result)
    checking.remembered(done, repository, options)
    return done


def fix_audit(
    scan: ScanRequest,
    lanes: Sequence[str] = (),
    full_history: bool = False,
    dry_run: bool = False,
    exact_diff: bool = False,
) -> FixedAudit:
    """Remove every fixable comment that the audit finds, all or none."""
    from commentree.checking import lookup
    from commentree.service import audit

    _refuse_commit(scan.options.rev)
    refuse_links_out(scan.paths, scan.folder)
    asked = audit.prepare(scan, lanes, full_history)
    if len(asked.scanner.roots) > 1:
        raise CommentreeError("--fix works in one repository at a time", "Run it in each.")
    after = asked.runs[0].after
    with Workspace(after.need_git("--fix").root, scan.options.jobs) as workspace:
        asked.scanner.reader.shares = workspace.reader
        editor = _editor(workspace, after, scan.options)
        fixed = fix(editor, asked)
        result = _result(editor, fixed)
        conclude(editor, result, dry_run, exact_diff)
        if result.written and result.files:
            asked = audit.prepare(scan, lanes, full_history)
            asked.scanner.reader.shares = workspace.reader
            report = asked.report()
        else:
            report = fixed.before
    lookup.remember(asked.scanner, report)
    return FixedAudit(**structs.asdict(report), fix=result)


def _refuse_commit(rev: str | None) -> None:
    if rev is not None:
        raise CommentreeError("--fix cannot change a commit", "Check it out, and leave out --rev.")


def _editor(workspace: Workspace, after: Revision, options: Options) -> Editor:
    return Editor(workspace, after, after.config.rule(options.rule) if options.rule else None)


def _result(editor: Editor, fixed: Fixed) -> EditResult:
    return EditResult(
        root=editor.workspace.root,
        removed=[EditedComment.of(removal) for step in editor.steps for removal in step.removed],
        spared=[SparedComment.of(unit, refusal) for unit, refusal in fixed.spared.items()],
    )
