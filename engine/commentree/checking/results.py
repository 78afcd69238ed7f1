"""The report of an audit or a check."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from commentree.checking import lanes
from commentree.checking.findings import Finding, Site
from commentree.checking.suppressions import Suppression
from commentree.corpus.files import Problem


class LaneCoverage(Struct):
    """How much one lane examined."""

    status: Literal["examined", "partial", "not-examined"] = "examined"
    examined: int = 0
    findings: int = 0
    unknown_languages: dict[str, int] = {}
    """The number of units that the lane passed over, by language."""
    not_examined: list[str] = []


class Report(Struct):
    verdict: Literal["clean", "findings", "indeterminate"] = "clean"
    findings: list[Finding] = []
    suppressed: list[Finding] = []
    lanes: dict[str, LaneCoverage] = {}
    problems: list[Problem] = []
    stale_suppressions: list[Suppression] = []
    changed: list[str] = []
    """The paths that changed during the run, and HEAD if it moved."""


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(
        findings, key=lambda f: (f.sites[0].path, f.sites[0].start_line, f.check, f.claim)
    )


def drop_repeats(report: Report) -> None:
    """Leave one finding where two lanes say the same. Suppressing either silences both."""

    def about(findings: list[Finding], lane: str) -> set[Site]:
        return {finding.sites[0] for finding in findings if finding.check == lane}

    repeated, every = set[tuple[str, Site]](), report.findings + report.suppressed
    names = {finding.check for finding in every}
    for name in names if len(names) > 1 else ():
        for other in lanes.load(name).gives_way_to:
            repeated |= {(name, site) for site in about(every, other)}
            repeated |= {(other, site) for site in about(report.suppressed, name)}
    report.findings = [f for f in report.findings if (f.check, f.sites[0]) not in repeated]


def sum_up(name: str, coverage: LaneCoverage, report: Report) -> None:
    coverage.findings = sum(finding.check == name for finding in report.findings)
    coverage.unknown_languages = dict(sorted(coverage.unknown_languages.items()))
    if unknown := coverage.unknown_languages:
        listed = ", ".join(f"{language} ({units:,})" for language, units in unknown.items())
        coverage.not_examined.append(f"units in languages that it does not know: {listed}")
    if skipped := sum(problem.status == "skipped" for problem in report.problems):
        coverage.not_examined.append(f"skipped files ({skipped:,})")
    if coverage.not_examined:
        coverage.status = "partial" if coverage.examined else "not-examined"
