"""English as comments use it: the stem of a word, and the lists of words in this folder.

`common.txt` has the everyday words of comments, each form spelled out: by its stem, a tool's name
such as `coverity` would pass for one. `lists.toml` has the lists by which lanes judge a comment.
"""

import os
from functools import cache, lru_cache
from typing import Any

from commentree.regexes import lazy_regex

_ENDING = lazy_regex(r"(?:ies|ied|ing|ions?|es|ed|(?<!s)s|e|y)\Z")


def _read(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()


@cache
def _lists() -> dict[str, Any]:
    import tomllib

    return tomllib.loads(_read("lists.toml"))


def word_list(name: str) -> frozenset[str]:
    """The words of a list in `lists.toml`."""
    return frozenset(_lists()[name].split())


def word_table(name: str) -> dict[str, list[str]]:
    """The words of each key of a table in `lists.toml`."""
    return {key: words.split() for key, words in _lists()[name].items()}


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """Roughly the word without its ending, so that "saves" and "saving" are one."""
    root = _ENDING.sub("", word)
    return word if len(root) < 3 else root[:-1] if root[-1] == root[-2] else root


@cache
def _common_words() -> frozenset[str]:
    return frozenset(_read("common.txt").split())


def is_common(word: str) -> bool:
    """Whether a word, or each part of a word like "read-only", is everyday English in comments."""
    return _common_words().issuperset(word.lower().split("-"))
