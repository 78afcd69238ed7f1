"""Finds the finding or the unit that a user names, with help from the latest audit's findings."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from commentree.checking import recent, suppressions
from commentree.checking.audit import audit
from commentree.checking.findings import Finding
from commentree.checking.results import Report
from commentree.corpus.options import Options
from commentree.corpus.paths import relative
from commentree.corpus.scanner import Scanner
from commentree.errors import CommentreeError
from commentree.unit.lookup import find, has_prefix
from commentree.unit.model import Unit

_PLACE = re.compile(r"(.+):([0-9]{1,9})(?:-[0-9]+)?", re.DOTALL)


def remember(scanner: Scanner, report: Report) -> None:
    """Cache an audit's findings, so that an id can be used without that audit's options."""
    by_home: dict[str, list[Finding]] = {}
    for tree in scanner.named:
        found = [f for f in report.findings if f.sites[0].root == scanner.root_of(tree)]
        by_home.setdefault(suppressions.home(tree), []).extend(suppressions.from_home(tree, found))
    kind: recent.Command = "audit" if scanner.options.since is None else "audit of a change"
    for home, found in by_home.items():
        recent.remember(home, kind, found, scanner.options.cache)


def recall(home: str, prefixes: Sequence[str], options: Options) -> list[Finding]:
    """The latest audits' findings whose ids have one of the prefixes, if their comments remain."""
    found = [
        finding
        for finding in recent.findings(home, options.cache)
        if any(has_prefix(finding.id, prefix) for prefix in prefixes)
    ]
    paths = {site.path for finding in found for site in finding.sites}
    present = {
        (path, unit.fingerprint)
        for path in paths
        for unit in _units_on_disk(os.path.join(home, path), options)
    }
    return [
        f
        for f in found
        if (f.quote and f.quote.dropped)
        or present.issuperset((s.path, s.fingerprint) for s in f.sites if s.fingerprint)
    ]


def _units_on_disk(file: str, options: Options) -> list[Unit]:
    scanned = Scanner([file], Options(rule=options.rule)).units() if os.path.isfile(file) else ()
    return [unit for units in scanned for unit in units]


def finding_with_id(typed: str, findings: Sequence[Finding]) -> Finding | None:
    by_id = {finding.id: finding for finding in findings}
    return find(typed, by_id, "finding", lambda f: f"{f.sites[0].path}:{f.sites[0].start_line}")


def findings_on(target: str, findings: Sequence[Finding], root: str, folder: str) -> list[Finding]:
    """The findings on the comment at PATH:LINE, or on the unit whose id starts with `target`."""
    sites = {site.unit: site for finding in findings for site in finding.sites}
    if place := place_of(target, root, folder):
        path, line = place
        return [
            finding
            for finding in findings
            if any(s.path == path and s.start_line <= line <= s.end_line for s in finding.sites)
        ]
    site = find(target, sites, "unit", lambda s: f"{s.path}:{s.start_line}")
    return [f for f in findings if site and site.unit in (s.unit for s in f.sites)]


class Named(NamedTuple):
    """The unit that a target names, and the finding if the target was a finding's id."""

    unit: Unit
    finding: Finding | None = None


class Place(NamedTuple):
    path: str
    line: int


def place_of(target: str, root: str, folder: str) -> Place | None:
    """The path from the root and the line, if the target is PATH:LINE.

    The path counts from `folder`, or else from the root.
    """
    if not (place := _PLACE.fullmatch(target)) or "\0" in target:
        return None
    path, line = place.groups()
    near, far = os.path.join(folder, path), os.path.join(root, path)
    full = os.path.realpath(near if os.path.lexists(near) else far)
    return Place(relative(full, root), int(line))


def units_at(place: Place, units: Iterable[Unit]) -> list[Unit]:
    path, line = place
    return [u for u in units if u.path == path and u.start_line <= line <= u.end_line]


def no_comment_at(target: str) -> CommentreeError:
    return CommentreeError(f"there is no comment at {target}", "`commentree scan` lists them.")


def unit_named(target: str, units: list[Unit], root: str, folder: str, options: Options) -> Unit:
    """The unit at PATH:LINE, or the one whose id, or whose finding's id, starts with `target`.

    `units` are those of the tree at `root`.
    """
    if place := place_of(target, root, folder):
        # The user sees the file as it is now, and `units` may be those of a commit.
        on_disk = _units_on_disk(os.path.join(root, place.path), options)
        for unit in units_at(place, [*on_disk, *units]):
            return unit
        raise no_comment_at(target)
    return with_id(target, units, root, options).unit


def with_id(typed: str, units: list[Unit], root: str, options: Options) -> Named:
    """The unit whose id, or whose finding's id, starts with `typed`."""
    if own := find(typed, {u.id: u for u in units}, "unit", lambda u: f"{u.path}:{u.start_line}"):
        return Named(own)
    if finding := _any_finding(typed, root, options):
        site = finding.sites[0]
        same = [u for u in units if (u.path, u.fingerprint) == (site.path, site.fingerprint)]
        if not same or (finding.quote and finding.quote.dropped):
            raise CommentreeError(
                f"the finding {finding.id} is about no comment that stands here",
                f"See {site.path}:{site.start_line}.",
            )
        nearest = min(same, key=lambda u: (u.id != site.unit, abs(u.start_line - site.start_line)))
        return Named(nearest, finding)
    raise CommentreeError(
        f"no unit or finding has the id {typed!r}",
        "Give an id from `commentree scan`, `check` or `audit`, or PATH:LINE.",
    )


def _any_finding(typed: str, root: str, options: Options) -> Finding | None:
    if not re.fullmatch("[0-9a-f]{4,16}", typed.lower()):
        return None
    if not (findings := recall(root, [typed], options)):
        report = audit(Scanner([root], options), ["all"])
        findings = report.findings + report.suppressed
    return finding_with_id(typed, findings)
