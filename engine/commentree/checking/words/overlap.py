"""Sorts a phrase's words into those that its code has too and those that are its own."""

from typing import NamedTuple

from commentree.checking.words import operations
from commentree.checking.words.english import PLAIN_VERBS, PLAIN_WORDS
from commentree.checking.words.operations import abbreviated, stem
from commentree.checking.words.vocabulary import word_set

_PLAIN = frozenset(map(stem, PLAIN_VERBS | PLAIN_WORDS))
_SHORTEST_PREFIX = 4
_NO_ABBREVIATIONS = word_set(
    "add all con def end get int key let log map not out pub ref run set str tab try use"
)
"""Names that are words themselves, so that `ref` does not name "reflog", nor `log` "login"."""


class Overlap(NamedTuple):
    shared: list[str]
    """The words that the code names or performs."""
    plain: list[str]
    """Other words that would fit any code."""
    own: list[str]


def _is_named(word: str, names: set[str]) -> bool:
    """`res` names "response", and `readlines` names "lines"."""
    if word in names or abbreviated(word) in names:
        return True
    if word[:3] in names and word[:3] not in _NO_ABBREVIATIONS:
        return True
    return len(word) >= _SHORTEST_PREFIX and any(
        name.startswith(word) or name.endswith(word) or word.startswith(name)
        for name in names
        if len(name) >= _SHORTEST_PREFIX
    )


def overlap(phrase: str, code: str, is_definition: bool = False) -> Overlap:
    names = set(map(stem, set(operations.content(code))))
    words = Overlap([], [], [])
    for word in operations.content(phrase):
        root = stem(word)
        if _is_named(root, names) or operations.performs(code, root, is_definition):
            words.shared.append(word)
        else:
            (words.plain if root in _PLAIN else words.own).append(word)
    return words
