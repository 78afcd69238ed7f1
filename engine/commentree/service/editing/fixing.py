"""`--fix`: removes the comments that a check or an audit found to be fixable."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Unpack

from msgspec import structs

from commentree.checking.change import run
from commentree.checking.change.files import Overlay
from commentree.checking.findings import Finding
from commentree.checking.results import Report
from commentree.corpus.options import Options
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.proof.editing.editor import Editor, Removal
from commentree.service import check as checking
from commentree.service.check import CheckReport
from commentree.service.editing.opening import editor_in
from commentree.service.editing.results import EditResult, conclude
from commentree.service.editing.staged import conclude_staged
from commentree.service.editing.stale import Session
from commentree.service.scanning import ScanOptions, ScanRequest

FIXING_LANES = ("commented-out-code", "noise", "restates-code")

Review = Callable[[Mapping[str, bytes]], list[Finding]]
"""The findings on some files, given their contents by path from the root."""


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
    **given: Unpack[ScanOptions],
) -> FixedCheck:
    """Remove the fixable comments that a change wrote, all or none. The arguments are `check`'s.

    With `staged`, a comment goes from the index and from the working tree, and other edits stay
    where they were. The pre-commit tool's index is left alone, since it restores its own stash.
    """
    _refuse_commit(given.get("rev"))

    def check() -> CheckReport:
        if not pre_commit:
            return checking.check(paths, folder, staged, lanes, **given)
        from commentree.service.pre_commit import check as check_for_pre_commit

        return check_for_pre_commit(paths, folder, lanes, **given)

    report, options = check(), Options.of(**given)
    overlay = Overlay(staged=staged)
    if pre_commit:
        options = structs.replace(options, since=report.base.commit if report.base else None)
    with editor_in(folder, options.rule, options.jobs) as editor:
        review = reviewer(editor, options, overlay, lanes, is_all_new=report.base is None)
        if restages := staged and not os.environ.get("PRE_COMMIT"):
            fix = _fix_staged(editor, report.findings, review, overlay.index, dry_run, exact_diff)
        else:
            fix = remove_fixable(editor, report.findings, review)
            conclude(editor, fix, dry_run, exact_diff, session=session)
    if fix.written and fix.removed:
        # The pre-commit tool has the index or a commit checked, and those were not written.
        report = _less(report, fix) if pre_commit or staged != restages else check()
    return FixedCheck(**structs.asdict(report), fix=fix)


def _less(report: CheckReport, fix: EditResult) -> CheckReport:
    """The report without the findings that were fixed."""
    gone = {(comment.path, comment.unit) for comment in fix.removed}
    report.narrow_to(
        f
        for f in report.findings
        if not f.fixable or (f.sites[0].path, f.sites[0].unit) not in gone
    )
    return report


def fix_audit(
    scan: ScanRequest,
    lanes: Sequence[str] = (),
    full_history: bool = False,
    dry_run: bool = False,
    exact_diff: bool = False,
) -> FixedAudit:
    """Remove every fixable comment that the audit finds, all or none."""
    from commentree.service.audit import audit

    _refuse_commit(scan.options.rev)
    tree, *others = scan.start().named
    if others:
        raise CommentreeError("--fix works in one repository at a time", "Run it in each.")
    tree.need_git("--fix")
    report = audit(scan, lanes, full_history)
    options = structs.replace(scan.options, since=None, folder=scan.folder)
    with Workspace(tree.root, options.jobs) as workspace:
        editor = Editor(
            workspace, workspace.at(None), tree.config.rule(options.rule) if options.rule else None
        )
        asked = [name for name in report.lanes if name in FIXING_LANES]
        review = reviewer(editor, options, Overlay(), asked, is_all_new=True)
        fix = remove_fixable(editor, report.findings, review)
        conclude(editor, fix, dry_run, exact_diff)
    if fix.written and fix.removed:
        report = audit(scan, lanes, full_history)
    return FixedAudit(**structs.asdict(report), fix=fix)


def _refuse_commit(rev: str | None) -> None:
    if rev is not None:
        raise CommentreeError("--fix cannot change a commit", "Check it out, and leave out --rev.")


def reviewer(
    editor: Editor, options: Options, overlay: Overlay, lanes: Sequence[str], is_all_new: bool
) -> Review:
    """A check of contents in memory. With `is_all_new`, each of their comments counts."""

    def review(contents: Mapping[str, bytes]) -> list[Finding]:
        earlier = dict.fromkeys(contents) if is_all_new else None
        laid_over = structs.replace(overlay, buffers=contents, earlier=earlier)
        return run.check(
            editor.workspace.at(None), options, laid_over, set(contents), lanes
        ).findings

    return review


def remove_fixable(editor: Editor, findings: Collection[Finding], review: Review) -> EditResult:
    """Remove, in memory, the comments of the fixable findings and any that their going lays bare.

    Each finding is made again on the very bytes that are edited, so a file that has changed since
    loses no comment on the word of an outdated finding.
    """
    result = EditResult(root=editor.workspace.root)
    offered: set[str] | None = {f.sites[0].unit for f in findings if f.fixable}
    paths = {finding.sites[0].path for finding in findings if finding.fixable}
    passed_over = set[tuple[str, str]]()
    while files := {p: file for p, file in editor.files(sorted(paths)).items() if file.units}:
        units = {unit.id: unit for file in files.values() for unit in file.units}
        found = review({path: file.data for path, file in files.items()})
        removals, unwanted = {}, set()
        for finding in (f for f in found if f.fixable and f.sites[0].unit in units):
            unit = units[finding.sites[0].unit]
            if offered is not None and unit.id not in offered:
                unwanted.add(unit.id)
            elif (unit.path, unit.fingerprint) not in passed_over:
                removals[unit.id] = Removal(unit, finding.removable_lines)
        stay = editor.remove(list(removals.values()))
        result.note(removals.values(), stay)
        passed_over |= {(units[id_].path, units[id_].fingerprint) for id_ in {*stay, *unwanted}}
        paths, offered = {units[id_].path for id_ in removals.keys() - stay.keys()}, None
    return result


def _fix_staged(
    editor: Editor,
    findings: list[Finding],
    review: Review,
    index: str | None,
    dry_run: bool,
    exact_diff: bool,
) -> EditResult:
    staged = Editor(editor.workspace, editor.revision.staged(), editor.rule)
    result = remove_fixable(staged, findings, review)
    conclude_staged(staged, result, index, dry_run, exact_diff)
    return result
