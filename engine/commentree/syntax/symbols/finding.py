"""Finding the definitions in a text whose comments are known."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from commentree.regexes import compiled
from commentree.syntax.comments.finding import hide_comments
from commentree.syntax.comments.markers import markers_of
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Detail, Language
from commentree.syntax.parsing.querying import query_near, query_outline, query_whole
from commentree.syntax.reading import Reading
from commentree.syntax.spans import blank, skip_space
from commentree.syntax.symbols.definitions import Definition

SymbolFinder = Callable[[bytes, Language, Reading, Detail], Reading]
"""Takes what the first stage found, and returns a reading that has the definitions and leads."""


@cache
def symbol_finder(language: Language) -> SymbolFinder:
    if language.scopes:
        return _by_regex
    if language.outline and language.outline.headers:
        return _by_indentation
    if language.decided_by == "query" or not catalog.query_source(language, "definitions"):
        return _already_found
    return _by_query


def _already_found(view: bytes, language: Language, found: Reading, detail: Detail) -> Reading:
    return found


def _by_query(view: bytes, language: Language, found: Reading, detail: Detail) -> Reading:
    """The grammar sees the code without its comments and decorations, which can derail it."""
    code = hide_comments(view, language, found.comments)
    stops = [*_stops(code, found), *markers_of(language).landmarks(view)]
    if not stops and detail == "comments":
        return found
    matches = compiled(language.decorations.encode()).finditer(code) if language.decorations else ()
    if decorations := [match.span() for match in matches if not match.lastindex]:
        code = blank(code, decorations)
    if detail == "everything":
        reading = query_whole(code, language)
    else:
        reading = query_outline(code, language, sorted(stops))
    reading.leads.update(decorations)
    return reading


def _stops(code: bytes, found: Reading) -> Iterator[int]:
    """The start of each docstring and each row of blanked comments, and of the code after it."""
    following = -1
    for start, _ in found.comments:
        if start > following:
            following = skip_space(code, start)
            yield from (start, following)
    for start, end in found.docstrings:
        yield from (start, skip_space(code, end))


def _by_indentation(view: bytes, language: Language, found: Reading, detail: Detail) -> Reading:
    """Where indentation does not settle it, the grammar sees the comments: they can end a body."""
    from commentree.syntax.symbols.indentation import read_indentation

    if not language.has_grammar:
        return read_indentation(view, language, found) or Reading()
    if detail == "everything":
        return query_whole(view, language)
    reading = read_indentation(view, language, found)
    return reading or query_near(view, language, markers_of(language).stops(view))


def _by_regex(view: bytes, language: Language, found: Reading, detail: Detail) -> Reading:
    code, scopes = hide_comments(view, language, found.comments), []
    for pattern in language.scopes if found.comments else ():
        for match in compiled(pattern.encode(), re.MULTILINE).finditer(code):
            name, named = match["name"].translate(None, b'"`[]').decode(), match.start("name")
            start, end = skip_space(code, match.start()), match.end()
            scopes.append(Definition(language, "scope", name, start, end, named, start, True))
    return Reading(definitions=scopes)
