"""A Jupyter notebook as a source file, whose text is that of its code cells.

Blank lines stand for the rest of the JSON, so that a line of code keeps its number in the file.
"""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from commentree.regexes import compiled
from commentree.syntax.decoding import Cut, Source
from commentree.syntax.spans import Span

_STRING = compiled(rb'"((?:[^"\\]++|\\.)*+)"')
_PIECE = re.compile(
    rb"[^\\]++|\\r\\n|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.", re.DOTALL
)
_LIST_OPENING = re.compile(rb"\[(\s*+)")
_PUNCTUATION = re.compile(r"[ \t\n,:]*+")
_DATABRICKS = "application/vnd.databricks.v1+notebook"
_DECODER = json.JSONDecoder()


class CodeCell(NamedTuple):
    number: int
    """Counted from 1 among all cells, those of text too."""
    start: int
    end: int
    value: Span
    """Where its `source` stands in the JSON."""
    language: str | None
    """The language that an editor gave this cell alone."""


def _children(text: str, start: int) -> Iterator[Span]:
    """The items of a JSON array, or the keys and values of an object, in turn."""
    position = start + 1
    while text[position := _PUNCTUATION.match(text, position).end()] not in "]}":  # type: ignore[union-attr]
        start, (_, position) = position, _DECODER.raw_decode(text, position)
        yield start, position


def _member(text: str, start: int, key: str) -> Span:
    children = _children(text, start)
    pairs = zip(children, children, strict=True)
    return [value for name, value in pairs if json.loads(text[slice(*name)]) == key][-1]


def _setting(table: Any, *keys: str) -> str | None:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table if isinstance(table, str) else None


