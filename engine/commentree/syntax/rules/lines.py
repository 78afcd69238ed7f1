"""The lines of a file's comments, and what a rule asks of one of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby
from typing import Any, NamedTuple, get_args

from msgspec import Struct

from commentree.english import is_common
from commentree.syntax.comments.comment import Comment, runs
from commentree.syntax.languages.language import CommentRule, Kind, Place, Placement
from commentree.syntax.rules.patterns import text_regex

_LONGEST = 300
"""Only so much of a line is matched, which keeps every regex cheap."""
_PLACES = get_args(Place)
_PLAIN_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z']+[,.]?(?!\S)")
_REMARK = re.compile(r"""\s--\s.*|"[^"]*"|:\s.*""")
_NAME = re.compile(r"\w+")


class CommentLine(Struct, eq=False):
    comment: Comment
    offset: int
    """How many lines of its comment stand above it."""
    text: str
    """Without marker, gutter or white space at either end."""
    glued: bool
    opening: bool
    """The line neither continues a sentence nor is indented as an example."""
    in_table: bool
    """The comment ends a line of code, and so do different comments on two lines nearby."""
    following: str = ""
    place: Place = "anywhere"

    __hash__ = object.__hash__

    @property
    def number(self) -> int:
        return min(self.comment.start_line + self.offset, self.comment.end_line)


class _Traits(NamedTuple):
    """What rules out a rule for many lines at once, before its regex is even compiled."""

    kind: Kind
    placement: Placement
    place: Place
    glued: bool
    in_table: bool


Alike = dict[_Traits, list[CommentLine]]


@cache
def _suits(rule: CommentRule[Any], traits: _Traits) -> bool:
    return (
        (not rule.kinds or traits.kind in rule.kinds)
        and (not rule.placements or traits.placement in rule.placements)
        and _PLACES.index(traits.place) >= _PLACES.index(rule.where)
        and (traits.glued or not rule.glued)
        and not (traits.in_table and rule.not_in_table)
    )


class Lines:
    def __init__(self, comments: list[Comment], code: bytes) -> None:
        self._code = code
        self._by_start: dict[int, list[CommentLine]] = defaultdict(list)
        labels = {c.row: c.body for c in comments if c.placement == "trailing"}
        for run in runs(comments):
            for _, block in groupby(run, lambda c: None if c.marker.is_line else c.start):
                self._add([line for comment in block for line in _lines_of(comment, labels)])

    def of(self, comments: list[Comment]) -> list[CommentLine]:
        return [line for comment in comments for line in self._by_start[comment.start]]

    def alike(self, comments: list[Comment]) -> Alike:
        """The lines of some comments, sorted by their traits."""
        alike: Alike = defaultdict(list)
        for line in self.of(comments):
            kind, placement = line.comment.marker.kind, line.comment.placement
            alike[_Traits(kind, placement, line.place, line.glued, line.in_table)].append(line)
        return alike

    def _add(self, lines: list[CommentLine]) -> None:
        """Add the lines of one block comment, or of adjoining line comments."""
        filled = [index for index, line in enumerate(lines) if any(map(str.isalnum, line.text))]
        for index, line in enumerate(lines):
            above, comment = lines[index - 1] if index else None, line.comment
            if above:
                above.following = line.text
            if above and not above.comment.protected:
                line.opening = line.opening and _ends_thought(above.text)
            else:
                line.opening = True
            line.place = "opening" if line.opening else "anywhere"
            if not filled or index <= filled[0]:
                line.place = "only" if len(filled) < 2 else "first"
            self._by_start[comment.start].append(line)

    def matching(self, rule: CommentRule[Any], among: Alike) -> dict[int, dict[CommentLine, str]]:
        """The lines that meet a rule, each with its group `word`, by their comment's offset."""
        found: dict[int, dict[CommentLine, str]] = defaultdict(dict)
        for lines in (lines for traits, lines in among.items() if _suits(rule, traits)):
            matches = text_regex(rule.line or "").match
            for line in lines:
                if match := matches(line.text):
                    word = match.groupdict().get("word") or ""
                    if not self._is_excepted(rule, line, word):
                        found[line.comment.start][line] = word
        return found

    def _is_excepted(self, rule: CommentRule[Any], line: CommentLine, word: str) -> bool:
        return bool(
            (rule.unless and text_regex(rule.unless).match(line.text))
            or (rule.following and not text_regex(rule.following).match(line.following))
            or (rule.uncommon and is_common(word))
            or (rule.terse and _is_sentence(line.text))
            or (rule.foreign and self._names.issuperset(_NAME.findall(word.lower())))
            or (not rule.even_code and text_regex("<CODE>").match(line.text))
        )

    @cached_property
    def _names(self) -> set[str]:
        return set(_NAME.findall(self._code.decode().lower()))


def _lines_of(comment: Comment, labels: dict[int, str]) -> Iterator[CommentLine]:
    """`labels` has the comment that ends each row of code."""
    in_table = comment.placement == "trailing" and _has_other_labels(comment, labels)
    has_marker = comment.marker.kind != "docstring"
    for offset, text in enumerate(comment.body.split("\n")):
        glued = has_marker and not offset and bool(text[:1].strip())
        is_example = comment.marker.is_line and text.startswith(("   ", "\t"))
        yield CommentLine(comment, offset, text.strip()[:_LONGEST], glued, not is_example, in_table)


def _has_other_labels(comment: Comment, labels: dict[int, str]) -> bool:
    nearby = {labels.get(row) for row in range(comment.row - 2, comment.row + 3)}
    return len(nearby - {None, comment.body}) > 1


def _ends_thought(text: str) -> bool:
    """A long line with no full stop is wrapped prose, and its next line may start with anything."""
    return len(text) < 45 or text_regex("<THOUGHT_END>").search(text[-4:]) is not None


def _is_sentence(text: str) -> bool:
    """Whether a line reads as words, leaving aside what it quotes and the remark that ends it."""
    text = _REMARK.sub("", text)
    words = _PLAIN_WORD.findall(text)
    return (
        len(words) > 4
        or (len(words) > 1 and text_regex("<SMALL_WORD>").search(text) is not None)
        or (len(words) > 1 and text.endswith((".", "?")))
    )
