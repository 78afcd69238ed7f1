"""What differs between two revisions: which files, and what became of their units."""

import json
import posixpath
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property

from msgspec import structs
from xxhash import xxh3_128_digest

from commentree.corpus.cache.store import Cache
from commentree.corpus.discovery import exclusions
from commentree.corpus.files import File, Problem
from commentree.corpus.pipeline import Probing
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Buffers, Revision
from commentree.errors import CommentreeError
from commentree.git import Repository, changes, staging, worktree
from commentree.unit import matching
from commentree.unit.matching import SAME_WORDS, Matcher, Placed, UnitChange
from commentree.unit.model import Unit

_MOST_DOUBTED = 200
_NO_UNITS = (exclusions.MISSING, exclusions.UNKNOWN)
"""A file that is left out for any other reason may have units all the same."""


class Change:
    """The files that differ. `before` is a commit, is empty, or is `after` under other buffers."""

    def __init__(self, before: Revision, after: Revision) -> None:
        self.before, self.after = before, after
        self.unreadable: Mapping[str, str] = {}
        """The folders that could not be opened, which may hold changes, and why."""
        is_same = (before.kind, before.commit) == (after.kind, after.commit)
        found = {} if is_same else self._ask_git(after.need_git())
        before.remember({path: old for path, (old, _) in found.items()})
        after.remember({path: new if new and new.oid else None for path, (_, new) in found.items()})
        self.ignored = before.ignored_buffers | after.ignored_buffers
        """The buffers that git ignores, which are no part of the change."""
        buffered = {*before.buffers, *after.buffers} - self.ignored
        before.look_up(buffered)
        self.added = {path for path, (old, _) in found.items() if not old} - buffered
        self.added |= {path for path in buffered if not before.exists(path)}
        self.deleted = {path for path, (_, new) in found.items() if not new} - buffered
        self.deleted |= {path for path in buffered if not after.exists(path)}
        never = self.added & self.deleted
        self.paths = {*found, *buffered} - never
        self.added, self.deleted = self.added - never, self.deleted - never

    def with_buffers(self, buffers: Buffers) -> "Change":
        """The change, once some of its changed files hold other bytes. Git is not asked again."""
        changed = copy(self)
        changed.after = self.after.with_buffers(buffers)
        return changed

    def _ask_git(self, repository: Repository) -> changes.Changes:
        after, start = self.after, self.before.commit or repository.empty_tree()
        if after.kind == "disk":
            self.unreadable = after.working_files.unreadable
            found = changes.uncommitted(repository, start, (), after.working_files, "none")
            # Git gives the files in a folder that it cannot open as deleted.
            closed = tuple(f"{folder}/" for folder in self.unreadable)
            return {path: change for path, change in found.items() if not path.startswith(closed)}
        if after.kind != "index":
            return changes.committed(repository, start, after.commit or repository.empty_tree())
        found = changes.staged(repository, start, after.index)
        # Git gives a conflicted file as deleted.
        has_deletion = not all(change.new for change in found.values())
        if has_deletion and (paths := staging.conflicted(repository, after.index)):
            raise CommentreeError(
                f"{paths[0]} has a conflict", "Resolve it and `git add` it, or drop --staged."
            )
        return found

    def search(self, pattern: str, globs: Sequence[str] = ()) -> list[tuple[str, str]]:
        """As `after.search`, with help from the cache.

        Between two changes from one commit, only a file that either of them changed can differ.
        """
        from commentree.corpus.searching import Search

        before, after = self.before, self.after
        if not before.commit or before.buffers:
            return after.search(pattern, globs)
        asked = ("search", after.root, before.commit, after.kind, pattern, globs)
        key = xxh3_128_digest(ascii(asked).encode())
        with Cache() as cache:
            changed, rows = json.loads(cache.get([key]).get(key) or "[[], null]")
            doubted = self.paths.union(changed)
            if rows is None or len(doubted) > _MOST_DOUBTED:
                fresh = after.search(pattern, globs)
                cache.put(key, json.dumps([sorted(self.paths), fresh]).encode())
                return fresh
        kept = [(path, line) for path, line in rows if path not in doubted]
        return kept + Search(after, globs, doubted).lines(pattern)


