"""What a template prints, as near as can be told without running it.

Every branch is printed once, and a placeholder stands for each value.
"""

import re
from bisect import bisect_left, bisect_right
from typing import Literal

from commentree.regexes import compiled
from commentree.syntax.languages import catalog
from commentree.syntax.languages.template_tables import Template
from commentree.syntax.layers.tags import Tag
from commentree.syntax.spans import Span

Trimming = Literal["nothing", "marked", "blocks"]
"""The white space that goes with a tag: none; what the tag asks for, as with `{%-`; or also the
line of a block tag, as with Jinja's `trim_blocks` and `lstrip_blocks`."""

_PLACEHOLDER = b"x"
_LINE_END = re.compile(rb"[ \t]*+(?:\n|\Z)")


def indent_start(view: bytes, offset: int) -> int | None:
    """Where the line starts, if only blanks stand between there and the offset."""
    while offset and view[offset - 1] in b" \t":
        offset -= 1
    return offset if view[offset - 1 : offset] in b"\n" else None


def own_line(view: bytes, start: int, end: int) -> Span | None:
    """The lines of a span, if it has them to itself."""
    rest = _LINE_END.match(view, end)
    first = indent_start(view, start) if rest else None
    return (first, rest.end()) if rest and first is not None else None


def _marked(view: bytes, tag: Tag, template: Template) -> Span:
    """The tag with the white space that its own marks strip."""
    start, end = tag.start, tag.end
    for opening, space in template.strips_before.items():
        if compiled(opening.encode()).match(view, tag.start):
            blanks = space.encode()
            while start and view[start - 1] in blanks:
                start -= 1
    for closing, space in template.strips_after.items():
        if view.endswith(closing.encode(), tag.start, tag.end):
            following = compiled(space.encode()).match(view, tag.end)
            end = following.end() if following else end
    return start, end


def _extent(view: bytes, tag: Tag, template: Template, trimming: Trimming) -> Span:
    """The tag with the white space that goes with it."""
    if trimming == "nothing":
        return tag.start, tag.end
    start, end = marked = _marked(view, tag, template)
    if trimming == "marked" or tag.kind == "output":
        return marked
    if tag.kind == "comment":
        is_plain = marked == (tag.start, tag.end)
        return (is_plain and own_line(view, start, end)) or marked
    first = indent_start(view, start) if start == tag.start else None
    return start if first is None else first, end + (
        end == tag.end and view[end : end + 1] == b"\n"
    )


class Rendering:
    """The printed `text`, and the way back from its offsets to the template's."""

    def __init__(
        self,
        view: bytes,
        tags: list[Tag],
        template: Template,
        trimming: Trimming = "nothing",
        stand_in: bytes = b"",
    ) -> None:
        """Print the template, with `stand_in` for each comment that has its line to itself."""
        self._printed: list[int] = []
        self._written: list[Span] = []
        """For each piece of the text, where it starts there, and its span in the template."""
        pieces: list[bytes] = []
        size = reached = 0
        # Where indentation has a meaning, a value on a line of its own says nothing about it.
        indented = template.host and catalog.load(template.host).layout.spacing == "indented"
        for tag in [*tags, Tag(len(view), len(view), "statement")]:
            span = tag.start, tag.end
            start, end = _extent(view, tag, template, trimming) if span[0] < len(view) else span
            is_plain = stand_in and tag.kind == "comment" and _marked(view, tag, template) == span
            if stands_in := is_plain and own_line(view, *span):
                start, end = span
            printed = [(view[reached:start], (reached, start))]
            if stands_in:
                printed.append((stand_in, span))
            elif tag.kind == "output" and not (
                indented and (start, end) == span and own_line(view, *span)
            ):
                printed.append((_PLACEHOLDER, span))
            for piece, written in printed:
                if piece:
                    pieces.append(piece)
                    self._printed.append(size)
                    self._written.append(written)
                    size += len(piece)
            reached = end
        self.text = b"".join(pieces)
        self._printed.append(size)
        self._written.append((len(view), len(view)))

    def start_of(self, offset: int) -> int:
        """Where, in the template, something starts that starts at this offset of the text."""
        index = bisect_right(self._printed, offset) - 1
        start, _ = self._written[index]
        return start + offset - self._printed[index]

    def end_of(self, offset: int) -> int:
        """Where, in the template, something ends that ends at this offset of the text."""
        index = bisect_left(self._printed, offset)
        if not index:
            return 0
        _, end = self._written[index - 1]
        return end - (self._printed[index] - offset)
