"""`commentree count`."""

import shutil
import sys
from typing import Any, get_args

import click

from commentree.report import counts
from commentree.report.text import plural
from commentree.service import choices, comments
from commentree.service.comments import By, Count, Sort, Tally
from commentree.service.scanning import ScanRequest
from commentree_cli.flags import (
    Number,
    cross_check_option,
    file_options,
    format_option,
    scheduler_option,
    tests_option,
)
from commentree_cli.formats import write_csv
from commentree_cli.scanning import scan_request
from commentree_cli.tables import write_markdown, write_table
from commentree_cli.terminal import tell

_BESIDE_ROWS, _FEWEST_ROWS = 8, 10
_COLUMNS = {
    "Files": "files",
    "Units": "units",
    "Protected": "protected",
    "Lines": "lines",
    "Code": "code_lines",
    "Comment": "comment_lines",
    "Mixed": "mixed_lines",
    "Blank": "blank_lines",
}
_DOCUMENTED_COLUMNS = {
    "Files": "files",
    "Units": "units",
    "Definitions": "definitions",
    "Documented": "documented",
}


def _table(counted: Count, request: ScanRequest, by: By, form: str, height: int | None) -> int:
    """Returns how many rows it wrote."""
    documented = counted.total.definitions is not None
    columns = _DOCUMENTED_COLUMNS if documented else _COLUMNS

    def label(key: str) -> str:
        if by == "language":
            return choices.language_title(key)
        is_path = by in ("directory", "file") and not request.has_several_trees and form == "text"
        return request.openable(key) if is_path else key

    def cells(name: str, tally: Tally) -> list[str | int]:
        row = [name, *(getattr(tally, key) for key in columns.values())]
        return [*row, counts.documented_share(tally)] if documented else row

    header = [by.title(), *columns, "Share"] if documented else [by.title(), *columns]
    rows = [cells(label(row.key or ""), row) for row in counted.rows]
    if form == "text":
        return write_table(header, rows, cells("Total", counted.total), height=height)
    write_markdown(header, rows, cells("Total", counted.total))
    return len(rows)


@click.command(epilog="Example: commentree count --by directory --depth 1")
@click.option(
    "--by",
    type=click.Choice(get_args(By)),
    default="language",
    show_default=True,
    help="What a row stands for.",
)
@click.option(
    "--depth",
    type=click.IntRange(1),
    metavar="N",
    help="With --by directory, add up deeper folders.",
)
@click.option(
    "--sort", type=click.Choice(get_args(Sort)), help="Order by name, or with the largest first."
)
@click.option(
    "--top",
    type=click.IntRange(0),
    metavar="N",
    help="Only N rows, or with 0 all. [default: as many folders or files as fit a terminal]",
)
@click.option(
    "--documented", is_flag=True, help="Count public definitions, and those with documentation."
)
@click.option(
    "--fail-under",
    type=Number(0, 100),
    metavar="PERCENT",
    help="Exit 1 if fewer are documented.",
)
@format_option("text", "json", "csv", "markdown")
@file_options
@tests_option
@cross_check_option
@scheduler_option
def count(
    by: By,
    depth: int | None,
    sort: Sort | None,
    top: int | None,
    documented: bool,
    fail_under: float | None,
    form: str,
    **options: Any,
) -> None:
    """Count units and lines, by language, folder, file or kind."""
    if depth and by != "directory":
        raise click.UsageError("--depth needs --by directory.")
    with scan_request(**options) as request:
        documented = documented or fail_under is not None or sort == "undocumented"
        counted = comments.count(request, by, depth, documented)
        every, height = len(counted.rows), None
        # On a terminal, a table of places puts the largest first, and stops where the screen does.
        on_screen = by in ("directory", "file") and form == "text" and sys.stdout.isatty()
        if on_screen and top is None:
            top = height = max(shutil.get_terminal_size().lines - _BESIDE_ROWS, _FEWEST_ROWS)
        if sort or top or on_screen:
            largest: Sort = "undocumented" if documented else "units"
            counted = comments.ranked(counted, sort or largest, top or None)
        written = len(counted.rows)
        if form == "json":
            sys.stdout.buffer.write(counts.as_json(counted))
        elif form == "csv":
            write_csv(counts.as_rows(counted))
        else:
            written = _table(counted, request, by, form, height)
    if more := every - written:
        tell(f"the total includes {plural(more, 'more row')}, which --top 0 shows")
    if counted.not_compared:
        titles = ", ".join(map(choices.language_title, counted.not_compared))
        tell(f"coverage has not been compared with the language's own tool for {titles}", "note")
    if form == "text" and counted.total.documented != counted.total.definitions:
        tell("`commentree audit --lanes undocumented` lists those without documentation")
    if fail_under is not None and comments.falls_under(counted, fail_under):
        share = counts.documented_share(counted.total)
        tell(
            f"{share} of public definitions are documented, under {fail_under:g}%", "failed", "red"
        )
        raise SystemExit(1)
