"""Removes the comments of the fixable findings, in memory and with proof."""

from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from commentree.checking.findings import Finding
from commentree.checking.fixable import whole_sets
from commentree.checking.results import Report
from commentree.proof.editing.editor import Editor, Refusal, Removal
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.audit import Audit
    from commentree.checking.check import Check


class Fixed(NamedTuple):
    """The editor's `steps` say what was removed."""

    before: Report
    after: Report
    """For an audit, only what could be fixed in the edited files."""
    spared: dict[Unit, Refusal]


def fix(editor: Editor, asked: "Check | Audit") -> Fixed:
    """Remove what is fixable, and then what that lays bare, until nothing more can go.

    The editor starts from the very bytes that the findings were made on. It asks the guard afresh,
    so the reports need not.
    """
    reports, spared = [asked.report("unguarded")], dict[Unit, Refusal]()
    while True:
        report, marked = reports[-1], asked.runs[0].marked
        refused = {(unit.path, unit.fingerprint, unit.symbol) for unit in spared}
        offered = [
            finding
            for finding in report.findings
            if finding.fixable is None
            if ((site := finding.sites[0]).path, site.fingerprint, site.symbol) not in refused
        ]
        editor.take(marked[path] for path in {finding.sites[0].path for finding in offered})
        steps = len(editor.steps)
        spared |= remove_findings(editor, offered)
        gone = {(r.unit.id, r.lines) for step in editor.steps[steps:] for r in step.removed}
        report.findings = [
            structs.replace(f, fixable=(f.sites[0].unit, f.removable_lines) in gone)
            for f in report.findings
        ]
        if not gone:
            return Fixed(reports[0], report, spared)
        edited = {step.file.path for step in editor.steps[steps:]}
        reports.append(asked.report_after({path: editor.contents[path] for path in edited}))


def remove_findings(editor: Editor, findings: list[Finding]) -> dict[Unit, Refusal]:
    """Remove the lines of findings that were made on the editor's files, each set whole or not.

    Returns why each unit that was refused stays.
    """
    files = editor.files(finding.sites[0].path for finding in findings)
    units = {unit.id: unit for file in files.values() for unit in file.units}
    findings = [finding for finding in findings if finding.sites[0].unit in units]
    stay = editor.refusals([units[f.sites[0].unit] for f in findings]) if findings else {}
    while going := whole_sets([f for f in findings if f.sites[0].unit not in stay]):
        lines: dict[str, tuple[int, ...]] = {}
        for finding in going:  # If two lanes offer one unit, the next round sees to the second.
            lines.setdefault(finding.sites[0].unit, finding.removable_lines)
        stay |= editor.remove([Removal(units[id_], own) for id_, own in lines.items()], True)
        broken = {f.sites[0].path for f in going if f.part_of and f.sites[0].unit in stay}
        editor.restore(files[path] for path in broken)
        findings = [finding for finding in going if finding.sites[0].path in broken]
    return {units[id_]: refusal for id_, refusal in stay.items()}
