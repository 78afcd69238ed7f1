"""The fields of f-strings and t-strings, which Python's versions read in different ways.

From 3.12 a field may hold a comment, and `{x = }` or a t-string keeps its field's text as data.
The grammar decides here, so that the verdict is the same under every interpreter.
"""

import re

from commentree.proof.result import Fault
from commentree.proof.version import FILLER, Version
from commentree.regexes import compiled
from commentree.syntax.parsing.grammar import grammar_of

_TEMPLATE = re.compile(rb"""(?i)(?<![\w"'\\%])(?:rt|tr?)(?=["'])""")
_MAY_SPAN_LINES = compiled(
    rb"""(?im)\b(?:r?f|fr)(?:"{3}|'{3}|["'].*\{(?:[^{}\n]|\{[^{}\n]*+\})*+(?:$|\{)|["'].*\{[^}\n]*#)"""
)
_TO_SPACE = bytes.maketrans(FILLER, b" \t\f\n\n\n \n")
_COMMENT = re.compile(rb"[\xfe\xff]")


def field_fault(old: Version, new: Version) -> Fault | None:
    """The first change to a field that some Python minds, in versions with the same code."""
    views = old.view, new.view
    if not _TEMPLATE.search(old.view) and not any(map(_MAY_SPAN_LINES.search, views)):
        return None
    for (here, data, had), (there, other, has) in zip(_fields(old), _fields(new), strict=False):
        if data != other:
            reason = "code changed: the text of this string's field is data in later Pythons"
        elif has and not had:
            reason = "code changed: before Python 3.12, a string's field cannot hold a comment"
        else:
            continue
        return Fault("code", reason, old.source.line_at(here), new.source.line_at(there))
    return None


def _fields(version: Version) -> list[tuple[int, bytes, bool]]:
    """Each field's offset, its text if that is data, and whether it holds a comment."""
    view, masked = version.view, version.masked
    # The grammar knows no t-string, but one is written as an f-string is.
    code = _TEMPLATE.sub(lambda m: m[0].lower().replace(b"t", b"f"), masked.translate(_TO_SPACE))
    pending, found = [grammar_of(version.analysis.language).parse(code).root_node], []
    while pending:
        node = pending.pop()
        start, end = node.byte_range
        if node.type in ("interpolation", "format_expression"):
            is_template = node.parent and _TEMPLATE.match(view, node.parent.start_byte)
            is_data = is_template or any(child.type == "=" for child in node.children)
            has_comment = _COMMENT.search(masked, start, end) is not None
            found.append((start, view[start:end] if is_data else b"", has_comment))
        if code.find(b"{", start, end) >= 0:
            pending += reversed(node.children)
    return found
