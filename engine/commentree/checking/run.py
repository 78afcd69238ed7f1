"""One audit: the lanes over some trees, and a verdict on what they found."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from commentree.checking import examining, lanes, presenting, suppressions
from commentree.checking.detector import Lane, Survey
from commentree.checking.findings import Finding
from commentree.checking.inspector import Inspector
from commentree.checking.levels import Levels
from commentree.checking.results import LaneCoverage, Report, drop_repeats, in_order, sum_up
from commentree.checking.suppressions import Suppression
from commentree.checking.watch import ChangeWatch
from commentree.corpus.revision import Revision
from commentree.corpus.scanner import Scanner


def audit(
    scanner: Scanner,
    names: Sequence[str] = (),
    full_history: bool = False,
    repeats: bool = False,
    presented: bool = False,
) -> Report:
    """Run the named lanes, or else the default ones, on the files of a scan.

    With `repeats`, a finding stays even if its lane gives way to another finding on its unit.
    With `presented`, each has its `level`, `quote` and `fixable`.
    """
    chosen = lanes.choose(names, since=scanner.options.since is not None)
    report = Report(lanes={lane.name: LaneCoverage() for lane in chosen}, problems=scanner.problems)
    watch = ChangeWatch(scanner)
    with scanner.reader as reader:
        inspectors = {
            tree: Inspector(
                tree, reader, scanner.change_of(tree), named, scanner.root_of(tree), full_history
            )
            for tree, named in scanner.named.items()
        }
        surveys = {
            tree: {lane.name: Survey(lane, inspector) for lane in chosen}
            for tree, inspector in inspectors.items()
        }
        for scan, lane_names in _scans(scanner, chosen):
            _survey(scan, lane_names, surveys, report, watch)
        for tree, paths in scanner.listed().items():
            try:
                _conclude(list(surveys[tree].values()), set(paths), report, presented)
            finally:
                if tree.repository:
                    tree.repository.close()
    if not repeats:
        drop_repeats(report)
    for name, coverage in report.lanes.items():
        sum_up(name, coverage, report)
    report.changed = watch.changed()
    if report.changed:
        report.verdict = "indeterminate"
    elif report.findings:
        report.verdict = "findings"
    return report


def _scans(scanner: Scanner, chosen: list[Lane]) -> Iterator[tuple[Scanner, list[str]]]:
    """Each scan with its lanes. Under `--since`, the whole-tree lanes need a second scan."""
    wide = [x.name for x in chosen if x.whole_tree and scanner.options.since is not None]
    yield scanner, [lane.name for lane in chosen if lane.name not in wide]
    if wide:
        options = structs.replace(scanner.options, since=None)
        yield (
            Scanner(
                [f"{t.root}/{name}" for t, named in scanner.named.items() for name in named],
                options,
                shares=scanner.reader,
            ),
            wide,
        )


def _survey(
    scanner: Scanner,
    names: list[str],
    surveys: dict[Revision, dict[str, Survey]],
    report: Report,
    watch: ChangeWatch,
) -> None:
    by_root = {tree.root: each for tree, each in surveys.items()}
    for outcome in scanner.files(True, examining.for_lanes(names, scanner.options)):
        entry, results = outcome, examining.lane_results(outcome)
        watch.add(entry)
        marked = any(result.marks for result in results.values())
        units = outcome.units if marked else []
        for name, result in results.items():
            by_root[entry.revision.root][name].add(entry.path, result, units)
            unknown = report.lanes[name].unknown_languages
            for language, number in result.unknown.items():
                unknown[language] = unknown.get(language, 0) + number


def _conclude(surveys: list[Survey], listed: set[str], report: Report, presented: bool) -> None:
    found: dict[str, Finding] = {}
    for survey in surveys:
        lane, coverage = survey.lane, report.lanes[survey.lane.name]
        for finding in lane.conclude(survey):
            if not lane.whole_tree or any(site.path in listed for site in finding.sites):
                found.setdefault(finding.id, finding)
        coverage.not_examined += [gap for gap in survey.gaps if gap not in coverage.not_examined]
        coverage.examined += survey.examined
    inspector = surveys[0].inspector
    matched = suppressions.match(in_order(found.values()), suppressions.load(inspector.tree))
    report.findings += _presented(inspector, matched.open) if presented else matched.open
    report.suppressed += matched.suppressed
    by_name = {survey.lane.name: survey for survey in surveys}
    report.stale_suppressions += [
        entry for entry in matched.unused if _proves_gone(by_name.get(entry.check), entry)
    ]


def _presented(inspector: Inspector, findings: list[Finding]) -> list[Finding]:
    """An audit reports every finding of its lanes, so one that is `off` for a check still warns."""
    levels = Levels(inspector.tree)
    weighed = [
        structs.replace(f, level="error" if levels.of(f) == "error" else "warning")
        for f in findings
    ]
    return presenting.complete(inspector, weighed)


def _proves_gone(survey: Survey | None, entry: Suppression) -> bool:
    """Only a run that would have made the finding again can say that it is gone."""
    if survey is None:
        return False
    deleted = [not survey.inspector.exists(site.path) for site in entry.sites]
    options = survey.options
    narrowed = options.filters_units or (options.since and entry.check not in lanes.NEEDS_CHANGE)
    return all(deleted) or (
        survey.complete
        and not narrowed
        and all(
            gone or s.path in survey.indexes for s, gone in zip(entry.sites, deleted, strict=True)
        )
    )
