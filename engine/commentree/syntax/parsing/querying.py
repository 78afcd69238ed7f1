"""Running a language's queries on a text: on the whole tree, or only near the comments."""

import re

from commentree.syntax.languages.language import Language, Outline
from commentree.syntax.parsing.captures import interpret
from commentree.syntax.parsing.excerpt import Excerpt
from commentree.syntax.parsing.grammar import grammar_of
from commentree.syntax.reading import Reading

_BRACKETED = re.compile(r"\((?!\))|\{")


def query_whole(text: bytes, language: Language) -> Reading:
    """The plain query, which every faster way is tested against."""
    grammar = grammar_of(language)
    root, search = grammar.parse(text).root_node, grammar.search
    reading = interpret(language, text, root, search.everywhere(root))
    reading.tree = language, root
    return reading


def query_near(text: bytes, language: Language, stops: list[int]) -> Reading:
    """The matches around each stop and after each comment. It does not tell what is public."""
    grammar = grammar_of(language)
    root = grammar.parse(text).root_node
    return interpret(language, text, root, grammar.lean_search.near(root, text, stops))


def query_outline(text: bytes, language: Language, stops: list[int]) -> Reading:
    """As `query_near`, but a language with an outline has only an excerpt parsed."""
    if not stops:
        return Reading()
    outline = language.outline
    reading = _query_excerpt(text, language, outline, stops) if outline else None
    return reading or query_near(text, language, stops)


def _query_excerpt(
    text: bytes, language: Language, outline: Outline, stops: list[int]
) -> Reading | None:
    grammar, blanked = grammar_of(language), language.decided_by == "lexer"
    excerpt = Excerpt(text, outline, stops, blanked)
    root = grammar.parse(excerpt.text).root_node
    # Where no lexer has gone first, what looked like a block may lie in a comment or a regex.
    if not blanked and not excerpt.is_confirmed_by(root):
        return None
    hits = grammar.lean_search.near(root, excerpt.text, excerpt.stops)
    reading = interpret(language, excerpt.text, root, hits)
    # A name such as the key `"f(a, b)"` may have lost its middle.
    if any(_BRACKETED.search(each.name) for each in reading.definitions):
        return None
    excerpt.restore(reading)
    return reading
