"""Which definition each comment belongs to."""

import re

from commentree.syntax.comments.comment import Comment
from commentree.syntax.spans import skip_space
from commentree.syntax.symbols.definitions import Definition

_ONLY_ENDS = re.compile(rb"[\s;,]*")


def _starts(
    view: bytes, comments: list[Comment], definitions: list[Definition], leads: dict[int, int]
) -> dict[int, Definition]:
    """The definition that begins at an offset, counting from any of its leads."""
    starts = {definition.start: definition for definition in reversed(definitions)}
    after_comment = {comment.start: comment.next for comment in comments} if leads else {}
    for start in sorted(leads, reverse=True):
        position = skip_space(view, leads[start])
        while position in after_comment:
            position = after_comment[position]
        if start not in starts and (definition := starts.get(position)):
            starts[start], definition.head = definition, start
    return starts


def attach(
    view: bytes, comments: list[Comment], definitions: list[Definition], leads: dict[int, int]
) -> None:
    """Give each comment the definition that it documents, else the one around it."""
    starts = _starts(view, comments, definitions, leads)
    for comment in reversed(comments):
        definition, marker = starts.get(comment.next), comment.marker
        if definition is None or marker.inner or comment.placement == "trailing":
            continue
        if marker.language.back_doc and _looks_back(comment):
            continue
        if marker.kind not in ("doc", "docstring") and not _leads_into_next(view, comment):
            continue
        starts[comment.start] = comment.owner = definition
        comment.documents = True

    upcoming = iter(definitions)
    ahead, around = next(upcoming, None), None
    for comment in comments:
        while ahead and ahead.start <= comment.start:
            ahead, around = next(upcoming, None), ahead
        ended = None
        while around and around.end <= comment.start:
            ended, around = around, around.parent
        if ended and _looks_back(comment) and _ONLY_ENDS.fullmatch(view, ended.end, comment.start):
            comment.owner, comment.documents = ended, True
        elif not comment.documents:
            comment.owner, comment.documents = around, comment.marker.inner


def _looks_back(comment: Comment) -> bool:
    return comment.marker.opener in comment.marker.language.back_doc


def _leads_into_next(view: bytes, comment: Comment) -> bool:
    """Whether the comment is directly above the next code, no deeper, and is no shebang."""
    gap = view[comment.end : comment.next]
    if gap.count(b"\n") > 1 or (not comment.start and view.startswith(b"#!")):
        return False
    if not comment.marker.language.indented:
        return True
    return comment.column <= len(gap.rpartition(b"\n")[2].expandtabs())
