"""A file at the baseline, highlighted, with the text of each unit told from the rest."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from commentree.corpus.files import File
from commentree.corpus.workspace import Workspace
from commentree.syntax.decoding import Source
from commentree.syntax.highlighting import Run, highlight, uncoloured
from commentree.syntax.sources import source_of
from commentree.workers.limits import Limits
from commentree.workers.worker import Lost, Task

_WIDEST, _EDGE = 400, 120
_MOST_PIECES, _NEAR = 200, 12


class MarkedSpan(NamedTuple):
    """A comment's bytes in its file, or once it is placed, its characters in the decoded text."""

    start: int
    end: int
    unit: str
    gone: bool


class Piece(NamedTuple):
    text: str
    role: str
    unit: str = ""
    gone: bool = False


Line = list[Piece]
Listing = list[Line]


def listings(
    workspace: Workspace, files: Iterable[File], marks: Mapping[str, list[MarkedSpan]]
) -> dict[str, Listing]:
    """The listing of each file, by path. Pygments runs in workers, since its patterns can hang."""
    sources, tasks = {}, {}
    for file in files:
        sources[file.path] = source = source_of(file.data, file.language)
        arguments = (source.lines(), file.path, file.language)
        tasks[file.path] = Task(highlight, arguments, Limits().seconds_for(len(file.data)))
    found = {}
    for path, result in workspace.reader.run(tasks).items():
        source = sources[path]
        lines = uncoloured(source.lines()) if isinstance(result, Lost) else result
        found[path] = list(_overlay(lines, list(_place(source, marks[path]))))
    return found


def crowded_excerpts(listed: Mapping[str, Listing]) -> dict[tuple[str, int, str], Line]:
    """What to show of each line that is too crowded to repeat for every unit on it.

    A key has the path, the line's number and a unit's id, which is empty for any unit elsewhere.
    """
    found = {}
    for path, listing in listed.items():
        for number, line in enumerate(listing, 1):
            if len(line) <= _MOST_PIECES:
                continue
            spans = {"": (0, 0)}
            for index, piece in enumerate(line):
                if piece.unit:
                    spans[piece.unit] = (spans.get(piece.unit, (index,))[0], index)
            for unit, (first, last) in spans.items():
                found[path, number, unit] = _part(line, first - _NEAR, last + 1 + _NEAR)
    return found


def _part(line: Line, start: int, end: int) -> Line:
    cut = [Piece(" […] ", "")]
    return (cut if start > 0 else []) + line[max(start, 0) : end] + (cut if end < len(line) else [])


def _place(source: Source, marks: list[MarkedSpan]) -> Iterator[MarkedSpan]:
    def length(start: int, end: int) -> int:
        text = source.text(start, end).replace("\r\n", "\n")
        return len(text if start else text.removeprefix("\ufeff"))

    byte = end = 0
    for mark in sorted(marks):
        if mark.start < byte:
            continue
        start = end + length(byte, mark.start)
        byte, end = mark.end, start + length(mark.start, mark.end)
        yield mark._replace(start=start, end=end)


def _overlay(lines: list[list[Run]], placed: list[MarkedSpan]) -> Iterator[Line]:
    ahead, position = placed[::-1], 0
    for runs in lines:
        line: Line = []
        for text, role in runs:
            line += _cut(text, role, position, ahead)
            position += len(text)
        if not line and ahead and ahead[-1].start <= position < ahead[-1].end:
            line = [Piece("", "comment", ahead[-1].unit, ahead[-1].gone)]
        position += 1
        yield _shortened(_joined(line))


def _cut(text: str, role: str, position: int, ahead: list[MarkedSpan]) -> Iterator[Piece]:
    """Cut a run of text at the edges of the marks `ahead`, of which the nearest is last."""
    while text:
        while ahead and ahead[-1].end <= position:
            ahead.pop()
        if ahead and ahead[-1].start <= position:
            mark = ahead[-1]
            piece = Piece(text[: mark.end - position], "comment", mark.unit, mark.gone)
        else:
            piece = Piece(text[: ahead[-1].start - position] if ahead else text, role)
        yield piece
        text, position = text[len(piece.text) :], position + len(piece.text)


def _joined(line: Line) -> Line:
    alike = groupby(line, lambda piece: piece[1:])
    return [Piece("".join(piece.text for piece in pieces), *rest) for rest, pieces in alike]


def _shortened(line: Line) -> Line:
    """The line without the middle of very long code. A unit's text is never cut."""
    kept: Line = []
    for unit, grouped in groupby(line, lambda piece: piece.unit):
        pieces = list(grouped)
        text = "".join(piece.text for piece in pieces)
        too_long = not unit and len(text) > _WIDEST
        kept += [Piece(f"{text[:_EDGE]} […] {text[-_EDGE:]}", "")] if too_long else pieces
    return kept
