"""`commentree ledger`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from commentree.report import ledger as pages
from commentree.report.text import plain, plural, preview
from commentree.service import ledger as service
from commentree.service.ledger import Backlog, Ledger, LedgerRow
from commentree_cli import destination
from commentree_cli.flags import format_option, intake_option, jobs_option, rule_option
from commentree_cli.scanning import scan_request
from commentree_cli.tables import write_table
from commentree_cli.terminal import tell

_MOST_ESCALATIONS, _MOST_PATHS, _MOST_ROWS = 3, 3, 12
"""With the rest of the report, they fill a screen of 24 lines."""


def _backlog_lines(backlog: Backlog, most: int) -> Iterator[str]:
    escalations, waiting = backlog.escalations, backlog.waiting
    yield (
        f"Backlog: {plural(len(escalations), 'open escalation')}, "
        f"{plural(len(waiting), 'judgement')} waiting after a split"
    )
    for each in escalations[:most]:
        yield f"  {each['place']}  {each['kind']}: {preview(str(each['text']), 70)}"
    if escalations[most:]:
        yield "  commentree intake list --state open shows every escalation"
    if waiting:
        yield "  commentree start --resume takes up what waits"


def _cells(name: str, row: LedgerRow) -> list[str | int]:
    figures = (row.units, row.examined, row.stale, row.to_judge)
    return [name, *figures, row.coverage, row.last_pass or "never"]


def _write_rows(found: Ledger, depth: int | None) -> None:
    named = pages.named_rows(found, found.rows if depth else found.overview)
    if len(named) > _MOST_ROWS and not depth:
        rest = [row for _, row in named[_MOST_ROWS - 1 :]]
        named[_MOST_ROWS - 1 :] = [(f"{len(rest):,} more", service.total("", rest))]
    header = ["folder", "units", "examined", "stale", "to judge", "covered", "last pass"]
    write_table(header, [_cells(*each) for each in named], _cells("total", found.total))
    if weak := found.total.self_cited:
        most = max(found.rows, key=lambda row: row.self_cited)
        click.echo(
            f"Self-cited: {weak:,} of the examined, kept on a basis that cites only the "
            f"comment itself; {most.self_cited:,} in {plain(most.key)}"
        )
    if len(named) < len(found.rows):
        tell("Name a folder to look inside, or try --depth N, --next or --format html.")


def _write_text(found: Ledger, depth: int | None, only_next: bool) -> None:
    for line in _backlog_lines(found.backlog, 0 if only_next else _MOST_ESCALATIONS):
        click.echo(plain(line))
    if paths := found.paths:
        more = f" and {len(paths) - _MOST_PATHS:,} more" if paths[_MOST_PATHS:] else ""
        click.echo(plain(f"Only for {', '.join(paths[:_MOST_PATHS])}{more}"))
    click.echo()
    if not only_next:
        _write_rows(found, depth)
    elif found.next:
        click.echo(plain(f"Next: {found.next.key}, because {found.next.reason}."))
        click.echo(plain(pages.start_command(found, found.next)))
    else:
        click.echo("There is no unprotected unit to judge.")


@click.command(epilog="Example: commentree ledger src --depth 2 --next")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--depth", type=click.IntRange(1), metavar="N", help="List every folder to level N.")
@click.option("--next", "only_next", is_flag=True, help="Name the folder to take next, and why.")
@rule_option
@jobs_option
@intake_option
@destination.output_option
@format_option("text", "json", "html")
def ledger(
    paths: tuple[str, ...],
    depth: int | None,
    only_next: bool,
    intake: str | None,
    output: str | None,
    form: str,
    **options: Any,
) -> None:
    """Show how much of each folder has been judged, from the records in the history."""
    form = destination.format_for(output, form, "json", "html")
    if output and form == "text":
        raise click.UsageError("-o needs --format html or --format json.")
    is_map = form == "html"
    by_file = is_map and depth is None
    with scan_request(paths, **options) as scan:
        found = service.ledger(scan, depth, only_next or is_map, by_file, intake, from_root=is_map)
    if form == "text":
        _write_text(found, depth, only_next)
        return
    root = scan.openable(".")
    file = destination.choose(output, form, "ledger.html", root)
    page = pages.html(found, Path(root).resolve().name, by_file) if is_map else pages.json(found)
    destination.deliver(file, page, root)
    if is_map and file is None:
        destination.keep_tree_clean(None, root)
    destination.report(file, [f"wrote {file}"] if file else [])
