"""One version of a file's text, and the protocol's positions in it."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types

from commentree.service.check import Finding
from commentree.service.editing.buffers import LineEdit

BOM = "\ufeff"

Width = Callable[[str], int]
"""A text's length in the units that the editor counts: UTF-16, unless it has asked for others."""


@dataclass(frozen=True)
class Buffer:
    uri: str
    path: str
    text: str
    version: int | None
    width: Width

    @cached_property
    def data(self) -> bytes:
        """The text in UTF-8, with a BOM if needed to overrule an encoding that it declares."""
        text = self.text.removeprefix(BOM)
        return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")

    def _starts(self, line_end: str) -> list[int]:
        ends = (match.end() for match in re.finditer(line_end, self.text))
        return [int(self.text.startswith(BOM)), *ends]

    @cached_property
    def _editor_starts(self) -> list[int]:
        return self._starts(r"\r\n?|\n")

    @cached_property
    def _finding_starts(self) -> list[int]:
        """Where each line starts as findings count them: a lone CR among LFs ends none."""
        return self._starts(r"\n" if "\n" in self.text else r"\r")

    def _position(self, starts: list[int], row: int, column: int = 0) -> types.Position:
        offset = min(starts[row] + column, len(self.text)) if row < len(starts) else len(self.text)
        line = bisect_right(self._editor_starts, offset) - 1
        before = self.text[self._editor_starts[line] if line else 0 : offset]
        return types.Position(line, self.width(before))

    def range_of(self, finding: Finding) -> types.Range:
        site, quote = finding.sites[0], finding.quote
        start, end = (quote.start_column - 1, quote.end_column - 1) if quote else (0, 0)
        return types.Range(
            self._position(self._finding_starts, site.start_line - 1, start),
            self._position(self._finding_starts, site.end_line - 1, end),
        )

    def text_edits(self, edits: list[LineEdit]) -> list[types.TextEdit]:
        starts = self._editor_starts
        return [
            types.TextEdit(
                types.Range(self._position(starts, each.start), self._position(starts, each.end)),
                each.text.removeprefix(BOM),
            )
            for each in edits
        ]
