"""The words of English, of identifiers and of a language's grammar."""

from functools import cache

from commentree.english import word_list
from commentree.regexes import lazy_regex
from commentree.syntax.languages.language import Language
from commentree.syntax.parsing.grammar import grammar_of

NAME = lazy_regex(r"[^\W\d]\w*")
_PART = lazy_regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W_A-Za-z\d]+")
_CODE_SHAPED = lazy_regex(r"_|[a-z][A-Z]|[A-Za-z]\d|\w\.\w")

_BUILT_IN = word_list("built-in-names")


def parts(text: str) -> list[str]:
    """In lower case, with `snake_case` and `camelCase` taken apart."""
    return [part.lower() for part in _PART.findall(text)]


def is_code_shaped(word: str) -> bool:
    """Whether English could not have spelled it."""
    return _CODE_SHAPED.search(word) is not None


@cache
def keywords(language: Language) -> frozenset[str]:
    grammar = grammar_of(language).native
    return _BUILT_IN | {
        kind
        for number in range(grammar.node_kind_count)
        if not grammar.node_kind_is_named(number) and grammar.node_kind_is_visible(number)
        if (kind := grammar.node_kind_for_id(number) or "").isidentifier()
    }
