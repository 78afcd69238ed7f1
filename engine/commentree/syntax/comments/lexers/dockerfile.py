"""A Dockerfile's comments: whole lines, even within an instruction, but not in a here-document."""

import re

from commentree.regexes import compiled
from commentree.syntax.comments.lexers.recursive import RecursiveLexer, UnclosedError
from commentree.syntax.reading import Reading

_BACKTICK_ESCAPES = compiled(
    rb"(?:[ \t]*+#[ \t]*+(?:syntax|check)[ \t]*+=.*\n)*+[ \t]*+#[ \t]*+escape[ \t]*+=[ \t]*+`",
    re.IGNORECASE,
)
_LINE = re.compile(rb"\S.*")
_TAKES_HEREDOCS = re.compile(rb"(?:ONBUILD\s++)?(?:RUN|COPY|ADD)\s", re.IGNORECASE)
_QUOTED = rb"""\\.|'[^']*+'|"(?:[^"\\]++|\\.)*+\""""
_HEREDOC = compiled(
    rb"""%b|\s\d*+<<(?P<tabs>-?)(?P<gap>[ \t]*+)(?P<word>(?:%b|[^\s<'"\\])++)(?!<)"""
    % (_QUOTED, _QUOTED)
)


class _Dockerfile(RecursiveLexer):
    def file(self) -> None:
        escape = b"`" if _BACKTICK_ESCAPES.match(self.view) else b"\\"
        pieces: list[bytes] = []
        for match in self.tokens(_LINE, closed=False):
            line = match[0].rstrip()
            if line.startswith(b"#"):
                self.line_comment(match.start())
            elif line.endswith(escape) and not line.endswith(escape * 2):
                pieces.append(line[:-1])
            else:
                self._skip_heredocs(b" ".join([*pieces, line]))
                pieces = []

    def _skip_heredocs(self, instruction: bytes) -> None:
        if b"<<" not in instruction or not _TAKES_HEREDOCS.match(instruction):
            return
        for match in _HEREDOC.finditer(instruction):
            if match["word"]:
                word = re.escape(match["word"].translate(None, b"\\'\""))
                terminator = compiled(rb"\n%b%b$" % (rb"\t*" * len(match["tabs"]), word), re.M)
                if end := terminator.search(self.view, self.position):
                    self.position = end.end()
                elif not match["gap"]:  # with one, it may be the shift in `$((1 << 2))`
                    raise UnclosedError(self.position)


def lex(view: bytes) -> Reading:
    return _Dockerfile(view).lex()
