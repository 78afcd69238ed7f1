"""One side of a comparison: a file whose comments are masked, so that only code and gaps remain."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from commentree.syntax.analysis import Analysis
from commentree.syntax.comments.comment import Comment

# UTF-8 never uses these bytes, so they cannot be taken for code.
COMMENT, COMMENT_BREAK, CRLF, CR = b"\xff", b"\xfe", b"\xfd", b"\xfc"
MASKS = COMMENT + COMMENT_BREAK
FILLER = b" \t\f\n" + CRLF + CR + MASKS
"""What a gap between two pieces of code is made of."""

TO_LF = bytes.maketrans(CRLF + CR, b"\n\n")
_MASK = bytes(ord(COMMENT_BREAK if byte in b"\n" + CRLF + CR else COMMENT) for byte in range(256))
_INDENT = re.compile(rb"[^\S\n]*")
_ENDINGS = {"\n": b"\n", "\r\n": CRLF, "\r": CR}


def squeeze(masked: bytes) -> bytes:
    return masked.translate(None, FILLER)


class Version:
    def __init__(self, analysis: Analysis, masked: bytes = b"") -> None:
        self.analysis, self.source, self.comments = analysis, analysis.source, analysis.comments
        self.view = self.source.view
        self.masked = masked or self._mask()
        """The masked text is as long as the view, so that the same offsets serve both."""
        self.code = squeeze(self.masked)
        self._start_bytes = [comment.start_byte for comment in self.comments]
        self.confirmed: dict[int, bool] = {}
        """The second lexer's word on the comment at each offset that it was asked about."""

    def _mask(self) -> bytes:
        masked = bytearray(self._with_endings())
        for comment in self.comments:
            span = slice(comment.start, comment.end)
            masked[span] = masked[span].translate(_MASK)
        return bytes(masked)

    def _with_endings(self) -> bytes:
        if (stored := self.source.endings()) is None:
            return self.view
        endings = [_ENDINGS[ending] for ending in stored]
        lines = self.view.split(b"\n")
        return b"".join(line + end for line, end in zip(lines, [*endings, b""], strict=True))

    def places(self, offsets: Iterable[int]) -> Iterator[int]:
        """How much code precedes each offset. Where the code is the same, so are the places."""
        reached = place = 0
        for offset in offsets:
            between = len(squeeze(self.masked[min(reached, offset) : max(reached, offset)]))
            place += between if offset > reached else -between
            reached = offset
            yield place

    def offset_of(self, place: int) -> int:
        """Where the byte of code at a place stands; past the last, where the code ends."""
        if place >= len(self.code):
            return len(self.masked.rstrip(FILLER))
        offset = 0
        while place >= 0:
            step = place + 1
            place -= len(squeeze(self.masked[offset : offset + step]))
            offset += step
        return offset - 1

    @cached_property
    def comment_places(self) -> list[int]:
        return list(self.places(comment.start for comment in self.comments))

    def comments_in(self, start_byte: int, end_byte: int) -> list[Comment]:
        starts = self._start_bytes
        return self.comments[bisect_left(starts, start_byte) : bisect_left(starts, end_byte)]

    def stored_code(self) -> bytes:
        """Enough of the code's bytes on disk to show a change of encoding."""
        data = self.source.data
        cuts = [0, *(o for c in self.comments for o in (c.start_byte, c.end_byte)), len(data)]
        code = b"".join(data[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
        return "\n".encode(self.source.encoding) + code.translate(None, b" \t\f\r\n\0{}")

    def text(self, comment: Comment) -> bytes:
        return self.view[comment.start : comment.end]

    @cached_property
    def _breaks(self) -> list[int]:
        """The offset of each line break, so that many comments on one line cost no search."""
        return [-1, *(match.start() for match in re.finditer(b"\n", self.view)), len(self.view)]

    def line_start(self, offset: int) -> int:
        return self._breaks[bisect_left(self._breaks, min(offset, len(self.view))) - 1] + 1

    def line_end(self, offset: int) -> int:
        return self._breaks[bisect_left(self._breaks, min(offset, len(self.view)))]

    def indent_of(self, comment: Comment) -> bytes:
        """The white space at the start of the comment's first line."""
        return _INDENT.match(self.view, self.line_start(comment.start))[0]  # type: ignore[index]
