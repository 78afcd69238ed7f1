"""One check: the lanes over a change, keeping only the findings that are its doing."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from operator import attrgetter

from msgspec import structs

from commentree.checking import examining, lanes, suppressions
from commentree.checking.change import base as bases
from commentree.checking.change.comparison import OUTLINED_BY, ChangedFiles, FileVersion
from commentree.checking.change.files import Overlay
from commentree.checking.detector import Survey
from commentree.checking.findings import Finding
from commentree.checking.inspector import Inspector
from commentree.checking.levels import Levels
from commentree.checking.results import LaneCoverage, Report, drop_repeats, in_order, sum_up
from commentree.corpus.options import Options
from commentree.corpus.paths import is_under
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.git import history

_OF_WORDING = ("commented-out-code", "duplicate", "history", "noise", "restates-code", "todo")
"""These lanes judge how a comment is written, so their findings count only on written lines."""
_OF_THE_CHANGE = ("dead-reference", "drift", "lost-comment")
"""These lanes compare the versions themselves. Any other lane's finding counts if it is new."""
_FORMER_PARAMETER = "parameter"
"""The message of a `dead-reference` mark that counts even if its word lives on in the file."""
_SAME_FINDING = (
    ("path", "symbol", "fingerprint"),
    ("path", "symbol"),
    ("fingerprint",),
    ("symbol",),
    ("path",),
)


class CheckReport(Report):
    base: bases.Base | None = None
    files: int = 0
    """The number of changed files that were read."""
    warnings: tuple[str, ...] = ()

    def narrow_to(self, findings: Iterable[Finding]) -> None:
        """Keep only these findings, and correct the counts and the verdict."""
        self.findings = list(findings)
        for name, coverage in self.lanes.items():
            coverage.findings = sum(finding.check == name for finding in self.findings)
        if self.verdict == "findings" and not self.findings:
            self.verdict = "clean"


class _Attribution:
    """Finds what one change did, against one earlier commit."""

    def __init__(self, inspector: Inspector, names: Sequence[str]) -> None:
        self.inspector, self.names = inspector, names
        self.comparison = ChangedFiles(inspector, names)
        self.coverage = {name: LaneCoverage() for name in names}
        self.units = {u.id: u for version in self.comparison.later.values() for u in version.units}

    def findings(self) -> dict[str, Finding]:
        return {finding.id: finding for name in self.names for finding in self._of_lane(name)}

    def _of_lane(self, name: str) -> Iterable[Finding]:
        comparison, coverage = self.comparison, self.coverage[name]
        results = [version.lanes[name] for version in comparison.later.values()]
        coverage.examined = sum(result.examined for result in results)
        coverage.unknown_languages = sum((Counter(r.unknown) for r in results), Counter())
        if not self._may_find(name):
            return ()
        if name == "lost-comment":
            from commentree.checking.change import losses

            return filter(self._is_unjudged, losses.lost(comparison))
        survey = _survey(name, self.inspector, self._in_view(name))
        found = list(survey.lane.conclude(survey))
        coverage.not_examined = survey.gaps
        if name in _OF_THE_CHANGE or not found:
            return found
        return filter(self._is_written, found) if name in _OF_WORDING else self._new(name, found)

    def _may_find(self, name: str) -> bool:
        """Whether the lane is worth loading, which takes longer than the rest of a small check."""
        comparison = self.comparison
        if name == "lost-comment":
            return bool(comparison.dropped)
        if name in _OF_THE_CHANGE and self.inspector.base is None:
            return False
        later = comparison.later.values()
        marked = {v.units[mark.index] for v in later for mark in v.lanes[name].marks}
        on_written = not marked.isdisjoint(comparison.written)
        if name in _OF_WORDING:
            return on_written
        if name == "dead-reference":
            marks = (mark for version in later for mark in version.lanes[name].marks)
            has_lost = comparison.deleted or comparison.dropped_words
            return (
                on_written or bool(has_lost) or any(m.message == _FORMER_PARAMETER for m in marks)
            )
        return bool(marked) or any(version.lanes[name].index for version in later)

    def _in_view(self, name: str) -> list[FileVersion]:
        inspector = self.inspector
        if not lanes.load(name).whole_tree:
            return list(self.comparison.later.values())
        probe = examining.for_lanes([name, OUTLINED_BY], inspector.options)
        results = inspector.look(inspector.entries(inspector.paths), probe)
        return [FileVersion(result) for result in results if result.summary.probed]

    def _is_unjudged(self, finding: Finding) -> bool:
        """Whether no pass removed the comment, which would have a record and a gate of its own."""
        base, tip = self.inspector.base, self.inspector.tip
        if finding.tier == "derived" or not (base and tip) or base == tip:
            return True
        repository, path = self.inspector.tree.need_git(), str(finding.details["path"])
        return not history.has_commit_saying(repository, base, tip, "^consolidation:", path)

    def _is_written(self, finding: Finding) -> bool:
        """Whether the change wrote one of the lines at fault. Splitting a comment writes none."""
        comparison = self.comparison
        for site in finding.sites:
            unit = self.units.get(site.unit)
            if unit and unit not in comparison.kept:
                lines = dict(enumerate(unit.text.split("\n"), unit.start_line))
                at_fault = [lines.get(number, "") for number in finding.removable_lines or lines]
                if not comparison.dropped_lines.issuperset(map(str.strip, at_fault)):
                    return True
        return False

    def _new(self, name: str, found: list[Finding]) -> list[Finding]:
        """The findings that the lane does not make on the earlier form of the same comment."""
        comparison, later = self.comparison, self.inspector
        reader = Reader(structs.replace(later.options, since=None), later.reader)
        inspector = Inspector(later.tree.at(later.base), reader)
        survey = _survey(name, inspector, comparison.earlier.values())
        earlier = list(survey.lane.conclude(survey)) if comparison.earlier else []
        return _without(found, earlier)


