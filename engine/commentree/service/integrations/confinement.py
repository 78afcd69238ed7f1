"""Keeps the requests of a server's client inside one working tree of one repository."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from commentree.checking import suppressions
from commentree.config import confinement
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import Repository, worktree
from commentree.git.repository import nul_separated


class Confinement:
    """Turns paths from the root, or absolute ones, into absolute ones that lie inside."""

    def __init__(self, folder: str = ".") -> None:
        with Workspace(folder) as workspace:
            self.folder, self.root = os.path.realpath(folder), workspace.root
            self.private = workspace.repository.private_path("commentree")
            """A folder in git's own, for what is not to be committed."""

    def moved_to(self, folder: str) -> "Confinement":
        """The same for a folder in this working tree, or in another of the same repository."""
        full = os.path.join(self.root, folder)
        roots = worktree.linked_roots(Repository(self.root))
        if "\0" in folder or not any(
            confinement.encloses(root, full) for root in (self.root, *roots)
        ):
            raise CommentreeError(
                f"{folder!r} is outside the repository's working trees",
                f"Name a folder in {' or '.join(roots)}.",
            )
        if not os.path.isdir(full):
            raise CommentreeError(f"{folder!r} is no folder", "Name a file in `paths`.")
        return Confinement(full)

    def other_roots(self) -> list[str]:
        """The repository's other working trees."""
        return [root for root in worktree.linked_roots(Repository(self.root)) if root != self.root]

    def path(self, given: str) -> str:
        full = os.path.join(self.root, given)
        if not given or "\0" in given or not confinement.encloses(self.root, full):
            raise CommentreeError(
                f"{given!r} is outside the repository's working tree",
                f"Name a path inside {self.root}, through no link that leaves it."
                " For a linked worktree, give it as `folder`.",
            )
        if (other := Repository.containing(full)) and other.root != self.root:
            raise CommentreeError(
                f"{given!r} is in another working tree", f"Give {other.root} as `folder`."
            )
        return os.path.realpath(full)

    def target(self, given: str) -> str:
        """A target is PATH:LINE, a path or an id."""
        path, _, lines = given.rpartition(":")
        if path and lines.replace("-", "").isdecimal():
            return f"{self.path(path)}:{lines}"
        full = self.path(given)
        is_id = given.isalnum() and not os.path.lexists(os.path.join(self.folder, given))
        return given if is_id and not os.path.lexists(full) else full

    @contextmanager
    def request(self) -> Iterator[None]:
        """A request also reads what it does not name: settings, and the files that git lists."""
        self.path(suppressions.PATH)
        tracked = nul_separated(Repository(self.root).run("ls-files", "-z"))
        for folder in sorted(set(map(os.path.dirname, tracked))):
            if not confinement.encloses(self.root, os.path.join(self.root, folder)):
                raise CommentreeError(
                    f"git tracks files in {folder}, where a link now leads outside the repository",
                    "Stage that change with `git add --all`, or restore the folder.",
                )
        with confinement.confined():
            yield
