"""Wraps a comment's text without breaking its markup, or making any."""

import re
from collections.abc import Iterator
from itertools import groupby
from unicodedata import combining, east_asian_width

_FENCE = re.compile(r"\s*(```+|~~~+)")
_RULE = re.compile(r"\s*(?:[-=~^+|:][ \t]*){3,}")
"""The line under a heading, or across a table."""
_ONE_LINE = re.compile(r"\s|\||[#=]+ |=\w|>>>|\$ |\[[^\]]+\]: |\.\. [_|]|\.\. (?!\w+::\s)\S+::")
"""The start of code, a table's row, a heading, a prompt, a link's target or a directive's data."""
_ITEM = re.compile(r"(?:[-*+•]|\d{1,9}[.)]|#\.) +")
_QUOTE = re.compile(r"(?:> ?)+")
_FIELD = re.compile(r":\w[^:`]*:(?!\S)|[@\\]\w|\.\. ")
_STARTS_MARKUP = re.compile(
    r"""(?x) (?: [-*+•=~^_#]+ | \(?(?:\d+|[a-zA-Z\#])[.)] | \.\. | \S+: ) $
    | [>|@\\<*=] | :[^`]*$ | ``` | ~~~"""
)
"""A word that at the start of a line would open a list, heading, table, tag, field or directive."""
_UNSPACED = r"\u3041-\u30fa\u3400-\u9fff"
_CLOSING_MARKS = r"\u3001\u3002\uff01\uff0c\uff1a\uff1b\uff1f"
_BREAK = re.compile(rf"(?<=\S)(?= )|(?<=[{_UNSPACED}{_CLOSING_MARKS}])(?=[{_UNSPACED}])")
"""Before a space, or between letters of Chinese and Japanese, which have no spaces."""


def columns(text: str) -> int:
    """How wide a line is shown. A letter of Chinese, Japanese or Korean takes two columns."""
    text = text.expandtabs()
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(c) in ("W", "F") else 1 for c in text if not combining(c))


def wrapped(text: str, room: int, first_taken: int, last_taken: int) -> Iterator[str]:
    """The text in lines of `room` columns, less those taken on its first and its last line.

    Each line break of the text stays, and so does a line that must not be broken.
    """
    lines = text.split("\n")
    for number, (line, is_fixed) in enumerate(zip(lines, _fixed(lines), strict=True)):
        before = first_taken if number == 0 else 0
        after = last_taken if number == len(lines) - 1 else 0
        yield from [line] if is_fixed else _filled(line, room, before, after)


def _fixed(lines: list[str]) -> Iterator[bool]:
    """For each line, whether it must stay on one line."""
    fence = ""
    for _, group in groupby(lines, bool):
        paragraph = list(group)
        is_drawn = any(_RULE.fullmatch(line) or line.startswith(">>>") for line in paragraph)
        for line in paragraph:
            mark = _FENCE.match(line)
            yield bool(fence or mark or is_drawn or not line or _ONE_LINE.match(line))
            if mark and mark[1].startswith(fence):
                fence = "" if fence else mark[1]


def _filled(line: str, room: int, before: int, after: int) -> Iterator[str]:
    first, *words = _words(line)
    current, used, indent = first, before + columns(first), _hanging_indent(line)
    for number, word in enumerate(words, 1):
        if used + columns(word) + (after if number == len(words) else 0) > room:
            yield current
            current, used, word = indent, len(indent), word.lstrip(" ")
        current, used = current + word, used + columns(word)
    yield current


def _words(line: str) -> list[str]:
    """The pieces between which a line may break, each with the space before it."""
    words: list[str] = []
    for word in _BREAK.split(line):
        is_label = len(words) == 1 and _ITEM.fullmatch(f"{words[0]} ")
        if words and (is_label or words[-1].endswith("\\") or _STARTS_MARKUP.match(word.lstrip())):
            words[-1] += word
        else:
            words.append(word)
    return words


def _hanging_indent(line: str) -> str:
    """What keeps the later lines within the item, quotation or field that the line starts."""
    if item := _ITEM.match(line):
        return " " * item.end()
    if quote := _QUOTE.match(line):
        return quote[0]
    return "    " if _FIELD.match(line) else ""
