"""Digests of the engine's own code, by which a cache or a remote worker is known to match it."""

import os
import sys
from collections.abc import Iterator, Sequence
from functools import cache

from xxhash import xxh3_128

from commentree.syntax.languages.catalog import data_root
from commentree.syntax.languages.versions import installed_versions

HASHED = ("syntax", "unit", "config", "corpus", "english", "regexes.py")
"""The packages and modules whose code decides a worker's answer about a file."""


def _files_below(folder: str) -> Iterator[str]:
    if folder.endswith(".py"):
        yield folder
        return
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not entry.is_dir():
            yield entry.path
        elif entry.name != "__pycache__":
            yield from _files_below(entry.path)


def engine_digest() -> bytes:
    """A hash of all that a cached result depends on: the engine, and the Python that ran it."""
    return xxh3_128(source_digest() + sys.version.encode()).digest()


@cache
def source_digest() -> bytes:
    """A hash of the engine's code and data, and of the releases of its grammars."""
    package = os.path.dirname(os.path.dirname(__file__))
    folders = [os.path.join(package, layer) for layer in HASHED]
    folders += [os.path.join(data_root(), data) for data in ("grammars", "queries")]
    return digest_of(folders, " ".join(installed_versions()))


def digest_of(folders: Sequence[str], salt: str = "") -> bytes:
    digest = xxh3_128(salt.encode())
    for folder in folders:
        for path in _files_below(folder):
            with open(path, "rb", buffering=0) as file:
                digest.update(os.fsencode(path[len(folder) :]).replace(b"\\", b"/") + file.read())
    return digest.digest()
