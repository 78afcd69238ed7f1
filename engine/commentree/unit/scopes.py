"""A user's tree-sitter queries, such as the `@scope` that keeps only the comments in some nodes."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from tree_sitter import Node, Query, QueryCursor, Tree

from commentree.syntax.analysis import Analysis
from commentree.syntax.comments.comment import Comment
from commentree.syntax.extraction import Region
from commentree.syntax.languages.language import Language
from commentree.syntax.parsing.grammar import grammar_of
from commentree.syntax.spans import starting_outside


@cache
def compile_query(language: Language, source: str, capture: str) -> Query:
    """Raises ValueError if the query is malformed or lacks the capture."""
    if not (language.grammar and language.has_grammar):
        raise ValueError(f"{language.name} has no grammar")
    query = grammar_of(language).compile(source)
    if capture not in map(query.capture_name, range(query.capture_count)):
        raise ValueError(f"it captures no @{capture}")
    return query


@lru_cache(maxsize=1)  # Several lanes ask about each file, one after the other.
def _parsed(language: Language, text: bytes) -> Tree:
    return grammar_of(language).parse(text)


def _root(analysis: Analysis, region: Region) -> Node:
    """A region's tree. That of the analysis will do, unless something was blanked for it."""
    text = analysis.source.view[region.start : region.end]
    for offset, language, root in analysis.symbols.trees:
        if (offset, language) == (region.start, region.language):
            return root if root.text == text else _parsed(language, text).root_node
    return _parsed(region.language, text).root_node


def captured(
    analysis: Analysis, queries: Mapping[str, str], capture: str
) -> Iterator[tuple[int, Node]]:
    """The nodes that the query of each language captures, each after the offset of its tree."""
    for region in analysis.regions:
        if source := queries.get(region.language.name):
            cursor = QueryCursor(compile_query(region.language, source, capture))
            nodes = set(cursor.captures(_root(analysis, region)).get(capture, ()))
            yield from ((region.start, n) for n in sorted(nodes, key=lambda n: n.byte_range))


def in_scope(analysis: Analysis, comments: list[Comment], queries: dict[str, str]) -> list[Comment]:
    scopes = [
        (offset + node.start_byte, offset + node.end_byte)
        for offset, node in captured(analysis, queries, "scope")
    ]
    outside = set(starting_outside([(c.start, c.end) for c in comments], scopes))
    return [
        c
        for c in comments
        if c.marker.language.name not in queries or (c.start, c.end) not in outside
    ]
