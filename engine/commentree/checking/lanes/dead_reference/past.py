"""The earlier versions of a repository's files, and what they defined."""

import json
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from contextlib import closing
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

from msgspec import msgpack
from xxhash import xxh3_128_digest

from commentree.checking.detector import Notes
from commentree.checking.examining import checking_digest, probe
from commentree.checking.lanes.dead_reference.notes import Defined
from commentree.checking.run import Run
from commentree.checking.words.mentions import searchable
from commentree.corpus.cache.store import Cache
from commentree.corpus.change import Change
from commentree.corpus.discovery import exclusions
from commentree.git import Blob, Repository, partial, renames, versions
from commentree.git.changes import REGULAR
from commentree.git.versions import PastVersion, Steps
from commentree.workers.digests import engine_digest
from commentree.workers.limits import MIB
from commentree.workers.worker import Lost, Task

_MOST_COMMITS, _MOST_VERSIONS = 20_000, 50_000
_COMMITS_COUNTED_RECENT = 200
_BYTES_TO_PARSE, _BYTES_TO_COMPARE = 16 * MIB, 128 * MIB
"""How much a worker is given at a time."""

T = TypeVar("T")


class FormerPlace(NamedTuple):
    """A version of a file that defined a name, or had a path, which is now gone."""

    path: str
    commit: str
    is_recent: bool
    local: bool = False
    moved_to: str | None = None
    """The file's path today, if it was renamed."""
    is_guess: bool = False
    """The code had the name, but may only have used it."""


Gone = dict[str, list[FormerPlace]]


