"""The audit's findings on the units of a pass, which tell a judge where to look."""

from collections.abc import Sequence

from msgspec.structs import replace

from commentree.checking import lanes
from commentree.checking.evidence import evidence
from commentree.checking.findings import Finding
from commentree.corpus.options import Options
from commentree.errors import CommentreeError
from commentree.passes import selection
from commentree.passes.state import Pass
from commentree.unit.model import Unit


def _of_whole_tree(pass_: Pass, since: str | None) -> list[Finding]:
    """The findings that selected the pass's units, where `evidence` does not run their lane."""
    chosen = selection.of_header(pass_.record.extra)
    named = (lanes.built_in().get(name) for name in (chosen.lanes if chosen else ()))
    wide = tuple(lane.name for lane in named if lane and "tree" in lane.needs)
    if not (chosen and wide):
        return []
    options = Options(rule=pass_.rule.name, rev=pass_.baseline, since=since)
    return selection.findings(pass_.workspace, replace(chosen, lanes=wide), pass_.config, options)


def evidence_for(pass_: Pass, units: Sequence[Unit]) -> tuple[dict[str, list[Finding]], list[str]]:
    """The findings by unit id, and a warning if the audit failed. A pass goes on without it."""
    since, rule = pass_.repository.resolve(pass_.record.floor_since), pass_.rule.name
    try:
        found = evidence(pass_.workspace.root, units, rule, pass_.baseline, since=since)
        for finding in _of_whole_tree(pass_, since) if units else ():
            for site in finding.sites:
                found.get(site.unit, []).append(finding)
        return found, []
    except CommentreeError as error:
        return {}, [f"there is no audit evidence: {error}"]
