"""Which comments a compiler, a tool or the law reads."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain, compress, count
from typing import get_args

from commentree.regexes import compiled
from commentree.syntax.comments.comment import Comment
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Kind, Language, ProtectRule
from commentree.syntax.symbols.on_demand import Symbols

_BODY_START = r"[ \t\n]*+"
_NEXT_STATEMENT = compiled(rb"(?:[ \t]*+(?:#.*+)?\n)++([ \t]*+)[\w@]|\s*+\Z")
_ONLY_CLOSERS = re.compile(rb"[\s);\\]*")


@cache
def _text_regex(pattern: str) -> re.Pattern[str]:
    return compiled(pattern)


@cache
def _code_regex(pattern: str) -> re.Pattern[bytes]:
    return compiled(pattern.encode(), re.MULTILINE)


@lru_cache(maxsize=128)
def _found_in(pattern: str, text: bytes) -> bool:
    """A licence is slow to search, and heads file after file."""
    return bool(_text_regex(pattern).search(text.decode()))


@cache
def _start_regex(starts: tuple[str, ...]) -> re.Pattern[str]:
    return _text_regex(f"{_BODY_START}(?:{'|'.join(starts)})")


class _Rules:
    """A language's rules, and all the starts and words that any of them looks for."""

    def __init__(self, language: Language) -> None:
        self.rules = language.protect + catalog.common().protect
        self.any_start = _start_regex(tuple(s for rule in self.rules for s in rule.starts)).match
        self.words = {word for rule in self.rules for word in rule.contains}
        self.to_try = lru_cache(maxsize=256)(self._to_try)

    def _to_try(self, some_start: bool, words: frozenset[str]) -> list[ProtectRule]:
        return [
            rule
            for rule in self.rules
            if not (rule.starts or rule.contains)
            or (rule.starts and some_start)
            or not words.isdisjoint(rule.contains)
        ]


_rules_of = cache(_Rules)


def _fits_file(rule: ProtectRule, view: bytes) -> bool:
    if isinstance(rule.file, str):
        return bool(_code_regex(rule.file).search(view))
    return not rule.file or any(_code_regex(pattern).search(view) for pattern in rule.file)


def _is_plainly_alone(view: bytes, docstring: Comment) -> bool | None:
    """Whether a docstring is its body's only statement, or None if the indents do not tell."""
    line = view.rfind(b"\n", 0, docstring.start) + 1
    following = _NEXT_STATEMENT.match(view, docstring.end)
    if not following or docstring.code_before or view.endswith(b"\\\n", 0, line):
        return None
    own, other = view[line : docstring.start], following[1] or b""
    return own != other if own.startswith(other) else None


def _same_run(one: Comment, following: Comment) -> bool:
    """Whether two comments are of a kind, with no code or blank line between them."""
    if one.next != following.start or following.row > one.end_row + 1:
        return False
    if one.placement != "standalone":
        return one.marker is following.marker and 0 < one.column == following.column
    kind, other = one.marker.kind, following.marker.kind
    return kind == other or {kind, other} == {"line", "block"}


