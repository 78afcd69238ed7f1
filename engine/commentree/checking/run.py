"""What the lanes of one run can see: the revision `after`, and any change that led to it."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property

from msgspec import structs

from commentree.checking import examining, lanes
from commentree.checking.detector import Mark, Notes
from commentree.checking.lane import Lane
from commentree.checking.levels import Levels
from commentree.config.governing import Config
from commentree.corpus.change import Change, Pairing
from commentree.corpus.discovery import exclusions
from commentree.corpus.discovery.listing import implied_language
from commentree.corpus.files import File
from commentree.corpus.paths import is_under
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.corpus.summary import Probe
from commentree.unit.model import Unit

_NEVER_READ = (exclusions.NESTED, exclusions.RECORDS)


@cache
def _excusing() -> dict[str, Lane]:
    return {name: lane for name, lane in lanes.built_in().items() if lane.excuses_loss}


class Run:
    """The lanes over one revision. An audit has no `change`, unless it was given `--since`."""

    def __init__(
        self,
        reader: Reader,
        levels: Levels,
        after: Revision,
        change: Change | None = None,
        *,
        blames: bool = False,
        named: Collection[str] = ("",),
        full_history: bool = False,
        root: str | None = None,
    ) -> None:
        """With `blames`, only what is the change's doing is reported, as in `check`.

        Findings may lie under the `named` paths. `root` is the tree's name among several.
        """
        self.reader, self.options, self.levels = reader, reader.options, levels
        self.after, self.change, self.blames = after, change, blames
        self.named, self.full_history, self.root = set(named), full_history, root
        self.lanes: dict[str, Lane] = {}
        """The lanes that ran on any file, by name."""
        self.marked: dict[str, File] = {}
        """The files in which a lane marked a unit, which hold what its findings were made on."""
        self.implied_by = cache(lambda path: implied_language(after.config.of(path), path))
        """A path's language and extension."""
        self.probe = cache(self._probe)
        self.examined = cache(examining.answer_for)
        """What the lanes noted in a file of the `pairing`, and its code."""

    @cached_property
    def tip(self) -> str | None:
        """The commit that `after` is, or rests on."""
        repository = self.after.repository
        return self.after.commit or (repository.resolve("HEAD") if repository else None)

    @property
    def base(self) -> str | None:
        """The commit that the change's `before` is, or rests on."""
        if self.change is None:
            return None
        before = self.change.before
        return self.tip if before.kind == self.after.kind == "disk" else before.commit

    @cached_property
    def pairing(self) -> Pairing:
        """Both versions of the changed files. One probe reads both, so they share the cache."""
        assert self.change
        return Pairing(self.reader, self.change, self.probe)

    def language_of(self, path: str) -> str | None:
        """The language that a path implies, whether or not there is such a file."""
        return self.implied_by(path)[0]

    def _probe(self, config: Config) -> Probe:
        chosen = {lane.name: lane for lane in self.levels.lanes(config)}
        if self.change:
            chosen |= _excusing()
        return examining.for_lanes(chosen.values(), self.options, is_compared=bool(self.change))

    def take_notes(self, files: Iterable[File]) -> list[Notes]:
        """The notes of each lane on files that were read with this run's `probe`."""
        taken = {lane.name: Notes(lane, self) for lane in self.levels.lanes(self.after.config)}
        for file in files:
            found = (self.examined if self.blames else examining.answer_for)(file).lanes
            for lane in self.levels.lanes(file.config):
                if lane.name not in taken:
                    taken[lane.name] = Notes(lane, self)
                if not file.config.in_lane(lane.names, file.path):
                    continue
                taken[lane.name].add(file, found[lane.name])
                if Mark.__name__ in found[lane.name].by_type:
                    self.marked[file.path] = file
        self.lanes |= {name: notes.lane for name, notes in taken.items()}
        return [taken[name] for name in sorted(taken)]

    def earlier_notes(self, lane: Lane) -> Notes:
        """One lane's notes on the changed files as they were, in a run that ends there."""
        assert self.change
        notes = Notes(lane, Run(self.reader, self.levels, self.change.before))
        for file in self.pairing.earlier.values():
            if found := self.examined(file).lanes.get(lane.name):
                notes.add(file, found)
        return notes

    def notes_on(self, lane: Lane, paths: Collection[str]) -> Notes:
        """One lane's notes on more files. Those out of the run's reach can have no finding."""
        notes = Notes(lane, self)
        listed = self.reader.listed(self.after, paths) if paths else []
        listed = [file for file in listed if file.left_out not in _NEVER_READ]
        wanted = [structs.replace(file, left_out=None, keep=True) for file in listed]
        probe = examining.for_lanes([lane], self.options, is_compared=False)
        skipped = 0
        for usual, file in zip(listed, self.reader.read(wanted, probe), strict=True):
            file.root, skipped = self.root, skipped + bool(file.skipped and file.implied)
            if found := examining.answer_for(file).lanes.get(lane.name):
                is_left_out = usual.left_out or (file.summary.left_out and not usual.keep)
                is_left_out = is_left_out or not file.config.in_lane(lane.names, file.path)
                notes.add(file, found, not is_left_out and is_under(file.path, self.named))
        if skipped:
            notes.gaps.append(f"other files that bear on it, but were skipped ({skipped:,})")
        return notes

    def search(self, pattern: str, globs: Sequence[str] = ()) -> list[tuple[str, str]]:
        """As `after.search`. In a change the cache helps, if it is in use."""
        searched = self.change if self.change and self.options.cache else self.after
        return searched.search(pattern, globs)

    def code(self, file: File) -> examining.Code:
        """The code of a file of the `pairing`."""
        return self.examined(file).code

    @cached_property
    def dropped_words(self) -> set[str]:
        """The words that the code of the changed files had, and has no more."""
        had, has = (
            set(b" ".join([self.code(file).words for file in side.values()]).split())
            for side in (self.pairing.earlier, self.pairing.later)
        )
        return {word.decode() for word in had - has if len(word) > 2 and not word[:1].isdigit()}

    def dispensable(self, file: File) -> set[Unit]:
        """The units of a file of the `pairing` that say nothing, or are known to be false."""
        return {
            file.units[mark.index]
            for name, found in self.examined(file).lanes.items()
            if name in _excusing()
            for mark in found.of_type(Mark)
        }
