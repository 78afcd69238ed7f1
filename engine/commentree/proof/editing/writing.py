"""Writes many files as one step. A kill, or an edit by someone else meanwhile, loses nothing."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from commentree import files
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import is_work_tree


class Write(NamedTuple):
    """Bytes as they are on disk. None stands for no file."""

    path: str
    before: bytes | None
    after: bytes | None


class Writer:
    """Replaces each file atomically, and only while it holds what the write was planned on."""

    _DURING = "while its comments were being edited"
    _TO_FINISH = "the same command finishes"

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._read = workspace, workspace.at(None).load
        has_git = is_work_tree(root := workspace.root)
        self._folder = workspace.repository.private_path("commentree") if has_git else root
        self._file = os.path.join(self._folder, "journal")
        self._has_set_aside = False

    @contextlib.contextmanager
    def writing(self, writes: Sequence[Write]) -> Iterator[None]:
        """Make the writes, and undo them if one fails or the block raises."""
        with files.locked(self._file):
            self._begin(writes)
            done: list[Write] = []
            try:
                for write in writes:
                    self._require(write.path, write.before)
                    done.append(write)
                    try:
                        self._put(write)
                    except _Overtaken:
                        done.pop()
                        raise
                yield
            except (CommentreeError, OSError) as error:
                raise self._undone(error, done) from error
            except KeyboardInterrupt:
                self._interrupted(done)
                raise

    def _begin(self, writes: Sequence[Write]) -> None:
        """Refuse what can be foreseen before any file is touched."""
        for write in writes:
            self._require(write.path, write.before)

    def _interrupted(self, done: list[Write]) -> None:
        for write in reversed(done):
            self._undo(write)

    def _must_sync(self, path: str) -> bool:
        """Whether to wait for the disk. Git may have no copy to give back after a power cut."""
        return True

    def _require(self, path: str, data: bytes | None) -> None:
        if self._read(path) != data:
            raise _Overtaken(f"{path} changed {self._DURING}", "Run it again.")

    def _put(self, write: Write) -> None:
        path, before, after = write
        full = self._workspace.own(path)
        if after is None:
            if os.path.lexists(full):
                os.unlink(full)
                with contextlib.suppress(OSError):
                    os.removedirs(os.path.dirname(full))
            return
        os.makedirs(os.path.dirname(full), exist_ok=True)
        # A save can reach the old file after the last look. Only POSIX replaces an open file.
        is_watched = before is not None and os.name == "posix"
        with open(full, "rb") if is_watched else contextlib.nullcontext() as old:
            last_look = partial(self._require, path, before)
            files.replace(full, after, self._must_sync(path), last_look, whole=True)
            late = old.read() if old else before
        if late is not None and late != before:
            try:
                self._put(Write(path, after, late))
            except _Overtaken:
                self._set_aside(path, late)
            raise _Overtaken(f"{path} changed {self._DURING}", "Run it again.")

    def _set_aside(self, path: str, data: bytes) -> None:
        digest = sha256(os.fsencode(path) + b"\0" + data).hexdigest()[:8]
        files.replace(os.path.join(self._folder, f"{digest}-{os.path.basename(path)}"), data)
        self._has_set_aside = True

    def _undone(self, error: CommentreeError | OSError, done: list[Write]) -> CommentreeError:
        if isinstance(error, OSError):
            error = CommentreeError(f"{error.filename}: {error.strerror}", "Check the disk.")
        try:
            kept = [write.path for write in reversed(done) if not self._undo(write)]
        except (CommentreeError, OSError):
            outcome = f"Some files are rewritten already; {self._TO_FINISH}."
        else:
            outcome = "Every file is as it was before this run"
            outcome += f", but for {', '.join(kept)}, edited since." if kept else "."
        if self._has_set_aside:
            outcome += f" Edits made meanwhile, as by a hook, are kept in {self._folder}."
        return CommentreeError(error.cause, f"{error.remedy} {outcome}")

    def _undo(self, write: Write) -> bool:
        """Whether the file is restored. One that was edited on top of the write stays as it is."""
        try:
            if self._read(write.path) != write.before:
                self._put(Write(write.path, write.after, write.before))
        except _Overtaken:
            return False
        return True


class _Overtaken(CommentreeError):
    """Something else wrote the file first."""
