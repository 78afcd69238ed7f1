"""Today's units of chosen files, each with the digest of its code, from the cache if possible."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from commentree.corpus.discovery.listing import Listing
from commentree.corpus.options import Options
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.unit.model import Unit


class PresentUnit(NamedTuple):
    unit: Unit
    code_digest: str


class PresentUnits:
    def __init__(self, disk: Revision, reader: Reader) -> None:
        self._disk, self._reader = disk, reader
        self._known: dict[tuple[str, str], list[PresentUnit]] = {}

    def _is_plain(self, path: str) -> bool:
        full = os.path.join(self._disk.root, path)
        return os.path.isfile(full) and os.path.realpath(full) == os.path.normpath(full)

    def of(self, rule: str, paths: Iterable[str]) -> dict[str, list[PresentUnit]]:
        wanted, disk = list(dict.fromkeys(paths)), self._disk
        new = [path for path in wanted if (rule, path) not in self._known]
        self._known |= {(rule, path): [] for path in new}
        if plain := list(filter(self._is_plain, new)):
            listing = Listing(disk, Options(), plain, plain, disk.config.rule(rule))
            for file in self._reader.read(listing, code=True):
                units = [PresentUnit(unit, file.code_of(unit).digest) for unit in file.units]
                self._known[rule, file.path] = units
        return {path: self._known[rule, path] for path in wanted}
