"""`commentree count`."""

import shutil
import sys
from typing import Any, get_args

import click
from msgspec import structs

from commentree.report import counts
from commentree.report.text import not_compared, plural
from commentree.service import comments
from commentree.service.comments import By, Every, FileCount, Sort
from commentree_cli import destination
from commentree_cli.count_tables import Tables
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
from commentree_cli.terminal import tell

_BESIDE_ROWS, _FEWEST_ROWS = 8, 10


@click.command(epilog="Example: commentree count --by directory --depth 1")
@click.option(
    "--by",
    type=click.Choice(get_args(By)),
    multiple=True,
    help="What a row stands for; give it twice for pairs. [default: language]",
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
@click.option("--against", metavar="REV", help="Add the change since the merge base with REV.")
@click.option(
    "--history", type=click.IntRange(1), metavar="N", help="Count N commits, without a checkout."
)
@click.option(
    "--every",
    type=click.Choice(get_args(Every)),
    help="With --history, which commits. [default: month]",
)
@destination.output_option
@format_option("text", "json", "csv", "markdown", "html")
@file_options
@tests_option
@cross_check_option
@scheduler_option
def count(
    by: tuple[By, ...],
    depth: int | None,
    sort: Sort | None,
    top: int | None,
    documented: bool,
    fail_under: float | None,
    against: str | None,
    history: int | None,
    every: Every | None,
    output: str | None,
    form: str,
    **options: Any,
) -> None:
    """Count units and lines, by language, folder or owner, and over time."""
    by = tuple(dict.fromkeys(by))
    groups = by or ("language",)
    if depth and "directory" not in by:
        raise click.UsageError("--depth needs --by directory.")
    if every and not history:
        raise click.UsageError("--every needs --history N.")
    if history and options["since"] is not None:
        raise click.UsageError("Give --history or --since, not both.")
    form = destination.format_for(output, form, "html")
    if output and form != "html":
        raise click.UsageError("-o needs --format html.")
    is_page, page_file = form == "html", None
    files: list[FileCount] = []
    if is_page:
        page_file = destination.choose(output, form, "coverage.html")
        # The file behind a shell's `>` is there already, and must not be counted.
        destination.keep_tree_clean(page_file)
    with scan_request(**options) as request:
        documented = documented or is_page or fail_under is not None or sort == "undocumented"
        counted = whole = comments.count(
            request,
            groups,
            depth,
            documented,
            against=against,
            history=history,
            every=every,
            each_file=files.append if is_page else None,
        )
        height = None
        # On a terminal, a table of places puts the largest first, and stops where the screen does.
        on_screen = bool({"directory", "file"} & set(by)) and form == "text" and sys.stdout.isatty()
        if on_screen and top is None:
            top = height = max(shutil.get_terminal_size().lines - _BESIDE_ROWS, _FEWEST_ROWS)
        if sort or top or on_screen:
            counted = comments.ranked(counted, sort, top)
        written = len(counted.rows)
        if form == "json":
            sys.stdout.buffer.write(counts.as_json(counted))
        elif form == "csv":
            write_csv(counts.as_rows(counted, by))
        elif is_page:
            from commentree.report.coverage.page import html

            shown = structs.replace(counted, history=whole.history)
            destination.deliver(page_file, html(shown, files, request, groups))
            destination.report(page_file, [f"wrote {page_file}"] if page_file else [])
        else:
            tables = Tables(structs.replace(counted, history=whole.history), request, groups, form)
            if whole.history:
                tables.write_points(whole.history)
            written = tables.write_rows(height)
    if "owner" in by and "kind" not in by and sum(r.files for r in whole.rows) > whole.total.files:
        tell("a file with several owners is in the row of each, and once in the total", "note")
    if more := len(whole.rows) - written:
        tell(f"the total includes {plural(more, 'more row')}, which --top 0 shows")
    if counted.not_compared:
        tell(not_compared(counted.not_compared), "note")
    if form == "text" and counted.total.documented != counted.total.definitions:
        tell("`commentree audit --lanes undocumented` lists those without documentation")
    if fail_under is not None and comments.falls_under(counted, fail_under):
        tell(counts.shortfall(counted.total, fail_under), "failed", "red")
        raise SystemExit(1)
