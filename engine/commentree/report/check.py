"""A check's report in sentences, and as Markdown."""

from collections import Counter
from collections.abc import Iterator

from commentree.report.audit import limits
from commentree.report.excerpt import excerpt
from commentree.report.text import backticks, markdown_text, plural
from commentree.service.check import CheckReport, Finding

_MOST_FINDINGS = 200
"""GitHub refuses a step summary of over 1 MiB."""


def scope(report: CheckReport) -> str:
    """What was checked, and against what."""
    if (base := report.base) is None:
        return f"Checked all comments in {plural(report.files, 'file')}"
    short = base.commit[:7] if base.commit else ""
    commit = "" if short in base.description else f" ({short})"
    merged = ", without what was merged in" if base.merged else ""
    files = plural(report.files, "changed file")
    asked = "" if report.asked is None else f", and asked about {plural(report.asked, 'comment')}"
    return f"Compared {files} with {base.description}{commit}{merged}{asked}"


def conclusion(report: CheckReport, folds: bool = False) -> str:
    """If the page `folds` the short list, its warnings are not counted as such."""
    folded = [f for f in report.findings if folds and f.rank and f.level == "warning"]
    levels = Counter(f.level for f in report.findings) - Counter(f.level for f in folded)
    counts = [plural(levels[level], level) for level in ("error", "warning") if levels[level]]
    if fixable := sum(bool(finding.fixable) for finding in report.findings):
        counts.append(f"{fixable:,} fixable")
    counts = counts or ["no findings in what was read" if report.problems else "no findings"]
    if folded:
        counts.append(f"{plural(len(folded), 'comment')} to read again")
    if report.suppressed:
        counts.append(f"{len(report.suppressed):,} suppressed")
    return ", ".join(counts)


def unread(report: CheckReport) -> str:
    """A sentence that counts the files which were not read, after a space. Empty if all were."""
    statuses = Counter(problem.status for problem in report.problems)
    reasons = Counter(file.reason for file in report.left_out)
    why = ", ".join(f"{number:,} {reason}" for reason, number in reasons.most_common())
    counts = (
        (statuses["skipped"], "could not be read"),
        (statuses["degraded"], "may be misread"),
        (reasons.total(), f"left out ({why})"),
    )
    said = [f"{plural(number, 'file')} {fate}" for number, fate in counts if number]
    return f" {'; '.join(said)}." if said else ""


def _section(finding: Finding) -> Iterator[str]:
    site, code = finding.sites[0], "\n".join(excerpt(finding))
    fence, fixable = backticks(code, 3), ", fixable" if finding.fixable else ""
    yield f"\n### {markdown_text(site.path)}:{site.span}\n"
    yield f"**{finding.level}** {finding.check}{fixable} (`{finding.id}`):"
    yield markdown_text(finding.said)
    yield f"\n{fence}text\n{code}\n{fence}"


def markdown(report: CheckReport) -> Iterator[str]:
    outcome = conclusion(report, folds=True)
    summary = f"{markdown_text(scope(report))}: **{outcome}**.{unread(report)}"
    yield f"# Comment check\n\n{summary}"
    faults = [finding for finding in report.findings if not finding.rank]
    ranked = sorted(faults, key=lambda finding: finding.level != "error")
    for finding in ranked[:_MOST_FINDINGS]:
        yield from _section(finding)
    if len(ranked) > _MOST_FINDINGS:
        yield f"\nAnd {len(ranked) - _MOST_FINDINGS:,} more, which `commentree check` lists."
    if listed := [finding for finding in report.findings if finding.rank]:
        count = plural(len(listed), "comment")
        yield f"\n<details>\n<summary>{count} that the change may have made false</summary>"
        for finding in listed:
            yield from _section(finding)
        yield "\n</details>"
    if notes := limits(report):
        yield "\n## Limits of this run\n"
        yield from (f"- {label}: {markdown_text(text)}" for text, label in notes)
