"""Whether two comments say the same, in the same or nearly the same words."""

import struct
from collections.abc import Iterable
from hashlib import shake_128
from unicodedata import normalize

from rapidfuzz.distance import Indel

from commentree.regexes import lazy_regex

Words = tuple[str, ...]

NEARLY_THE_SAME = 0.8

# Chinese and Japanese put no space between words, so each of their characters counts as one.
_WORD = lazy_regex(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_CONTRACTED_NOT = lazy_regex(r"(?:n['\u2019]t|(?<=\bcan)not)\b")
_NEGATIONS = ("not", "no", "never", "without")

_BANDS, _ROWS = 16, 3
_HASHES = struct.Struct(f"<{_BANDS * _ROWS}I")
_MOST_IN_BUCKET = 4


def words_of(body: str) -> Words:
    """A comment's words, without letter case, punctuation or layout."""
    return tuple(_WORD.findall(_CONTRACTED_NOT.sub(" not", normalize("NFC", body).casefold())))


def similarity(one: Words, other: Words) -> float:
    """The share of words that two texts have in common, in order; 0 under `NEARLY_THE_SAME`.

    It is also 0 if one denies what the other says.
    """
    total = len(one) + len(other)
    score = 1 - Indel.distance(one, other) / total if total else 0.0
    if score < NEARLY_THE_SAME or _negations(one) != _negations(other):
        return 0.0
    return score


def _negations(words: Words) -> int:
    return sum(map(words.count, _NEGATIONS))


class _MinHashIndex:
    """MinHash buckets. Texts with most of their words in common very likely share one."""

    def __init__(self) -> None:
        self._hashes: dict[str, tuple[int, ...]] = {}
        self._buckets: dict[int, tuple[Words, ...]] = {}

    def _hashes_of(self, word: str) -> tuple[int, ...]:
        if word not in self._hashes:
            self._hashes[word] = _HASHES.unpack(shake_128(word.encode()).digest(_HASHES.size))
        return self._hashes[word]

    def keys(self, words: Words) -> list[int]:
        least = map(min, zip(*map(self._hashes_of, set(words)), strict=True))
        return list(map(hash, zip(*[least] * _ROWS, strict=True)))

    def neighbours(self, keys: list[int]) -> set[Words]:
        return {words for key in keys for words in self._buckets.get(key, ())}

    def add(self, keys: list[int], words: Words) -> None:
        """A bucket keeps only its latest texts, or common words would make the work quadratic."""
        for key in keys:
            self._buckets[key] = (words, *self._buckets.get(key, ())[: _MOST_IN_BUCKET - 1])


def clusters(texts: Iterable[Words]) -> list[list[Words]]:
    """Put each of the texts, which are distinct and not empty, in one cluster, in linear time.

    Every member is nearly the same as the cluster's first, so no chain links unlike texts.
    """
    index = _MinHashIndex()
    led_by: dict[Words, list[Words]] = {}
    for words in texts:
        keys = index.keys(words)
        scored = [(similarity(words, leader), leader) for leader in index.neighbours(keys)]
        score, leader = max(scored, default=(0.0, words))
        if score:
            led_by[leader].append(words)
        else:
            led_by[words] = [words]
            index.add(keys, words)
    return list(led_by.values())
