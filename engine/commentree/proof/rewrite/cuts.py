"""Which bytes go with a comment: its line, or the space beside it, and spare blank lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from commentree.proof.jsx_braces import without_comment_braces
from commentree.proof.version import COMMENT, TO_LF, Version, squeeze
from commentree.syntax.comments.comment import Comment
from commentree.syntax.decoding import Cut

_SPACE = b" \t\f"
_SPACES = re.compile(rb"[ \t\f]*")
_BLANK_LINES = re.compile(rb"(?:[ \t\f]*\n)*")
_HUGS = re.compile(rb"(?s).[(\[]..|.\{\}.|\w\{..|..[)\],;].|..:\n")
"""The two bytes on either side of a comment, where code is written with no space."""


class Deletion(NamedTuple):
    """One comment that goes, and how."""

    comment: Comment
    tidy: bool
    """Whether to close up the space around it, and drop blank lines that become spare."""
    bare: bool = False
    """Only the comment's own bytes go, because a template prints the space around it."""


class _Span(NamedTuple):
    start: int
    end: int
    tidy: bool
    separates: bool = True


class Cutter:
    def __init__(self, version: Version) -> None:
        self.source = version.source
        self.text = version.masked.translate(TO_LF)
        """A line break inside a comment is masked, so no line here ends in the middle of one."""
        has_braces = version.analysis.language.layout.husk
        self._braceless = without_comment_braces(version).masked if has_braces else version.masked

    def without(self, deletions: list[Deletion]) -> bytes:
        """The file as stored, less those comments, which must be in order."""
        bare = [Cut(each.comment.start, each.comment.end) for each in deletions if each.bare]
        return self.source.edited(
            sorted([*bare, *self._cuts([d for d in deletions if not d.bare])])
        )

    def _cuts(self, deletions: list[Deletion]) -> Iterator[Cut]:
        stretches: list[list[_Span]] = []
        for span in self._joined(deletions):
            left, right = self._widened(span)
            starts_line = self.text[left - 1 : left] in b"\n"
            ends_line = self.text[right : right + 1] in b"\n"
            if starts_line and ends_line:
                line = _Span(left, min(right + 1, len(self.text)), span.tidy)
                if not stretches or self._blanks_end(stretches[-1][-1].end) != left:
                    stretches.append([])
                stretches[-1].append(line)
            elif starts_line or ends_line:
                yield Cut(span.start if starts_line else left, right)
            else:
                yield self._inline(span, left, right)
        for lines in stretches:
            yield from self._lines(lines)

    def _joined(self, deletions: list[Deletion]) -> list[_Span]:
        """The span of each deletion. Comments with only spaces between them make one."""
        spans: list[_Span] = []
        for comment, tidy, _ in deletions:
            start, separates = comment.start, comment.marker.language.layout.spacing != "markup"
            if spans and self._widened(spans[-1])[1] == start:
                earlier = spans.pop()
                separates |= earlier.separates or earlier.end < start
                start, tidy = earlier.start, tidy and earlier.tidy
            spans.append(_Span(start, comment.end, tidy, separates))
        return list(map(self._with_braces, spans))

    def _with_braces(self, span: _Span) -> _Span:
        """The span, with any JSX braces that stand on a line of their own only for it."""
        left, right = self._widened(span)
        braces = self.text[left - 1 : left] + self.text[right : right + 1]
        if span.tidy and braces == b"{}" and self._braceless[right] == ord(COMMENT):
            return span._replace(start=left - 1, end=right + 1)
        return span

    def _widened(self, span: _Span) -> tuple[int, int]:
        left = span.start
        while left and self.text[left - 1] in _SPACE:
            left -= 1
        return left, _SPACES.match(self.text, span.end).end()  # type: ignore[union-attr]

    def _inline(self, span: _Span, left: int, right: int) -> Cut:
        around = self.text[max(left - 2, 0) : left].rjust(2) + self.text[right : right + 2].ljust(2)
        if span.tidy and span.separates and _HUGS.fullmatch(around):
            return Cut(left, right)
        if (left, right) == (span.start, span.end):
            return Cut(left, right, " " if span.separates else "")
        return Cut(span.start, right if span.tidy and left < span.start else span.end)

    def _blanks_end(self, offset: int) -> int:
        return _BLANK_LINES.match(self.text, offset).end()  # type: ignore[union-attr]

    def _line_above(self, offset: int) -> bytes:
        return self.text[self.text.rfind(b"\n", 0, offset - 1) + 1 : offset]

    def _lines(self, lines: list[_Span]) -> Iterator[Cut]:
        """Lines that go, with only blank ones between them. One of the gaps around them stays."""
        if not all(line.tidy for line in lines):
            yield from (Cut(line.start, line.end) for line in lines)
            return
        start, end = lines[0].start, self._blanks_end(lines[-1].end)
        while start and self._line_above(start).isspace():
            start -= len(self._line_above(start))
        edges = [start, *(offset for line in lines for offset in (line.start, line.end)), end]
        gaps = list(zip(edges[::2], edges[1::2], strict=True))
        kept = self._gap_to_keep(gaps)
        yield from (Cut(start, kept[0]), Cut(kept[1], end))

    def _gap_to_keep(self, gaps: list[tuple[int, int]]) -> tuple[int, int]:
        start, end = gaps[0][0], gaps[-1][1]
        if end == len(self.text):
            return gaps[-1] if start else (end, end)
        above, below = self._line_above(start), self.text[end : end + 200].partition(b"\n")[0]
        if not start or _opens_block(above, below):
            return gaps[0]
        if below.lstrip().startswith((b"}", b")", b"]")):
            return gaps[-1]
        return max(gaps, key=lambda gap: self.text.count(b"\n", *gap))


def _opens_block(above: bytes, below: bytes) -> bool:
    depths = [len(line) - len(line.lstrip(_SPACE)) for line in (above, below)]
    code = squeeze(above)
    if code.endswith(b":"):
        return depths[0] != depths[1] or code.endswith(b"):")
    return code.endswith((b"{", b"(", b"[")) or (bool(code) and depths[0] < depths[1])
