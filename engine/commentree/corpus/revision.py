"""One version of a repository's files: on disk, in the index or in a commit."""

import os
import posixpath
import stat
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal, TypedDict

from commentree.config import governing
from commentree.config.config_file import FILENAMES, disk_reader
from commentree.config.governing import Config
from commentree.corpus.discovery.walking import walk
from commentree.corpus.paths import ancestors, beside, is_under, relative
from commentree.corpus.summary import OnDisk
from commentree.errors import CommentreeError
from commentree.git import SYMLINK, Blob, Repository, changes, history, partial, staging, worktree
from commentree.phrases import shown
from commentree.workers.limits import Limits

Kind = Literal["disk", "index", "commit", "empty"]
Buffers = Mapping[str, bytes | None]
"""Contents that stand in for files, by path. None stands for no file."""

_MOST_LINKS = 8
_MOST_LOOKUPS = 8
"""After so many questions about single paths of a commit, listing all of it is quicker."""


class Revision:
    """A version of the files under `root`. Make the disk's, and derive the others from it.

    It asks git only for what is needed, and keeps the answers, so it serves for one run. On disk
    it has the files that are not ignored, and the index stands in for those that a sparse
    checkout leaves out. A file behind a git filter is read as a checkout would write it.
    """

    def __init__(
        self,
        root: str,
        repository: Repository | None,
        kind: Kind = "disk",
        commit: str | None = None,
        buffers: Buffers | None = None,
        config: "Config | Revision | None" = None,
        filters: bool = True,
    ) -> None:
        """`config` replaces the revision's own. Without `filters`, blobs are read as stored."""
        self.root, self.repository, self.kind, self.commit = root, repository, kind, commit
        self.name = commit or kind
        self.buffers: Buffers = buffers or {}
        self.index = staging.hook_index() if kind == "index" else None
        """The index file that git shows a hook."""
        self._config, self._filters = config, filters
        self._blobs: dict[str, Blob | None] = {}
        self._lookups = 0
        self.config_paths: set[str] = set()
        """Where a commit that has a config of its own has looked for parts of it."""
        self._attribute_files: dict[str, bytes] = {}

    @classmethod
    def around(cls, folder: str) -> "Revision":
        """The disk of the repository around a folder, or else of the folder."""
        repository = Repository.containing(folder)
        return cls(repository.root if repository else os.path.realpath(folder), repository)

    def at(self, commit: str | None) -> "Revision":
        """A commit, by its full id. With None, the empty revision before the first commit."""
        return self._derive("commit" if commit else "empty", commit, {})

    def named(self, name: str | None) -> "Revision":
        """The commit that a user names, as with `--rev`, or with None this revision itself."""
        if name is None:
            if self.repository and self.repository.bare:
                raise CommentreeError(f"{shown(self.root)} is a bare repository", "Add --rev HEAD.")
            return self
        found = self.at(self.need_git("--rev").commit(name))
        found.name = name
        return found

    def staged(self) -> "Revision":
        return self._derive("index", None, {})

    def with_buffers(self, buffers: Buffers) -> "Revision":
        return self._derive(self.kind, self.commit, {**self.buffers, **buffers})

    def _derive(self, kind: Kind, commit: str | None, buffers: Buffers) -> "Revision":
        is_bare = self.kind == "disk" and self.repository and self.repository.bare
        config = self._config or (None if is_bare else self)
        return Revision(self.root, self.repository, kind, commit, buffers, config, self._filters)

    def need_git(self, option: str = "this") -> Repository:
        if self.repository is None and not os.path.lexists(self.root):
            raise CommentreeError(f"{shown(self.root)} does not exist", "Check the path.")
        if self.repository is None:
            raise CommentreeError(
                f"{option} needs git, and {shown(self.root)} is in no repository",
                f"Leave out {option}.",
            )
        return self.repository

    def close(self) -> None:
        if self.repository:
            self.repository.close()

    def forget(self) -> None:
        """Let go of the listings, which take much memory in a scan of many trees."""
        for name in ("working_files", "all_blobs", "_paths", "_files_and_folders"):
            vars(self).pop(name, None)
        if self.commit:
            self._blobs.clear()

    @cached_property
    def config(self) -> Config:
        """The root's config. A derived revision has the disk's, which measures all alike."""
        if self._config:
            return self._config if isinstance(self._config, Config) else self._config.config
        if self.repository is None:
            top = os.path.splitdrive(self.root)[0] + os.sep
            return governing.find(disk_reader(top), f"{relative(self.root, top)}/".lstrip("/"))
        if not self.commit:
            return governing.find(disk_reader(self.root))

        def read(path: str) -> bytes | None:
            self.config_paths.add(path)
            return self.load(path)

        return governing.find(read)

    def configs(self, folder: str = "") -> list[Config]:
        """The config of each folder, under this one, that has a file. This lists the whole tree."""
        paths = (p for p in self.paths() if os.path.basename(p) in FILENAMES)
        return [self.config.of(path) for path in sorted(paths) if is_under(path, {folder})]

    @cached_property
    def working_files(self) -> worktree.WorkingFiles:
        return worktree.WorkingFiles(self.need_git())

    @cached_property
    def ignored_buffers(self) -> set[str]:
        """Buffers that git ignores may hold secrets, and are neither listed nor searched."""
        paths = sorted(self.buffers)
        return worktree.ignored(self.repository, paths, False) if self.repository else set()

    def paths(self) -> frozenset[str]:
        """Every file. This lists the whole tree."""
        return self._paths

    @cached_property
    def _paths(self) -> frozenset[str]:
        if self.kind != "disk":
            listed = set(self.all_blobs)
        elif self.repository:
            listed = self.working_files.paths.difference(worktree.deleted(self.repository))
        else:
            listed = walk(self.root, "")[0]
        held = {path for path, data in self.buffers.items() if data is not None}
        return frozenset(listed - self.buffers.keys() | held - self.ignored_buffers)

    @cached_property
    def all_blobs(self) -> dict[str, Blob]:
        """The blob of each file that is to be read from git, buffers aside."""
        if self.commit:
            return self.need_git().tree(self.commit)
        if self.kind == "index":
            return staging.blobs(self.need_git(), None, self.index)
        absent = self.kind == "disk" and self.repository and self.working_files.absent
        return staging.blobs(self.need_git(), list(absent), None) if absent else {}

    def remember(self, blobs: Mapping[str, Blob | None]) -> None:
        """Take these for git's version of some paths, which spares asking."""
        self._blobs |= blobs

    def look_up(self, paths: Iterable[str]) -> None:
        """Ask git about many paths at once, before `blob` is asked about each."""
        if not self.commit or self._lookups >= _MOST_LOOKUPS or "all_blobs" in vars(self):
            return
        if new := sorted(set(paths) - self._blobs.keys()):
            self._lookups += 1
            found = self.need_git().tree(self.commit, new)
            self._blobs |= dict.fromkeys(new) | found

    def blob(self, path: str) -> Blob | None:
        """Git's version of a file. None if there is none, or it is in a buffer or on the disk."""
        if path in self.buffers or (self.kind == "disk" and self._is_on_disk(path)):
            return None
        if path not in self._blobs and "all_blobs" not in vars(self):
            self.look_up([path])
        return self._blobs[path] if path in self._blobs else self.all_blobs.get(path)

    def _is_on_disk(self, path: str) -> bool:
        try:
            return bool(os.lstat(f"{self.root}/{path}"))
        except OSError as error:
            return isinstance(error, PermissionError)

    def exists(self, path: str) -> bool:
        if path in self.buffers:
            return self.buffers[path] is not None
        return (self.kind == "disk" and self._is_on_disk(path)) or bool(self.blob(path))

    def has(self, path: str) -> bool:
        """Whether there is a file or a folder at a path."""
        if self.kind == "disk":
            return self.exists(path)
        return not path or path in self._files_and_folders

    @cached_property
    def _files_and_folders(self) -> set[str]:
        return {each for path in self.paths() for each in ancestors(path)}

    def read(self, path: str, limits: Limits | None = None) -> bytes | None:
        """A file's content. None if it is absent, unreadable, no plain file or over the limit."""
        return next((data for _, data in self.contents([path], limits)), None)

    def load(self, path: str) -> bytes | None:
        """The stored bytes of a file that must not be overlooked, such as a config or a record.

        Unlike `read`, it has no size limit, and fails on a file that it cannot open. In a commit, a
        symbolic link is followed while it stays inside the repository.
        """
        if self.kind == "disk":
            return disk_reader(self.root)(path)
        for _ in range(_MOST_LINKS):
            if not (blob := self.blob(path)) or blob.mode != SYMLINK:
                return self.need_git().read(blob.oid) if blob and blob.is_file else None
            target = os.fsdecode(self.need_git().read(blob.oid))
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
            if path.partition("/")[0] in ("", ".."):
                break
        return None

    def contents(
        self, paths: Collection[str], limits: Limits | None = None
    ) -> Iterator[tuple[str, bytes]]:
        """Each of the files that `read` gives, one at a time. This asks git about all at once."""
        self.look_up(paths)
        blobs = {path: blob for path in paths if (blob := self.blob(path)) and blob.is_file}
        blobs = partial.sized(self.need_git(), blobs) if blobs else {}
        filtered, limits = self.filtered(list(blobs)), limits or Limits()
        for path in paths:
            data = self.buffers.get(path)
            if path in blobs and not limits.excess(blobs[path].size):
                data = self.read_blob(path, blobs[path], path in filtered)
            elif self.kind == "disk" and path not in self.buffers:
                data = _read_plain(f"{self.root}/{path}", limits)
            if data is not None:
                yield path, data

    def read_blob(self, path: str, blob: Blob, is_filtered: bool) -> bytes:
        repository = self.need_git()
        if is_filtered:
            return changes.checked_out(repository, path, blob.oid)
        return repository.read(blob.oid)

    def holding(self, words: Collection[bytes]) -> set[str]:
        """The files that hold one of the words."""
        from commentree.corpus.searching import Search

        return Search(self).holding(list(words)) if words else set()

    def search(self, pattern: str, globs: Sequence[str] = ()) -> list[tuple[str, str]]:
        """The path and the text of each line of a text file that has a match.

        The pattern must mean the same to `grep -E` and to Python. In `globs`, a star matches
        slashes too, and `:!` before one leaves its files out.
        """
        from commentree.corpus.searching import Search

        return Search(self, globs).lines(pattern)

    def attributes(self, names: Sequence[str], paths: Sequence[str]) -> dict[tuple[str, str], str]:
        """The value for each path and name of a git attribute that has one."""
        if not (self.repository and self._mentions(names, paths, bool(self.commit))):
            return {}
        return worktree.attributes(self.repository, names, paths, self.commit)

    def filtered(self, paths: Sequence[str]) -> set[str]:
        """Those of the paths whose blob a filter turns into what the user sees."""
        if not (self._filters and self.repository and self._mentions(["filter="], paths, False)):
            return set()
        named = worktree.attributes(self.repository, ["filter"], paths) if self._smudging else {}
        return {path for (path, _), name in named.items() if name in self._smudging}

    @cached_property
    def _smudging(self) -> set[str]:
        return worktree.smudging_filters(self.need_git())

    def _mentions(self, words: Sequence[str], paths: Sequence[str], in_commit: bool) -> bool:
        """Whether an attribute file above the paths has a word. Asking git takes far longer."""
        if not paths:
            return False
        repository = self.need_git()
        # The one that a pass writes speaks only of records.
        files = [f for f in beside(".gitattributes", paths) if not f.startswith(".consolidation/")]
        texts = [disk_reader(repository.shared_folder)("info/attributes")]
        if in_commit:
            self.look_up(files)
            blobs = [blob for file in files if (blob := self.blob(file)) and blob.is_file]
            partial.fetch(repository, (blob.oid for blob in blobs))
            texts += [repository.read(blob.oid) for blob in blobs]
        else:
            texts += map(self._attribute_file, files)
        text = b"".join(filter(None, texts)).replace(b"filter=lfs ", b"")
        return any(word.encode() in text for word in words)

    def _attribute_file(self, path: str) -> bytes:
        if path not in self._attribute_files:
            full = f"{self.root}/{path}"
            is_plain = os.access(full, os.R_OK) and not os.path.islink(full)
            self._attribute_files[path] = (is_plain and disk_reader(self.root)(path)) or b""
        return self._attribute_files[path]


class Origin(TypedDict):
    """The keys by which a result names what it was made from. All are None for the disk."""

    commit: str | None
    commits: dict[str, str] | None
    date: str | None


def origin_of(revisions: Iterable[Revision], is_batch: bool) -> Origin:
    """The commit and its date, or in a batch each tree's commit and the latest date."""
    commits = {revision: revision.commit for revision in revisions if revision.commit}
    dates = [history.date_of(revision.need_git(), commit) for revision, commit in commits.items()]
    by_root = {shown(revision.root): commit for revision, commit in commits.items()}
    return Origin(
        commit=None if is_batch else next(iter(commits.values()), None),
        commits=by_root if is_batch and by_root else None,
        date=max(dates, default=None),
    )


def _read_plain(full: str, limits: Limits) -> bytes | None:
    with suppress(OSError):
        status = os.stat(full)
        if stat.S_ISREG(status.st_mode) and not limits.excess(status.st_size):
            return OnDisk(full, status.st_size).read()
    return None
