"""Takes a run from its files to its report: notes, findings, blame, suppressions and levels.

`check` and `audit` differ in the files that they give it, and in whether the run blames a change.
"""

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import Literal

from msgspec import structs

from commentree.checking import blame, suppressions
from commentree.checking.detector import Notes
from commentree.checking.findings import Finding
from commentree.checking.results import Report, in_order
from commentree.checking.run import Run
from commentree.checking.suppressions import Suppression
from commentree.corpus.files import File

Detail = Literal["bare", "unguarded", "full"]
"""How complete a finding is. A `bare` one has no `fixable`, nor the lines of its `quote`. In an
`unguarded` one, `fixable` is None where it would take the guard to tell."""

_PLACES = {"short": 5, "long": 12, "uncut": None}


def findings_of(notes: Notes) -> list[Finding]:
    """One lane's findings. In a run that blames a change, only those that are its doing."""
    lane, run = notes.lane, notes.run
    if "change" in lane.needs and run.change is None:
        notes.cannot("it needs a revision to compare with: add --since REV")
        return []
    # Loading a detector takes longer than the rest of a small check, so first see if it is needed.
    if lane.declaration and not any(each.by_type for each in notes.files.values()):
        return []
    if run.blames and lane.blame == "written":
        authorship = blame.Authorship(run.pairing)
        return (
            list(filter(authorship.wrote, _conclude(notes))) if authorship.wrote_any(notes) else []
        )
    if run.blames and lane.blame == "new":
        found = _conclude(notes) if any(each.by_type for each in notes.files.values()) else []
        return found and blame.new_findings(notes, found)
    return _conclude(notes)


def _conclude(notes: Notes) -> list[Finding]:
    return list({finding.id: finding for finding in notes.lane.load().conclude(notes)}.values())


def add_to_report(
    report: Report,
    run: Run,
    files: Iterable[File],
    detail: Detail,
    narrow: Callable[[list[Finding]], list[Finding]] = lambda found: found,
) -> None:
    """Run the lanes on the files, and report those of their findings that `narrow` keeps."""
    taken = {notes.lane.name: notes for notes in run.take_notes(files)}
    found = narrow([finding for notes in taken.values() for finding in findings_of(notes)])
    for notes in taken.values():
        report.add_coverage(notes)
    if run.blames and not found:
        return
    entries = suppressions.load(run.after)
    matched = suppressions.match(in_order(found), _in_play(entries, run, found))
    still_open = _once_for_each_name(_with_levels(matched.open, run), matched.suppressed, run)
    still_open = _with_shortlist(still_open, found, run)
    if still_open and detail != "bare":
        from commentree.checking import presenting

        still_open = presenting.complete(run, still_open, entries, ask_guard=detail == "full")
    report.findings += still_open
    report.suppressed += _with_levels(matched.suppressed, run)
    if not run.blames:
        gone = (entry for entry in matched.unused if _proves_gone(taken.get(entry.check), entry))
        report.stale_suppressions += gone


def _with_levels(found: list[Finding], run: Run) -> list[Finding]:
    """The findings with their levels, without those that are off."""
    weighed = []
    for finding in found:
        lane, path = run.lanes[finding.check], finding.sites[0].path
        config = run.after.config.of(path)
        level = run.levels.of(lane, finding.tier, config, path)
        if level != "off" and config.in_lane(lane.names, path):
            weighed.append(structs.replace(finding, level=level))
    return weighed


def _once_for_each_name(
    findings: list[Finding], suppressed: list[Finding], run: Run
) -> list[Finding]:
    """One finding where lanes object to the same name in a comment, and none if one is suppressed.

    An error stays, or else the finding that needs no earlier version, since an audit makes it too.
    """

    def name_at_fault(finding: Finding) -> Hashable:
        site, name = finding.sites[0], finding.details.get("name") or finding.details.get("word")
        return (site.path, site.unit, str(name).lstrip("$-")) if name else finding.id

    def weight(finding: Finding) -> tuple[bool, bool]:
        return finding.level == "error", run.lanes[finding.check].blame != "caused"

    staying = {name_at_fault(finding): finding.check for finding in sorted(findings, key=weight)}
    staying |= {name_at_fault(finding): finding.check for finding in suppressed}
    return [finding for finding in findings if staying[name_at_fault(finding)] == finding.check]


def _with_shortlist(findings: list[Finding], found: list[Finding], run: Run) -> list[Finding]:
    """The findings, with the best of the ranked ones last.

    A comment takes no place on the list if a default lane of `check` has `found` it already.
    """
    sure = [finding for finding in found if "check" in run.lanes[finding.check].default_in]
    named = {(site.path, site.unit) for finding in sure for site in finding.sites}
    ranked = [f for f in findings if f.rank and (f.sites[0].path, f.sites[0].unit) not in named]
    best = sorted(ranked, key=attrgetter("rank"))[: _PLACES[run.levels.shortlist]]
    listed = [structs.replace(finding, rank=rank) for rank, finding in enumerate(best, 1)]
    return [finding for finding in findings if not finding.rank] + listed


def _in_play(entries: list[Suppression], run: Run, found: list[Finding]) -> list[Suppression]:
    """The suppressions, in a check without those of other comments that stand unchanged.

    A check does not make their findings, and a new one nearby would pass for their reworded form.
    """
    if not (entries and run.blames):
        return entries
    units = (unit for file in run.pairing.later.values() for unit in file.units)
    others: set[tuple[str, str | None]] = {(unit.path, unit.fingerprint) for unit in units}
    others -= {(site.path, site.fingerprint) for finding in found for site in finding.sites}
    return [e for e in entries if (e.sites[0].path, e.sites[0].fingerprint) not in others]


def _proves_gone(notes: Notes | None, entry: Suppression) -> bool:
    """Whether the run would have made a suppression's finding again, if it were still there."""
    if notes is None:
        return False
    run = notes.run
    remaining = [site for site in entry.sites if run.after.exists(site.path)]
    is_narrowed = run.options.filters_units or (run.change and "change" not in notes.lane.needs)
    is_examined = all(site.path in notes.files for site in remaining)
    return not remaining or (notes.complete and is_examined and not is_narrowed)