class Pairing:
    """Both versions of each changed file, in the later one's language, and their units matched.

    A file whose units are unknown after the change, or could not be read before it, is in neither
    `earlier` nor `later`, because its comments would all seem lost or new.
    """

    def __init__(
        self,
        reader: Reader,
        change: Change,
        probe: Probing = None,
        named: Collection[str] = (),
        known: Iterable[File] = (),
    ) -> None:
        """`named` are the paths that the user named. `known` versions are not read again."""
        self.change, self._reader, self._named = change, reader, named
        listed = reader.listed(change.after, change.paths)
        olds = [f.in_(change.before) for f in listed if not (f.left_out or f.path in change.added)]
        news = [file for file in listed if file.path not in change.deleted]
        read = {(file.revision is change.before, file.path): file for file in known}
        wanted = {(file.revision is change.before, file.path): file for file in [*news, *olds]}
        unknown = [key for key in wanted if key not in read]
        read |= zip(
            unknown, reader.read(map(wanted.__getitem__, unknown), probe, True), strict=True
        )
        self.versions = [read[key] for key in wanted]
        """Every version that was looked at, the later ones first."""
        self._new = {file.path: file for file in self.versions[: len(news)]}
        self._old = {file.path: file for file in self.versions[len(news) :]}
        self._unknown = {
            path: old for path, old in self._old.items()
            if old.skipped or old.left_out == exclusions.LFS_POINTER
        } | {path: new for path, new in self._new.items() if new.unread}  # fmt: skip
        self.earlier, self.later = (
            {
                path: file
                for path, file in side.items()
                if not (file.unread or path in self._unknown)
            }
            for side in (self._old, self._new)
        )

    @cached_property
    def unread(self) -> list[File]:
        """The changed or named files that were not read. Only a named one may be in no language."""
        change, named = self.change, set(self._named) - {""}
        found = {
            path: file
            for path, file in self._unknown.items()
            if path not in change.deleted and (file.left_out not in _NO_UNITS or path in named)
        }
        others = sorted({*named, *change.ignored} - change.paths)
        hidden = _hidden(change.after, others)
        for file in self._reader.listed(change.after, others):
            file.left_out = hidden.get(file.path, file.left_out)
            found |= {file.path: file} if file.unread else {}
        for folder, reason in change.unreadable.items():
            # Whether a folder is left out shows in a file that it might hold.
            (file,) = self._reader.listed(change.after, [f"{folder}/_"])
            file.skipped = None if file.left_out else f"cannot read this folder: {reason}"
            for path in (folder, *(path for path in named if path.startswith(f"{folder}/"))):
                found[path] = structs.replace(file, path=path)
        return [found[path] for path in sorted(found)]

    @cached_property
    def problems(self) -> list[Problem]:
        """One for each file that was skipped or is degraded, unless the change deletes it."""
        files = [*self.earlier.values(), *self.later.values(), *self.unread]
        problems = {file.path: problem for file in files if (problem := file.problem)}
        return [problems[path] for path in sorted(problems.keys() - self.change.deleted)]

    @cached_property
    def renames(self) -> dict[str, str]:
        """The later name of each deleted file whose code an added one has, by its earlier name."""
        gone = [self.earlier[path] for path in self.change.deleted & self.earlier.keys()]
        if not (gone and self.change.added):
            return {}
        from commentree.git import renames

        added = {p: _lines(self.later[p]) for p in self.change.added & self.later.keys()}
        had = {file.path: _lines(file) for file in gone}
        found = renames.by_lines(had, added)
        # A file may also have moved to where it is left out, as into `vendor`.
        rest = {file.path: _lines_in(file.data) for file in gone if file.path not in found}
        names = set(map(posixpath.basename, rest))
        unread = [p for p in self.change.added - added.keys() if posixpath.basename(p) in names]
        moved = {path: _lines_in(self.change.after.read(path) or b"") for path in unread}
        return found | renames.by_lines(rest, moved)

    def successor(self, path: str) -> File | None:
        """The later version of a file, under whatever name."""
        return self.later.get(self.renames.get(path, path) if path in self.change.deleted else path)

    def _placed(self, files: Iterable[File]) -> list[Placed]:
        return [
            Placed(unit, name, file.code_of(unit).digest)
            for file in files
            if (name := self.renames.get(file.path, file.path)) not in self._unknown
            for unit in file.units
        ]

    @cached_property
    def _matched(self) -> tuple[Matcher, dict[Unit, Unit]]:
        matcher = Matcher(self._placed(self.earlier.values()), self._placed(self.later.values()))
        return matcher, {new.unit: old.unit for key in SAME_WORDS for old, new in matcher.by(key)}

    @property
    def kept(self) -> dict[Unit, Unit]:
        """The later units that have the words of an earlier one, each with that one."""
        return self._matched[1]

    @cached_property
    def written(self) -> list[Unit]:
        """The later units that were added or reworded."""
        return [placed.unit for placed in self._matched[0].new.values()]

    @cached_property
    def dropped(self) -> list[Unit]:
        """The earlier units that were removed or reworded."""
        return [placed.unit for placed in self._matched[0].old.values()]

    @cached_property
    def dropped_lines(self) -> set[str]:
        """The lines of the `dropped` units, stripped."""
        return {line.strip() for unit in self.dropped for line in unit.text.split("\n")}

    def changes(self) -> list[UnitChange]:
        """What became of each unit. A file that was left out before has no changes."""
        unknown = {p for p, old in self._old.items() if old.left_out not in (None, *_NO_UNITS)}
        later = [file for path, file in self.later.items() if path not in unknown]
        return matching.compare(self._placed(self.earlier.values()), self._placed(later))

    def touched(self) -> list[Unit]:
        """The units that the change wrote, or changed the code of."""
        return matching.touched(*(self._placed(s.values()) for s in (self.earlier, self.later)))


def _hidden(revision: Revision, paths: Sequence[str]) -> dict[str, str]:
    """Why git shows no change to some of the paths, whatever is done to them."""
    homes = {path: Repository.containing(f"{revision.root}/{path}") for path in paths}
    nested = [path for path, home in homes.items() if home and home.root != revision.root]
    own = sorted(set(paths).difference(nested))
    ignored = worktree.ignored(revision.need_git(), own, tracked_too=False)
    return dict.fromkeys(nested, exclusions.NESTED) | dict.fromkeys(ignored, exclusions.IGNORED)


def _lines(file: File) -> frozenset[bytes]:
    """The lines of a file's code, or if it has none, those of its comments."""
    data, units = file.data, file.units
    starts, ends = [0, *(u.end_byte for u in units)], [*(u.start_byte for u in units), len(data)]
    code = b"".join(data[start:end] for start, end in zip(starts, ends, strict=True))
    return _lines_in(code) or _lines_in(data)


def _lines_in(data: bytes) -> frozenset[bytes]:
    return frozenset(data.translate(None, b" \t\f\v").splitlines()) - {b""}
