"""Finding one language's comments, with the reader that its TOML file says decides."""

import re

from commentree.regexes import compiled
from commentree.syntax.comments.lexers import lexer_of
from commentree.syntax.comments.markers import markers_of, shebang_end
from commentree.syntax.comments.pygments_reader import first_disagreement, pygments_comments
from commentree.syntax.languages.language import Detail, Language
from commentree.syntax.parsing.querying import query_near, query_outline, query_whole
from commentree.syntax.reading import Reading
from commentree.syntax.spans import Span, blank, starting_outside


def find_comments(view: bytes, language: Language, detail: Detail) -> Reading:
    """The comments of a text, and its definitions too if the query decides."""
    if language.decided_by == "lexer":
        return lexer_of(language)(view)
    stops = markers_of(language).stops(view)
    if detail == "everything":
        reading = query_whole(view, language)
    else:
        reading = query_outline(view, language, stops)
    if end := shebang_end(view):
        reading.comments = [(0, end), *starting_outside(reading.comments, [(0, end)])]
    if stops and (
        reading.suspect or any(compiled(p.encode(), re.M).search(view) for p in language.suspect)
    ):
        _second_opinion(view, language, reading)
    return reading


def lex_instead(view: bytes, language: Language) -> Reading | None:
    """The answer of a lexer that may stand in for the query, unless it has a doubt."""
    if not (language.lexer and language.lexer.stands_in):
        return None
    lexed = lexer_of(language)(view)
    return None if lexed.doubts else lexed


def _second_opinion(view: bytes, language: Language, reading: Reading) -> None:
    """For a file that the grammar misreads, a lexer takes over, or else Pygments must agree."""
    if language.lexer:
        lexed = lexer_of(language)(view)
        reading.comments, reading.doubts = lexed.comments, lexed.doubts
    elif not language.pygments or (theirs := pygments_comments(view, language)) is None:
        reading.doubts = [(0, "the grammar cannot parse it, and there is no second lexer to ask")]
    elif (offset := first_disagreement(view, reading.comments, theirs)) is not None:
        reading.doubts = [(offset, "the grammar cannot parse it, and a second lexer disagrees")]


def ask_grammar(view: bytes, language: Language) -> Reading:
    """What the grammar finds with no lexer's help."""
    return query_near(view, language, markers_of(language).stops(view))


def hide_comments(view: bytes, language: Language, comments: list[Span]) -> bytes:
    """Text of the same length in which the grammar cannot mistake code for a block comment."""
    code = blank(view, comments)
    for opener, _ in language.block:
        code = code.replace(opener.encode(), b"_" * len(opener.encode()))
    return code
