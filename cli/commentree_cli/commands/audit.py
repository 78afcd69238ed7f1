"""`commentree audit` and `commentree suppress`."""

from typing import Any

import click

from commentree.report import audit as wording
from commentree.report.text import plain, plural
from commentree.service import audit as service
from commentree.service.lanes import lane_names
from commentree_cli.edits import fix_options, tell_edits, wants_bytes, write_text
from commentree_cli.findings import write_findings
from commentree_cli.flags import file_options, format_option, rule_option, some_of, together
from commentree_cli.formats import write_result
from commentree_cli.scanning import scan_request
from commentree_cli.terminal import tell

_lane_options = together(
    some_of(
        "lanes",
        str,
        "LIST",
        "Run these lanes, even if they are off; `default` adds those that are on, `all` every one.",
        offer=lane_names,
        name="lanes",
    ),
    click.option(
        "--full-history", is_flag=True, help="Search all of a long history for dead references."
    ),
)


@click.command(epilog="Example: commentree audit --since main")
@_lane_options
@format_option("text", "json", "sarif", "github")
@click.option(
    "--report-to",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Also write findings.json and report.md there.",
)
@fix_options
@file_options
def audit(
    lanes: tuple[str, ...],
    full_history: bool,
    form: str,
    report_to: str | None,
    fix: bool,
    dry_run: bool,
    **options: Any,
) -> None:
    """Find the comments that are worth a look.

    Exits with 1 if a finding is not suppressed, or if a file changed during the run.
    """
    report: service.Report
    edits = None
    with scan_request(**options) as scan:
        if fix or dry_run:
            from commentree.service.editing.fixing import fix_audit

            report = fix_audit(scan, lanes, full_history, dry_run, wants_bytes(form))
            edits = report.fix
        else:
            report = service.audit(scan, lanes, full_history)
        if report_to is not None:
            wording.save(report, report_to)
        if edits and dry_run and form == "text":
            write_text(edits.diff or "", is_patch=True)
        else:
            write_findings(report, form, scan.openable)
    if edits:
        tell_edits(edits, each=True)
    for line in wording.caveats(report):
        tell(*line)
    tell(wording.conclusion(report))
    if report.verdict != "clean":
        raise SystemExit(1)


@click.command(epilog='Example: commentree suppress 3fa9c2 --reason "Kept as a recipe"')
@click.argument("ids", nargs=-1, metavar="[TARGET]...")
@click.option("--reason", metavar="TEXT", default="", help="Why the findings are acceptable.")
@click.option("--all", "everything", is_flag=True, help="Accept all of today's findings.")
@click.option("--prune", is_flag=True, help="Drop the entries whose finding is gone.")
@click.option("--since", metavar="REV", help="Take the findings of `audit --since REV`.")
@rule_option
@_lane_options
@format_option("text", "json")
def suppress(
    ids: tuple[str, ...], reason: str, form: str, since: str | None, rule: str | None, **asked: Any
) -> None:
    """Accept findings, so that only new ones fail a check or an audit.

    A TARGET is a finding's id, or for all findings on one comment PATH:LINE or a unit's id.
    """
    if not (ids or asked["everything"] or asked["prune"]):
        raise click.UsageError("Give the ids of findings, --all or --prune.")
    if (ids or asked["everything"]) and not reason.strip():
        raise click.UsageError("Say why with --reason.")
    with scan_request(since=since, rule=rule, summary=False) as scan:
        done = service.suppress(scan, ids, reason, **asked)
    if form == "json":
        write_result(done)
    elif done.suppressed or done.pruned:
        click.echo(
            f"Suppressed {plural(len(done.suppressed), 'finding')}"
            f" and pruned {len(done.pruned):,}. Commit {plain(done.file)}."
        )
    else:
        click.echo("There is nothing to suppress or prune.")
