"""An audit: the lanes over all the comments of some trees."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from commentree.checking import driver
from commentree.checking.driver import Detail
from commentree.checking.levels import Levels
from commentree.checking.results import Report
from commentree.checking.run import Run
from commentree.checking.watch import ChangeWatch
from commentree.corpus.revision import Buffers
from commentree.corpus.scanner import Scanner


class Audit:
    """The lanes over the files of a scan."""

    def __init__(self, scanner: Scanner, levels: Levels, full_history: bool = False) -> None:
        self.scanner = scanner
        for revision in scanner.named:
            levels.require_known(revision)
        self.runs = [
            Run(
                scanner.reader, levels, revision, scanner.change_of(revision),
                named=named, full_history=full_history, root=scanner.root_of(revision),
            )
            for revision, named in scanner.named.items()
        ]  # fmt: skip
        """One for each tree."""

    def report(self, detail: Detail = "full") -> Report:
        scanner, report, watch = self.scanner, Report(), ChangeWatch(self.scanner)
        waiting = {run.after: run for run in self.runs}
        has_change = scanner.options.since is not None
        with scanner.reader:
            files = scanner.files(True, self.runs[0].probe, code=has_change) if waiting else ()
            for revision, own in groupby(map(watch.add, files), attrgetter("revision")):
                driver.add_to_report(report, waiting.pop(revision), own, detail)
                revision.close()
            for run in waiting.values():
                driver.add_to_report(report, run, (), detail)
        report.problems, report.changed = scanner.problems, watch.changed()
        report.sum_up()
        return report

    def report_after(self, edited: Buffers) -> Report:
        """What there is left to fix in some files of the first tree, once they hold these bytes."""
        old, report = self.runs[0], Report()
        levels = old.levels.only(lambda lane: lane.fix != "never")
        self.runs[0] = run = Run(old.reader, levels, old.after.with_buffers(edited))
        files = run.reader.files(run.after, edited, run.probe, every_kind=True)
        driver.add_to_report(report, run, (f for f in files.values() if not f.unread), "unguarded")
        return report


def audit(scanner: Scanner, lanes: Sequence[str] = (), full_history: bool = False) -> Report:
    """The bare findings of the named lanes, or else of the default ones."""
    levels = Levels("audit", lanes, has_change=scanner.options.since is not None)
    return Audit(scanner, levels, full_history).report("bare")
