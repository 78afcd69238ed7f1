"""An excerpt of a file, without the insides of the `{ }` blocks that cannot affect a comment."""

import re
from bisect import bisect_left, bisect_right
from functools import cache

from tree_sitter import Node

from commentree.syntax.captures import Captured
from commentree.syntax.language import Outline
from commentree.syntax.markers import blank

_DEPTH = 8
_SMALLEST = 24


@cache
def _regexes(outline: Outline) -> tuple[re.Pattern[bytes], re.Pattern[bytes]]:
    """What finds the next opening brace, and what matches the block that it opens."""
    literals = "|".join(outline.literals)
    plain = f"[^{{}}\"'`{re.escape(outline.halts)}]*+"
    block = "(?!)"
    for _ in range(_DEPTH):
        block = rf"\{{{plain}(?:(?:{literals}|{block}){plain})*+\}}"
    skipped = "|".join([*outline.literals, *outline.skips])
    opener = rf"(?:[^{{\"'`/]++|{skipped}|[^{{])*+\{{"
    return re.compile(opener.encode()), re.compile(block.encode())


def _any_between(offsets: list[int], start: int, end: int) -> bool:
    return bisect_right(offsets, start) < bisect_left(offsets, end)


def _without_filler(code: bytes, outline: Outline, stops: list[int]) -> bytes:
    if outline.filler is None:
        return code
    lines = (match.span(1) for match in re.finditer(outline.filler.encode(), code))
    return blank(code, [s for s in lines if not _any_between(stops, s[0] - 1, s[1] + 1)])


class Excerpt:
    def __init__(self, code: bytes, outline: Outline, stops: list[int]) -> None:
        """A block goes if it has no stop in it, or no definition."""
        opener, block = _regexes(outline)
        code = _without_filler(code, outline, stops)
        holds = sorted(m.end() - 1 for p in outline.holds for m in re.finditer(p.encode(), code))
        self._ends: list[int] = []
        self._closers: list[int] = []
        """Where the `}` of each emptied block stands in the excerpt."""
        self._removed = [0]
        pieces, copied, position = [], 0, 0
        while found := opener.match(code, position):
            inside = position = found.end()
            if not (whole := block.match(code, inside - 1)):
                continue
            closer = whole.end() - 1
            if _any_between(holds, inside - 1, closer) and _any_between(stops, inside - 1, closer):
                continue
            position = closer + 1
            if closer - inside >= _SMALLEST:
                pieces.append(code[copied:inside])
                copied = closer
                self._ends.append(closer)
                self._closers.append(inside - self._removed[-1])
                self._removed.append(self._removed[-1] + closer - inside)
        self.text = b"".join([*pieces, code[copied:]])

    def is_confirmed_by(self, root: Node) -> bool:
        """Whether the grammar takes each emptied block's `{` for a token, and so for code."""
        find = root.descendant_for_byte_range
        return all(
            (n := find(c - 1, c)) and n.byte_range == (c - 1, c) and not n.is_named
            for c in self._closers
        )

    def shorten(self, offsets: list[int]) -> list[int]:
        """The file's offsets as the excerpt's. One in an emptied block lands on its `}`."""
        ends, removed, closers = self._ends, self._removed, [*self._closers, len(self.text)]
        cuts = [bisect_right(ends, offset) for offset in offsets]
        return [
            min(offset - removed[i], closers[i]) for offset, i in zip(offsets, cuts, strict=True)
        ]

    def _restore(self, offset: int) -> int:
        return offset + self._removed[bisect_right(self._closers, offset)]

    def restore(self, captured: Captured) -> None:
        """Turn the offsets of what was found in the excerpt into offsets in the file."""
        restore = self._restore
        captured.comments = [
            (s := restore(start), s + end - start) for start, end in captured.comments
        ]
        captured.leads = {
            restore(start): restore(end - 1) + 1 for start, end in captured.leads.items()
        }
        for each in captured.definitions:
            each.start = each.head = restore(each.start)
            each.end, each.name_start = restore(each.end - 1) + 1, restore(each.name_start)
