"""Cuts spans out of a text, and converts offsets between the short text and the whole one."""

from bisect import bisect_right
from itertools import repeat
from operator import add

from commentree.syntax.spans import Span


class Shortened:
    def __init__(self, whole: bytes, cuts: list[Span]) -> None:
        """Make `text` by leaving out the cuts, which are in order. Overlaps are ignored."""
        self.joins: list[int] = []
        """For each cut, the offset in the short text at which the pieces around it meet."""
        self._ends: list[int] = []
        """For each cut, where it ends in the whole text."""
        self._removed = [0]
        """How many bytes are gone after no cut, after one cut, and so on."""
        pieces, copied, removed = [], 0, 0
        for start, end in cuts:
            if start >= copied:
                pieces.append(whole[copied:start])
                self.joins.append(start - removed)
                copied, removed = end, removed + end - start
                self._ends.append(end)
                self._removed.append(removed)
        self.text = b"".join([*pieces, whole[copied:]])

    def shorten(self, offsets: list[int]) -> list[int]:
        """Convert offsets in the whole text. One inside a cut becomes the place of that cut."""
        ends, removed, joins = self._ends, self._removed, [*self.joins, len(self.text)]
        return [min(o - removed[i := bisect_right(ends, o)], joins[i]) for o in offsets]

    def restore(self, offsets: list[int]) -> list[int]:
        """Convert offsets in the short text back to offsets in the whole one."""
        cuts_before = map(bisect_right, repeat(self.joins), offsets)
        return list(map(add, offsets, map(self._removed.__getitem__, cuts_before)))
