"""Tables for a terminal or a pull request."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from unicodedata import combining, east_asian_width

from commentree_cli.formats import markdown_text
from commentree_cli.terminal import has_colour, paint, plain

Row = Sequence[str | int]


def _cell(value: str | int) -> str:
    return f"{value:,}" if isinstance(value, int) else value


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def _wrap(line: str, last_column: int, screen: int) -> str:
    """Break a row within its last column, if there is room for that."""
    if screen - last_column < 20:
        return line
    return textwrap.fill(line, screen, subsequent_indent=" " * last_column, break_on_hyphens=False)


def _line(row: list[str], widths: list[int], text_columns: int) -> str:
    """A name too long for its column gets a line of its own, as in `df`."""
    if _width(row[0]) > widths[0]:
        return f"{row[0]}\n{_line(['', *row[1:]], widths, text_columns)}"
    gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
    padded = [c + gaps[i] if i < text_columns else gaps[i] + c for i, c in enumerate(row)]
    return "  ".join(padded).rstrip()


def write_table(
    header: Row, rows: Sequence[Row], total: Row | None = None, text_columns: int = 1
) -> None:
    """Nothing is ever cut. The columns after `text_columns` align right."""
    cells = [
        [plain(_cell(value)) for value in row] for row in (header, *rows, *filter(None, [total]))
    ]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    screen = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    full = sum(widths) + 2 * len(widths[1:])
    if screen and text_columns == 1 and 0 < full - screen <= widths[0]:
        widths[0], full = widths[0] - (full - screen), screen
    lines = [_line(row, widths, text_columns) for row in cells]
    if screen and text_columns == len(header):
        lines = [_wrap(line, full - widths[-1], screen) for line in lines]
    colour = has_colour(sys.stdout)
    rule = paint("─" * min(full, screen or 120), "dim", colour)
    ending = [*[rule] * bool(rows), paint(lines.pop(), "bold", colour)] if total else []
    sys.stdout.write("\n".join([paint(lines[0], "bold", colour), rule, *lines[1:], *ending, ""]))


def write_markdown(
    header: Row, rows: Sequence[Row], total: Row | None = None, text_columns: int = 1
) -> None:
    cells = [[markdown_text(_cell(value)) for value in row] for row in (header, *rows)]
    cells.insert(1, ["---" if index < text_columns else "---:" for index in range(len(header))])
    if total:
        cells.append([f"**{_cell(value)}**" for value in total])
    sys.stdout.write("".join(f"| {' | '.join(row)} |\n" for row in cells))
