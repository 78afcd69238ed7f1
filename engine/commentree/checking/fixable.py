"""Decides which findings `--fix` may act on, of those whose lines a detector calls removable."""

from collections import Counter
from collections.abc import Sequence

from commentree.checking import base as bases
from commentree.checking import suppressions
from commentree.checking.blame import Authorship
from commentree.checking.declared.building import available
from commentree.checking.findings import Finding
from commentree.checking.levels import level_set
from commentree.checking.run import Run
from commentree.checking.suppressions import Suppression
from commentree.corpus.change import Change, Pairing
from commentree.errors import CommentreeError
from commentree.git import branches


def allowed(run: Run, findings: list[Finding], entries: Sequence[Suppression]) -> list[Finding]:
    """The findings that nothing but the guard could hold back. Outside git there are none."""
    repository = run.after.repository
    if repository is None or repository.bare:
        return []
    is_accepted = suppressions.on_accepted_comment(entries, run.after)
    found, uncommitted = list[Finding](), list[Finding]()
    for finding in findings:
        file = run.marked[finding.sites[0].path]
        lane = available(file.config)[finding.check]
        is_off = level_set(lane, file.config.lanes_for(file.path)) == "off"
        is_off |= file.config.excludes(file.path) and not run.options.all_files
        if not (lane.fix == "never" or is_off or file.doubt or is_accepted(finding)):
            (found if lane.fix == "always" else uncommitted).append(finding)
    if run.blames:
        return _own_work(run, found)
    return found + (uncommitted and _committed(run, uncommitted))


def _since(run: Run, commit: str) -> Authorship:
    return Authorship(Pairing(run.reader, Change(run.after.at(commit), run.after)))


def _committed(run: Run, findings: list[Finding]) -> list[Finding]:
    """The findings on lines of which the base, the one that `check` would take, has a copy."""
    try:
        repository, since = run.after.need_git(), run.options.since
        commit = bases.choose(repository, since, False, run.after.commit)[0].commit
    except CommentreeError:
        return []
    return list(filter(_since(run, commit).was_there, findings)) if commit else []


def _own_work(run: Run, findings: list[Finding]) -> list[Finding]:
    """The findings on lines that no other branch has, unless the user has named the base."""
    if not (findings and run.tip) or run.base == run.tip or run.options.since is not None:
        return findings
    for commit in set(branches.shared_with_others(run.after.need_git(), run.tip)) - {run.base}:
        findings = list(filter(_since(run, commit).wrote, findings))
    return findings


def unguarded(run: Run, findings: list[Finding]) -> list[Finding]:
    """The findings whose comment is not protected, and that no program seems to read."""
    if not findings:
        return []
    from commentree.proof.guard import guards

    files = [run.marked[path] for path in sorted({f.sites[0].path for f in findings})]
    asked = {finding.sites[0].unit for finding in findings}
    held = set(guards(run.reader, files, run.after, asked, run.search))
    held.update(unit.id for file in files for unit in file.units if unit.protected)
    return [finding for finding in findings if finding.sites[0].unit not in held]


def whole_sets(findings: Sequence[Finding]) -> list[Finding]:
    """The findings, without those of a set whose members are not all among them.

    A unit counts once, however many lanes offer it.
    """
    members = {(f.sites[0].path, f.part_of, f.sites[0].unit) for f in findings}
    sizes = Counter((path, part_of) for path, part_of, _ in members)
    return [
        f for f in findings if not f.part_of or sizes[f.sites[0].path, f.part_of] == f.part_of.size
    ]
