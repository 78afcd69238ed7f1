"""An excerpt of a file, without the blocks and statements that cannot affect a comment."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import cache

from tree_sitter import Node

from commentree.regexes import compiled
from commentree.syntax.languages.language import Outline
from commentree.syntax.parsing.shortening import Shortened
from commentree.syntax.reading import Reading
from commentree.syntax.spans import Span, blank

_DEPTH = 8
_SMALLEST = 24
_BLANK_RUN = re.compile(rb"             [ \t]*+(?:\s*(?=\n))?")
"""The spaces that replaced a comment. A parser passes over it no faster than over code."""


@cache
def _regexes(outline: Outline) -> tuple[re.Pattern[bytes], re.Pattern[bytes]]:
    """A regex that finds the next opening brace, and one for the block that it opens."""
    literals = "|".join(outline.literals)
    plain = f"[^{{}}\"'`{re.escape(outline.halts)}]*+"
    block = "(?!)"
    for _ in range(_DEPTH):
        block = rf"\{{{plain}(?:(?:{literals}|{block}){plain})*+\}}"
    skipped = "|".join([*outline.literals, *outline.skips])
    opener = rf"(?:[^{{\"'`/]++|{skipped}|[^{{])*+\{{"
    return compiled(opener.encode()), compiled(block.encode())


def _needless_spans(pattern: str, code: bytes, stops: list[int]) -> list[Span]:
    """What a pattern of the outline lets go: each match's group, unless it touches a stop."""
    matches = (match for match in compiled(pattern.encode()).finditer(code) if match.lastindex)
    spans = [m.span(0 if m.lastgroup == "whole" else m.lastindex or 0) for m in matches]
    return [s for s in spans if bisect_left(stops, s[0]) == bisect_right(stops, s[1])]


def _needless_blocks(code: bytes, outline: Outline, stops: list[int]) -> list[Span]:
    """The inside of each outermost block that has no stop in it, or no definition."""
    opener, block = _regexes(outline)
    holds = sorted(
        [m.end() - 1 for p in outline.holds for m in compiled(p.encode()).finditer(code)]
    )
    stops, insides, position = [*stops, len(code)], [], 0
    holds.append(len(code))
    while found := opener.match(code, position):
        inside = position = found.end()
        # A block that passes both a stop and a sign of a definition stays, wherever it ends.
        limit = stops[bisect_left(stops, inside)]
        if outline.holds:
            limit = max(limit, holds[bisect_left(holds, inside)])
        if whole := block.match(code, inside - 1, limit + 1):
            position = whole.end()
            if position - inside > _SMALLEST:
                insides.append((inside, position - 1))
    return insides


class Excerpt:
    def __init__(self, code: bytes, outline: Outline, stops: list[int], blanked: bool) -> None:
        """Cut what is far from the `stops`. If `blanked`, the code has spaces for its comments."""
        if outline.filler:
            code = blank(code, _needless_spans(outline.filler, code, stops))
        self._emptied = Shortened(code, _needless_blocks(code, outline, stops))
        code, stops = self._emptied.text, self._emptied.shorten(stops)
        cuts = (
            _needless_spans("(?x)" + "|".join(outline.spares), code, stops)
            if outline.spares
            else []
        )
        if blanked:
            cuts = sorted(cuts + [(m.start() + 1, m.end()) for m in _BLANK_RUN.finditer(code)])
        self._thinned = Shortened(code, cuts)
        self.text, self.stops = self._thinned.text, self._thinned.shorten(stops)

    def is_confirmed_by(self, root: Node) -> bool:
        """Whether the grammar takes each emptied block's `{` for a token, and so for code."""
        find = root.descendant_for_byte_range
        return all(
            (n := find(c - 1, c)) and n.byte_range == (c - 1, c) and not n.is_named
            for c in self._thinned.shorten(self._emptied.joins)
            if self.text[c - 1 : c + 1] == b"{}"
        )

    def _restore(self, offsets: list[int]) -> list[int]:
        return self._emptied.restore(self._thinned.restore(offsets))

    def _restore_spans(self, spans: Collection[Span]) -> list[Span]:
        starts = self._restore([start for start, _ in spans])
        lasts = self._restore([end - 1 for _, end in spans])
        return [(start, last + 1) for start, last in zip(starts, lasts, strict=True)]

    def restore(self, reading: Reading) -> None:
        """Turn the offsets of what was found in the excerpt into offsets in the file."""
        if reading.comments:
            reading.comments = self._restore_spans(reading.comments)
        if reading.leads:
            reading.leads = dict(self._restore_spans(reading.leads.items()))
        found = reading.definitions
        offsets = self._restore([o for d in found for o in (d.start, d.end - 1, d.name_start)])
        for each, start, last, name in zip(found, *[iter(offsets)] * 3, strict=True):
            each.start, each.head, each.end, each.name_start = start, start, last + 1, name
