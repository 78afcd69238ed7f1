"""An index of the words that each version of a file lost, so that history is searched by name.

Workers compare each version with the next. The index is cached in blocks of versions, so a new
commit costs one block.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from msgspec import msgpack
from xxhash import xxh3_128_digest

from commentree.checking.words.mentions import searchable, words_in
from commentree.corpus.cache.store import Cache
from commentree.git import Repository
from commentree.git.versions import PastVersion

_FORMAT = 3
"""Part of each cache key. Raise it when what `_words` returns changes."""
_BLOCK = 200
_STRIDES, _SHORT, _LANDMARK = (16384, 2048, 256), 2048, 120
_COMMENT_OPENERS = (b"//", b"/*", b"* ", b"# ")
_LONE_PARAMETER = re.compile(rb"(?m)^[\w .:*&<>\[\]|=\"'?-]{1,100}(?:,|\)[^;\n]*[:{])\r?$")


def as_parameter(word: bytes) -> bytes:
    """The index's entry for a word that stood on a line in a list of parameters."""
    return b"(" + word


def _middles(old: bytes, new: bytes) -> tuple[bytes, bytes]:
    """Both texts, without most of the lines that they start and end with in common."""
    view, size, other = memoryview(old), len(old), len(new)
    most, head, tail = min(size, other), 0, 0
    for stride in _STRIDES:
        while head + stride <= most and new.startswith(view[head : head + stride], head):
            head += stride
    for stride in _STRIDES:
        while head + tail + stride <= most and new.startswith(
            view[size - tail - stride : size - tail], other - tail - stride
        ):
            tail += stride
    head, line_end = old.rfind(b"\n", 0, head) + 1, old.find(b"\n", size - tail)
    tail = size - line_end if line_end >= 0 else 0
    return old[head : size - tail], new[head : other - tail]


def _differing(old: bytes, new: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The stretches of whole lines in which two texts differ. It cuts both where they agree."""
    old, new = _middles(old, new)
    cut = old.find(b"\n", len(old) // 2) if len(old) > _SHORT else -1
    same = new.find(old[cut : cut + _LANDMARK], max(0, cut - _SHORT)) if cut >= 0 else -1
    if same < 0 or cut > len(old) * 3 // 4:
        yield old, new
    else:
        yield from _differing(old[:cut], new[:same])
        yield from _differing(old[cut:], new[same:])


def lost_lines(old: bytes, new: bytes) -> set[bytes]:
    """At least each line that `old` has and `new` lacks, and no line that stayed in its place.

    For a small edit of a large file, this takes a fraction of the time of git's diff.
    """
    had, has = (b"\n".join(side) for side in zip(*_differing(old, new), strict=True))
    return set(had.split(b"\n")).difference(has.split(b"\n"))


def _words(lines: set[bytes]) -> bytes:
    stripped = (line.lstrip() for line in lines)
    code = b"\n".join([line for line in stripped if not line.startswith(_COMMENT_OPENERS)])
    listed = words_in(b" ".join(_LONE_PARAMETER.findall(code)))
    return b" ".join(words_in(code) | set(map(as_parameter, listed)))


def compare(repository: Repository, versions: Sequence[PastVersion]) -> list[bytes]:
    """The words that each version lost, joined by spaces. This runs in a worker."""
    content = lru_cache(maxsize=4)(lambda oid: searchable(repository.read(oid)) if oid else b"")
    found = []
    for version in versions:  # They come newest first, so each is the successor of the next.
        new = content(version.successor)
        found.append(_words(lost_lines(content(version.oid), new)))
    return found


def _blocks(versions: Sequence[PastVersion]) -> Iterator[list[PastVersion]]:
    """A version's own id decides whether it ends a block, so new ones leave old blocks alone."""
    block = []
    for version in versions:
        block.append(version)
        if int(version.oid[:8], 16) % _BLOCK == 0:
            yield block
            block = []
    yield block


def index(
    versions: Sequence[PastVersion],
    compare_all: Callable[[list[PastVersion]], dict[PastVersion, bytes]],
    use_cache: bool,
) -> dict[PastVersion, bytes]:
    """The words that each version lost. One that `compare_all` cannot read has no entry."""
    blocks = {
        xxh3_128_digest(ascii((__name__, _FORMAT, block)).encode()): block
        for block in _blocks(versions)
    }
    with Cache(use_cache) as cache:
        stored = cache.get(list(blocks))
        fresh = {key: block for key, block in blocks.items() if key not in stored}
        found = compare_all([version for block in fresh.values() for version in block])
        for key, block in fresh.items():
            if all(version in found for version in block):
                cache.put(key, msgpack.encode([found[version] for version in block]))
    for key, words in stored.items():
        found |= zip(blocks[key], msgpack.decode(words), strict=True)
    return found
