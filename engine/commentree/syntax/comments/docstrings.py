"""Python's rule for docstrings: a first statement that is nothing but text literals."""

import re

from commentree.regexes import compiled
from commentree.syntax.spans import Span

_LITERAL = compiled(
    rb'[rRuU]?(?:"""(?:[^"\\]++|\\.|"(?!""))*+"""|(?!""")"(?:[^"\\\n]++|\\.)*+"'
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+'''|(?!''')'(?:[^'\\\n]++|\\.)*+')",
    re.DOTALL,
)
_GAP_IN_LINE = compiled(rb"(?:[ \t\f]++|\\\n)*+")
_GAP_IN_BRACKETS = compiled(rb"(?:\s++|\\\n|#[^\n]*+)*+")


def _skip(gap: re.Pattern[bytes], view: bytes, position: int) -> int:
    return gap.match(view, position).end()  # type: ignore[union-attr]


def first_statement(view: bytes, body: int) -> list[Span]:
    """The docstring of the body that starts at `body`, in pieces if comments interrupt it."""
    position = _skip(_GAP_IN_BRACKETS, view, body)
    depth = 0
    while view.startswith(b"(", position):
        depth += 1
        position = _skip(_GAP_IN_BRACKETS, view, position + 1)
    pieces: list[Span] = []
    while literal := _LITERAL.match(view, position):
        if pieces and view.find(b"#", pieces[-1][1], position) < 0:
            position = pieces.pop()[0]
        pieces.append((position, literal.end()))
        position = _skip(_GAP_IN_BRACKETS if depth else _GAP_IN_LINE, view, literal.end())
    while depth and view.startswith(b")", position):
        depth -= 1
        position = _skip(_GAP_IN_BRACKETS if depth else _GAP_IN_LINE, view, position + 1)
    return pieces if not depth and view[position : position + 1] in b"\n;#" else []
