"""Keeps the sums of groups of files in the cache, so that a count need not visit each file."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress

from msgspec import Struct, msgpack, structs
from xxhash import xxh3_128_digest

from commentree.corpus import reading
from commentree.corpus.cache.store import Cache
from commentree.corpus.counting.stamping import Stamper, statuses_in
from commentree.corpus.counting.table import Sums, Table, nobody
from commentree.corpus.discovery import exclusions
from commentree.corpus.discovery.listing import Listing
from commentree.corpus.files import File
from commentree.corpus.revision import Revision
from commentree.corpus.scanner import Scanner
from commentree.phrases import shown
from commentree.workers.digests import engine_digest

_FEWEST_FILES = 200


class _Entry(Struct, array_like=True):
    sums: Sums
    left_out: dict[str, int]
    apart: list[int]
    """The files that are in neither, and are scanned each time, by their index in the group."""


_ENTRY = msgpack.Decoder(_Entry)


class Unchanged:
    """Recalls and stores the sums of groups of files.

    A group's entry is keyed by its files' paths and stamps, and by all that a listing heeds.
    """

    def __init__(self, new_table: Callable[[], Table]) -> None:
        self._new_table = new_table
        self.stamper = Stamper()
        self._recalled: dict[Revision, list[Sums]] = {}
        self._missed: dict[Revision, dict[bytes, bytes]] = {}
        """The key and the stamp of each group that the cache lacked."""

    def _salt(self, scanner: Scanner, listing: Listing) -> bytes:
        revision = listing.revision
        listing.rules()  # This reads each config.
        configs = sorted(
            (layer.folder, ascii(layer.values), [rule.digest for rule in layer.rules.values()])
            for layer in revision.config.loaded
        )
        facts = (
            self._new_table().layout,
            structs.replace(scanner.options, jobs=None, scheduler=None),
            (os.path.realpath(scanner.options.folder), revision.root, shown(revision.root)),
            (scanner.root_of(revision), scanner.named[revision], listing.attributes, configs),
            sorted(listing.test_modules),
        )
        return xxh3_128_digest(engine_digest() + ascii(facts).encode())

    def rest_of(self, scanner: Scanner, listing: Listing) -> Listing:
        """The listing without the files whose sums the cache has."""
        revision = listing.revision
        if revision.kind != "disk" or len(listing.paths) < _FEWEST_FILES:
            return listing
        salt, stamps = self._salt(scanner, listing), self.stamper.stamps(revision, listing.paths)
        groups = {xxh3_128_digest(salt + stamp): group for group, stamp in stamps.items()}
        with Cache() as cache:
            values = cache.get(list(groups))
        scanner.warn(cache.trouble)
        rest: list[str] = []
        recalled = self._recalled[revision] = []
        missed = self._missed[revision] = {}
        for key, group in groups.items():
            if key not in values:
                rest += group
                missed[key] = stamps[group]
                continue
            entry = _ENTRY.decode(values[key])
            rest += (group[index] for index in entry.apart)
            recalled.append(entry.sums)
            scanner.left_out.update(entry.left_out)
            scanner.files_analysed += entry.sums.total.files
        scanner.files_listed -= len(listing.paths) - len(rest)
        return listing.only(rest)

    def complete(self, table: Table, revision: Revision, scanned: Iterable[File]) -> None:
        """Add what was recalled to a tree's table, and store the groups that were scanned."""
        for sums in self._recalled.pop(revision, ()):
            table.include(sums)
        if missed := self._missed.pop(revision, None):
            files = {file.path: file for file in scanned}
            with Cache() as cache:
                for key, stamp in missed.items():
                    # A row whose name is not UTF-8 cannot be stored.
                    with suppress(UnicodeEncodeError):
                        cache.put(key, msgpack.encode(self._entry(stamp, files)))

    def _entry(self, stamp: bytes, files: dict[str, File]) -> _Entry:
        counted, left_out, apart = [], Counter[str](), []
        for index, (path, status) in enumerate(statuses_in(stamp).items()):
            file = files[path]
            if file.named or file.problem or not _was_read_as(file, status):
                apart.append(index)
            elif file.left_out:
                left_out[file.left_out] += 1
            else:
                counted.append(file)
        table = self._new_table()
        table.add(counted, nobody)
        return _Entry(table.sums(), left_out, apart)


def _was_read_as(file: File, status: reading.Status | None) -> bool:
    """Whether a file's result is the one for this status, and not for a later one."""
    if status is None or file.left_out == exclusions.NOT_ON_DISK:
        return False
    return file.stamp in (None, reading.stamp_of(file, status))
