"""A check: the lanes over one change, which is blamed only for what it did."""

from collections.abc import Collection, Iterable

from msgspec import Struct, field

from commentree.checking import base as bases
from commentree.checking import driver
from commentree.checking.base import Base
from commentree.checking.driver import Detail
from commentree.checking.findings import Finding
from commentree.checking.levels import Levels
from commentree.checking.results import Report
from commentree.checking.run import Run
from commentree.corpus.change import Change, Pairing
from commentree.corpus.discovery import exclusions
from commentree.corpus.files import File, Problem
from commentree.corpus.paths import is_under
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Buffers, Revision

_OUT_OF_REACH = {
    exclusions.NESTED: "it is in a submodule or another repository; run `check` there",
    exclusions.BINARY: "it is no text file (binary)",
}
"""A source file that is named and left out for such a reason counts as one that was skipped."""


class LeftOut(Struct, frozen=True):
    """A changed or named file that was passed over on purpose."""

    path: str
    reason: str
    named: bool


class CheckReport(Report):
    base: Base | None = None
    files: int = 0
    """The number of changed files that were read."""
    left_out: list[LeftOut] = field(default_factory=list)
    warnings: tuple[str, ...] = ()
    asked: int | None = None
    """With `--ask`, the number of comments on which the command gave its verdict."""

    def count_findings(self) -> None:
        """As for any report, but a check is not clean if there is a file that it could not read."""
        super().count_findings()
        if self.problems and self.verdict == "clean":
            self.verdict = "incomplete"


class Check:
    """What the change that ends at `after` did to comments, in or because of `paths`."""

    def __init__(
        self,
        reader: Reader,
        levels: Levels,
        after: Revision,
        paths: Collection[str] = (),
        earlier: Buffers | None = None,
        are_named: bool = True,
    ) -> None:
        """With `earlier`, only those files changed, and from that content. None is ignored.

        If the paths `are_named` by a user, and not by a tool, the report says why one was not read.
        """
        self._reader, self._levels = reader, levels
        self._paths, self._named = set(paths) or {""}, set(paths if are_named else ())
        repository = after.need_git("check")
        levels.require_known(after)
        is_from_head = earlier is not None or after.kind == "index"
        base, self._tip = bases.choose(repository, reader.options.since, is_from_head, after.commit)
        if earlier is None:
            self.base, before = base, after.at(base.commit)
        else:
            self.base = Base(self._tip, "the content that was given")
            before = Revision(after.root, repository, buffers=earlier, config=after)
            before.ignored_buffers = set()
        self.runs = [self._run(Change(before, after))]

    def _run(self, change: Change, known: Iterable[File] = ()) -> Run:
        run = Run(self._reader, self._levels, change.after, change, blames=True)
        run.tip = self._tip
        run.pairing = Pairing(self._reader, change, run.probe, self._named, known)
        return run

    def report(self, detail: Detail = "full") -> CheckReport:
        (run,), report = self.runs, CheckReport(base=self.base)
        driver.add_to_report(report, run, run.pairing.later.values(), detail, self._its_own)
        report.files = sum(is_under(path, self._paths) for path in run.pairing.later)
        report.problems = [p for p in run.pairing.problems if is_under(p.path, self._paths)]
        for file in run.pairing.unread:
            if file.left_out and is_under(file.path, self._paths):
                self._note_left_out(report, file, file.left_out)
        report.warnings = run.after.config.warnings
        report.sum_up()
        return report

    def report_after(self, edited: Buffers) -> CheckReport:
        """The report once some of the changed files hold these bytes."""
        pairing = self.runs[0].pairing
        change = pairing.change.with_buffers(edited)
        known = (f for f in pairing.versions if f.revision is change.before or f.path not in edited)
        self.runs = [self._run(change, known)]
        return self.report("unguarded")

    def _its_own(self, found: list[Finding]) -> list[Finding]:
        """The findings that concern the paths, and that no commit which was merged in explains."""
        found = [finding for finding in found if self._concerns(finding)]
        after = self.runs[0].after
        for commit in self.base.merged if found else ():
            run = self._run(Change(after.at(commit), after))
            names = {finding.check for finding in found}
            taken = [n for n in run.take_notes(run.pairing.later.values()) if n.lane.name in names]
            also = {finding.id for notes in taken for finding in driver.findings_of(notes)}
            found = [finding for finding in found if finding.id in also]
        return found

    def _concerns(self, finding: Finding) -> bool:
        """Whether the finding lies in one of the paths, or a change there caused it."""
        places = [*(site.path for site in finding.sites), str(finding.details.get("path") or "\0")]
        return any(is_under(place, self._paths) for place in places)

    def _note_left_out(self, report: CheckReport, file: File, reason: str) -> None:
        is_named, is_nested = file.path in self._named, reason == exclusions.NESTED
        if is_named and reason in _OUT_OF_REACH and (file.implied or is_nested):
            report.problems.append(Problem(file.path, "skipped", _OUT_OF_REACH[reason]))
        elif is_named or is_nested or (file.implied and reason != exclusions.RECORDS):
            report.left_out.append(LeftOut(file.path, reason, is_named))
