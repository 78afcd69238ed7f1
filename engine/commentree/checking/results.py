"""The report of an audit or a check."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import UNSET, Struct, UnsetType

from commentree.checking import lanes
from commentree.checking.findings import Finding
from commentree.checking.suppressions import Suppression
from commentree.corpus.files import Problem
from commentree.schema import SCHEMA

if TYPE_CHECKING:
    from commentree.checking.detector import Notes


class LaneCoverage(Struct):
    """How much one lane examined."""

    status: Literal["examined", "partial", "not-examined"] = "examined"
    examined: int = 0
    findings: int = 0
    unknown_languages: dict[str, int] = {}
    """The number of units that the lane passed over, by language."""
    not_examined: list[str] = []
    not_compared: list[str] | UnsetType = UNSET
    """The languages in which its answer has not been compared with their own tool's."""
    text: str | UnsetType = UNSET
    """What the lane finds, if a config declares it."""


class Report(Struct):
    schema: ClassVar[int] = SCHEMA
    verdict: Literal["clean", "findings", "incomplete", "indeterminate"] = "clean"
    """A check is `incomplete` if it has no finding, but could not read a file."""
    findings: list[Finding] = []
    suppressed: list[Finding] = []
    lanes: dict[str, LaneCoverage] = {}
    problems: list[Problem] = []
    stale_suppressions: list[Suppression] = []
    changed: list[str] = []
    """The paths that changed during the run, and HEAD if it moved."""

    def add_coverage(self, notes: "Notes") -> None:
        """Count what a lane examined in one tree."""
        coverage = self.lanes.setdefault(notes.lane.name, LaneCoverage())
        if notes.lane.name not in lanes.built_in():
            coverage.text = notes.lane.text
        coverage.examined += notes.examined
        unknown = notes.unknown + Counter(coverage.unknown_languages)
        coverage.unknown_languages = dict(sorted(unknown.items()))
        coverage.not_examined = list(dict.fromkeys([*coverage.not_examined, *notes.gaps]))
        if notes.not_compared:
            coverage.not_compared = sorted(notes.not_compared.union(coverage.not_compared or ()))

    def count_findings(self) -> None:
        """Work out the verdict, and the number of each lane's findings."""
        self.verdict = "indeterminate" if self.changed else "findings" if self.findings else "clean"
        for name, coverage in self.lanes.items():
            coverage.findings = sum(finding.check == name for finding in self.findings)

    def sum_up(self) -> None:
        """Work out the verdict and each lane's status, once all trees are in."""
        self.count_findings()
        skipped = sum(problem.status == "skipped" for problem in self.problems)
        for coverage in self.lanes.values():
            if unknown := coverage.unknown_languages:
                listed = ", ".join(f"{language} ({units:,})" for language, units in unknown.items())
                coverage.not_examined.append(f"units in languages that it does not know: {listed}")
            if skipped:
                coverage.not_examined.append(f"skipped files ({skipped:,})")
            if coverage.not_examined:
                coverage.status = "partial" if coverage.examined else "not-examined"


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(
        findings, key=lambda f: (f.sites[0].path, f.sites[0].start_line, f.check, f.claim)
    )
