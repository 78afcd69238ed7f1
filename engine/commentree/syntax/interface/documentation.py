"""Which comments document a definition, and which take it out of the documentation."""

from collections.abc import Callable, Iterator

from commentree.regexes import compiled, lazy_regex
from commentree.syntax.comments.comment import Comment
from commentree.syntax.symbols.definitions import Definition

_WITHOUT_TAGS = ("python", "rust")
"""Their tools read no `@tag`, and no mark on a plain comment."""
_ABOUT_SOMETHING_ELSE = lazy_regex(
    r"(?m)^[ \t]*[@\\](?:license|preserve|file|fileoverview|overview|module|packageDocumentation"
    r"|typedef|callback|import|jsx\w*|defgroup|addtogroup|mainpage|page)\b"
)
_HIDES = lazy_regex(r"(?m)^[ \t]*[@\\](?:internal|private|ignore|hidden|hide|nodoc)\b|:nodoc:")
_EXCUSES = lazy_regex(r"(?i:noqa)(?:\s*$|:[\w\s,]*\bD10[1-6]\b)|^nolint:[\w,]*\brevive\b")


def is_documentation(comment: Comment) -> bool:
    """Whether the language's documentation tool would show the comment for the code below it."""
    language, kind = comment.marker.language, comment.marker.kind
    if kind == "docstring" or comment.marker.inner:
        return True
    if language.name in _WITHOUT_TAGS:
        return kind == "doc"
    if _ABOUT_SOMETHING_ELSE.search(comment.body):
        return False
    if kind in language.documented_by and kind != "doc":
        return comment.protected != "directive"
    text = comment.marker.opener + comment.body
    return kind == "doc" or any(compiled(mark).match(text) for mark in language.doc_marks)


def _header(view: bytes, comments: list[Comment]) -> Iterator[Comment]:
    """The comments above the file's first code."""
    position = 0
    for comment in comments:
        if view[position : comment.start].strip():
            return
        position = comment.end
        yield comment


def mark_documented(view: bytes, comments: list[Comment]) -> None:
    licences = {each.start for each in _header(view, comments) if each.protected == "license"}
    for comment in comments:
        if comment.owner and comment.documents and comment.start not in licences:
            comment.owner.documented |= is_documentation(comment)


def marked_by(
    comments: list[Comment], line_at: Callable[[int], int], definitions: list[Definition]
) -> Iterator[Definition]:
    """The definitions that the comments document, or on whose lines they stand."""
    named = reversed(definitions) if comments else ()
    by_line = {line_at(each.name_start): each for each in named}
    for comment in comments:
        if owner := comment.owner if comment.documents else by_line.get(line_at(comment.start)):
            yield owner


def hides(comment: Comment) -> bool:
    """Whether it takes a definition out of the documentation, with all its members."""
    reads_tags = comment.marker.language.name not in _WITHOUT_TAGS
    return reads_tags and bool(_HIDES.search(comment.body))


def excuses(comment: Comment) -> bool:
    """Whether it silences a linter on a definition. That does not reach the members."""
    return bool(_EXCUSES.search(comment.body))
