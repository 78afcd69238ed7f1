"""Sets new words in the style of an existing comment: its markers, indentation and width."""

import re
from typing import NamedTuple

from commentree.proof.comments.reasons import is_switch
from commentree.proof.rewrite.wrapping import columns, wrapped
from commentree.proof.version import Version
from commentree.regexes import compiled
from commentree.syntax.comments.comment import Comment

_USUAL_WIDTH, _LEAST_ROOM, _UNBOUNDED = 79, 24, 10**9
_RUNS_ON = re.compile(r"[^\s.!?:;\u3002]\n[ \t]*[^\W\d_]")


class _Frame(NamedTuple):
    """What stands before a comment's first word, before each later line, and after its last."""

    head: str
    gutter: str
    tail: str


def in_style_of(version: Version, comments: list[Comment], text: str, width: int | None) -> str:
    """The text with the markers of the comments, which are one unit. Lines end in LF.

    Without a `width`, it is wrapped as they were.
    """
    first, last = comments[0], comments[-1]
    before = version.view[version.line_start(first.start) : first.start].decode()
    old = version.view[first.start : last.end].decode()
    indent = "".join(c if c == "\t" else " " * columns(c) for c in before)
    if first.marker.is_line:
        frame = _line_frame(version, comments, indent)
    else:
        frame = _frame_of(version.text(first).decode(), first, indent)
    if first.marker.kind == "docstring":
        frame = _quoted_for(text, frame, first)
    if text.startswith(" ") and "\n" in frame.head:
        # The text brings its own indent, as the signature in a Julia docstring does.
        frame = frame._replace(head=frame.head.rpartition("\n")[0] + f"\n{frame.gutter}")
    is_one_line = "\n" not in old
    if is_one_line and _cannot_wrap(first, frame):
        width = _UNBOUNDED
    elif width is None:
        body = "\n".join(words_of(version, comment) for comment in comments)
        width = _width(before + old, body, columns(frame.gutter) + _LEAST_ROOM)
    framed = _set(frame, text, before, width)
    if first.marker.is_line or "\n" in frame.head:
        return framed
    if is_one_line and "\n" in framed:
        return _set(_opened(frame, first, indent), text, before, width)
    if first.marker.kind == "docstring" and "\n" not in text:
        # By convention a docstring of one line closes on that line.
        closed = _set(frame._replace(tail=frame.tail.lstrip()), text, before, width)
        return framed if "\n" in closed else closed
    return framed


def words_of(version: Version, comment: Comment) -> str:
    """A comment's body, without the mark that makes a line comment documentation."""
    mark = _doc_mark(version, comment)
    return version.text(comment).decode().removeprefix(mark) if mark else comment.body


def _doc_mark(version: Version, comment: Comment) -> str:
    marks = comment.marker.language.doc_marks if comment.marker.is_line else ()
    found = (compiled(mark).match(version.text(comment).decode()) for mark in marks)
    return next((match[0] for match in found if match), "")


def without_mark(version: Version, comment: Comment, text: str) -> str:
    """New words for a comment, less its documentation mark, such as `@doc`, if they repeat it."""
    mark = _doc_mark(version, comment).partition(" ")[2]
    return text.removeprefix(f"{mark} ") if mark else text


def _cannot_wrap(comment: Comment, frame: _Frame) -> bool:
    """Whether a comment is beside code, in single quotes, or a directive with its reason."""
    if comment.marker.kind == "docstring" and len(frame.tail.strip()) < 3:
        return True
    is_directive = comment.protected == "directive" and is_switch(comment.body)
    return is_directive or comment.placement != "standalone"


def _quoted_for(text: str, frame: _Frame, comment: Comment) -> _Frame:
    """Triple quotes for a Python docstring whose single ones cannot hold the text."""
    quote = frame.tail.strip()
    if comment.marker.language.layout.python and len(quote) == 1 and {quote, "\n"} & set(text):
        return frame._replace(head=frame.head.replace(quote, 3 * quote), tail=3 * quote)
    return frame


