"""Tables for a terminal or a pull request."""

import shutil
import sys
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from commentree.report.text import markdown_text, plain
from commentree_cli.terminal import has_colour, paint

Row = Sequence[str | int]
_NARROWEST = 20
"""A last column that would be narrower than this is left for the terminal to wrap."""


def _cell(value: str | int) -> str:
    return f"{value:,}" if isinstance(value, int) else value


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Only here, since importing rich slows a short run.

    return cell_len(text)


def _wrapped(row: list[str], width: int) -> list[list[str]]:
    """A row as several, with its last cell broken into lines of at most `width`."""
    from rich.console import Console
    from rich.text import Text

    first, *rest = (line.plain for line in Text(row[-1]).wrap(Console(width=width), width))
    return [[*row[:-1], first], *([""] * len(row[:-1]) + [line] for line in rest)]


def _line(row: list[str], widths: list[int], text_columns: int) -> str:
    """A name too long for its column gets a line of its own, as in `df`."""
    if _width(row[0]) > widths[0]:
        return f"{row[0]}\n{_line(['', *row[1:]], widths, text_columns)}"
    gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
    padded = [c + gaps[i] if i < text_columns else gaps[i] + c for i, c in enumerate(row)]
    return "  ".join(padded).rstrip()


def write_table(
    header: Row,
    rows: Sequence[Row],
    total: Row | None = None,
    text_columns: int = 1,
    height: int | None = None,
) -> int:
    """A table in which no cell is ever cut. The columns after `text_columns` align right.

    It has only the rows that fit in `height` lines, and returns how many those are.
    """
    every = [header, *rows, total] if total else [header, *rows]
    cells = [[plain(_cell(value)) for value in row] for row in every]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    screen = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    full = sum(widths) + 2 * len(widths[1:])
    excess = full - screen if screen else 0
    if text_columns == 1 and 0 < excess <= widths[0]:
        widths[0] -= excess
    elif text_columns == len(header) and 0 < excess <= widths[-1] - _NARROWEST:
        cells = [part for row in cells for part in _wrapped(row, widths[-1] - excess)]
    heading, *lines = (_line(row, widths, text_columns) for row in cells)
    colour = has_colour(sys.stdout)
    rule = paint("─" * min(full, screen or 120), "dim", colour)
    foot = [rule] * bool(rows) + [paint(lines.pop(), "bold", colour)] if total else []
    if height is not None:
        del lines[bisect_right(list(accumulate(s.count("\n") + 1 for s in lines)), height) :]
    sys.stdout.write("\n".join([paint(heading, "bold", colour), rule, *lines, *foot, ""]))
    return len(lines)


def write_markdown(
    header: Row, rows: Sequence[Row], total: Row | None = None, text_columns: int = 1
) -> None:
    cells = [[markdown_text(_cell(value)) for value in row] for row in (header, *rows)]
    cells.insert(1, ["---" if index < text_columns else "---:" for index in range(len(header))])
    if total:
        cells.append([f"**{_cell(value).strip()}**" if value != "" else "" for value in total])
    sys.stdout.write("".join(f"| {' | '.join(row)} |\n" for row in cells))