class Notebook(Source):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._json = Source(data)
        self.cells: list[CodeCell] = []
        self.kernel = "python"
        self.is_databricks = False
        self.lone_crs = []
        self._values: list[Span] = []
        self._text = bytearray()
        self._starts: list[int] = []
        self._places: list[int] = []
        """For each piece of the view, where it starts there and in the JSON."""
        self._lag = self._counted = 0
        """How many lines the view is behind the JSON, which has been counted up to an offset."""
        try:
            self._read()
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            cause = f": {error}" if isinstance(error, json.JSONDecodeError) else ""
            self.doubt = f"it is no Jupyter notebook of version 4{cause}"
            self.cells, self._text, self.lone_crs = [], bytearray(), []
        self.view = bytes(self._text)
        self.padding = len(self.view) - sum(cell.end + 1 - cell.start for cell in self.cells)
        self._stored_places = self._json.stored_offsets(self._places)

    def _read(self) -> None:
        document = json.loads(self._json.view)
        databricks = _setting(document, "metadata", _DATABRICKS, "language")
        self.is_databricks = _DATABRICKS.encode() in self._json.view
        self.kernel = (
            _setting(document, "metadata", "language_info", "name")
            or _setting(document, "metadata", "kernelspec", "language")
            or databricks
            or self.kernel
        )
        text = self._json.view.decode("latin-1")  # so that an offset is a byte's
        spans = _children(text, _member(text, text.index("{"), "cells")[0])
        for number, (cell, span) in enumerate(zip(document["cells"], spans, strict=True), 1):
            if cell["cell_type"] != "code":
                continue
            self._values.append(value := _member(text, span[0], "source"))
            if "".join(cell["source"]):
                language = _setting(cell, "metadata", "vscode", "languageId") or _setting(
                    cell, "metadata", "polyglot_notebook", "kernelName"
                )
                self.cells.append(CodeCell(number, *self._add_cell(value), value, language))

    def _add_cell(self, value: Span) -> Span:
        view = self._json.view
        pieces = [
            piece
            for string in _STRING.finditer(view, *value)
            for piece in _PIECE.finditer(view, *string.span(1))
        ]
        self._reach(pieces[0].start())
        for _ in range(max(self._lag, 3 if self.cells else 0)):
            self._break_line()
        start = len(self._text)
        following = [*(piece.start() for piece in pieces[1:]), pieces[-1].end()]
        for piece, next_place in zip(pieces, following, strict=True):
            self._mark(piece.start())
            text = piece[0]
            if text.startswith(b"\\"):
                text = json.loads(b'"%b"' % text).encode(errors="replace")
            if text in (b"\n", b"\r\n", b"\r"):
                self._reach(next_place)
                self._break_line()
            else:
                self._text += text
        self._mark(pieces[-1].end())
        end = len(self._text)
        self._reach(value[1])
        self._lag -= 1
        self._text += b"\n"
        if self._lag < 0:
            self._lag = 0
            self.lone_crs.append(end)
        return start, end

    def _mark(self, place: int) -> None:
        self._starts.append(len(self._text))
        self._places.append(place)

    def _reach(self, place: int) -> None:
        self._lag += self._json.view.count(b"\n", self._counted, place)
        self._counted = max(self._counted, place)

    def _break_line(self) -> None:
        if self._lag:
            self._lag -= 1
        else:
            self.lone_crs.append(len(self._text))
        self._text += b"\n"

    @property
    def is_verbatim(self) -> bool:
        return False

    def _place(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        return self._places[index] + offset - self._starts[index] if index >= 0 else 0

    def stored_offsets(self, offsets: list[int]) -> list[int]:
        return self._json.stored_offsets([self._place(offset) for offset in offsets])

    def _offset(self, byte: int) -> int:
        index = bisect_right(self._stored_places, byte) - 1
        if index < 0:
            return 0
        beyond = len(self._json.text(self._stored_places[index], byte).encode())
        limit = self._starts[index + 1] if index + 1 < len(self._starts) else len(self.view)
        return min(self._starts[index] + beyond, limit)

    def text(self, start_byte: int, end_byte: int) -> str:
        return self.view[self._offset(start_byte) : self._offset(end_byte)].decode()

    def endings(self) -> list[str] | None:
        return None

    def part_at(self, offset: int) -> str:
        index = bisect_right(self.cells, offset, key=lambda cell: cell.start) - 1
        return f"cell {self.cells[index].number}"

    def frame(self) -> bytes:
        """All of the file but the text of its code cells."""
        return self._json.edited([Cut(*value) for value in self._values])

    def edited(self, cuts: list[Cut]) -> bytes:
        """The JSON after the cuts. A cut ends with its cell. One of mere space is not made."""
        edits: list[Cut] = []
        for cell in self.cells:
            first = bisect_right(cuts, cell.start, key=lambda cut: cut.end)
            last = bisect_left(cuts, cell.end, key=lambda cut: cut.start)
            own = [
                Cut(max(cut.start, cell.start), min(cut.end, cell.end), cut.filler)
                for cut in cuts[first:last]
            ]
            if any(self.view[cut.start : cut.end].strip() for cut in own):
                edits += self._edits(cell, own)
        return self._json.edited(edits)

    def _edits(self, cell: CodeCell, cuts: list[Cut]) -> list[Cut]:
        """The cuts in the JSON that make these cuts in a cell, and leave it as Jupyter would.

        Jupyter ends a cell's last line with no line break, and writes an empty cell as `[]`.
        """
        view, tail = self.view, cell.end
        ends_line = view[cell.end - 1] == ord("\n")
        while cuts and cuts[-1].end >= tail and not cuts[-1].filler:
            tail = cuts.pop().start
            while not ends_line and tail > cell.start and view[tail - 1] == ord("\n"):
                tail -= 1
        if tail == cell.start:
            is_list = self._json.view.startswith(b"[", cell.value[0])
            return [Cut(*cell.value, "[]" if is_list else '""')]
        edits = [
            Cut(self._place(cut.start), self._place(cut.end), self._escaped(cut.filler, cell))
            for cut in cuts
        ]
        if tail < cell.end:
            # The text that stays ends its string, so no empty string is left after it.
            index = bisect_left(self._starts, tail) - 1
            last = _PIECE.match(self._json.view, self._places[index])
            assert last is not None
            is_escape = last[0].startswith(b"\\")
            start = last.end() if is_escape else self._place(tail - 1) + 1
            edits.append(Cut(start, self._place(cell.end)))
        return edits

    def _escaped(self, text: str, cell: CodeCell) -> str:
        """New text as JSON. In a list of lines, each line gets a string of its own."""
        opening = _LIST_OPENING.match(self._json.view, cell.value[0])
        space = opening[1].decode() if opening else ""
        lines = (json.dumps(line, ensure_ascii=False)[1:-1] for line in re.split(r"\r?\n", text))
        return (f'\\n",{space}"' if opening else "\\n").join(lines)
