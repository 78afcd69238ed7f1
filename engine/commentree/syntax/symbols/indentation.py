"""Definitions read from the indentation, once a lexer has found the strings and headers."""

import re
from functools import cache

from commentree.regexes import compiled
from commentree.syntax.languages.language import Language
from commentree.syntax.reading import Reading
from commentree.syntax.spans import Span
from commentree.syntax.symbols.definitions import Definition, Role

_ANY_INDENT = 1 << 20
_BRACKETS = bytes.maketrans(b"[{]}", b"(())")
_FORM_FEED_IN_LINE = re.compile(rb"\f[ \t]*[^\s#]")
_BODY_INDENT = re.compile(rb"\s*\n([ \t]*+)")
_DECORATOR = re.compile(rb"\n[ \t]*+(@)")


@cache
def _line_within(indent: int) -> re.Pattern[bytes]:
    return compiled(rb"\n(?<!\\\n)[ \t]{0,%d}+\S" % indent)


@cache
def _closing_comments(indent: int) -> re.Pattern[bytes]:
    """As for the grammar, comments after a body belong to it while they are indented as deep."""
    return compiled(rb"(?:[ \t]*+#.*+)?(?:\s*\n[ \t]{%d}[ \t]*+#.*+)*+" % indent)


def _skeleton(view: bytes, lexed: Reading) -> bytes:
    """The code with comments blank, strings filled in, and one kind of bracket."""
    code = bytearray(view.translate(_BRACKETS))
    for start, end in lexed.comments:
        code[start:end] = b" " * (end - start)
    for start, end in lexed.strings:
        code[start:end] = b'"' * (end - start)
    return bytes(code)


def _end_of_code(code: bytes, start: int, indent: int) -> int:
    """Where the code ends before the next unbracketed line that is no deeper than `indent`."""
    search, position, depth = _line_within(indent).search, start, 0
    while line := search(code, position):
        depth += code.count(b"(", position, line.start()) - code.count(b")", position, line.start())
        if depth <= 0:
            break
        position = line.start() + 1
    return start + len(code[start : line.start() if line else None].rstrip())


def _definition(
    view: bytes, code: bytes, language: Language, header: Span, pattern: re.Pattern[bytes]
) -> Definition | None:
    keyword, body = header
    line = code.rfind(b"\n", 0, keyword) + 1
    if not (match := pattern.match(code, line, body)) or match.end() <= keyword:
        return None
    start, indent = match.start("start"), match.start("start") - line
    end = _end_of_code(code, body, indent)
    block = _BODY_INDENT.match(code, body, end)
    closing = _closing_comments(len(block[1]) if block else _ANY_INDENT)
    end = closing.match(view, end).end()  # type: ignore[union-attr]
    role: Role = "function" if match["function"] else "type"
    name, named = match["name"].decode(), match.start("name")
    return Definition(language, role, name, start, end, named, start, True)


def read_indentation(view: bytes, language: Language, lexed: Reading) -> Reading | None:
    """The definitions and decorators, or None if the code is too odd to read without a parser."""
    reading = Reading()
    if lexed.doubts:
        return None
    if not lexed.headers or not (lexed.comments or lexed.inner_docstrings):
        return reading
    code = _skeleton(view, lexed)
    if code.count(b"(") != code.count(b")") or _FORM_FEED_IN_LINE.search(code):
        return None
    assert language.outline and language.outline.headers
    pattern = compiled(rb"[ \t]*+(?P<start>)" + language.outline.headers.encode())
    for header in lexed.headers:
        if (definition := _definition(view, code, language, header, pattern)) is None:
            return None
        reading.definitions.append(definition)
    lined, reached = b"\n" + code, 0
    for decorator in _DECORATOR.finditer(lined) if b"@" in code else ():
        if (start := decorator.start(1) - 1) >= reached:
            reached = reading.leads[start] = _end_of_code(code, start, _ANY_INDENT)
    return reading