def _without(found: list[Finding], earlier: list[Finding]) -> list[Finding]:
    """Each earlier finding accounts for one later finding with its claim, the likeliest first."""
    for fields in _SAME_FINDING:
        key = attrgetter(*fields)
        waiting: dict[Hashable, list[Finding]] = {}
        for finding in earlier:
            waiting.setdefault((finding.claim, key(finding.sites[0])), []).append(finding)
        left = []
        for finding in found:
            if same := waiting.get((finding.claim, key(finding.sites[0]))):
                same.pop()
            else:
                left.append(finding)
        found, earlier = left, [finding for each in waiting.values() for finding in each]
    return found


def _survey(name: str, inspector: Inspector, versions: Iterable[FileVersion]) -> Survey:
    survey = Survey(lanes.load(name), inspector)
    for version in versions:
        survey.add(version.path, version.lanes[name], version.units)
    return survey


def _concerns(finding: Finding, paths: set[str]) -> bool:
    """Whether the finding lies in one of the paths, or a change there caused it."""
    places = [*(site.path for site in finding.sites), str(finding.details.get("path") or "\0")]
    return any(is_under(place, paths) for place in places)


def check(
    tree: Revision,
    options: Options,
    overlay: Overlay,
    paths: set[str],
    asked: Sequence[str] = (),
    ask_guard: bool = True,
) -> CheckReport:
    """What the change did to comments, in or because of `paths`, which count from the root."""
    repository, levels = tree.need_git("check"), Levels(tree, asked)
    is_given = overlay.earlier is not None
    base, tip = bases.choose(repository, options.since, overlay.staged or is_given, tree.commit)
    if is_given:
        base = bases.Base(tip, "the content that was given")
    options = structs.replace(options, since=base.commit)
    with Reader(options) as reader:

        def against(start: str | None, names: Sequence[str]) -> _Attribution:
            change = overlay.change(tree, start)
            inspector = Inspector(change.after, reader, change)
            inspector.base, inspector.tip = start, tip
            return _Attribution(inspector, names)

        first = against(base.commit, levels.lanes)
        found = {key: f for key, f in first.findings().items() if _concerns(f, paths)}
        for commit in base.merged:
            names = sorted({finding.check for finding in found.values()})
            also = against(commit, names).findings() if names else {}
            found = {key: finding for key, finding in found.items() if key in also}
        report = CheckReport(
            lanes=first.coverage,
            problems=[p for p in first.comparison.problems if is_under(p.path, paths)],
            base=base,
            files=sum(is_under(path, paths) for path in first.comparison.later),
            warnings=tree.config.warnings,
        )
        if found:
            _settle(list(found.values()), first, levels, report, ask_guard)
    for name, coverage in report.lanes.items():
        sum_up(name, coverage, report)
    return report


def _in_play(attribution: _Attribution, found: list[Finding]) -> list[suppressions.Suppression]:
    """The suppressions, without those of other comments that stand unchanged.

    A check does not make their findings, and a new one nearby would pass for their reworded form.
    """
    others = {(unit.path, unit.fingerprint) for unit in attribution.units.values()}
    others -= {(site.path, site.fingerprint) for finding in found for site in finding.sites}
    entries = suppressions.load(attribution.inspector.tree)
    return [e for e in entries if (e.sites[0].path, e.sites[0].fingerprint) not in others]


def _settle(
    found: list[Finding], attribution: _Attribution, levels: Levels, report: Report, ask_guard: bool
) -> None:
    from commentree.checking import presenting

    inspector, weighed = attribution.inspector, levels.weigh(found)
    matched = suppressions.match(in_order(weighed), _in_play(attribution, weighed))
    report.findings, report.suppressed = matched.open, matched.suppressed
    drop_repeats(report)
    read = {path: version.result for path, version in attribution.comparison.later.items()}
    report.findings = presenting.complete(inspector, report.findings, read, ask_guard)
    report.verdict = "findings" if report.findings else "clean"
