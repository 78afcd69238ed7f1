"""Where a page is written. In the working tree it would fail the gate, so git must ignore it."""

import os

from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import Repository, worktree
from commentree.git.history import short as short


def _has_tree(folder: str) -> bool:
    repository = Repository.containing(folder)
    return bool(repository and not repository.bare)


def private_file(name: str, folder: str = ".") -> str:
    """A place for a page in git's own folder, or outside git in a temporary one."""
    if not _has_tree(folder):
        from tempfile import mkdtemp

        return os.path.join(mkdtemp(prefix="commentree-"), name)
    with Workspace(folder) as workspace:
        return os.path.join(workspace.repository.private_path("commentree"), name)


def claim(file: str, folder: str = ".") -> str:
    """The file, unless git tracks it."""
    if not _has_tree(folder):
        return file
    with Workspace(folder) as workspace:
        path = workspace.inside(os.path.realpath(file))
        if path is not None and worktree.is_tracked(workspace.repository, path or "."):
            raise CommentreeError(f"{file} is tracked by git", "Name a new file after -o.")
    return file


def hide(written: os.stat_result, folder: str = ".") -> str | None:
    """If the file with this status is untracked in the tree, have git ignore it, and name it."""
    if not _has_tree(folder):
        return None
    with Workspace(folder) as workspace:
        for path in worktree.WorkingFiles(workspace.repository).untracked:
            if os.path.samestat(written, os.lstat(workspace.full(path))):
                worktree.hide(workspace.repository, path)
                return path
    return None
