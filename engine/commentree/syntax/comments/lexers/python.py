"""Python's comments and docstrings, with f-strings that nest as PEP 701 allows."""

import re
from functools import cache

from commentree.regexes import compiled
from commentree.syntax.comments.docstrings import first_statement
from commentree.syntax.comments.lexers.recursive import UNCLOSED, RecursiveLexer
from commentree.syntax.reading import Reading

_COMMENT_OR_QUOTE = rb"""#|\"\"\"|'''|"|'"""
_EXPRESSION = re.compile(_COMMENT_OR_QUOTE + rb"|[(\[{}\]):]")
_FORMAT_SPEC = re.compile(rb"[{}]")
_FORMAT_PREFIX = re.compile(rb"(?<![\w\x80-\xff])(?:[ft]r?|r[ft])\Z", re.IGNORECASE)


@cache
def _string_tokens(quote: bytes, prefix: bytes) -> re.Pattern[bytes]:
    tokens = [quote] if len(quote) == 3 else [quote, rb"\n"]
    if prefix and b"r" not in prefix:
        tokens.append(rb"\\N\{[\w -]*+\}")
    tokens += [rb"\\[^{]", rb"\{\{?"] if prefix else [rb"\\(?s:.)"]
    return compiled(b"|".join(tokens))


def _simple_strings(quote: bytes) -> list[bytes]:
    """Regexes for the strings that need no stack: all but f-strings with intricate fields."""
    other = b"'" if quote == b'"' else b'"'
    field = rb"""\{(?:[^{}"'\n\\]++|%s[^{}"'\n\\]*+%s(?!%s)|\{[^{}"'\n\\]*+\})*+\}""" % (
        (other,) * 3
    )
    plain = rb"Q(?<![fFtT]Q)(?<![fFtT][rR]Q)"
    regexes = [
        plain + rb"QQ(?:[^Q\\]++|\\[\s\S]|Q(?!QQ))*+QQQ",
        plain + rb"(?!QQ)(?:[^Q\\\n]++|\\[\s\S])*+Q",
        rb"QQQ(?:[^Q\\{]++|\\[^{]|Q(?!QQ)|\{\{|%s)*+QQQ" % field,
        rb"Q(?!QQ)(?:[^Q\\\n{]++|\\[^{]|\{\{|%s)*+Q" % field,
    ]
    return [regex.replace(b"Q", quote) for regex in regexes]


_STRING = b"|".join(_simple_strings(b'"') + _simple_strings(b"'"))
_STATEMENTS = compiled(
    rb"""(?:[^#"'dc]++|\B[dc]|d(?!ef\b)|c(?!lass\b)|(?<=[\x80-\xff])[dc])*+"""
    rb"""(?:(#.*+)|(%s)|(\"\"\"|'''|"|')|(def|class))""" % _STRING
)
_COMMENT, _WHOLE_STRING, _QUOTE = 1, 2, 3
_PLAIN_HEADER = compiled(
    rb"""[^#"'()\[\]{}:]*+(?:\((?:[^#"'()]++|\([^#"'()]*+\))*+\)(?:[^#"'(){}:\[\]]++|\[[^#"':]*\])*+)?:"""
)
_MAY_BE_DOCSTRING = re.compile(rb"""\s*+(?:[#(\\]|[rRuU]?["'])""")


class _Python(RecursiveLexer):
    def file(self) -> None:
        view, comments, strings = self.view, self.lexed.comments, self.lexed.strings
        docstrings = self.lexed.inner_docstrings = first_statement(view, 0)
        position = 0
        while match := _STATEMENTS.match(view, position):
            group = match.lastindex or 0
            start, position = span = match.span(group)
            if group == _WHOLE_STRING:
                strings.append(span)
            elif group == _COMMENT:
                comments.append(span)
            else:
                self.position = position
                if group == _QUOTE:
                    self._string(start, match[group])
                elif self._header():
                    self.lexed.headers.append((start, self.position))
                    if _MAY_BE_DOCSTRING.match(view, self.position):
                        docstrings += first_statement(view, self.position)
                position = self.position

    def _header(self) -> bool:
        """Read on to the colon, if there is one."""
        if plain := _PLAIN_HEADER.match(self.view, self.position):
            self.position = plain.end()
            return True
        return self._expression() == b":"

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
                self.lexed.strings.append((start, self.position))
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


def lex(view: bytes) -> Reading:
    return _Python(view).lex()
