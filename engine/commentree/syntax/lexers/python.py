"""Python's comments and docstrings, with f-strings that nest as PEP 701 allows."""

import re
from functools import cache

from commentree.syntax.docstrings import first_statement
from commentree.syntax.lexers.result import Lexed
from commentree.syntax.lexers.scanner import UNCLOSED, Scanner
from commentree.syntax.markers import Span

_COMMENT_OR_QUOTE = rb"""#|\"\"\"|'''|"|'"""
_STATEMENTS = re.compile(
    _COMMENT_OR_QUOTE + rb"|d(?<![\w\x80-\xff]d)ef\b|c(?<![\w\x80-\xff]c)lass\b"
)
_EXPRESSION = re.compile(_COMMENT_OR_QUOTE + rb"|[(\[{}\]):]")
_FORMAT_SPEC = re.compile(rb"[{}]")
_FORMAT_PREFIX = re.compile(rb"(?<![\w\x80-\xff])(?:[ft]r?|r[ft])\Z", re.IGNORECASE)


@cache
def _string_tokens(quote: bytes, prefix: bytes) -> re.Pattern[bytes]:
    tokens = [quote] if len(quote) == 3 else [quote, rb"\n"]
    if prefix and b"r" not in prefix:
        tokens.append(rb"\\N\{[\w -]*+\}")
    tokens += [rb"\\[^{]", rb"\{\{?"] if prefix else [rb"\\(?s:.)"]
    return re.compile(b"|".join(tokens))


class _Python(Scanner):
    def file(self) -> None:
        docstrings: list[Span] = first_statement(self.view, 0)
        self.lexed.docstrings = docstrings
        for match in self.tokens(_STATEMENTS, closed=False):
            if not self._comment_or_string(match) and self._expression() == b":":
                docstrings += first_statement(self.view, self.position)

    def _comment_or_string(self, match: re.Match[bytes]) -> bool:
        if match[0] == b"#":
            self.line_comment(match.start())
        elif match[0][0] in b"\"'":
            self._string(match.start(), match[0])
        else:
            return False
        return True

    def _string(self, start: int, quote: bytes) -> None:
        prefix = _FORMAT_PREFIX.search(self.view, max(start - 2, 0), start)
        for match in self.tokens(_string_tokens(quote, prefix[0].lower() if prefix else b"")):
            if match[0] == b"{":
                self._field()
            elif match[0] == quote:
                return
            elif match[0] == b"\n":
                self.lexed.doubts.append((start, UNCLOSED))
                return

    def _expression(self) -> bytes:
        """Read up to a colon or a closer outside brackets, and return it."""
        depth = 0
        for match in self.tokens(_EXPRESSION):
            if self._comment_or_string(match):
                continue
            if match[0] in b"([{":
                depth += 1
            elif not depth:
                break
            elif match[0] != b":":
                depth -= 1
        return match[0]

    def _field(self) -> None:
        if self._expression() == b":":
            for match in self.tokens(_FORMAT_SPEC):
                if match[0] == b"}":
                    return
                self._field()


def lex(view: bytes) -> Lexed:
    return _Python(view).lex()
