"""`commentree scan`."""

import sys
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import click

from commentree.corpus.scanner import Scanner
from commentree.unit.model import Unit
from commentree_cli.flags import file_options, format_option, scheduler_option
from commentree_cli.formats import SCHEMA, to_json, to_json_lines, write_csv
from commentree_cli.scanning import scanning
from commentree_cli.terminal import has_colour, paint, plain, preview


def _text(scanner: Scanner) -> None:
    colour = has_colour(sys.stdout)
    for units in scanner.units():
        path = paint(plain(scanner.openable(units[0].path, units[0].root)), "magenta", colour)
        for unit in units:
            lines = f"{unit.start_line}" + (
                f"-{unit.end_line}" if unit.end_line > unit.start_line else ""
            )
            fields = (
                f"{path}:{paint(lines, 'green', colour)}",
                paint(unit.id, "dim", colour),
                paint(plain(unit.symbol or ""), "cyan", colour),
                paint(f"[{unit.protected}]" if unit.protected else "", "yellow", colour),
                preview(unit.text, 80),
            )
            sys.stdout.write("  ".join(filter(None, fields)) + "\n")


def _jsonl(scanner: Scanner) -> None:
    for units in scanner.units():
        sys.stdout.buffer.write(to_json_lines(units))


def _json(scanner: Scanner) -> None:
    write = sys.stdout.buffer.write
    write(b'{"schema": %d, "rule": %s, "units": [' % (SCHEMA, to_json(scanner.rule)))
    separator = b"\n"
    for units in scanner.units():
        write(separator + to_json_lines(units)[:-1].replace(b"\n", b",\n"))
        separator = b",\n"
    write(b'\n], "problems": %s}\n' % to_json(scanner.problems))


def _csv(scanner: Scanner) -> None:
    columns = [name for name in Unit.__struct_fields__ if name != "root" or len(scanner.trees) > 1]
    write_csv([columns])
    for units in scanner.units():
        write_csv(map(attrgetter(*columns), units))


_WRITERS: dict[str, Callable[[Scanner], None]] = {
    "text": _text,
    "json": _json,
    "jsonl": _jsonl,
    "csv": _csv,
}


@click.command(epilog="Example: commentree scan src --kind docstring --format jsonl")
@format_option(*_WRITERS)
@file_options
@scheduler_option
def scan(form: str, **options: Any) -> None:
    """List every comment unit, in order of path and position."""
    # On a terminal the results show the progress, and a bar would cut through them.
    with scanning(bar=not sys.stdout.isatty(), **options) as scanner:
        _WRITERS[form](scanner)
