"""What a rule asks of a file, and of a comment and the code around it."""

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from commentree.regexes import compiled
from commentree.syntax.comments.comment import Comment
from commentree.syntax.languages.language import CommentRule
from commentree.syntax.rules.patterns import code_regex, expanded, text_regex
from commentree.syntax.spans import blank
from commentree.syntax.symbols.on_demand import Symbols

if TYPE_CHECKING:
    from commentree.syntax.rules.lines import Lines
    from commentree.syntax.rules.python_docs import DocReads

_NEXT_STATEMENT = compiled(rb"(?:[ \t]*+(?:#.*+)?\n)++([ \t]*+)[\w@]|\s*+\Z")
_ONLY_CLOSERS = re.compile(rb"[\s);\\]*")
_LOOK_BACK, _MOST_ALIASES = 160, 20


@lru_cache(maxsize=128)
def _found_in(pattern: str, text: bytes) -> bool:
    """A licence is slow to search, and heads file after file."""
    return bool(text_regex(pattern).search(text.decode()))


class Conditions:
    """Tests the conditions of rules in one file."""

    def __init__(
        self,
        view: bytes,
        comments: list[Comment],
        symbols: Symbols,
        path: str = "",
        is_template: bool = False,
    ) -> None:
        self.view, self._comments, self._symbols = view, comments, symbols
        self._path, self._is_template = path, is_template
        self._passed: dict[str, tuple[int, int]] = {}

    @cached_property
    def code(self) -> bytes:
        """The file with spaces in place of its comments."""
        return blank(self.view, [(comment.start, comment.end) for comment in self._comments])

    @cached_property
    def lines(self) -> "Lines":
        """The lines of its comments. Counting needs none, and so does not import this."""
        from commentree.syntax.rules.lines import Lines

        return Lines(self._comments, self.code)

    @cached_property
    def _doc_reads(self) -> "DocReads":
        from commentree.syntax.rules.python_docs import DocReads

        self._symbols.attach()
        return DocReads(self.code)

    def hold_for_file(self, rule: CommentRule[Any]) -> bool:
        return bool(
            not (rule.unread_template and self._is_template)
            and (not rule.path or text_regex(rule.path).search(self._path))
            and (not rule.file or self._file_has(rule.file))
            and (not rule.code or self._code_has(rule.code, rule.alias))
        )

    def hold_for(self, rule: CommentRule[Any], comment: Comment) -> bool:
        """For a comment that has the kind and the words which the rule asks for."""
        return bool(
            (not rule.only_statement or self._is_only_statement(comment))
            and (not rule.placements or comment.placement in rule.placements)
            and (not rule.after or self._is_followed_by(comment, rule.after, rule.passing))
            and (not rule.pattern or self.has(comment, rule.pattern))
            and (not rule.header or comment.start <= self._first_code)
            and (not rule.preamble or self._is_preceded_by_just(comment, rule.preamble))
            and (not rule.before or self._is_preceded_by(comment, rule.before))
            and (not rule.attribute or self._has_attribute(comment, rule.attribute))
            and (not rule.read_as_doc or self._doc_reads.reach(comment))
        )

    def has(self, comment: Comment, pattern: str) -> bool:
        return _found_in(pattern, self.view[comment.start : comment.end])

    def are(self, comments: list[Comment], pattern: str) -> bool:
        """Whether the pattern matches the whole text of consecutive comments."""
        text = self.view[comments[0].start : comments[-1].end].decode()
        return text_regex(pattern).fullmatch(text) is not None

    def _file_has(self, patterns: str | tuple[str, ...]) -> bool:
        if isinstance(patterns, str):
            return code_regex(patterns).search(self.view) is not None
        return any(map(self._file_has, patterns))

    def _code_has(self, pattern: str, alias: str | None) -> bool:
        if alias:
            names = sorted(set(code_regex(alias).findall(self.code)))[:_MOST_ALIASES]
            pattern = expanded(pattern).replace("{alias}", b"|".join(names).decode() or "(?!)")
        return code_regex(pattern).search(self.code) is not None

    @cached_property
    def _first_code(self) -> int:
        return len(self.code) - len(self.code.removeprefix(b"<?php").lstrip())

    def _is_preceded_by_just(self, comment: Comment, pattern: str) -> bool:
        return code_regex(pattern).fullmatch(self.view, 0, comment.start) is not None

    def _is_preceded_by(self, comment: Comment, pattern: str) -> bool:
        start = max(0, comment.start - _LOOK_BACK)
        return code_regex(pattern).search(self.code, start, comment.start) is not None

    def _is_followed_by(self, comment: Comment, pattern: str, passing: str | None) -> bool:
        position = self._past(passing, comment.end) if passing else comment.end
        return code_regex(pattern).match(self.view, position) is not None

    def _past(self, pattern: str, position: int) -> int:
        """Where the pattern stops repeating. All the comments that it passes share one search."""
        start, end = self._passed.get(pattern, (-1, -1))
        if not start <= position <= end:
            match = code_regex(f"(?:{pattern})*+").match(self.view, position)
            start, end = self._passed[pattern] = match.span()  # type: ignore[union-attr]
        return end

    def _has_attribute(self, comment: Comment, pattern: str) -> bool:
        """Whether the pattern is on the comment's definition, or on a type that holds that."""
        self._symbols.attach()
        owner = comment.owner
        while owner:
            if code_regex(pattern).search(self.view, owner.head, owner.name_start):
                return True
            owner = owner.parent if owner.parent and owner.parent.role != "function" else None
        return False

    def _is_only_statement(self, docstring: Comment) -> bool:
        """Whether a docstring is all of its body. The indents mostly tell, without the symbols."""
        view = self.view
        line = view.rfind(b"\n", 0, docstring.start) + 1
        following = _NEXT_STATEMENT.match(view, docstring.end)
        if following and not docstring.code_before and not view.endswith(b"\\\n", 0, line):
            own, other = view[line : docstring.start], following[1] or b""
            if own.startswith(other):
                return own != other
        self._symbols.attach()
        return docstring.owner is not None and self._next_code(docstring) >= docstring.owner.end

    def _next_code(self, comment: Comment) -> int:
        """Where the code after a comment starts, leaving aside what only closes its statement."""
        comments = self._comments
        index = bisect_right(comments, comment.start, key=lambda each: each.start)
        while True:
            position = _ONLY_CLOSERS.match(self.view, comment.end).end()  # type: ignore[union-attr]
            if index == len(comments) or comments[index].start != position:
                return position
            comment, index = comments[index], index + 1
