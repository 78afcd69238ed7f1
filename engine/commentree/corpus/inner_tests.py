"""Narrows a file that has tests among its other code, as in Rust, to one of the two."""

from msgspec import structs

from commentree.corpus.discovery import exclusions
from commentree.corpus.files import File
from commentree.corpus.summary import Cell, KindLines, Lines


def choose_tests(file: File, choice: str) -> None:
    """Leave in the summary what `--tests exclude` or `only` wants. A test file stays whole."""
    summary, tests = file.summary, file.summary.tests
    if file.unread:
        return
    if file.is_test:
        file.summary = structs.replace(summary, tests=None)
    elif tests and choice == "only":
        file.summary = structs.replace(summary, cells=tests.cells, lines=tests.lines)
    elif tests:
        cells = _other_cells(summary.cells, tests.cells)
        lines = _other_lines(summary.lines, tests.lines)
        file.summary = structs.replace(summary, cells=cells, lines=lines)
    elif choice == "only":
        file.left_out = exclusions.NO_TEST_CODE


def _other_cells(whole: tuple[Cell, ...], part: tuple[Cell, ...]) -> tuple[Cell, ...]:
    rest = {(cell.language, cell.kind, cell.placement): cell for cell in whole}
    for cell in part:
        old = rest[key := (cell.language, cell.kind, cell.placement)]
        rest[key] = Cell(*key, old.units - cell.units, old.protected - cell.protected)
    return tuple(cell for cell in rest.values() if cell.units)


def _other_lines(whole: Lines, part: Lines) -> Lines:
    taken, by_kind = {each.kind: each for each in part.by_kind}, []
    for each in whole.by_kind:
        less = taken.get(each.kind, KindLines(each.kind, 0, 0))
        by_kind.append(KindLines(each.kind, each.comment - less.comment, each.mixed - less.mixed))
    return Lines(whole.total - part.total, whole.blank - part.blank, tuple(by_kind))
