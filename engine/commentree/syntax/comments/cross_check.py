"""Sets the lexer's comments beside those of the whole-file query.

A disagreement is a doubt, unless one of the language's declared grammar faults describes it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from commentree.regexes import compiled
from commentree.syntax.comments.lexers import lexer_of
from commentree.syntax.comments.markers import markers_of, shebang_end
from commentree.syntax.languages.language import GrammarFault, Language, Mistake
from commentree.syntax.parsing.captures import interpret
from commentree.syntax.parsing.grammar import grammar_of
from commentree.syntax.reading import Reading
from commentree.syntax.spans import Doubt, Span, starting_outside

_WORDING: dict[Mistake, str] = {
    "misses": "the lexer finds a comment that the query does not",
    "invents": "the query finds a comment that the lexer does not",
    "misplaces_end": "the query and the lexer end a comment at different places",
}


class Disagreement(NamedTuple):
    start: int
    mistake: Mistake
    """What the grammar does there, if the lexer is right."""
    fault: GrammarFault | None


def unexplained_disagreements(view: bytes, language: Language) -> list[Doubt]:
    unexplained = (each for each in disagreements(view, language) if not each.fault)
    # One byte in, because a doubt at offset 0 is about the whole file and names no line.
    return [(each.start + 1, _WORDING[each.mistake]) for each in unexplained]


def disagreements(view: bytes, language: Language) -> Iterator[Disagreement]:
    if not language.lexer or not language.has_grammar:
        return
    grammar = grammar_of(language)
    root = grammar.parse(view).root_node
    queried = interpret(language, view, root, grammar.lean_search.everywhere(root))
    lexed = lexer_of(language)(view)
    if language.lexer.outer:  # the grammar reads into the embedded code, which is checked apart
        queried.comments = starting_outside(queried.comments, sorted(lexed.injections))
    by_query, by_lexer = _ends(view, language, queried), _ends(view, language, lexed)
    if not language.lexer.module:  # a declared lexer leaves docstrings to the query
        by_lexer |= _ends(view, language, Reading([], queried.docstrings, queried.inner_docstrings))
    reached = shebang_end(view)
    for start, end in sorted(by_lexer.items() ^ by_query.items()):
        # What starts inside a disputed comment is part of the same disagreement.
        if start >= reached:
            mistake: Mistake = "misses" if start not in by_query else "misplaces_end"
            mistake = "invents" if start not in by_lexer else mistake
            faults = (f for f in language.lexer.faults if f.does in (mistake, None))
            fault = next((f for f in faults if _is_at(f, view, root, start)), None)
            yield Disagreement(start, mistake, fault)
        reached = max(reached, end)


def _ends(view: bytes, language: Language, reading: Reading) -> dict[int, int]:
    """The end of each comment and docstring, by its start."""
    return {start: end for start, end, _, _ in markers_of(language).cut(view, reading)}


def _is_at(fault: GrammarFault, view: bytes, root: Node, offset: int) -> bool:
    if fault.inside and set(fault.inside).isdisjoint(_types_around(root, offset)):
        return False
    return not fault.within or any(s <= offset < e for s, e in _matches(fault.within, view))


def _types_around(root: Node, offset: int) -> Iterator[str]:
    node = root.descendant_for_byte_range(offset, offset + 1)
    while node:
        yield node.type
        node = node.parent


@lru_cache(maxsize=16)
def _matches(pattern: str, view: bytes) -> list[Span]:
    return [match.span() for match in compiled(pattern.encode(), re.MULTILINE).finditer(view)]
