"""YAML's comments, for files that the grammar rejects. Most of those are templates.

A template's tags are opaque, and a line that starts with one says nothing about indentation.
"""

import re

from commentree.regexes import compiled
from commentree.syntax.comments.lexers.recursive import RecursiveLexer, UnclosedError
from commentree.syntax.reading import Reading

_TAG = (
    rb"\{\{-? ?/\*(?s:.*?)\*/ ?-?\}\}|\{\{(?:[^{}]++|\{[^{}]*+\})*+\}\}"
    rb"|\{%(?:[^%]++|%(?!\}))*+%\}|\{#(?:[^#]++|#(?!\}))*+#\}|<%(?:[^%]++|(?<!<)%(?!>))*+%>"
)
_TAGS = compiled(_TAG)
_INLINE_TAG = rb"\{\{(?:[^{}\n]++|\{[^{}\n]*+\})*+\}\}"
_NEXT = re.compile(rb"\S")
_INDICATOR = re.compile(rb"[-?:](?!\S)")
_DOCUMENT = re.compile(rb"^(?:---|\.\.\.)(?!\S)", re.MULTILINE)
_PROPERTY = re.compile(rb"[&!]\S*+")
_QUOTED = compiled(
    rb"""'(?:%b|[^']|'')*+'|"(?:%b|[^"\\]|\\(?s:.))*+\"""" % (_INLINE_TAG, _INLINE_TAG)
)
_PLAIN = compiled(rb"(?:[^\s:{<]++|%b|[{<]|:(?=\S)|[ \t]++(?=[^\s#]))*+" % _TAG)
_IN_FLOW = compiled(
    rb"""%b|[\[\]{},'"#]|[&!][^\s\[\]{},]*+|[?:]"""
    rb"|\S(?:[^\s\[\]{},:]++|:(?![\s\[\]{},])|\s++(?=[^\s#]))*+" % _INLINE_TAG
)
_COLON = re.compile(rb"[ \t]*+:(?!\S)")
_BLOCK_HEADER = re.compile(rb"[|>][-+]?([1-9]?)[-+]?(?=[ \t]*+$|[ \t]++#|[ \t]*+\{[{%])", re.M)
_FILLED_LINE = re.compile(rb"\n( *+)(?=[ \t]*+\S)")


class _Yaml(RecursiveLexer):
    parent = -1
    """The column of the key or dash whose value is being read."""

    def file(self) -> None:
        node = None
        for match in self.tokens(_NEXT, closed=False):
            start = match.start()
            line = self.view.rfind(b"\n", 0, start) + 1
            node = start if node is None or node < line else node
            if match[0] == b"#":
                self.line_comment(start)
            elif self._skip(_PROPERTY, start):
                continue
            elif self._skip(_DOCUMENT, start):
                self.parent = -1
            elif self._skip(_INDICATOR, start):
                self.parent = start - line
            elif header := self._skip(_BLOCK_HEADER, start):
                self._block_scalar(int(header[1] or 0))
            else:
                self._key_or_value(start, node - line)
            node = None

    def _skip(self, pattern: re.Pattern[bytes], start: int) -> re.Match[bytes] | None:
        if match := pattern.match(self.view, start):
            self.position = match.end()
        return match

    def _key_or_value(self, start: int, column: int) -> None:
        first, is_plain = self.view[start], False
        if first in b"'\"":
            self._quoted(start)
        elif first in b"[{" and not _TAGS.match(self.view, start):
            self._flow()
        else:
            self._skip(_PLAIN, start)
            self.position = max(self.position, start + 1)
            is_plain = first not in b"{<%"
        if self._skip(_COLON, self.position):
            self.parent = column
        elif is_plain:
            self._continue_plain()

    def _quoted(self, start: int) -> None:
        if not self._skip(_QUOTED, start):
            raise UnclosedError(start)

    def _flow(self) -> None:
        self.balanced(
            _IN_FLOW, b"[]" if self.view[self.position - 1] == ord("[") else b"{}", self._in_flow
        )

    def _in_flow(self, match: re.Match[bytes]) -> None:
        if match[0] == b"#":
            self.line_comment(match.start())
        elif match[0] in (b"'", b'"'):
            self._quoted(match.start())

    def _continue_plain(self) -> None:
        """On the deeper lines that continue a plain scalar, a quote or a bar is only text."""
        while not self.view[self.position : self.line_end(self.position)].strip():
            line = _FILLED_LINE.search(self.view, self.position)
            if not line or len(line[1]) <= self.parent or _DOCUMENT.match(self.view, line.end()):
                return
            text = _PLAIN.match(self.view, line.end())
            if not text or text[0].lstrip()[:1] in b"#" or _COLON.match(self.view, text.end()):
                return
            self.position = text.end()

    def _block_scalar(self, indicator: int) -> None:
        rest = self.view[self.position : self.line_end(self.position)].lstrip()
        self.position = self.line_end(self.position)
        if rest.startswith(b"#"):
            self.line_comment(self.position - len(rest))
        indent = max(self.parent, 0) + indicator if indicator else None
        while line := _FILLED_LINE.search(self.view, self.position):
            width = len(line[1])
            is_inside = width > self.parent if indent is None else width >= indent
            if not (is_inside and indent is not None) and self._skip(_TAGS, line.end()):
                continue
            if not is_inside or _DOCUMENT.match(self.view, line.end()):
                return
            indent = width if indent is None else indent
            self.position = self.line_end(line.end())


def lex(view: bytes) -> Reading:
    return _Yaml(view).lex()
