"""Checks that two independent readers both take a span for a comment."""

from collections.abc import Iterator

from commentree.proof.version import Version
from commentree.regexes import compiled
from commentree.syntax.comments.comment import Comment
from commentree.syntax.comments.finding import ask_grammar
from commentree.syntax.comments.lexers import lexer_of
from commentree.syntax.comments.pygments_reader import pygments_comments, pygments_strings
from commentree.syntax.languages.language import Language
from commentree.syntax.parsing.grammar import grammar_of
from commentree.syntax.spans import Span, blank

_NEEDED = 2
_PARTICULAR = ("indented", "markup")
"""The spacings of languages in which a comment may not stand wherever a space may."""


def _readings(view: bytes, language: Language) -> Iterator[list[Span]]:
    """Each reader's comments, the cheapest first, since the rest are not asked once two agree."""
    if language.lexer:
        lexed = lexer_of(language)(view)
        yield lexed.comments + lexed.docstrings + lexed.inner_docstrings
    if language.has_grammar:
        captured = ask_grammar(view, language)
        yield captured.comments + captured.docstrings + captured.inner_docstrings
    yield pygments_comments(view, language) or []


def doubts(version: Version, comments: list[Comment]) -> Iterator[tuple[Comment, str]]:
    for comment in _unconfirmed(version, comments):
        yield comment, "no second lexer agrees that this is a comment"
    for comment in comments:
        trap = comment.marker.language.layout.trap
        if trap and (match := compiled(trap).search(version.text(comment).decode())):
            yield comment, f"some compilers read code in a comment that has {match[0][-8:]!a}"


def misplaced(old: Version, new: Version) -> int | None:
    """The line of an error that only the new version has. Some places allow no comment."""
    language = old.analysis.language
    if language.layout.spacing not in _PARTICULAR:
        return None
    node = grammar_of(language).parse(new.view).root_node
    if not node.has_error or grammar_of(language).parse(old.view).root_node.has_error:
        return None
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return new.source.line_at(node.start_byte)


def _unconfirmed(version: Version, comments: list[Comment]) -> list[Comment]:
    unasked = [comment for comment in comments if comment.start not in version.confirmed]
    for region in version.analysis.regions:
        inside = (c for c in unasked if region.start <= c.start < region.end)
        if own := [c for c in inside if c.marker.language is region.language]:
            view = version.view[region.start : region.end]
            doubted = {c.start for c in _doubted(view, region.language, own, region.start)}
            version.confirmed |= {c.start: c.start not in doubted for c in own}
    return [comment for comment in comments if not version.confirmed.get(comment.start)]


def _doubted(view: bytes, language: Language, comments: list[Comment], base: int) -> list[Comment]:
    votes = [0] * len(comments)
    for spans in _readings(view, language):
        code = blank(view, spans)
        for index, comment in enumerate(comments):
            votes[index] += code[comment.start - base : comment.end - base].isspace()
        if min(votes) >= _NEEDED:
            return []
    # To Pygments a docstring is a string, after an attribute in some languages.
    ends = {end + base for _, end in pygments_strings(view, language) or ()}
    return [
        comment
        for comment, count in zip(comments, votes, strict=True)
        if count < _NEEDED and not (comment.marker.kind == "docstring" and comment.end in ends)
    ]
