"""The working tree in which an edit or a pass takes place, and the paths that lie in it."""

import os
from collections.abc import Mapping
from typing import Any, Self

from commentree.config.governing import Config
from commentree.corpus.options import Options
from commentree.corpus.paths import relative
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Kind, Revision
from commentree.errors import CommentreeError
from commentree.git import Repository
from commentree.workers.worker import Lost, Task

FOLDER = ".consolidation"
TARGETS_SUFFIX = ".targets"
"""Ends the name of a pass's target set in `FOLDER`, and also that of an MSBuild file."""


class Workspace:
    """A git working tree and its reader. Use it in a `with` block, which ends the workers.

    Outside git, the folder `or_else` stands for the working tree, and only its files can be read.
    """

    def __init__(self, folder: str = ".", jobs: int | None = None, or_else: str = "") -> None:
        self._start = os.path.realpath(folder)
        self._git = Repository.containing(self._start)
        repository = self._git or (Repository(or_else) if or_else else None)
        if repository is None or repository.bare:
            raise CommentreeError(
                f"{self._start} is in no git working tree", "Run this inside a git repository."
            )
        self.repository, self.root = repository, repository.root
        self.folder = relative(self._start, self.root)
        """Where the command was run, from the root."""
        self.reader = Reader(Options(jobs=jobs, cache=False))
        """It parses afresh: nothing that is proven or written may rest on the cache."""

    def head(self) -> str:
        if oid := self.repository.resolve("HEAD"):
            return oid
        raise CommentreeError(f"{self.root} has no commit yet", "Commit your work first.")

    def full(self, path: str) -> str:
        return os.path.join(self.root, path)

    def own(self, path: str) -> str:
        """The full form of a path that a pass writes, which a repository must not redirect."""
        full = os.path.normpath(self.full(path))
        if os.path.realpath(full) != full:
            raise CommentreeError(
                f"{path} is, or lies behind, a symbolic link", "Remove the link, and try again."
            )
        return full

    def inside(self, file: str) -> str | None:
        """A file's path from the root, or None if it lies outside the working tree."""
        folder, name = os.path.split(os.path.abspath(os.path.join(self._start, file)))
        path = relative(os.path.join(os.path.realpath(folder), name), self.root)
        return (
            None if path.partition("/")[0] in (os.pardir, ".git") else "" if path == "." else path
        )

    def locate(self, given: str) -> str:
        """The full form of a path that a user typed, from the current folder or else the root."""
        near, far = os.path.join(self._start, given), self.full(given)
        return far if os.path.lexists(far) and not os.path.lexists(near) else near

    def path_of(self, given: str) -> str:
        """A path that a user typed, as one from the root."""
        path = self.inside(self.locate(given))
        if path is None:
            raise CommentreeError(
                f"{given} is outside the repository", f"Name a path inside {self.root}."
            )
        return path

    def at(self, commit: str | None, config: Config | None = None) -> Revision:
        """A commit as git stores it, or with None the disk as it is now. A proof rests on these.

        `config` replaces the revision's own.
        """
        kind: Kind = "commit" if commit else "disk"
        return Revision(self.root, self._git, kind, commit, config=config, filters=not commit)

    def run_all(self, tasks: Mapping[str, Task]) -> dict[str, Any]:
        """Each task's result by its file's path. A lost task is an error."""
        results = self.reader.run(tasks)
        for path, result in results.items():
            if isinstance(result, Lost):
                raise CommentreeError(f"cannot analyse {path}: {result.reason}", "Try again.")
        return results

    def __enter__(self) -> Self:
        self.reader.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self.repository.close()
        self.reader.__exit__()
