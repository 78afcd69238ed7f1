"""What the lanes have to say about given units, for whoever judges them."""

import os
from collections.abc import Sequence

from commentree.checking.audit import Audit
from commentree.checking.findings import Finding
from commentree.checking.levels import Levels
from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner
from commentree.unit.model import Unit


def evidence(
    root: str,
    units: Sequence[Unit],
    rule: str | None = None,
    commit: str | None = None,
    jobs: int | None = None,
    since: str | None = None,
) -> dict[str, list[Finding]]:
    """The findings on each unit, by the unit's id. The units are those of a commit, or of the disk.

    It runs every lane that does not need the whole tree, and with `since` it adds what that change
    did to the units. A suppressed finding is evidence too, and has its `reason`.
    """
    found: dict[str, list[Finding]] = {unit.id: [] for unit in units}
    paths = [os.path.join(root, path) for path in dict.fromkeys(unit.path for unit in units)]
    if not paths:
        return found
    findings: dict[str, Finding] = {}
    for start in dict.fromkeys([None, since]):
        levels = Levels("audit", ["all"], bool(start), shortlist="uncut")
        levels = levels.only(lambda lane: "tree" not in lane.needs)
        if start:
            levels = levels.only(lambda lane: lane.blame != "written" and not lane.declaration)
        scanner = Scanner(paths, Options(rule=rule, rev=commit, since=start, jobs=jobs))
        report = Audit(scanner, levels).report("bare")
        findings |= {finding.id: finding for finding in report.findings + report.suppressed}
    for finding in findings.values():
        for site in finding.sites if not (finding.quote and finding.quote.dropped) else ():
            found.get(site.unit, []).append(finding)
    return found
