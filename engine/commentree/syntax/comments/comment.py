"""A comment, and how it sits among the lines and code of its file."""

import re
from bisect import bisect_left

from msgspec import Struct

from commentree.syntax.comments.markers import Found, Marker
from commentree.syntax.decoding import Source
from commentree.syntax.languages.language import Placement, Reason
from commentree.syntax.symbols.definitions import Definition

_GAP = re.compile(rb"[^\S\n]*+(\n)?\s*+")
"""The white space after a comment. Its group takes part if that reaches another line."""


class Comment(Struct, gc=False):
    marker: Marker
    body: str
    """The text without markers, quotes or gutter."""
    placement: Placement
    code_before: bool
    start: int
    end: int
    next: int
    """The first offset after the comment that is not white space."""
    row: int
    end_row: int
    """Rows are lines of the view; they differ from `start_line` only where a lone CR stands."""
    column: int
    """The column of a line comment, in characters, with tab stops every eight."""
    start_byte: int
    end_byte: int
    start_line: int
    end_line: int
    protected: Reason | None = None
    owner: Definition | None = None
    """The definition that the comment documents, else the one around it."""
    documents: bool = False

    @property
    def symbol(self) -> str | None:
        return self.owner.name if self.owner else None


def place(source: Source, found: list[Found]) -> list[Comment]:
    view = source.view
    comments: list[Comment] = []
    crowded: list[int] = []
    row, position, line_start, code_before, indent = 1, 0, 0, False, 0
    step = None  # The text before the last comment, if that was one line break and an indent.
    for start, end, marker, body in found:
        before = view[position:start]
        if before == step:
            # The usual case: the comment stands under the one before.
            row, line_start, code_before = row + 1, position + 1, False
            comments[-1].next = start
        else:
            if comments and before[:1] == b"\n" and (code := before.lstrip()):
                comments[-1].next = start - len(code)
            elif comments and _find_next(view, comments[-1]):
                crowded.append(len(comments) - 1)
            above, newline, lead = before.rpartition(b"\n")
            if newline:
                row += above.count(b"\n") + 1
                line_start, code_before = start - len(lead), False
            code_before = code_before or bool(lead.strip())
            step = before if comments and newline and not (above or code_before) else None
            if marker.closer is None or step:
                lead = lead if newline else view[line_start:start]
                indent = len(lead.expandtabs() if lead.isascii() else lead.decode().expandtabs())
        is_one_row = marker.is_line and "\n" not in body
        end_row = row if is_one_row else row + view.count(b"\n", start, end)
        comments.append(Comment(
            marker, body, "trailing" if code_before else "standalone", code_before, start, end,
            end, row, end_row, indent if marker.closer is None else 0, start, end, row, end_row,
        ))  # fmt: skip
        if end_row > row:
            row, code_before = end_row, False
            line_start = view.rfind(b"\n", start, end) + 1
        position = end
    if comments and _find_next(view, comments[-1]):
        crowded.append(len(comments) - 1)
    _mark_inline(comments, crowded)
    if not source.is_verbatim:
        _locate_in_file(source, comments)
    return comments


def same_run(one: Comment, following: Comment) -> bool:
    """Whether two comments are in one run: of a kind, with no code or blank line between them.

    A comment that ends a line of code goes on only in one that stands in its column.
    """
    if one.next != following.start or following.row > one.end_row + 1:
        return False
    ours, theirs = one.marker, following.marker
    if one.placement != "standalone":
        return ours is theirs and 0 < one.column == following.column
    is_alike = ours.kind == theirs.kind or {ours.kind, theirs.kind} == {"line", "block"}
    return is_alike and ours.language is theirs.language and ours.opener != "#!"


def runs(comments: list[Comment]) -> list[list[Comment]]:
    found: list[list[Comment]] = []
    for comment in comments:
        if found and same_run(found[-1][-1], comment):
            found[-1].append(comment)
        else:
            found.append([comment])
    return found


def _find_next(view: bytes, comment: Comment) -> bool:
    """Set the comment's `next`, and tell whether that is on the comment's last line."""
    gap: re.Match[bytes] = _GAP.match(view, comment.end)  # type: ignore[assignment]
    comment.next = gap.end()
    return not gap.lastindex and comment.next < len(view)


def _mark_inline(comments: list[Comment], crowded: list[int]) -> None:
    """`crowded` indexes the comments that have code or further comments on their last line."""
    for index in reversed(crowded):
        comment = comments[index]
        after = comments[index + 1] if index + 1 < len(comments) else None
        if (
            not after
            or after.start != comment.next
            or (after.placement == "inline" and after.row == after.end_row)
        ):
            comment.placement = "inline"


def _locate_in_file(source: Source, comments: list[Comment]) -> None:
    offsets = iter(source.stored_offsets([o for c in comments for o in (c.start, c.end)]))
    for comment in comments:
        comment.start_byte, comment.end_byte = next(offsets), next(offsets)
        comment.start_line -= bisect_left(source.lone_crs, comment.start)
        comment.end_line -= bisect_left(source.lone_crs, comment.end)
