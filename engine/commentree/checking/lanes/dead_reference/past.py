"""The earlier versions of a repository's files, and what they defined."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from msgspec import msgpack
from xxhash import xxh3_128_digest

from commentree.checking import examining
from commentree.checking.detector import Notes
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
_BLOCK, _COMMITS_COUNTED_RECENT = 100, 200
_TASK_BYTES = 2 * MIB


class FormerPlace(NamedTuple):
    """A version of a file that defined a name, or had a path, which is now gone."""

    path: str
    commit: str
    is_recent: bool
    local: bool = False
    moved_to: str | None = None
    """The file's path today, if it was renamed."""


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
    def _blocks(self) -> list[tuple[Steps, list[PastVersion]]]:
        """Runs of commits, newest first, each with the versions that it replaced."""
        blocks, commits, sources = [], 0, 0
        for steps in _runs(self._steps):
            is_enough = commits >= _MOST_COMMITS or sources >= _MOST_VERSIONS
            if is_enough and not self.run.full_history:
                self.is_cut = True
                break
            replaced = versions.replaced(self._repository, steps)
            blocks.append((steps, replaced))
            commits += len(steps)
            sources += sum(self._is_source(version.path) for version in replaced)
        return blocks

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
        return [*self.at_start.values(), *(v for _, replaced in self._blocks for v in replaced)]

    def with_lost_words(self) -> Iterator[tuple[PastVersion, set[bytes] | None]]:
        """Each version of a source file, newest first, with the words on the lines that it lost.

        None means that it may have lost any word.
        """
        from commentree.checking.lanes.dead_reference import lost_words

        yield from ((v, None) for v in self.at_start.values() if self._is_source(v.path))
        blocks, members = [], []
        for steps, replaced in self._blocks:
            if sources := [v for v in replaced if self._is_source(v.path)]:
                others = [v for v in replaced if not self._is_source(v.path)]
                blocks.append(lost_words.CommitBlock(steps, lost_words.pathspecs(sources, others)))
                members.append(sources)
        options = self.run.options
        indexes = lost_words.read(self._repository, blocks, options.cache, options.jobs)
        for index, sources in zip(indexes, members, strict=True):
            self.lost += index.unread
            for version in sources:
                if words := index.words.get(version.oid):
                    yield version, None if words == lost_words.ANY_WORD else set(words.split())

    def recall(self, asked: object, search: Callable[[], Gone]) -> Gone:
        """What a search of the history finds, from the cache if it was `asked` before."""
        run = self.run
        state = (self._tip, len(self._steps), run.full_history, self.at_start)
        files = (sorted(run.after.paths()), run.after.config.values.languages)
        digests = engine_digest() + examining.checking_digest()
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

    def read_with(self, function: Callable[..., bytes], some: list[PastVersion]) -> list[bytes]:
        """What a probe, which sees all definitions, makes of each of the versions."""
        reader, after = self.run.reader, self.run.after
        listed = {file.path: file for file in reader.listed(after, {v.path for v in some})}
        versions = [listed[v.path].in_(after, blob=Blob(REGULAR, v.oid, 0)) for v in some]
        files = reader.read(versions, examining.probe(function))
        self.lost += sum(bool(file.skipped) for file in files)
        return [file.summary.probed for file in files]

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
        probed = self.read_with(all_names, list(rest.values())) if rest else []
        noted += zip(rest.values(), (msgpack.decode(p) if p else {} for p in probed), strict=True)
        return self._places(each for each in noted if self._is_source(each[0].path))

    def places(self, names: Collection[str]) -> Gone:
        """Where `names` were defined. It parses only the versions that lost one of them."""
        if not names:
            return {}
        wanted = frozenset(name.encode() for name in names)
        chosen = [v for v, lost in self.with_lost_words() if lost is None or wanted & lost]
        sizes = partial.sizes(self._repository, [version.oid for version in chosen])
        self.lost += sum(version.oid not in sizes for version in chosen)
        batches = _batches(
            sorted((v for v in chosen if v.oid in sizes), key=lambda v: v.path), sizes
        )
        futures = [self.run.reader.pool.submit([self._task(b, sizes, wanted)]) for b in batches]
        found: list[tuple[PastVersion, dict[str, bool]]] = []
        for batch, future in zip(batches, futures, strict=True):
            (result,) = future.result()
            if isinstance(result, Lost):
                self.lost += len(batch)
            else:
                found += zip(batch, result, strict=True)
        return self._followed(self._places(found))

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

    def _task(
        self, batch: list[PastVersion], sizes: dict[str, int], names: frozenset[bytes]
    ) -> Task:
        from commentree.checking.lanes.dead_reference.defining import sweep

        run, repository = self.run, self._repository
        blobs = [(v.oid, v.path, *run.implied_by(v.path)) for v in batch]
        seconds = run.options.limits.seconds_for(sum(sizes[v.oid] for v in batch))
        return Task(sweep, (repository.root, repository.bare, blobs, names), seconds)


def _runs(steps: Steps) -> Iterator[Steps]:
    """A commit's own id decides whether it ends a run, so new commits leave the old runs alone."""
    run: list[tuple[str, str]] = []
    for step in steps:
        run.append(step)
        if int(step[0][:8], 16) % _BLOCK == 0:
            yield run
            run = []
    if run:
        yield run


def _batches(some: list[PastVersion], sizes: dict[str, int]) -> list[list[PastVersion]]:
    batches: list[list[PastVersion]] = []
    room = 0
    for version in some:
        if room <= 0:
            batches.append([])
            room = _TASK_BYTES
        batches[-1].append(version)
        room -= sizes[version.oid]
    return batches
