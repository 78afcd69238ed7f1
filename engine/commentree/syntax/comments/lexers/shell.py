"""The comments of the Bourne family of shells, read as Bash reads them."""

import re

from msgspec import Struct

from commentree.regexes import compiled
from commentree.syntax.comments.lexers.recursive import RecursiveLexer, UnclosedError
from commentree.syntax.reading import Reading

_EXPANSION = rb"\\.|`|\$(?:\(\(?|[{\[$])"
_WORD_PART = _EXPANSION + rb"""|"|'[^']*+'?|\$'(?:[^'\\]++|\\.)*+'?"""
_COMMAND = (
    _WORD_PART
    + rb"|#|\(\(?|\)|<<[<-]?|=~[ \t]++(?!#)|case(?=[ \t\\])|esac(?![^\s;&|()<>])"
    + rb"""|\[(?<=[\w( ]\[)[^\[\]\n'"`\\;]*+\]\+?="""  # the subscript in `a[1<<2]=x`
)
_COMMANDS = compiled(_COMMAND, re.DOTALL)
_COMMANDS_OR_NEWLINE = compiled(_COMMAND + rb"|\n", re.DOTALL)
_IN_HEREDOC = re.compile(_EXPANSION, re.DOTALL)
_IN_QUOTES = re.compile(_EXPANSION + rb'|"', re.DOTALL)
_IN_BRACES = compiled(_WORD_PART + rb"|\}", re.DOTALL)
_IN_QUOTED_DEFAULT = re.compile(_EXPANSION + rb"""|"|\}|'["`}]'""", re.DOTALL)
_IN_PARENTHESES = compiled(_WORD_PART + rb"|\(|\)", re.DOTALL)
_IN_BRACKETS = compiled(_WORD_PART + rb"|\[|\]", re.DOTALL)
_IN_REGEX = compiled(_WORD_PART + rb"|[()\s;&]", re.DOTALL)
_DEFAULT_OPERATOR = re.compile(rb"!?(?:\w++(?:\[[^\]\n]*+\])?|[@*]):?[-=?+]")
_BACKTICKED = compiled(rb"((?:[^`\\]++|\\.)*+)`", re.DOTALL)
_DELIMITER = compiled(
    rb"""(?:[ \t]|\\\n)*+((?:[^\s;&|()<>'"\\`]++|\\.|'[^']*+'|"[^"]*+")++)""", re.DOTALL
)
_QUOTING = re.compile(rb"""\\\n|\\(.)|\$?'([^']*)'|\$?"([^"]*)\"""")
_BEFORE_COMMAND = re.compile(
    rb"(?:\A|[\n;&|(){}!]"
    rb"|(?<![^\s;&|()])(?:if|then|elif|else|fi|while|until|do|done|esac|time|in))\Z"
)
_ZSH_PATTERN = re.compile(
    rb"(?<=\()#(?:q|[a-zA-Z\d,]++\))|(?<=[)>])##?+(?:[^\s\w]|[ \t]++(?:\]\]|&&|\|\|))"
)
_BEFORE_WORD = b" \t\n;&|()<>"


class _Heredoc(Struct):
    start: int
    delimiter: bytes
    expands: bool
    strips_tabs: bool


