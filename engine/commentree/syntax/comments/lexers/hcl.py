"""HCL's comments, including those in the interpolations of strings and heredocs."""

import re

from commentree.regexes import compiled
from commentree.syntax.comments.lexers.recursive import RecursiveLexer, UnclosedError
from commentree.syntax.comments.markers import rest_of_block
from commentree.syntax.reading import Reading

_BLOCK = rb"/\*" + rest_of_block("*/").encode()
_TOKEN = rb'#[^\n]*|//[^\n]*|%b|"|<<-?(?P<label>[\w\x80-\xff-]++)(?=\n)' % _BLOCK
_CODE = compiled(_TOKEN)
_INTERPOLATED = compiled(_TOKEN + rb"|\{|\}")
_TEMPLATE = rb"\$\$\{|%%\{|\$\{|%\{"
_QUOTED = re.compile(_TEMPLATE + rb'|\\.|"|\n')
_HEREDOC = re.compile(_TEMPLATE + rb"|\n[ \t]*+([\w\x80-\xff-]++)[ \t]*+$", re.MULTILINE)


class _Hcl(RecursiveLexer):
    def file(self) -> None:
        for match in self.tokens(_CODE, closed=False):
            self._token(match)

    def _token(self, match: re.Match[bytes]) -> None:
        if match[0][0] in b"#/":
            self.lexed.comments.append(match.span())
        elif match[0] == b'"':
            self._template(_QUOTED, b'"')
        elif match["label"]:
            self._template(_HEREDOC, match["label"])

    def _template(self, pattern: re.Pattern[bytes], closer: bytes) -> None:
        for match in self.tokens(pattern):
            if match[0] in (b"${", b"%{"):
                self.balanced(_INTERPOLATED, b"{}", self._token)
            elif match[0] == b"\n":
                raise UnclosedError(match.start())
            elif match[0].strip() == closer:
                return


def lex(view: bytes) -> Reading:
    return _Hcl(view).lex()
