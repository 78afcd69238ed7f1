"""An index of the words that each version of a file lost, so that history is searched by name.

Git reads the history once. The index is cached in blocks of commits, so a new commit costs one
block.
"""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from msgspec import msgpack
from xxhash import xxh3_128_digest

from commentree.checking.words.mentions import words_in
from commentree.corpus.cache.store import Cache
from commentree.corpus.paths import ancestors
from commentree.errors import CommentreeError
from commentree.git import Repository, versions
from commentree.git.versions import PastVersion, Steps

ANY_WORD = b"*"
"""Stands for the words of a version that git takes for binary, such as one in UTF-16."""

_FORMAT = 2
"""Part of each cache key. Raise it when what `_words` returns changes."""
_MOST_EXCLUSIONS = 50
_COMMENT_OPENERS = (b"//", b"/*", b"* ", b"# ")
_LONE_PARAMETER = re.compile(rb"(?m)^[\w .:*&<>\[\]|=\"'?-]{1,100}(?:,|\)[^;\n]*[:{])\r?$")


class CommitBlock(NamedTuple):
    steps: Steps
    pathspecs: list[str]


class BlockIndex(NamedTuple):
    words: dict[str, bytes]
    """By blob, the words on the lines that it lost, joined by spaces."""
    unread: int
    """The number of commits that git could not read."""


def as_parameter(word: bytes) -> bytes:
    """The index's entry for a word that stood on a line in a list of parameters."""
    return b"(" + word


def pathspecs(sources: Sequence[PastVersion], others: Sequence[PastVersion]) -> list[str]:
    """Patterns that admit all `sources`, and few of the `others`, which git then need not read."""
    endings = {posixpath.splitext(v.path)[1] or posixpath.basename(v.path) for v in sources}
    needed = {folder for version in sources for folder in ancestors(version.path)}
    needless = Counter(
        min(set(ancestors(version.path)) - needed, key=len, default=version.path)
        for version in others
        if version.path.endswith(tuple(endings))
    )
    return [
        *("*" + re.sub(r"[*?\[\\]", "?", ending) for ending in sorted(endings)),
        *(f":(exclude,literal){path}" for path, _ in needless.most_common(_MOST_EXCLUSIONS)),
    ]


def _words(lines: list[bytes] | None) -> set[bytes]:
    if lines is None:
        return {ANY_WORD}
    stripped = (line.lstrip() for line in lines)
    code = b"\n".join([line for line in stripped if not line.startswith(_COMMENT_OPENERS)])
    listed = words_in(b" ".join(_LONE_PARAMETER.findall(code)))
    return words_in(code) | set(map(as_parameter, listed))


def _index(repository: Repository, block: CommitBlock) -> BlockIndex:
    lost: dict[str, set[bytes]] = {}
    try:
        for oid, lines in versions.removed_lines(repository, *block):
            lost.setdefault(oid, set()).update(_words(lines))
    except CommentreeError:
        # One missing object must not hide the whole block.
        if not (half := len(block.steps) // 2):
            return BlockIndex({}, unread=1)
        halves = (block.steps[:half], block.steps[half:])
        one, other = (_index(repository, block._replace(steps=steps)) for steps in halves)
        return BlockIndex(one.words | other.words, one.unread + other.unread)
    return BlockIndex({oid: b" ".join(words) for oid, words in lost.items()}, unread=0)


def read(
    repository: Repository, blocks: Sequence[CommitBlock], use_cache: bool, jobs: int | None
) -> Iterator[BlockIndex]:
    """The index of each block, in order."""
    keys = [xxh3_128_digest(ascii((__name__, _FORMAT, block)).encode()) for block in blocks]
    with Cache(use_cache) as cache:
        stored = cache.get(keys)
        with ThreadPoolExecutor(jobs or os.cpu_count()) as threads:
            fresh = {
                key: threads.submit(_index, repository, block)
                for key, block in zip(keys, blocks, strict=True)
                if key not in stored
            }
            for key in keys:
                if key in fresh:
                    stored[key] = msgpack.encode(fresh[key].result())
                    cache.put(key, stored[key])
                yield msgpack.decode(stored[key], type=BlockIndex)
