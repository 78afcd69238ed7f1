"""Razor's tags. C# and markup nest in each other with no closing mark, so this follows both."""

import re

from commentree.regexes import compiled
from commentree.syntax.comments.lexers.recursive import RecursiveLexer, UnclosedError
from commentree.syntax.languages.template_tables import TagKind
from commentree.syntax.layers.tags import Tag

_COMMENT = rb"@\*(?s:.*?\*@|.*)"
_TRANSITION = _COMMENT + rb"|@@|@(?<![A-Za-z\d]@)(?=[\w{])|@(?=\()"
_MARKUP = re.compile(_TRANSITION)
_MARKUP_LINE = re.compile(_TRANSITION + rb"|\n|\Z")
_ELEMENT = re.compile(_TRANSITION + rb"|<!--|-->|</?[A-Za-z][\w:.-]*+|/?>")
_OPAQUE = (
    rb"""//[^\n]*+|/\*(?s:.*?)\*/|"{3}(?s:.*?)"{3}|@\$?"(?:[^"]|"")*+"|'(?:\\.\w*+|[^'\\\n]{1,4}?)\'"""
    rb'''|\$"(?:\\.|\{\{|\{[^{}\n]*+\}|[^"\\\n])*+"|"(?:\\.|[^"\\\n])*+"'''
)
_BRACKETED = compiled(_OPAQUE + rb"|[()\[\]]")
_CODE = compiled(_COMMENT + b"|" + _OPAQUE + rb"|[{}]|@:|@?<(?=[A-Za-z]|!--)")
_BLOCK = re.compile(
    rb"\{|(?:if|for|foreach|while|switch|lock|using)\s*+\(|(?:do|try|code|functions)\s*+\{"
)
_CONTINUATION = compiled(
    rb"(?:\s++|//[^\n]*+|/\*(?s:.*?)\*/|@\*(?s:.*?)\*@)*+(?:else|catch|finally)\b"
)
_DIRECTIVE = re.compile(
    rb"(?:page|model|using|inject|inherits|implements|layout|namespace|attribute|typeparam"
    rb"|addTagHelper|removeTagHelper|rendermode|section)[ \t][^\n{]*+"
)
_NAME = re.compile(rb"(?:await[ \t]++)?\w*+")
_MEMBER = re.compile(rb"[?!]?\.[A-Za-z_]\w*+|\??[(\[]")
_VOID = re.compile(rb"<(?i:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)")


class _Razor(RecursiveLexer):
    def __init__(self, view: bytes) -> None:
        super().__init__(view)
        self.tags: list[Tag] = []

    def file(self) -> None:
        for match in self.tokens(_MARKUP, closed=False):
            self._transition(match)

    def _transition(self, match: re.Match[bytes]) -> None:
        view, start = self.view, match.start()
        if match[0].startswith(b"@*"):
            self.tags.append(Tag(*match.span(), "comment"))
        elif match[0] != b"@":
            return
        elif _BLOCK.match(view, self.position):
            self._block(start, start + 1)
        elif directive := _DIRECTIVE.match(view, self.position):
            self.position = directive.end()
            self.tags.append(Tag(start, self.position, "statement"))
        else:
            self._expression()
            self._code(start, start + 1, self.position, "output")

    def _code(self, start: int, inside: int, end: int, kind: TagKind = "statement") -> None:
        if start < end:
            self.tags.append(Tag(start, end, kind, (inside, end)))

    def _expression(self) -> None:
        self.position = _NAME.match(self.view, self.position).end()  # type: ignore[union-attr]
        is_explicit = self.view.endswith(b"@", 0, self.position)
        while member := _MEMBER.match(self.view, self.position):
            self.position = member.end()
            if member[0].endswith((b"(", b"[")):
                self.balanced(_BRACKETED, b"()" if b"(" in member[0] else b"[]", lambda _: None)
            if is_explicit:
                return

    def _block(self, start: int, inside: int) -> None:
        """C#, up to the brace that ends its statement. The markup in it interrupts the tag."""
        depth, settled = 0, inside
        for match in self.tokens(_CODE):
            token = match[0]
            before = self.view[settled : match.start()].strip()
            depth += (token == b"{") - (token == b"}")
            if token == b"}" and not depth and not _CONTINUATION.match(self.view, self.position):
                self._code(start, inside, self.position)
                return
            starts_statement = not before or before.endswith((b";", b":"))
            if token[:2] in (b"@*", b"@:", b"@<") or (token == b"<" and starts_statement):
                self._code(start, inside, match.start())
                self._markup_in_code(match)
                start = inside = settled = self.position
            elif token in b"{}" or (token.startswith(b"/") and starts_statement):
                settled = self.position

    def _markup_in_code(self, opening: re.Match[bytes]) -> None:
        if opening[0] == b"@:":
            self.tags.append(Tag(*opening.span(), "statement"))
            for match in self.tokens(_MARKUP_LINE):
                if not match[0].strip():
                    return
                self._transition(match)
        elif opening[0].endswith(b"<"):
            self.position -= 1
            self._element()
        else:
            self._transition(opening)

    def _element(self) -> None:
        name, tag, depth = b"", b"", 0
        for match in self.tokens(_ELEMENT):
            token = match[0]
            name = name or token
            if token.startswith(b"@"):
                self._transition(match)
            elif name == b"<!--":
                if token == b"-->":
                    return
            elif token.startswith(b"<"):
                tag = token
            elif tag:
                opens = tag == name and token == b">" and not _VOID.fullmatch(name)
                depth += opens - (tag == b"</" + name[1:])
                tag = b""
                if not depth:
                    return


def tags(view: bytes) -> list[Tag]:
    razor = _Razor(view)
    try:
        razor.file()
    except (UnclosedError, RecursionError):
        razor.tags.append(Tag(razor.tags[-1].end if razor.tags else 0, len(view), "unclosed"))
    return razor.tags
