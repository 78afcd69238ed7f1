"""What a comparison must know of one version of a file. A worker makes it, and it is cached."""

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING

from msgspec import Struct, msgpack

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile


class Anchor(Struct, array_like=True, gc=False):
    """A unit's words, and the code that it speaks of."""

    body: str
    start: int
    end: int
    """The code's first line and the one after its last, as indexes of `CodeOutline.code`."""
    digest: str
    documents: bool


class CodeOutline(Struct, array_like=True, gc=False):
    anchors: list[Anchor] = []
    """One for each unit, in order."""
    code: list[str] = []
    """The lines that have code, without their comments and white space."""
    rows: list[int] = []
    """The number of each of those lines."""
    words: bytes = b""
    """The distinct words of the code, parted by spaces."""


def encoded(subject: "ParsedFile") -> bytes:
    lines = subject.around.code.translate(None, b" \t\f\v").decode().split("\n")
    rows = [row for row, line in enumerate(lines, 1) if line and line != "{}"]
    anchors = [
        Anchor(
            "\n".join([comment.body for comment in members]),
            bisect_left(rows, code.start_line),
            bisect_right(rows, code.end_line),
            code.digest,
            members[0].documents,
        )
        for members, code in zip(subject.groups, subject.attachments, strict=True)
    ]
    code_lines = [lines[row - 1] for row in rows]
    return msgpack.encode(CodeOutline(anchors, code_lines, rows, b" ".join(subject.vocabulary)))
