"""Ruby's comments, for files that the grammar rejects or misreads.

Whether `/`, `%`, `?` or `<<` opens a literal depends on what stands before it. After a bare name it
depends on whether that is a local variable, and where it might be one the file is degraded.
"""

import re
from functools import cache

from commentree.regexes import compiled
from commentree.syntax.comments.lexers.recursive import RecursiveLexer
from commentree.syntax.reading import Reading

_TOKEN = (
    rb"""#|"|'|`|/|\n|\$[^\w\s]|%[qQwWiIrsx]?[^\w\s]|\?(?:\\[CM]-|\\c)*+(?:\\.|[^\w\s\x80-\xff])"""
    rb"""|<<(?P<indented>[-~]?)(?P<label>[\w\x80-\xff]++|"[^"\n]*+"|'[^'\n]*+'|`[^`\n]*+`)"""
    rb"|=(?<![^\n]=)begin(?!\S)|_(?<![^\n]_)_END__$"
)
_CODE = compiled(_TOKEN, re.MULTILINE)
_INTERPOLATED = compiled(_TOKEN + rb"|\{|\}", re.MULTILINE)
_IN_HEREDOC = re.compile(rb"\\.|#\{|\n", re.DOTALL)
_IN_RAW_HEREDOC = re.compile(rb"\n")
_BLOCK_END = re.compile(rb"\n=end(?!\S).*")
_REGEX_FLAGS = re.compile(rb"[imxounse]*+")
_WORD_BEFORE = re.compile(rb"(::|\.\.|[@$:.]|)([\w\x80-\xff]++[?!]?)\Z")
_CLOSERS = {b"(": b")", b"[": b"]", b"{": b"}", b"<": b">"}
_BEFORE_VALUE = re.compile(
    rb"and|begin|break|case|do|else|elsif|ensure|if|in|next|not|or|rescue|return|then|unless|until"
    rb"|when|while"
)
_BEFORE_OPERATOR = re.compile(rb"\d.*|alias|class|def|end|false|nil|self|true|undef|__[A-Z]+__")
_BINDING = (
    rb"(?<![\w.@$])%b(?:\s*+[|&]*+=(?![=~>])|\s*+[,|)]|:(?!:))"
    rb"|(?:[,|*&<]|=>|\b(?:for|in|def \S++))[ \t]*+%b[ \t]*+(?:[;>#\]]|$|in\b|then\b)"
)


@cache
def _literal_tokens(opener: bytes, interpolates: bool) -> re.Pattern[bytes]:
    ends = re.escape(opener + _CLOSERS.get(opener, b""))
    return compiled(rb"[%b\n]|\\." % ends + rb"|#\{" * interpolates, re.DOTALL)


class _Ruby(RecursiveLexer):
    value_end = -1

    def __init__(self, view: bytes) -> None:
        super().__init__(view)
        self.heredocs: list[tuple[re.Pattern[bytes], bool]] = []
        self.may_be_local = cache(lambda name: compiled(_BINDING % (name, name), re.M).search(view))

    def file(self) -> None:
        for match in self.tokens(_CODE, closed=False):
            if match[0] == b"__END__":
                return
            self._token(match)

    def _token(self, match: re.Match[bytes]) -> None:
        token, start = match[0], match.start()
        if token == b"#":
            self.line_comment(start)
        elif token == b"\n":
            self._heredoc_bodies()
        elif token == b"=begin":
            self.take(_BLOCK_END)
            self.lexed.comments.append((start, self.position))
        elif token[0] in b"\"'$" or (token[0] in b"`/%?<" and self._opens_literal(match)):
            self._value(match)
            self.value_end = self.position
        else:
            self.position = start + 1 + (token[0] == ord("<"))

    def _value(self, match: re.Match[bytes]) -> None:
        token = match[0]
        if match["label"]:
            self.heredocs.append((_terminator(match), not match["label"].startswith(b"'")))
        elif token[0] not in b"$?":
            self._literal(token[-1:], token[:2] not in (b"'", b"%q", b"%w", b"%i", b"%s"))
            if token.startswith((b"/", b"%r")):
                self.take(_REGEX_FLAGS)

    def _opens_literal(self, match: re.Match[bytes]) -> bool:
        end = start = match.start()
        while self.view.endswith((b" ", b"\t", b"\\\n"), 0, end):
            end -= 1 + (self.view[end - 1] == ord("\n"))
        before = self.view[max(end - 40, 0) : end]
        if end == self.value_end or before.endswith((b")", b"]", b"}")):
            return False
        if word := _WORD_BEFORE.search(before):
            return self._opens_after_word(match, word[1], word[2], spaced=end < start)
        is_symbol = end == start and re.search(rb"""(?<![\w"'?]):\Z""", before)
        return not is_symbol and not (before.endswith(b".") and not before.endswith(b".."))

    def _opens_after_word(
        self, match: re.Match[bytes], sigil: bytes, word: bytes, spaced: bool
    ) -> bool:
        is_bare = sigil in (b"", b"..")
        if sigil in (b"@", b"$", b":") or (is_bare and _BEFORE_OPERATOR.fullmatch(word)):
            return False
        if match[0].startswith(b"?") and not spaced:
            return False
        if match[0] == b"`" or (is_bare and _BEFORE_VALUE.fullmatch(word)):
            return True
        if match["label"]:
            if not _terminator(match).search(self.view, match.end()):
                return False
        elif not spaced or self.view[match.start() + 1 : match.start() + 2] in b" \t\n=":
            return False
        if is_bare and not word[:1].isupper() and word[-1] not in b"?!" and self.may_be_local(word):
            self.lexed.doubts.append((match.start(), "an operator here may open a literal instead"))
            return bool(match["label"])
        return True

    def _literal(self, opener: bytes, interpolates: bool) -> None:
        depth, closer = 1, _CLOSERS.get(opener, opener)
        for match in self.tokens(_literal_tokens(opener, interpolates)):
            if match[0] == closer:
                depth -= 1
                if not depth:
                    return
            elif match[0] == opener:
                depth += 1
            else:
                self._in_text(match[0])

    def _in_text(self, token: bytes) -> None:
        if token == b"#{":
            self.balanced(_INTERPOLATED, b"{}", self._token)
        elif token.endswith(b"\n"):
            self._heredoc_bodies()

    def _heredoc_bodies(self) -> None:
        heredocs, self.heredocs = self.heredocs, []
        for terminator, interpolates in heredocs:
            self.position = min(self.position, len(self.view)) - 1
            for match in self.tokens(_IN_HEREDOC if interpolates else _IN_RAW_HEREDOC):
                self._in_text(match[0])
                if match[0] == b"\n" and (end := terminator.match(self.view, self.position)):
                    self.position = end.end() + 1
                    break


def _terminator(opener: re.Match[bytes]) -> re.Pattern[bytes]:
    label = opener["label"][1:-1] if opener["label"][0] in b"\"'`" else opener["label"]
    indent = rb"[ \t]*+" if opener["indented"] else b""
    return compiled(rb"^(?!\Z)%b%b$" % (indent, re.escape(label)), re.MULTILINE)


def lex(view: bytes) -> Reading:
    return _Ruby(view).lex()
