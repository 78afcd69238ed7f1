"""The files of a change, which may end on disk, in the index, in a commit or in unsaved buffers."""

import os
from collections.abc import Collection, Mapping
from functools import cached_property

from msgspec import Struct, structs

from commentree.checking.inspector import Inspector
from commentree.corpus.discovery.trees import Tree
from commentree.corpus.options import Options
from commentree.corpus.results import FileJob
from commentree.errors import CommentreeError
from commentree.git import (
    SUBMODULE,
    SYMLINK,
    Blob,
    changes,
    grep,
    partial,
    staging,
    worktree,
)
from commentree.git.changes import UNREAD, Change, Changes
from commentree.workers.pool import Pool


class Overlay(Struct, frozen=True, kw_only=True):
    """What stands in for the working tree and for the base. Paths count from the root."""

    staged: bool = False
    buffers: Mapping[str, bytes] = {}
    earlier: Mapping[str, bytes | None] | None = None
    """If given, only these files changed, and from this content. None stands for no file."""

    @property
    def index(self) -> str | None:
        return staging.hook_index() if self.staged else None


class ChangeInspector(Inspector):
    """An inspector whose tree is the end of a change. It lists the whole tree only on demand."""

    def __init__(
        self,
        tree: Tree,
        options: Options,
        pool: Pool,
        span: tuple[str | None, str | None],
        overlay: Overlay,
    ) -> None:
        super().__init__(tree, options, pool, root=None, full_history=False)
        self.base, self.tip = span
        self.repository, self.overlay = tree.need_git("check"), overlay
        self._changes = self._find_changes()
        self.changed = set(self._changes)

    def _find_changes(self) -> Changes:
        repository, overlay = self.repository, self.overlay
        if overlay.earlier is not None:
            return {
                path: Change(None, UNREAD if self._is_in_working_tree(path) else None)
                for path in overlay.earlier
            }
        start = self.base or repository.empty_tree()
        if self.tree.commit:
            found = changes.committed(repository, start, self.tree.commit)
        elif overlay.staged:
            found = changes.staged(repository, start, overlay.index)
            # Git gives a conflicted file as deleted.
            has_deletion = not all(change.new for change in found.values())
            if has_deletion and (paths := staging.conflicted(repository, overlay.index)):
                raise CommentreeError(
                    f"{paths[0]} has a conflict", "Resolve it and `git add` it, or drop --staged."
                )
        else:
            found = changes.on_disk(repository, start)
        if unsaved := [path for path in overlay.buffers if path not in found]:
            had = repository.tree(start, unsaved)
            ignored = worktree.ignored(repository, [path for path in unsaved if path not in had])
            found |= {path: Change(had.get(path), None) for path in unsaved if path not in ignored}
        found |= {p: Change(found[p].old, UNREAD) for p in overlay.buffers if p in found}
        return self._sized(found)

    def _sized(self, found: Changes) -> Changes:
        oids = {blob.oid for change in found.values() for blob in change if blob and blob.oid}
        sizes = partial.sizes(self.repository, oids)
        return {
            path: Change(*(b and b._replace(size=sizes.get(b.oid, 0)) for b in change))
            for path, change in found.items()
        }

    def _is_in_working_tree(self, path: str) -> bool:
        return path in self.overlay.buffers or os.path.lexists(os.path.join(self.tree.root, path))

    @cached_property
    def before(self) -> dict[str, Blob]:
        """Given contents are stored as loose objects here, for the lanes that search with git."""
        if (given := self.overlay.earlier) is None:
            olds = {path: old for path, (old, _) in self._changes.items() if old}
            return {path: old for path, old in olds.items() if old.mode not in (SYMLINK, SUBMODULE)}
        return {
            path: Blob(changes.REGULAR, self.repository.store(data), len(data))
            for path, data in given.items()
            if data is not None
        }

    def earlier_of(self, entry: FileJob) -> FileJob | None:
        if self.overlay.earlier is None:
            return super().earlier_of(entry)
        data = self.overlay.earlier[entry.path]
        return None if data is None else structs.replace(entry, data=data)

    @cached_property
    def paths(self) -> frozenset[str]:
        if self.tree.commit:
            return frozenset(self._blobs)
        if self.overlay.staged:
            return frozenset(staging.listed_paths(self.repository, self.overlay.index))
        listed = worktree.working_files(self.repository)[0] | self.changed
        return frozenset(listed - {path for path in self.changed if not self.exists(path)})

    def exists(self, path: str) -> bool:
        if path in self._changes:
            return self._changes[path].new is not None
        if self.tree.commit or self.overlay.staged:
            return path in self.paths
        return self._is_in_working_tree(path)

    @cached_property
    def _blobs(self) -> dict[str, Blob]:
        """Git's version of each file that is not to be read from the disk."""
        if self.tree.commit:
            return self.repository.tree(self.tree.commit)
        if not self.overlay.staged:
            return {}
        edited = changes.unstaged(self.repository, self.overlay.index)
        return {path: old for path, (old, _) in edited.items() if old}

    def entries(self, paths: Collection[str], every_kind: bool = False) -> list[FileJob]:
        entries = super().entries(paths, every_kind)
        for entry in entries:
            change = self._changes.get(entry.path)
            blob = change.new if change else self._blobs.get(entry.path)
            entry.blob = blob if blob and blob.oid else None
            entry.data = self.overlay.buffers.get(entry.path)
        return entries

    def in_reach(self, paths: set[str]) -> list[FileJob]:
        return [entry for entry in self.entries(paths) if not entry.left_out]

    @cached_property
    def everything(self) -> list[FileJob]:
        return self.entries(self.paths, every_kind=True)

    def holding(self, words: Collection[bytes]) -> list[FileJob]:
        overlay = self.overlay
        where = self.tree.commit or ("--cached" if overlay.staged else "--untracked")
        found = grep.holding(self.repository, words, where, overlay.index) if words else set()
        return self.entries(found.union(overlay.buffers), every_kind=True)
