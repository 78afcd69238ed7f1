"""Adds the list of `drift` to a check, for the readers who get it without naming the lane."""

from collections.abc import Sequence

from commentree.checking.lanes import drift
from commentree.config.governing import Config
from commentree.corpus.discovery.locating import config_in
from commentree.service.check import CheckReport, Finding, repository_of


def with_its_lane(lanes: Sequence[str] = ()) -> list[str]:
    return [*(lanes or ["default"]), drift.LANE.name]


def follow_config(report: CheckReport, folder: str = ".") -> list[Finding]:
    """Drop the entries for which the config has the lane `off`.

    Returns the findings that a plain check would have made too.
    """
    config = config_in(repository_of(folder).root)
    report.findings = [f for f in report.findings if not f.rank or _level(f, config) != "off"]
    report.count_findings()
    return [f for f in report.findings if not f.rank or _level(f, config)]


def _level(finding: Finding, config: Config) -> str | None:
    path = finding.sites[0].path
    return config.of(path).lanes_for(path).get(finding.check)
