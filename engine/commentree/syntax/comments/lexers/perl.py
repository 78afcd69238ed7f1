"""Perl. Only running it can tell what some slashes mean, and those are reported as doubts."""

import re
from functools import cache
from typing import Literal

from commentree.regexes import compiled
from commentree.syntax.reading import Reading

Expected = Literal["operand", "operator", "either"]

_POD = re.compile(rb"^=(?:cut\b[^\n]*+|[a-zA-Z](?s:.*?^=cut\b[^\n]*+|.*))", re.MULTILINE)
_TOKEN = compiled(
    rb"""(?P<comment>\#[^\n]*+|%s)
      | (?P<heredoc><<(?P<indented>~?)
          (?:\\?(?P<tag>[A-Za-z_]\w*+)|[ \t]*+(?P<quote>["'`])(?P<text>[^\n]*?)(?P=quote)))
      | (?P<operator>&&|\*\*|[(,;=])
      | (?P<subscript>(?:->\s*+|\$\#|[$@%%])\{)
      | (?P<operand>(?:\$\#?|[@%%&*])\$*+(?:::)?\w++(?:::\w*+|'[A-Za-z_]\w*+)*+
          | ->\s*+(?:[\w:]++|\$\#\*|[$@%%]\*) | \$\$(?!\{) | \$[^\w\s{$] | \*["'`](?=\s*+[=;,)])
          | \d[\w.]*+ | [)\]] | \+\+ | -- | <\$?\w*+>)
      | (?P<word>\w++(?:::\w*+)*+)
      | (?P<other>\S)"""
    % _POD.pattern,
    re.VERBOSE | re.MULTILINE,
)
_QUOTED_PARTS = {
    **dict.fromkeys((b"q", b"qq", b"qw", b"qx", b"qr", b"m"), 1),
    **dict.fromkeys((b"s", b"tr", b"y"), 2),
}
_TAKES_OPERAND = re.compile(
    rb"split|grep|map|join|push|unshift|return|print|say|scalar|defined|if|elsif|unless|while|until"
    rb"|when|for|foreach|and|or|not|xor|eq|ne|lt|gt|le|ge|cmp|x"
)
_ONLY_A_NAME = re.compile(rb"\s*+(?:=>|\})|(?<=\W-s)\s|(?<=sub [msyq])|(?<=sub (?:tr|q[qwxr]))")
_FORMAT = re.compile(rb"[ \t]*+[\w:]*+[ \t]*+=[ \t]*+\n(?s:.*?)^\.[ \t]*$", re.MULTILINE)
_GAP = re.compile(rb"\s++(#[^\n]*+)?")
_REMARK = re.compile(rb"[ \t]*+(#[^\n]*+)")
_FLAGS = re.compile(rb"[a-z]*+")
_HIDES_SOMETHING = re.compile(rb"""/[^/\n]*?[#"'`\n]""")
_CALL = re.compile(rb"(?:^|[;{])[ \t]*+[a-z_]\w*+ \Z", re.MULTILINE)
"""A statement that starts with a subroutine's name, which may take a pattern."""
_CLOSERS = {b"(": b")", b"[": b"]", b"{": b"}", b"<": b">"}


@cache
def _delimiters(opener: bytes) -> re.Pattern[bytes]:
    return compiled(rb"\\.|[%s]" % re.escape(opener + _CLOSERS.get(opener, b"")), re.DOTALL)


