"""Finding begin and end markers that are worded like prose, by the fact that they pair up."""

import re
from collections.abc import Iterator

from commentree.syntax.rules.lines import CommentLine
from commentree.syntax.rules.patterns import text_regex

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+")
_FIRST_WORD = re.compile(r"([Ee]nd[-_]?|end (?=\w+$))?([A-Za-z]\w++)")
_MOST_WORDS = 8


def paired(lines: list[CommentLine]) -> Iterator[CommentLine]:
    """Each two lines that name the same thing, one with a word for "begin" and one for "end".

    Above a terse end marker, such as `endRemoveIf(a)` or `end scripts`, the name alone is enough.
    """
    begin, end = text_regex("<BEGIN>"), text_regex("<END>")
    either = text_regex("(?i)<BEGIN>|<END>")
    begun: dict[tuple[str, ...], list[CommentLine]] = {}
    named: dict[str, CommentLine] = {}
    for line in (line for line in lines if line.opening and not line.in_table):
        if line.comment.marker.kind not in ("line", "block"):
            continue
        if line.comment.placement == "standalone" and (first := _FIRST_WORD.match(line.text)):
            if first[1] and first[2] != "if" and (opener := named.pop(first[2].lower(), None)):
                yield from (opener, line)
            named[first[0].lower()] = line
        if not either.search(line.text):
            continue
        words = [word.lower() for word in _WORD.findall(line.text)]
        if len(words) > _MOST_WORDS or text_regex("<CODE>").match(line.text):
            continue
        name = tuple(w for w in words if not either.fullmatch(w) and w not in ("of", "the"))[:2]
        outer = words[:1] + words[-1:] + (words[-2:-1] if words[-1] == "here" else [])
        if any(map(end.fullmatch, outer)):
            yield from [*begun.pop(name), line] if name in begun else []
        elif any(map(begin.fullmatch, outer)):
            begun.setdefault(name, []).append(line)
