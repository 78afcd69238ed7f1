"""An audit's report in sentences, as Markdown and as annotations for GitHub Actions."""

import os
from collections.abc import Iterator

from commentree.report.json_bytes import document
from commentree.report.text import annotation, markdown_text, not_compared, plural
from commentree.service.check import Finding, Report
from commentree.service.lanes import explain_lane


def unproven(report: Report) -> Iterator[tuple[str, str]]:
    """A note for each lane that met a language in which it has not been measured."""
    for name, coverage in report.lanes.items():
        if coverage.not_compared:
            yield f"{name}: {not_compared(coverage.not_compared)}", "note"


def caveats(report: Report) -> Iterator[tuple[str, str]]:
    """What a reader must know beside the findings, each with a label."""
    for name, coverage in report.lanes.items():
        for gap in coverage.not_examined:
            yield f"{name}: {gap}", "not examined"
    yield from unproven(report)
    for entry in report.stale_suppressions:
        site = entry.sites[0]
        gone = f"{entry.key} ({entry.check}, {site.path}:{site.span}) matches no finding"
        yield f"{gone}; `commentree suppress --prune` drops it", "stale suppression"
    if report.changed:
        yield (
            f"{', '.join(report.changed[:5])} changed during the run; run it again",
            "indeterminate",
        )


def limits(report: Report) -> list[tuple[str, str]]:
    """The caveats, and the files that were degraded or skipped."""
    return [*caveats(report), *((f"{p.path}: {p.reason}", p.status) for p in report.problems)]


def conclusion(report: Report) -> str:
    counts = [f"{c.findings:,} {name}" for name, c in report.lanes.items() if c.findings]
    text = plural(len(report.findings), "finding") + (f": {', '.join(counts)}" if counts else "")
    if not counts and any(coverage.not_examined for coverage in report.lanes.values()):
        text += " in what was examined"
    return text + (f"; {len(report.suppressed):,} suppressed" if report.suppressed else "")


def github(report: Report) -> Iterator[str]:
    """GitHub shows ten annotations of a level. The log has all, but only their messages."""
    for finding in report.findings:
        title = f"{finding.check} {finding.id}"
        for site in finding.sites:
            lines = {"line": site.start_line, "endLine": site.end_line}
            said = f"{site.path.replace('::', ': :')}:{site.span}: {finding.said}"
            yield annotation(finding.level or "warning", said, file=site.path, **lines, title=title)
    for text, label in caveats(report):
        level = "error" if label == "indeterminate" else "notice"
        yield annotation(level, text, title=f"commentree: {label}")


def _listed(finding: Finding) -> str:
    places = ", ".join(f"{site.path}:{site.span}" for site in finding.sites)
    return f"- {markdown_text(places)}: {markdown_text(finding.said)} (`{finding.id}`)"


def markdown(report: Report) -> Iterator[str]:
    yield f"# Comment audit\n\nVerdict: **{report.verdict}**. {conclusion(report)}.\n"
    yield "| Lane | Status | Units examined | Findings |\n| --- | --- | ---: | ---: |"
    for name, coverage in report.lanes.items():
        yield f"| {name} | {coverage.status} | {coverage.examined:,} | {coverage.findings:,} |"
    if notes := limits(report):
        yield "\n## Limits of this run\n"
        yield from (f"- {label}: {markdown_text(text)}" for text, label in notes)
    for name, coverage in report.lanes.items():
        if coverage.findings:
            text = markdown_text(" ".join(coverage.text.split())) if coverage.text else None
            yield f"\n## {name}\n\n{text or explain_lane(name)}\n"
            yield from (_listed(finding) for finding in report.findings if finding.check == name)
    if report.suppressed:
        yield "\n## Suppressed\n"
        for finding in report.suppressed:
            yield f"{_listed(finding)} Reason: {markdown_text(finding.reason or '')}"


def save(report: Report, folder: str) -> None:
    """Write findings.json and report.md."""
    from commentree import files

    page = "".join(f"{line}\n" for line in markdown(report)).encode()
    for name, data in (("findings.json", document(report)), ("report.md", page)):
        path = os.path.join(folder, name)
        with files.locked(path):
            files.replace(path, data)
