"""`commentree scan`."""

import sys
from collections.abc import Callable
from contextlib import closing
from operator import attrgetter
from typing import Any

import click

from commentree.report.json_bytes import SCHEMA, to_json, to_json_lines
from commentree.report.text import plain, preview
from commentree.service import comments
from commentree.service.comments import Unit, UnitStream
from commentree.service.scanning import ScanRequest
from commentree_cli.flags import (
    changed_option,
    cross_check_option,
    file_options,
    format_option,
    scheduler_option,
    tests_option,
)
from commentree_cli.formats import write_csv
from commentree_cli.scanning import scan_request
from commentree_cli.terminal import has_colour, paint


def _text(found: UnitStream, request: ScanRequest) -> None:
    colour = has_colour(sys.stdout)
    for units in found.units:
        path = paint(plain(request.openable(units[0].path, units[0].root)), "magenta", colour)
        for unit in units:
            first, last = unit.start_line, unit.end_line
            lines = f"{first}-{last}" if last > first else str(first)
            fields = (
                f"{path}:{paint(lines, 'green', colour)}",
                paint(unit.id, "dim", colour),
                paint(plain(unit.symbol or ""), "cyan", colour),
                paint(f"[{unit.protected}]" if unit.protected else "", "yellow", colour),
                preview(unit.text, 80),
            )
            sys.stdout.write("  ".join(filter(None, fields)) + "\n")


def _jsonl(found: UnitStream, request: ScanRequest) -> None:
    for units in found.units:
        sys.stdout.buffer.write(to_json_lines(units))


def _json(found: UnitStream, request: ScanRequest) -> None:
    write = sys.stdout.buffer.write
    origin = {key: value for key, value in found.origin.items() if value}
    head = {"schema": SCHEMA, "rule": found.rule, **origin}
    write(b"{%s" % b"".join(b"%s: %s, " % (to_json(k), to_json(v)) for k, v in head.items()))
    write(b'"units": [')
    separator = b"\n"
    for units in found.units:
        write(separator + to_json_lines(units)[:-1].replace(b"\n", b",\n"))
        separator = b",\n"
    write(b'\n], "problems": %s}\n' % to_json(found.problems))


def _csv(found: UnitStream, request: ScanRequest) -> None:
    columns = [
        name for name in Unit.__struct_fields__ if name != "root" or request.has_several_trees
    ]
    write_csv([columns])
    for units in found.units:
        write_csv(map(attrgetter(*columns), units))


_WRITERS: dict[str, Callable[[UnitStream, ScanRequest], None]] = {
    "text": _text,
    "json": _json,
    "jsonl": _jsonl,
    "csv": _csv,
}


@click.command(epilog="Example: commentree scan src --kind docstring --format jsonl")
@format_option(*_WRITERS)
@click.option(
    "--no-symbols",
    "symbols",
    flag_value=False,
    default=True,
    help="Leave out each unit's symbol. It is faster, and the ids are the same.",
)
@changed_option
@file_options
@tests_option
@cross_check_option
@scheduler_option
def scan(form: str, changed: bool, **options: Any) -> None:
    """List every comment unit, in order of path and position."""
    # On a terminal the results show the progress, and a bar would cut through them.
    with scan_request(bar=not sys.stdout.isatty(), **options) as request:
        found = comments.scan(request, changed)
        with closing(found.units):  # After Ctrl-C or a closed pipe, this ends the workers.
            _WRITERS[form](found, request)
