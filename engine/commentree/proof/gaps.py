"""The gaps between pieces of code that differ in two versions, and in what way."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from commentree.proof.version import COMMENT_BREAK, CR, CRLF, FILLER, MASKS, TO_LF
from commentree.syntax.languages.language import Layout
from commentree.syntax.spans import Span

Aspect = Literal["contact", "line break", "indentation", "width", "line ending", "splice"]
"""Blank lines and space at a line's end are no aspect: outside a literal they rarely matter."""

_GAP = re.compile(b"[%s]*" % FILLER)
_INDENT = re.compile(rb"[ \t\f]*")
_ENDING = re.compile(b"[\n%s]" % (CRLF + CR))
_CHUNK = 256


class Gap(NamedTuple):
    """White space and comments, perhaps none, between two bytes of code or a file's edge."""

    start: int
    end: int
    text: bytes
    before: bytes
    after: bytes

    @classmethod
    def at(cls, masked: bytes, start: int, end: int) -> "Gap":
        before = masked[start - 1 : start] if start else b""
        return cls(start, end, masked[start:end], before, masked[end : end + 1])

    @property
    def has_comment(self) -> bool:
        return len(self.text.translate(None, MASKS)) < len(self.text)

    @property
    def has_break(self) -> bool:
        return _ENDING.search(self.text) is not None


def common_length(one: bytes, other: bytes, start: int = 0, other_start: int = 0) -> int:
    limit, length, step = min(len(one) - start, len(other) - other_start), 0, _CHUNK
    while step and length < limit:
        here, there = start + length, other_start + length
        if one[here : here + step] == other[there : there + step]:
            length += step
        else:
            step //= 2
    return min(length, limit)


def differing(old: bytes, new: bytes) -> Iterator[tuple[Span, Span]]:
    """The spans of each gap that differs between two masked texts with the same code."""
    here = there = 0
    while True:
        common = common_length(old, new, here, there)
        if (here + common, there + common) == (len(old), len(new)):
            return
        common = len(old[here : here + common].rstrip(FILLER))
        one, other = _GAP.match(old, here + common), _GAP.match(new, there + common)
        assert one and other
        yield one.span(), other.span()
        here, there = one.end(), other.end()


def _shape(gap: Gap, layout: Layout) -> dict[Aspect, object]:
    text = gap.text.translate(TO_LF)
    _, newline, last_line = text.rpartition(b"\n")
    shape: dict[Aspect, object] = {}
    if gap.before and gap.before in layout.splices.encode():
        shape["splice"] = (gap.text[:1], bool(text[1:]), b"\n" in text[1:])
    if gap.before and gap.after:
        shape["contact"] = bool(text.translate(None, MASKS) if layout.spacing == "markup" else text)
        # Some compilers see a line break inside a comment and some do not, so it equals neither.
        shape["line break"] = newline or COMMENT_BREAK in text
    if gap.after and (newline or not gap.before):
        shape["indentation"] = _INDENT.match(last_line)[0]  # type: ignore[index]
    elif gap.after and text and not gap.has_comment:
        shape["width"] = text
    if gap.after and layout.spacing == "indented":
        # What follows an inline comment may set the column of a block.
        shape["width"] = len(last_line)
    if gap.before and (ending := _ENDING.search(gap.text)):
        shape["line ending"] = ending[0]
    return shape


def changed_aspects(old: Gap, new: Gap, layout: Layout) -> list[Aspect]:
    one, other = (_shape(gap, layout) for gap in (old, new))
    return [aspect for aspect, value in one.items() if other.get(aspect, value) != value]
