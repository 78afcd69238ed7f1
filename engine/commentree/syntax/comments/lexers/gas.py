"""GNU assembly. Its line comment depends on the processor, which only the instructions tell."""

import re
from typing import NamedTuple

from commentree.regexes import compiled
from commentree.syntax.comments.markers import rest_of_block
from commentree.syntax.reading import Reading
from commentree.syntax.spans import blank

_DIRECTIVE = (
    rb"\#[ \t]*+(?:(?:define|undef|if|ifn?def|elif|else|endif|error|warning|pragma|line)\b"
    rb"|include[ \t]*+[<\"\w]|\d++[ \t]++\")"
)
_TOKEN = compiled(
    rb"""(?: (?!^[ \t]*+\#) (?:[^/"'\#@;!|\\\n]++\n?|\n) )*+  # Pass what opens no token.
    (?: (?P<comment>/\*%s|//.*+) | "(?:[^"\\\n]++|\\(?s:.))*+" | (?<=\$)'\\?. | '\\?.'
      | ^[ \t]*+(?: (?P<directive>%s) | (?P<hash>\#.*+) )
      | (?P<marker>[\#@;!|]) | \\\n[ \t]*+\#*+ | . )"""
    % (rest_of_block("*/").encode(), _DIRECTIVE),
    re.VERBOSE | re.MULTILINE,
)
_CONTINUED = compiled(rb"(?:[^\n\\]++|\\\n?)*+")
_AT_OPERAND = re.compile(rb"@(?:-?r\d|\(|(?:function|object|progbits|nobits)\b)")
"""Other processors share ARM's names for registers, and write these as operands."""
_PROSE = re.compile(rb"[;!|]++[ \t]*+[A-Za-z]++[ \t]++[A-Za-z]++[ \t]++[A-Za-z]{2}")


class _Family(NamedTuple):
    telltale: bytes
    marker: bytes
    """What starts a comment after an instruction, beside C's markers."""


_FAMILIES = (
    _Family(  # x86, s390, MIPS, RISC-V and PowerPC
        rb"%[re]?(?:[a-d]x|[sd]i)\b|%[re][sb]p\b|%[xyz]mm\d|%r\d|\.intel_syntax"
        rb"|\$(?:sp|ra|zero|[tv]\d)\b|\b(?:ecall|auipc|csr[rw]|mflr|mtlr|mtctr|addiu?|stwu?)\b",
        b"#",
    ),
    _Family(  # 32-bit ARM
        rb"\.(?:syntax[ \t]+unified|thumb|arm\b|fpu)|\bbx[ \t]+lr|\b(?:ldr|str)\w*[ \t]+r\d+,"
        rb"|\b(?:push|pop)[ \t]*\{|\br\d+,[ \t]*\#",
        b"@",
    ),
    _Family(rb"\bf?move[aqm]?\.?[bwlx]\b", b"|"),  # 68000
    _Family(rb"%[gilo][0-7]\b", b"!"),  # SPARC
    _Family(rb"\b[xw]\d+,[ \t]*(?:[xw]\d|\[|\#)|^TEXT[ \t].*\(SB\)", b""),  # 64-bit ARM, and Go
)


def _is_marker(view: bytes, start: int, marker: bytes | None) -> bool | None:
    """Whether a comment starts at this character. None if assemblers would differ."""
    character = view[start : start + 1]
    before = view[view.rfind(b"\n", 0, start) + 1 : start]
    is_operand = character == b"#" and before.rstrip().endswith((b",", b"["))
    is_apart = before[-1:].isspace() and view[start + 1 : start + 2].isspace()
    if character == marker:
        if _AT_OPERAND.match(view, start):
            return None
        # `\@` counts a macro's uses, and `@` may join a symbol to its version.
        is_joint = re.match(rb"\\@|\w@+\w|@@\w", view[start - 1 : start + 2])
        return None if is_operand and not is_apart else not is_joint
    if not before.strip():
        return False if view.endswith(b"\\\n", 0, start - len(before)) else None
    if character in b";!|":
        return None if _PROSE.match(view, start) else False
    if marker is not None or not before[-1:].isspace():
        return False
    if character == b"#":
        return (None if is_apart else False) if is_operand else is_apart or None
    return is_apart


def _read(view: bytes, marker: bytes | None) -> tuple[Reading, set[bytes]]:
    """The reading, and the characters that it met and some processor might take for a marker."""
    lexed, met, position, directive_end = Reading(), set(), 0, 0
    while match := _TOKEN.match(view, position):
        kind, position = match.lastgroup, match.end()
        if kind == "directive":
            directive_end = _CONTINUED.match(view, position).end()  # type: ignore[union-attr]
        elif kind in ("comment", "hash"):
            lexed.comments.append(match.span(kind))
        elif kind == "marker" and position > directive_end:
            start = match.start(kind)
            met.add(match[kind])
            verdict = _is_marker(view, start, marker)
            if verdict is None:
                lexed.doubts.append((position, "its assembler may have another comment marker"))
            elif verdict:
                position = view.find(b"\n", position) % (len(view) + 1)
                lexed.comments.append((start, position))
                # The preprocessor would take this for the start of a longer comment.
                if re.search(rb"/\*(?!.*\*/)", view[start:position]):
                    lexed.doubts.append((match.end(), "a block comment opens in a line comment"))
    return lexed, met


def lex(view: bytes) -> Reading:
    neutral, met = _read(view, None)
    code = blank(view, neutral.comments)

    def is_used(family: _Family) -> bool:
        return compiled(family.telltale, re.MULTILINE).search(code) is not None

    # The telltales are slow to search, and mostly change nothing.
    if met.isdisjoint((b"#", b"@")) and not any(is_used(f) for f in _FAMILIES if f.marker in met):
        return neutral
    markers = {family.marker for family in _FAMILIES if is_used(family)}
    if len(markers) != 1:
        return neutral
    lexed, _ = _read(view, markers.pop())
    return lexed