def _line_frame(version: Version, comments: list[Comment], indent: str) -> _Frame:
    """The marker and the space after it, as the least indented line with words has them."""
    for mark in filter(None, (_doc_mark(version, comment) for comment in comments)):
        # A mark that touches the marker, as in `#:`, stands on each line, and `-- |` on the first.
        return _Frame(f"{mark} ", f"{indent}{mark.split()[0]} ", "")
    heads = []
    for comment in comments:
        if re.search(r"\w", comment.body):
            whole = version.text(comment).decode()
            heads.append(whole[: len(whole) - len(comment.body.lstrip())])
    whole = version.text(comments[0]).decode()
    head = min(heads, key=len, default=whole[: len(whole) - len(comments[0].body)] + " ")
    # For RDoc and Doxygen, a line with only `##` opens documentation.
    opening = f"##\n{indent}" if whole == "##" and head.strip() == "#" else ""
    return _Frame(opening + head, indent + head, "")


def _frame_of(whole: str, comment: Comment, indent: str) -> _Frame:
    """The frame of a block comment or a docstring."""
    marker = comment.marker
    lines = [line.strip() for line in comment.body.split("\n") if line.strip()]
    quotes = re.match(r"""[^"']*("{3}|'{3}|["'])""", whole) if marker.kind == "docstring" else None
    opened = (
        quotes.end() if quotes else 0 if marker.opener.startswith("re:") else len(marker.opener)
    )
    if not lines or lines[0] not in whole[opened:] or not comment.body.strip("\"' \n"):
        closer, pad = (quotes[1], "") if quotes else (marker.closer or "", " ")
        return _Frame(whole[:opened] + pad, indent, pad + closer)
    closed = len(whole) - len(quotes[1] if quotes else (marker.closer or "")[-1:])
    start, end = whole.index(lines[0], opened), whole.rfind(lines[-1], 0, closed) + len(lines[-1])
    head = whole[:start]
    pairs = zip(whole.split("\n")[1:], comment.body.split("\n")[1:], strict=False)
    gutters = [line[: line.find(said.strip())] for line, said in pairs if said.strip()]
    return _Frame(head, min(gutters, key=len, default=_gutter(head, comment, indent)), whole[end:])


def _gutter(head: str, comment: Comment, indent: str) -> str:
    """What a comment with one line of words would put before a second."""
    if comment.marker.kind == "docstring":
        return indent
    return f"{indent} * " if comment.marker.opener.startswith("/*") else indent + " " * len(head)


def _opened(frame: _Frame, comment: Comment, indent: str) -> _Frame:
    """The frame of a one-line comment that grows, as is usual for its kind."""
    head, gutter, tail = frame
    if comment.marker.kind == "docstring":
        return _Frame(head, gutter, f"\n{indent}{tail.lstrip()}")
    if comment.marker.kind == "doc" and head.startswith("/*"):
        return _Frame(f"{head.rstrip()}\n{gutter}", gutter, f"\n{indent} {tail.lstrip()}")
    return frame


def _width(lines: str, body: str, least: int) -> int:
    """The width to wrap at. A comment whose sentences run on shows its author's, if not `least`."""
    widest = max(map(columns, lines.split("\n")))
    return widest if widest > least and _RUNS_ON.search(body) else max(widest, least, _USUAL_WIDTH)


def _set(frame: _Frame, text: str, before: str, width: int) -> str:
    head, gutter, tail = frame
    if tail.startswith(("'", '"')) and text.endswith(tail[0]):
        tail = f" {tail}"
    overhang = max(columns((before + head).rpartition("\n")[2]) - columns(gutter), 0)
    closer = columns(tail.partition("\n")[0])
    first, *rest = wrapped(text, width - columns(gutter), overhang, closer)
    return "\n".join([head + first, *((gutter + line).rstrip() for line in rest)]) + tail