class _Shell(RecursiveLexer):
    glued = -1
    """Where the last escape or expansion ended: what follows it continues its word."""

    def __init__(self, view: bytes) -> None:
        super().__init__(view)
        self.heredocs: list[_Heredoc] = []
        self.not_arithmetic: set[int] = set()

    def file(self) -> None:
        self._commands(nested=False)

    def _starts_word(self, start: int) -> bool:
        return start != self.glued and (not start or self.view[start - 1] in _BEFORE_WORD)

    def _starts_command(self, start: int) -> bool:
        if not self._starts_word(start):
            return False
        while start and self.view[start - 1] in b" \t":
            start -= 1
        return _BEFORE_COMMAND.search(self.view, max(start - 5, 0), start) is not None

    def _substitution(self) -> None:
        """A substitution's newlines, unlike a subshell's, start no earlier here-document."""
        outer, self.heredocs = self.heredocs, []
        self._commands(nested=True)
        self.heredocs = outer + self.heredocs

    def _commands(self, nested: bool) -> None:
        opened, cases = self.position, 0
        while match := self.take(_COMMANDS_OR_NEWLINE if self.heredocs else _COMMANDS):
            if match[0] in (b"case", b"esac"):
                if self._starts_command(match.start()):
                    cases = cases + 1 if match[0] == b"case" else max(cases - 1, 0)
            elif match[0] != b")":
                self._command_token(match, nested)
            elif nested and not cases:
                return
        if nested:
            raise UnclosedError(opened)

    def _command_token(self, match: re.Match[bytes], nested: bool) -> None:
        token, start = match[0], match.start()
        if token == b"#":
            if self._starts_word(start):
                self.line_comment(start)
        elif token == b"\n":
            self._heredoc_bodies(nested)
        elif token[:1] == b"(":
            self._parenthesis(token, start)
        elif token in (b"<<", b"<<-"):
            self._heredoc_opener(token, start)
        elif token[:2] == b"=~":
            if self._starts_word(start):
                self._regex()
        elif token != b"\\\n" or not self._starts_word(start):
            self._word_part(match)
            self.glued = self.position

    def _parenthesis(self, token: bytes, start: int) -> None:
        before = self.view[start - 1 : start] if start != self.glued else b""
        self.position = start + 1
        is_negation = before == b"!" and self._starts_command(start - 1)
        if before and before in b"?*+@!" and not is_negation:
            self.balanced(_IN_PARENTHESES, b"()", self._word_part)
        elif before == b"=":
            self._array()
        elif token == b"((" and self._arithmetic(start + 2):
            return
        elif before in (b"<", b">"):
            self._substitution()
        else:
            self._commands(nested=True)
            return
        self.glued = self.position

    def _array(self) -> None:
        for match in self.tokens(_COMMANDS):
            if match[0] == b")":
                return
            self._command_token(match, nested=False)

    def _word_part(self, opener: re.Match[bytes], quoted: bool = False) -> None:
        token, start = opener[0], opener.start()
        if token == b'"':
            for match in self.tokens(_IN_QUOTES):
                if match[0] == b'"':
                    return
                self._word_part(match, quoted=True)
        elif token == b"${":
            self._parameter(quoted)
        elif token == b"$[":
            self.balanced(_IN_BRACKETS, b"[]", self._word_part)
        elif token == b"`":
            self._backticks(start, quoted)
        elif token == b"$(" or (token == b"$((" and not self._arithmetic(start + 3)):
            self.position = start + 2
            self._substitution()
        elif token.startswith((b"'", b"$'")) and not token.partition(b"'")[2].endswith(b"'"):
            raise UnclosedError(start)

    def _parameter(self, quoted: bool) -> None:
        start = self.position
        apostrophe_is_text = quoted and _DEFAULT_OPERATOR.match(self.view, start)
        for match in self.tokens(_IN_QUOTED_DEFAULT if apostrophe_is_text else _IN_BRACES):
            if match[0] == b"}":
                break
            self._word_part(match, quoted)
        if self.view[start] in b" \t\n|" and self.view.find(b"#", start, self.position) >= 0:
            self.lexed.doubts.append((start, "a `${ command; }` substitution may hold comments"))

    def _arithmetic(self, inside: int) -> bool:
        """`((` opens arithmetic only if `))` closes it. Otherwise nothing is consumed."""
        if inside in self.not_arithmetic:
            return False
        position, comments = self.position, len(self.lexed.comments)
        self.position = inside
        self.balanced(_IN_PARENTHESES, b"()", self._word_part)
        if self.view.startswith(b")", self.position):
            self.position += 1
            return True
        self.not_arithmetic.add(inside)
        self.position = position
        del self.lexed.comments[comments:]
        return False

    def _regex(self) -> None:
        for match in self.tokens(_IN_REGEX, closed=False):
            if match[0] == b"(":
                self.balanced(_IN_PARENTHESES, b"()", self._word_part)
            elif match[0].isspace() or match[0] in b");&":
                self.position = match.start()
                return
            else:
                self._word_part(match)

    def _backticks(self, start: int, quoted: bool) -> None:
        """The shell finds the closing backtick first, then unescapes the inside and reads it."""
        match = _BACKTICKED.match(self.view, self.position)
        if not match:
            raise UnclosedError(start)
        self.position = match.end()
        if b"#" in match[1]:
            escapes = compiled(rb'\\[\\`$"]' if quoted else rb"\\[\\`$]").finditer(match[1])
            dropped = {match.start() + escape.start() for escape in escapes}
            offsets = [o for o in range(match.start(), match.end()) if o not in dropped]
            inner = type(self)(bytes(self.view[offset] for offset in offsets[:-1])).lex()
            self.lexed.comments += [(offsets[s], offsets[e - 1] + 1) for s, e in inner.comments]
            self.lexed.doubts += [(offsets[offset], reason) for offset, reason in inner.doubts]

    def _heredoc_opener(self, token: bytes, start: int) -> None:
        if match := _DELIMITER.match(self.view, self.position):
            self.position = match.end()
            delimiter = _QUOTING.sub(rb"\1\2\3", match[1])
            expands = delimiter == match[1].replace(b"\\\n", b"")
            self.heredocs.append(_Heredoc(start, delimiter, expands, token == b"<<-"))
        else:
            self.lexed.doubts.append((start, "a here-document has no clear delimiter"))

    def _heredoc_bodies(self, nested: bool) -> None:
        heredocs, self.heredocs = self.heredocs, []
        for heredoc in heredocs:
            start = self.position
            end, after = self._terminator(heredoc, nested)
            if heredoc.expands and self.view.find(b"#", start, end) >= 0:
                self._heredoc_expansions(start, end)
            self.position = after

    def _terminator(self, heredoc: _Heredoc, nested: bool) -> tuple[int, int]:
        """Where a here-document's body ends, and where commands resume."""
        position, continued = self.position, False
        while position < len(self.view):
            end = self.line_end(position)
            line = self.view[position:end]
            line = line.lstrip(b"\t") if heredoc.strips_tabs else line
            if line == heredoc.delimiter and not continued:
                return position, end + 1
            if nested and line.startswith(heredoc.delimiter + b")"):
                return position, end - len(line) + len(heredoc.delimiter)
            backslashes = len(line) - len(line.rstrip(b"\\"))
            continued = heredoc.expands and backslashes % 2 == 1 and (continued or line != b"\\")
            position = end + 1
        raise UnclosedError(heredoc.start)

    def _heredoc_expansions(self, start: int, end: int) -> None:
        self.position = start
        while match := _IN_HEREDOC.search(self.view, self.position, end):
            self.position = match.end()
            self._word_part(match, quoted=True)
        if self.position > end:
            raise UnclosedError(start)


class _Zsh(_Shell):
    """A `#` is also part of a pattern, as in `(#i)a`, `(a|b)#` and `<->#`."""

    def _command_token(self, match: re.Match[bytes], nested: bool) -> None:
        start = match.start()
        if match[0] != b"#" or not start or self.view[start - 1] not in b"()|<>":
            super()._command_token(match, nested)
        elif self._starts_word(start) and not _ZSH_PATTERN.match(self.view, start):
            self.lexed.doubts.append((start, "a `#` may start a comment or be part of a pattern"))
            self.line_comment(start)


def zsh(view: bytes) -> Reading:
    return _Zsh(view).lex()


def lex(view: bytes) -> Reading:
    return _Shell(view).lex()
