"""JavaScript and its typed dialects, where what `/` and `<` open depends on the token before."""

import re
from functools import cache, cached_property

from commentree.regexes import compiled
from commentree.syntax.comments.markers import rest_of_block
from commentree.syntax.reading import Reading

_REST_OF_LINE = rb"(?:[^\n\xe2]++|\xe2(?!\x80[\xa8\xa9]))*+"
_COMMENT = rb"//%s|/\*%s" % (_REST_OF_LINE, rest_of_block("*/").encode())
_STRING = rb""""(?:[^"\\\n]++|\\[\s\S])*+"|'(?:[^'\\\n]++|\\[\s\S])*+'"""
_TOKEN = compiled(rb"""%s|%s|<!--|-->|<<|["'`/<(){}]""" % (_COMMENT, _STRING))
_INERT = rb"""[^"'`/<(){}]*+"""
_NEXT_TOKEN = compiled(
    rb"""(?:[^"'`/<(){}-]++|-(?!->)|%s|\(%s\)(?!\s*+[/<!])|\{%s\})*+(%s)"""
    % (_STRING, _INERT, _INERT, _TOKEN.pattern)
)
"""The next token, past strings and past brackets that change the meaning of nothing."""
_LINE = compiled(_REST_OF_LINE)
_REGEX = compiled(rb"/((?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\])++)/")
_READS_OTHERWISE = re.compile(rb"""["'`/]""")
_TEMPLATE_TEXT = compiled(rb"(?:[^`\\$]++|\\[\s\S]|\$(?!\{))*+")
_KEYWORD = (
    rb"(?<![\w$#\x80-\xff])(?<![^.]\.)(?:%s)\Z"  # not a property's name, nor a longer word's end
)
_BEFORE_OPERAND = re.compile(
    _KEYWORD % b"return|typeof|instanceof|in|of|new|delete|void|throw|case|default|do|else"
    b"|yield|await|extends"
)
_BEFORE_CONDITION = re.compile(_KEYWORD % b"if|while|for|with|for await")
_LONGEST_KEYWORD = len("instanceof")
_OPERAND_END = re.compile(rb"""[\w$\x80-\xff"'`)\]]|(?<=\+)\+|(?<=-)-|(?<=\d)\.""")
_TAG_NAME = rb"[\w$\x80-\xff][\w$\x80-\xff.:-]*+"
_GAP = rb"(?:\s++|//[^\n]*+|/\*(?s:.*?)\*/)*+"
_TAG = compiled(rb"<%s(%s|(?=>))" % (_GAP, _TAG_NAME))
_END_TAG = compiled(rb"</%s(%s|)%s>" % (_GAP, _TAG_NAME, _GAP))
_TYPE_ARGUMENTS = rb"<(?:=>|[^<>]|<(?:=>|[^<>]|<[^<>]*+>)*+>)*+>"
_IN_TAG = compiled(
    rb"""\s*+(%s|%s|=|"[^"]*+"|'[^']*+'|\{|/\s*+>|>|%s)""" % (_COMMENT, _TAG_NAME, _TYPE_ARGUMENTS)
)
_CHILD = re.compile(rb"[<{]")


@cache
def _past_brackets(has_tags: bool) -> re.Pattern[bytes]:
    """As `_NEXT_TOKEN`, but past every bracket, and past `<` where that opens nothing."""
    plain = rb"""[^"'`/<-]++|-(?!->)""" if has_tags else rb"""[^"'`/]++"""
    return compiled(rb"(?:%s|%s)*+(%s)" % (plain, _STRING, _TOKEN.pattern))


class _BracketsMatter(Exception):
    """A token follows a `)`, and its meaning depends on what came before the `(`."""