class _Perl:
    def __init__(self, view: bytes) -> None:
        self.view, self.lexed = view, Reading()
        self._expected: Expected = "operand"
        self._after_braces: list[Expected] = []
        self._heredocs: tuple[int, int] | None = None
        """The span of the here-documents' bodies that start when the current line ends."""

    def run(self) -> Reading:
        position = 0
        while match := _TOKEN.search(self.view, position):
            if self._heredocs and match.start() >= self._heredocs[0]:
                if position > self._heredocs[0]:
                    self.lexed.doubts.append((position, "a string runs into a here-document"))
                position, self._heredocs = max(position, self._heredocs[1]), None
            else:
                position = self._token(match)
        return self.lexed

    def _token(self, match: re.Match[bytes]) -> int:
        kind, token = match.lastgroup, match[0]
        if kind == "comment":
            self.lexed.comments.append(match.span())
            return match.end()
        expected, self._expected = self._expected, "operator"
        if kind == "word":
            return self._word(token, match.end())
        if kind == "heredoc":
            self._heredoc(match)
        elif token in (b'"', b"'", b"`"):
            return self._delimited(match.start())
        elif token == b"/":
            return self._slash(match.start(), expected)
        elif token == b"}":
            self._expected = self._after_braces.pop() if self._after_braces else "either"
        elif kind != "operand":
            self._expected = "operand"
            if token.endswith(b"{"):
                is_subscript = kind == "subscript" or self._touches(match.start(), expected)
                self._after_braces.append("operator" if is_subscript else "either")
        return match.end()

    def _touches(self, brace: int, expected: Expected) -> bool:
        return expected == "operator" and self.view[brace - 1] not in b") \t\n"

    def _word(self, word: bytes, end: int) -> int:
        view = self.view
        if word in _QUOTED_PARTS and not _ONLY_A_NAME.match(view, end):
            return self._quoted(self._skip_gap(end), _QUOTED_PARTS[word])
        if word in (b"__END__", b"__DATA__") and not _ONLY_A_NAME.match(view, end):
            if remark := _REMARK.match(view, end):
                self.lexed.comments.append(remark.span(1))
            # perldoc reads on, and by custom a module's manual stands after `__END__`.
            if word == b"__END__":
                self.lexed.comments += [pod.span() for pod in _POD.finditer(view, end)]
            return len(view)
        if word == b"format" and (picture := _FORMAT.match(view, end)):
            if b"\n#" in picture[0]:
                self.lexed.doubts.append((end, "a format may hold comments"))
            return picture.end()
        self._expected = "operand" if _TAKES_OPERAND.fullmatch(word) else "either"
        return end

    def _slash(self, start: int, expected: Expected) -> int:
        length = 2 if self.view.startswith(b"//", start) else 1
        line = self.view.rfind(b"\n", 0, start) + 1
        is_spaced = self.view[start + length : start + length + 1] in b" \t\n="
        if expected == "either" and is_spaced and _CALL.search(self.view, line, start):
            is_spaced = not _HIDES_SOMETHING.match(self.view, start)
        if expected == "operator" or (expected == "either" and is_spaced):
            self._expected = "operand"
            return start + length
        if expected == "either" and _HIDES_SOMETHING.match(self.view, start):
            self.lexed.doubts.append((start, "a slash may divide or start a pattern"))
        return self._quoted(start, 1)

    def _skip_gap(self, position: int) -> int:
        """Skip to a quote's delimiter. After white space, a `#` is a comment and no delimiter."""
        while gap := _GAP.match(self.view, position):
            if gap[1]:
                self.lexed.comments.append(gap.span(1))
            position = gap.end()
        return position

    def _quoted(self, start: int, parts: int) -> int:
        end = self._delimited(start)
        if parts == 2:
            is_bracketed = self.view[start : start + 1] in _CLOSERS
            end = self._delimited(self._skip_gap(end) if is_bracketed else end - 1)
        return _FLAGS.match(self.view, end).end()  # type: ignore[union-attr]

    def _delimited(self, start: int) -> int:
        opener, depth = self.view[start : start + 1] or b'"', 1
        closer = _CLOSERS.get(opener, opener)
        for match in _delimiters(opener).finditer(self.view, start + 1):
            depth += -1 if match[0] == closer else match[0] == opener
            if not depth:
                return match.end()
        self.lexed.doubts.append((start, "a string is never closed"))
        return len(self.view)

    def _heredoc(self, match: re.Match[bytes]) -> None:
        line_end = self.view.find(b"\n", match.end()) % (len(self.view) + 1)
        indent = rb"[ \t]*" if match["indented"] else b""
        last_line = rb"\n%s%s$" % (indent, re.escape(match["tag"] or match["text"]))
        body = self._heredocs[1] if self._heredocs else line_end
        if end := compiled(last_line, re.MULTILINE).search(self.view, body):
            self._heredocs = (line_end, end.end())
        elif match["quote"]:
            self.lexed.doubts.append((match.start(), "a here-document is never closed"))


def lex(view: bytes) -> Reading:
    return _Perl(view).run()
