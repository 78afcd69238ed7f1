"""Sorts a phrase's words into those that its code has too and those that are its own."""

from functools import cache, lru_cache
from re import MULTILINE
from typing import NamedTuple

from commentree.checking.words.vocabulary import parts
from commentree.english import stem, word_list, word_table
from commentree.regexes import compiled, lazy_regex

_JOINING = word_list("joining-words")
_PLAIN = frozenset(map(stem, word_list("plain-verbs") | word_list("plain-words")))
_NO_ABBREVIATIONS = word_list("short-words")
_ABBREVIATIONS = {
    stem(word): stem(name) for name, words in word_table("abbreviations").items() for word in words
}
_TOKEN = lazy_regex(r"\w+")
_SHORTEST_PREFIX = 4


class Overlap(NamedTuple):
    shared: list[str]
    """The words that the code names or performs."""
    plain: list[str]
    """Other words that would fit any code."""
    own: list[str]


def content(text: str) -> list[str]:
    """The words of a text, but for those that only join the others."""
    return [word for word in parts(text) if word not in _JOINING]


@cache
def _patterns_by_stem(is_definition: bool) -> dict[str, list[str]]:
    patterns: dict[str, list[str]] = {}
    for pattern, words in word_table("definitions" if is_definition else "operations").items():
        for word in words:
            patterns.setdefault(stem(word), []).append(pattern)
    return patterns


def _performs(code: str, root: str, is_definition: bool) -> bool:
    """Whether the word with this stem names something that the code does."""
    patterns = _patterns_by_stem(is_definition).get(root, ())
    return any(compiled(pattern, MULTILINE).search(code) for pattern in patterns)


@lru_cache(maxsize=1 << 14)
def _stems_in(token: str) -> tuple[str, ...]:
    return tuple(map(stem, content(token)))


def _is_named(word: str, names: set[str], spaced: str) -> bool:
    """`res` names "response", and `readlines` names "lines". `spaced` joins the names."""
    if word in names or _ABBREVIATIONS.get(word) in names:
        return True
    if word[:3] in names and word[:3] not in _NO_ABBREVIATIONS:
        return True
    if len(word) < _SHORTEST_PREFIX:
        return False
    if f" {word}" in spaced or f"{word} " in spaced:
        return True
    return any(word[:end] in names for end in range(_SHORTEST_PREFIX, len(word)))


def overlap(phrase: str, code: str, is_definition: bool = False) -> Overlap:
    names = set[str]().union(*map(_stems_in, set(_TOKEN.findall(code))))
    spaced = f" {' '.join(names)} "
    words = Overlap([], [], [])
    for word in content(phrase):
        root = stem(word)
        if _is_named(root, names, spaced) or _performs(code, root, is_definition):
            words.shared.append(word)
        else:
            (words.plain if root in _PLAIN else words.own).append(word)
    return words
