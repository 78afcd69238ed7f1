"""Markdown tables that also read well in a terminal."""

from collections.abc import Sequence

Cell = str | int | float


def markdown(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    """Columns of numbers are aligned right, and the others left."""
    columns = [_column(heading, [row[n] for row in rows]) for n, heading in enumerate(headings)]
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))


def _column(heading: str, cells: list[Cell]) -> list[str]:
    texts = [_text(cell) for cell in cells]
    width = max(3, len(heading), *map(len, texts))
    if any(isinstance(cell, str) for cell in cells):
        return [text.ljust(width) for text in (heading, "-" * width, *texts)]
    return [text.rjust(width) for text in (heading, "-" * (width - 1) + ":", *texts)]


def _text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:,.2f}"
