"""Audits comments, and accepts findings so that only new ones fail an audit."""

from collections.abc import Sequence

from msgspec import Struct

from commentree.checking import audit as auditing
from commentree.checking import lookup, suppressions
from commentree.checking.declared.building import unknown_in
from commentree.checking.findings import Finding
from commentree.checking.levels import Levels
from commentree.checking.results import Report as Report
from commentree.checking.suppressions import Suppression
from commentree.errors import CommentreeError
from commentree.phrases import shown
from commentree.service.check import check
from commentree.service.scanning import ScanRequest, root_of


class Suppressed(Struct, frozen=True):
    suppressed: list[Finding]
    pruned: list[Suppression]
    file: str
    """The suppressions file, as a path that opens from the current folder."""


def audit(scan: ScanRequest, lanes: Sequence[str] = (), full_history: bool = False) -> Report:
    """Run the named lanes, or else the default ones."""
    asked = prepare(scan, lanes, full_history)
    report = asked.report()
    lookup.remember(asked.scanner, report)
    return report


def prepare(scan: ScanRequest, lanes: Sequence[str], full_history: bool) -> auditing.Audit:
    """The audit that the arguments of `audit` describe, ready to run."""
    levels = Levels("audit", lanes, has_change=scan.options.since is not None)
    return auditing.Audit(scan.start(), levels, full_history)


def suppress(
    scan: ScanRequest,
    ids: Sequence[str] = (),
    reason: str = "",
    everything: bool = False,
    prune: bool = False,
    lanes: Sequence[str] = (),
    full_history: bool = False,
) -> Suppressed:
    """Accept findings anywhere in the tree. Nothing is written unless each of `ids` names some.

    In place of a finding's id, PATH:LINE or a unit's id names the findings on that comment.
    """
    if (ids or everything) and not reason.strip():
        raise CommentreeError("a suppression needs a reason", "Say why the finding is acceptable.")
    scanner = scan.start([root_of(scan.folder)])
    (tree,) = scanner.named
    known = lookup.recall(suppressions.home(tree), ids, scanner.options) if ids else []
    shown_by_default = list[Finding]()
    if tree.repository and not all(lookup.finding_with_id(i, known) for i in ids):
        shown_by_default += _of_check(scan)
    known += shown_by_default
    added, pruned = dict[str, Finding](), list[Suppression]()
    all_known = all(lookup.finding_with_id(typed, known) for typed in ids)
    if everything or prune or not all_known:
        to_run = set(lanes or ["default"])
        if not lanes and not all_known:
            to_run.add("all")
        elif not lanes and prune:
            stored = {entry.check for entry in suppressions.load(tree)}
            to_run |= stored - unknown_in(tree, stored)
        # A limited search could miss a name, and its entry would be dropped for nothing.
        report = auditing.audit(scanner, sorted(to_run), full_history or prune)
        if report.changed:
            raise CommentreeError(f"{report.changed[0]} changed during the run", "Run it again.")
        found = suppressions.from_home(tree, report.findings)
        known += [*found, *suppressions.from_home(tree, report.suppressed)]
        levels = Levels("audit", lanes, has_change=scanner.options.since is not None)
        asked = [f for f in found if levels.runs(f.check, tree.config.of(f.sites[0].path))]
        shown_by_default += asked
        added = {finding.id: finding for finding in asked if everything}
        pruned = suppressions.from_home(tree, report.stale_suppressions if prune else [])
    where = suppressions.home(tree), scan.folder
    for typed in ids:
        named = (
            list(filter(None, [lookup.finding_with_id(typed, known)]))
            or lookup.findings_on(typed, shown_by_default, *where)
            or lookup.findings_on(typed, known, *where)
        )
        if not named:
            raise _no_finding(typed)
        added |= {finding.id: finding for finding in named}
    if added or pruned:
        suppressions.update(tree, list(added.values()), reason.strip(), pruned)
    return Suppressed(list(added.values()), pruned, shown(suppressions.location(tree)))


def _of_check(scan: ScanRequest) -> list[Finding]:
    """The findings of `check`, or none where it finds no base."""
    try:
        report = check(folder=scan.folder, since=scan.options.since, rule=scan.options.rule)
    except CommentreeError:
        return []
    return report.findings + report.suppressed


def _no_finding(typed: str) -> CommentreeError:
    return CommentreeError(
        f"there is no finding at {typed}" if ":" in typed else f"no finding has the id {typed!r}",
        "`commentree check` or `audit` lists them; give the --since or --rule that you gave it.",
    )