class ScriptLexer:
    def __init__(self, view: bytes, *, jsx: bool, html_comments: bool = False) -> None:
        self.view, self.jsx, self.html_comments = view, jsx, html_comments
        self.lexed = Reading()
        self._comment_ending: dict[int, int] = {}
        self._is_operand: dict[int, bool] = {}
        """Whether the token that ends at an offset is an operand, where its last byte misleads."""
        self._not_tags: set[int] = set()
        self._skims = False

    def file(self, skim: bool = True) -> Reading:
        """Most files can be skimmed, without following their outer brackets."""
        self._skims = skim
        tokens = _past_brackets(self.jsx or self.html_comments) if skim else _NEXT_TOKEN
        start = self._line_comment(0) if self.view.startswith(b"#!") else 0
        try:
            while start < len(self.view):
                start = self.until_brace(start, tokens) + 1
        except _BracketsMatter:
            afresh = ScriptLexer(self.view, jsx=self.jsx, html_comments=self.html_comments)
            return afresh.file(skim=False)
        return self.lexed

    def until_brace(self, position: int, tokens: re.Pattern[bytes] = _NEXT_TOKEN) -> int:
        """The offset of the first `}` that closes nothing, or else the end of the text."""
        try:
            return self._code(position, tokens)
        except RecursionError:
            self.lexed.doubts.append((position, "templates or elements nest too deeply"))
            return len(self.view)

    def _code(self, position: int, tokens: re.Pattern[bytes] = _NEXT_TOKEN) -> int:
        depth = 0
        conditions: list[bool] = []
        while match := tokens.match(self.view, position):
            token, (start, position) = match[1], match.span(1)
            if token == b"(":
                conditions.append(self._ends_with(_BEFORE_CONDITION, self._previous(start)))
            elif token == b")":
                if conditions and conditions.pop():
                    self._is_operand[position] = False
            elif token in b"{}":
                depth += 1 if token == b"{" else -1
                if depth < 0:
                    return start
            else:
                position = self._token(token, start, position)
        return len(self.view)

    def _token(self, token: bytes, start: int, end: int) -> int:
        if token.startswith((b"//", b"/*")):
            return self._comment(start, end)
        if token == b"/":
            return self._regex(start) or end
        if token == b"`":
            return self.template(end)
        if token == b"<" and self.jsx and not self._follows_operand(start):
            return self._element(start) or end
        if token in (b"<!--", b"-->") and self.html_comments:
            previous = self._previous(start)
            if token == b"<!--" or not previous or b"\n" in self.view[previous:start]:
                return self._line_comment(start)
        if token in (b'"', b"'"):
            self.lexed.doubts.append((start, "a string is never closed"))
            return _LINE.match(self.view, end).end()  # type: ignore[union-attr]
        return end

    def _comment(self, start: int, end: int) -> int:
        self.lexed.comments.append((start, end))
        self._comment_ending[start + len(self.view[start:end].rstrip())] = self._previous(start)
        return end

    def _line_comment(self, start: int) -> int:
        return self._comment(start, _LINE.match(self.view, start).end())  # type: ignore[union-attr]

    def _comments_between(self, start: int, end: int) -> int:
        for comment in _TOKEN.finditer(self.view, start, end):
            if comment[0].startswith((b"//", b"/*")):
                self._comment(*comment.span())
        return end

    def _previous(self, position: int) -> int:
        """Where the token before ends."""
        while position and self.view[position - 1] in b" \t\n\v\f":
            position -= 1
        return self._comment_ending.get(position, position)

    def _ends_with(self, keyword: re.Pattern[bytes], end: int) -> bool:
        return keyword.search(self.view, max(0, end - _LONGEST_KEYWORD), end) is not None

    def _follows_operand(self, position: int) -> bool:
        end = self._previous(position)
        while end and self.view[end - 1] == ord("!"):  # TypeScript's `a!` is still an operand
            end -= 1
        if end in self._is_operand:
            return self._is_operand[end]
        if self._skims and self.view.endswith(b")", 0, end):
            raise _BracketsMatter
        ends_operand = end > 0 and _OPERAND_END.match(self.view, end - 1) is not None
        return ends_operand and not self._ends_with(_BEFORE_OPERAND, end)

    def _regex(self, start: int) -> int | None:
        if not (match := _REGEX.match(self.view, start)) or self._follows_operand(start):
            return None
        end, previous = match.end(), self._previous(start)
        before = self.view[max(0, previous - 2) : previous]
        # `}` ends a block or an object, and `>` a comparison or a type: only a parser can tell.
        may_divide = before.endswith((b"}", b">")) and before != b"=>"
        if may_divide and (_READS_OTHERWISE.search(match[1]) or self.view[end : end + 1] in b"/*"):
            self.lexed.doubts.append((start, "a slash may divide or start a regular expression"))
        self._is_operand[end] = True
        return end

    def template(self, start: int) -> int:
        """The end of the template string whose text begins at `start`."""
        position = start
        while position < len(self.view):
            position = _TEMPLATE_TEXT.match(self.view, position).end()  # type: ignore[union-attr]
            if self.view.startswith(b"`", position):
                return position + 1
            position = self._code(position + 2) + 1
        self.lexed.doubts.append((start, "a template string is never closed"))
        return position

    @cached_property
    def _last_end_tag(self) -> dict[bytes, int]:
        return {match[1]: match.start() for match in _END_TAG.finditer(self.view)}

    def _element(self, start: int) -> int | None:
        """A JSX element's end, or None for a lookalike such as the `<T>` of `<T>(a) => a`."""
        if start in self._not_tags or not (tag := _TAG.match(self.view, start)):
            return None
        comments, doubts = len(self.lexed.comments), len(self.lexed.doubts)
        position = self._comments_between(start + 1, tag.end())
        while match := _IN_TAG.match(self.view, position):
            token, position = match[1], match.end()
            if token == b"{":
                position = self._code(position) + 1
            elif token.startswith((b"//", b"/*")):
                self._comment(*match.span(1))
            elif token == b">" and self._last_end_tag.get(tag[1], -1) < position:
                break
            elif token.startswith((b"/", b">")):
                end = self._children(position, tag[1]) if token == b">" else position
                self._is_operand[end] = True
                return end
        del self.lexed.comments[comments:], self.lexed.doubts[doubts:]
        self._not_tags.add(start)
        return None

    def _children(self, position: int, name: bytes) -> int:
        while match := _CHILD.search(self.view, position):
            position = match.end()
            if match[0] == b"{":
                position = self._code(position) + 1
            elif end_tag := _END_TAG.match(self.view, match.start()):
                if end_tag[1] == name:
                    return self._comments_between(match.start() + 2, end_tag.end())
                break
            elif end := self._element(match.start()):
                position = end
            else:
                break
        self.lexed.doubts.append((min(position, len(self.view)), "a JSX element is never closed"))
        return position


def lex(view: bytes) -> Reading:
    return ScriptLexer(view, jsx=True, html_comments=True).file()


def typescript(view: bytes) -> Reading:
    return ScriptLexer(view, jsx=False).file()


def tsx(view: bytes) -> Reading:
    return ScriptLexer(view, jsx=True).file()