class _Protector:
    """Applies one language's rules to its comments in one file."""

    def __init__(
        self, view: bytes, comments: list[Comment], language: Language, symbols: Symbols
    ) -> None:
        self.view, self.comments, self._symbols = view, comments, symbols
        rules = _rules_of(language)
        bodies = [comment.body for comment in comments]
        self.starting = list(compress(count(), map(rules.any_start, bodies)))
        if b"\0" in view:
            bodies = [body.replace("\0", " ") for body in bodies]
        self.lowered = lowered = "\0".join(bodies).lower()
        self.words = frozenset([word for word in rules.words if word in lowered])
        self.rules = rules.to_try(bool(self.starting), self.words)
        self._passed: dict[str, tuple[int, int]] = {}

    def run(self) -> None:
        for rule in self.rules:
            covered = 0
            for index in self._candidates(rule):
                if index >= covered and self._applies(rule, index):
                    extent = self._extent(rule, index)
                    covered = extent.stop
                    for comment in self.comments[extent.start : covered]:
                        comment.protected = comment.protected or rule.reason

    def _candidates(self, rule: ProtectRule) -> list[int]:
        if not rule.starts and not rule.contains:
            return self._of_kind(rule) if _fits_file(rule, self.view) else []
        found = []
        if rule.starts and self.starting:
            match = _start_regex(rule.starts).match
            found = [index for index in self.starting if match(self.comments[index].body)]
        words = self.words.intersection(rule.contains)
        if not (found or words) or not _fits_file(rule, self.view):
            return []
        return sorted(chain(found, *map(self._containing, words)))

    def _of_kind(self, rule: ProtectRule) -> list[int]:
        """The candidates for a rule that names no words. What must follow them thins them out."""
        kinds, comments = rule.kinds or get_args(Kind), self.comments
        found = [index for index, comment in enumerate(comments) if comment.marker.kind in kinds]
        if not rule.followed_by or rule.passing:
            return found
        follows = _code_regex(rule.followed_by).match
        return [index for index in found if follows(self.view, comments[index].end)]

    def _containing(self, word: str) -> Iterator[int]:
        """The index of each comment that has the word."""
        lowered, index, passed = self.lowered, 0, 0
        while (position := lowered.find(word, passed)) >= 0:
            index += lowered.count("\0", passed, position)
            yield index
            if (passed := lowered.find("\0", position)) < 0:
                return

    def _text(self, index: int) -> bytes:
        return self.view[self.comments[index].start : self.comments[index].end]

    def _applies(self, rule: ProtectRule, index: int) -> bool:
        comment = self.comments[index]
        if rule.kinds and comment.marker.kind not in rule.kinds:
            return False
        if rule.only_statement and not self._is_only_statement(index):
            return False
        if rule.pattern and not _found_in(rule.pattern, self._text(index)):
            return False
        if rule.preamble and not _code_regex(rule.preamble).fullmatch(self.view, 0, comment.start):
            return False
        if rule.followed_by:
            position = self._past(rule.passing, comment.end) if rule.passing else comment.end
            if not _code_regex(rule.followed_by).match(self.view, position):
                return False
        return not rule.attribute or self._has_attribute(comment, rule.attribute)

    def _past(self, pattern: str, position: int) -> int:
        """Where the pattern stops repeating. All the comments that it passes share one search."""
        start, end = self._passed.get(pattern, (-1, -1))
        if not start <= position <= end:
            match = _code_regex(f"(?:{pattern})*+").match(self.view, position)
            start, end = self._passed[pattern] = match.span()  # type: ignore[union-attr]
        return end

    def _has_attribute(self, comment: Comment, pattern: str) -> bool:
        """Whether the pattern is on the comment's definition, or on a type that holds that."""
        self._symbols.attach()
        owner = comment.owner
        while owner:
            if _code_regex(pattern).search(self.view, owner.head, owner.name_start):
                return True
            owner = owner.parent if owner.parent and owner.parent.role != "function" else None
        return False

    def _is_only_statement(self, index: int) -> bool:
        if (is_alone := _is_plainly_alone(self.view, self.comments[index])) is not None:
            return is_alone
        self._symbols.attach()
        owner, position = self.comments[index].owner, self.comments[index].end
        while owner:
            position = _ONLY_CLOSERS.match(self.view, position).end()  # type: ignore[union-attr]
            index += 1
            if index == len(self.comments) or self.comments[index].start != position:
                return position >= owner.end
            position = self.comments[index].end
        return False

    def _extent(self, rule: ProtectRule, index: int) -> range:
        comments, first, last = self.comments, index, index
        while rule.extent == "run" and first and _same_run(comments[first - 1], comments[first]):
            first -= 1
        while (
            rule.extent != "comment"
            and last + 1 < len(comments)
            and _same_run(comments[last], comments[last + 1])
        ):
            last += 1
            if rule.until and _found_in(rule.until, self._text(last)):
                # A bare marker only parts two paragraphs, so it stays or goes with the second.
                if not comments[last].body:
                    last -= 1
                break
        return range(first, last + 1)


def protect(
    view: bytes, comments: list[Comment], languages: set[Language], symbols: Symbols
) -> None:
    if comments[0].marker.opener == "#!":
        comments[0].protected = "directive"
        comments = comments[1:]
    for language in languages:
        own = (
            [c for c in comments if c.marker.language is language]
            if len(languages) > 1
            else comments
        )
        if own:
            _Protector(view, own, language, symbols).run()


def protect_custom(view: bytes, comments: list[Comment], patterns: tuple[str, ...]) -> None:
    """A repository's own patterns, searched in each run of comments, and in each comment alone."""
    runs: list[list[Comment]] = []
    for comment in comments:
        if runs and _same_run(runs[-1][-1], comment):
            runs[-1].append(comment)
        else:
            runs.append([comment])
    alone = [[comment] for run in runs if len(run) > 1 for comment in run]
    for run in runs + alone:
        texts = [view[comment.start : comment.end].decode() for comment in run]
        ends = list(accumulate(len(text) + 1 for text in texts))
        for pattern in patterns:
            for match in compiled(pattern, re.MULTILINE).finditer("\n".join(texts)):
                last = max(match.start(), match.end() - 1)
                for comment in run[
                    bisect_right(ends, match.start()) : bisect_right(ends, last) + 1
                ]:
                    comment.protected = comment.protected or "directive"
