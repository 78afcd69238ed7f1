"""The words that a comment and code can share, and how much sharing one says."""

import re
from collections.abc import Iterable
from functools import lru_cache

from commentree.checking.words.vocabulary import parts
from commentree.english import is_common, stem, word_list

_LAYOUT = str.maketrans("", "", " \t\f\v\r,;'\"`(){}\\")
_IMPORT = re.compile(
    r"(?:import|use|using|package|require|require_relative|#include) |from \S+ import "
)
_NAME = re.compile(r"\d+(?:\.\d+)+|\w+")
_FILE_NAME = re.compile(r"(?<![\w-])[\w-]+(?:\.[\w-]+)+")
_NUMBER = re.compile(r"[vV]?\d")
_COMPOUND = re.compile(r"[^\W_]_+[^\W_]|[a-z][A-Z]")
_MARKED_AS_CODE = re.compile(
    r"""[`'"+*|][:@]?(\w+)(?:\(\))?[`'"+*|]|(?:--|[@:]param |\w\.|[@$#]|->|::|<tt>:?|@code )(\w+)"""
    r"|\b(\w+)\(|\b([A-Z]{4,})\b"
)
_GRAMMAR = word_list("grammar-words")
_PLAIN = {
    stem(word)
    for name in ("plain-verbs", "plain-words", "joining-words", "built-in-names")
    for word in word_list(name)
}
_PLAIN_COUNTS, _SHORTEST_NAME, _MOST_WEIGHED = 0.35, 5, 4


def tokens(line: str) -> str:
    """A line of code without what formatters add and drop. An import counts as empty."""
    return "" if _IMPORT.match(line) else line.translate(_LAYOUT)


def names(text: str) -> set[str]:
    """The identifiers, numbers and plain words, as they are spelled."""
    return set(_NAME.findall(text))


def file_names(text: str) -> set[str]:
    """The words that are joined by dots."""
    return set(_FILE_NAME.findall(text))


def is_compound(name: str) -> bool:
    """Whether a name is made of several words, so that it can hardly mean anything else."""
    return len(name) >= _SHORTEST_NAME and name.isidentifier() and bool(_COMPOUND.search(name))


def is_rare_word(name: str) -> bool:
    """Whether a name is a single word, but none of everyday English."""
    return len(name) >= _SHORTEST_NAME and name.isalpha() and not is_common(name)


def code_names(comment: str) -> set[str]:
    """The names that a comment spells or marks as code."""
    marked = {"".join(groups) for groups in _MARKED_AS_CODE.findall(comment)}
    return {name for name in marked if words_of(name)}.union(filter(is_compound, names(comment)))


@lru_cache(maxsize=1 << 16)
def words_of(name: str) -> frozenset[str]:
    """The stems of a name's parts. A name of several parts is a word itself, too.

    The digits of `30s` and `v4` are a word, but not those of `md5`.
    """
    pieces = [name] if "." in name else parts(name)
    is_number = _NUMBER.match(name)
    kept = [p for p in pieces if (is_number if p.isdigit() else len(p) > 1 and p not in _GRAMMAR)]
    return frozenset([*map(stem, kept), *(["_".join(pieces)] if len(pieces) > 1 else [])])


def words_in(spelled: Iterable[str]) -> set[str]:
    return set[str]().union(*map(words_of, spelled))


def words(text: str) -> set[str]:
    return words_in(names(text))


def rarity(word: str) -> float:
    """1, or less for a word that fits almost any code."""
    return _PLAIN_COUNTS if word in _PLAIN else 1


def together(rarities: Iterable[float]) -> float:
    """What some words say together: the rarest counts in full, the next half, and so on."""
    rarest = sorted(rarities, reverse=True)[:_MOST_WEIGHED]
    return sum(each / place for place, each in enumerate(rarest, 1))
