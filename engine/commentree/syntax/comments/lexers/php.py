"""PHP's comments. What stands outside its tags is output, whatever it looks like."""

import re
from functools import cache

from commentree.regexes import compiled
from commentree.syntax.comments.lexers.recursive import RecursiveLexer, UnclosedError
from commentree.syntax.comments.markers import rest_of_block
from commentree.syntax.layers.tags import Tag
from commentree.syntax.reading import Reading

_NAME = rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*+"
_OPEN_TAG = re.compile(rb"<\?(?!xml|[\w-]++\s++[\w-]++=\")", re.IGNORECASE)
_REST_OF_LINE = rb"(?:[^\n?]++|\?(?!>))*+"
# Each alternative starts with a literal, so that the search can skip to the next such byte.
_TOKEN = (
    rb"//%b|#(?!\[)%b|/\*%b|\?>"
    rb"""|'(?:[^'\\]++|\\(?s:.))*+'|'|"(?:[^"\\{]++|\\(?s:.))*+"|"|`"""
    rb"""|<<<[ \t]*+(?P<quote>['"]?)(?P<label>%b)(?P=quote)(?=\n)"""
    rb"|_(?<![\w$>:\\]_)_(?i:halt_compiler)\s*+\(\s*+\)\s*+(?:;|\?>)(?P<halt>)"
) % (_REST_OF_LINE, _REST_OF_LINE, rest_of_block("*/").encode(), _NAME)
_CODE = compiled(_TOKEN)
_INTERPOLATED = compiled(_TOKEN + rb"|\{|\}")


@cache
def _string_tokens(closer: bytes, interpolates: bool) -> re.Pattern[bytes]:
    return compiled(closer + rb"|\\.|\{(?=\$)|\$\{" * interpolates)


class _Php(RecursiveLexer):
    def __init__(self, view: bytes) -> None:
        super().__init__(view)
        self.edges = [0] if view.startswith(b"#!") else []
        """Where PHP starts and where it ends, in turn."""

    def file(self) -> None:
        if self.view.startswith(b"#!"):
            self.line_comment(0)
            self.edges.append(self.position)
        self._pass_output()
        for match in self.tokens(_CODE, closed=False):
            if match["halt"] is not None:
                return
            self._token(match)

    def _pass_output(self) -> None:
        opening = self.take(_OPEN_TAG)
        self.edges.append(opening.start() if opening else len(self.view))

    def _token(self, match: re.Match[bytes]) -> None:
        token = match[0]
        if token[0] in b"/#":
            self.lexed.comments.append(match.span())
        elif token == b"?>":
            self.edges.append(match.end())
            self._pass_output()
        elif token == b"'":
            raise UnclosedError(match.start())
        elif token in (b'"', b"`"):
            self._string(token, interpolates=True)
        elif match["label"]:
            closer = rb"\n[ \t]*+%b(?![\w\x80-\xff])" % match["label"]
            self._string(closer, interpolates=match["quote"] != b"'")

    def _string(self, closer: bytes, interpolates: bool) -> None:
        for match in self.tokens(_string_tokens(closer, interpolates)):
            if match[0].endswith(b"{") and match[0] != rb"\{":
                self.balanced(_INTERPOLATED, b"{}", self._token)
            elif not match[0].startswith(b"\\"):
                return


def lex(view: bytes) -> Reading:
    return _Php(view).lex()


def tags(view: bytes) -> list[Tag]:
    """Any tag may print, so none counts as a statement."""
    php = _Php(view)
    php.lex()
    edges = [*php.edges, len(view)]
    spans = zip(edges[::2], edges[1::2], strict=False)
    return [Tag(start, end, "output", (start, end)) for start, end in spans if start < end]