class PastVersions:
    """The versions that the history, or the change under audit, replaced. Git runs only on need."""

    def __init__(self, run: Run, repository: Repository, tip: str) -> None:
        self.run, self._repository, self._tip = run, repository, tip
        self._is_source = cache(
            lambda path: bool(run.language_of(path)) and not exclusions.by_path(path)
        )
        self.is_cut = False
        """Whether the oldest commits were left out."""
        self.lost = 0
        """How many versions could not be read."""

    @cached_property
    def _steps(self) -> Steps:
        base = self.run.base
        return [] if base == self._tip else versions.with_parents(self._repository, self._tip, base)

    @cached_property
    def _recent(self) -> set[str]:
        return {self._tip, *(parent for _, parent in self._steps[:_COMMITS_COUNTED_RECENT])}

    @cached_property
    def _replaced(self) -> list[PastVersion]:
        """The versions that the commits replaced, newest first, up to the limits."""
        is_limited = not self.run.full_history
        steps = self._steps[:_MOST_COMMITS] if is_limited else self._steps
        replaced = versions.replaced(self._repository, steps) if steps else []
        sources = [number for number, each in enumerate(replaced) if self._is_source(each.path)]
        kept = sources[_MOST_VERSIONS] if is_limited and sources[_MOST_VERSIONS:] else len(replaced)
        self.is_cut |= kept < len(replaced) or len(steps) < len(self._steps)
        return replaced[:kept]

    @cached_property
    def at_start(self) -> dict[str, PastVersion]:
        """What the changed files held at the change's base, or else at the last commit, by path.

        Content that was given in a buffer has no `oid`.
        """
        run, start = self.run, self.run.base or self._tip
        if run.after.commit and not run.change:
            return {}
        change = run.change or Change(run.after.at(start), run.after)
        blobs = {path: change.before.blob(path) for path in sorted(change.paths - change.added)}
        return {
            path: PastVersion(path, blob.oid if blob else "", start)
            for path, blob in blobs.items()
            if not blob or blob.is_file
        }

    @cached_property
    def versions(self) -> list[PastVersion]:
        return [*self.at_start.values(), *self._replaced]

    @cached_property
    def _lost_words(self) -> dict[PastVersion, bytes]:
        from commentree.checking.lanes.dead_reference import lost_words

        def compare(some: list[PastVersion]) -> dict[PastVersion, bytes]:
            return self._in_workers(lost_words.compare, some, _BYTES_TO_COMPARE)

        sources = [version for version in self._replaced if self._is_source(version.path)]
        found = lost_words.index(sources, compare, self.run.options.cache)
        return {version: found[version] for version in sources if found.get(version)}

    def with_lost_words(
        self, paths: Container[str] | None = None
    ) -> Iterator[tuple[PastVersion, list[bytes] | None]]:
        """Each version of a source file, newest first, with the words on the lines that it lost.

        None means that it may have lost any word.
        """
        uncommitted = {v: None for v in self.at_start.values() if self._is_source(v.path)}
        for version, words in (uncommitted | self._lost_words).items():
            if paths is None or version.path in paths:
                yield version, None if words is None else words.split()

    def _in_workers(
        self, function: Callable[..., list[T]], some: list[PastVersion], room: int, *more: Any
    ) -> dict[PastVersion, T]:
        """What `function(repository, versions, *more)` gives for each version that can be read."""
        repository, limits = self._repository, self.run.options.limits
        sizes = {"": 0} | partial.sizes(repository, {o for v in some for o in _blobs(v) if o})
        readable = [
            version
            for version in sorted(some, key=lambda version: version.path)
            if all(oid in sizes and not limits.excess(sizes[oid]) for oid in _blobs(version))
        ]
        batches, place = _batches(readable, sizes, room), (repository.root, repository.bare)
        tasks = (
            Task(_with_repository, (place, function, batch, *more), limits.seconds_for(room // 8))
            for batch in batches
        )
        futures = [self.run.reader.pool.submit([task]) for task in tasks]
        found: dict[PastVersion, T] = {}
        for batch, future in zip(batches, futures, strict=True):
            if not isinstance(results := future.result()[0], Lost):
                found |= dict(zip(batch, results, strict=True))
        self.lost += len(set(some)) - len(found)
        return found

    def parse(
        self, function: Callable[..., list[T]], some: list[PastVersion], wanted: object
    ) -> dict[PastVersion, T]:
        """What `function(repository, versions, languages, wanted)` finds in each version."""
        languages = {version.path: self.run.implied_by(version.path) for version in some}
        return self._in_workers(function, some, _BYTES_TO_PARSE, languages, wanted)

    def recall(self, asked: object, search: Callable[[], Gone]) -> Gone:
        """What a search of the history finds, from the cache if it was `asked` before."""
        run = self.run
        state = (self._tip, len(self._steps), run.full_history, self.at_start)
        files = (sorted(run.after.paths()), run.after.config.values.languages)
        digests = engine_digest() + checking_digest()
        key = xxh3_128_digest(digests + ascii((asked, state, files)).encode())
        with Cache(run.options.cache) as store:
            if stored := store.get([key]).get(key):
                found, is_cut = json.loads(stored)
                self.is_cut |= is_cut
                gone = {
                    name: [FormerPlace(*each) for each in places] for name, places in found.items()
                }
            else:
                gone = search()
                if not self.lost:
                    store.put(key, json.dumps([gone, self.is_cut]).encode())
        return gone

    def had(self, path: str, commit: str, text: str) -> bool:
        """Whether a file had the text at that commit. Such a text cannot know of a later loss."""
        run = self.run
        then = run.change.before if run.change and commit == run.base else run.after.at(commit)
        return text.encode(errors="surrogateescape") in searchable(then.read(path) or b"")

    def all_names(self, earlier: Notes) -> Gone:
        """Where each name was defined, in a change. It parses the versions that `earlier` lacks."""
        from commentree.checking.lanes.dead_reference.defining import all_names

        noted = [(self.at_start[path], each.names) for path, each in earlier.on_files(Defined)]
        known = {"", *(version.oid for version, _ in noted)}
        rest = {v.oid: v for v in self.versions if v.oid not in known and self._is_source(v.path)}
        reader, after = self.run.reader, self.run.after
        listed = {file.path: file for file in reader.listed(after, {v.path for v in rest.values()})}
        blobs = [listed[v.path].in_(after, blob=Blob(REGULAR, oid, 0)) for oid, v in rest.items()]
        for version, file in zip(rest.values(), reader.read(blobs, probe(all_names)), strict=True):
            self.lost += bool(file.skipped)
            noted += [(version, msgpack.decode(file.summary.probed))] if file.summary.probed else []
        return self._places(each for each in noted if self._is_source(each[0].path))

    def places(self, names: Collection[str]) -> Gone:
        """Where `names` were defined. It parses only the versions that lost one of them."""
        from commentree.checking.lanes.dead_reference.defining import sweep

        if not (wanted := frozenset(name.encode() for name in names)):
            return {}
        indexed = self.with_lost_words()
        chosen = [each for each, lost in indexed if lost is None or not wanted.isdisjoint(lost)]
        return self._followed(self._places(self.parse(sweep, chosen, wanted).items()))

    def _followed(self, gone: Gone) -> Gone:
        after = self.run.after
        absent = {place.path for places in gone.values() for place in places} - after.paths()
        moves = renames.follow(self._repository, absent, after.commit)
        moves = {old: new for old, new in moves.items() if new in after.paths()}
        return {
            name: [place._replace(moved_to=moves.get(place.path)) for place in places]
            for name, places in gone.items()
        }

    def place(self, version: PastVersion, local: bool = False) -> FormerPlace:
        is_recent = bool(self.run.change) or version.commit in self._recent
        return FormerPlace(version.path, version.commit, is_recent, local)

    def _places(self, found: Iterable[tuple[PastVersion, dict[str, bool]]]) -> Gone:
        places: Gone = {}
        for version, names in found:
            for name, local in names.items():
                places.setdefault(name, []).append(self.place(version, local))
        return places


def _with_repository(place: tuple[str, bool], function: Callable[..., T], *arguments: Any) -> T:
    with closing(Repository(*place)) as repository:
        return function(repository, *arguments)


def _blobs(version: PastVersion) -> tuple[str, str]:
    return version.oid, version.successor


def _batches(some: list[PastVersion], sizes: dict[str, int], most: int) -> list[list[PastVersion]]:
    batches: list[list[PastVersion]] = []
    room = 0
    for version in some:
        if room <= 0:
            batches.append([])
            room = most
        batches[-1].append(version)
        room -= sizes[version.oid]
    return batches
