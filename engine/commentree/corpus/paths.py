"""Paths that count from a root, and have slashes on every system."""

import os
from collections.abc import Iterable, Set

from commentree.errors import CommentreeError
from commentree.git.worktree import folders_of


def relative(path: str, root: str) -> str:
    """A path as seen from the root, with slashes: empty for the root, and `../` first outside."""
    try:
        return "" if path == root else os.path.relpath(path, root).replace(os.sep, "/")
    except ValueError:  # Windows has no way from one drive to another.
        return f"{os.pardir}/{path.replace(os.sep, '/')}"


def inside(typed: str, folder: str, root: str) -> str:
    """A path that counts from `folder`, as one from the root, outside which it may not lie."""
    path = relative(os.path.realpath(os.path.join(folder, typed)), root)
    if not typed or path.partition("/")[0] == os.pardir:
        raise CommentreeError(f"{typed!r} is outside the repository", f"Name a path inside {root}.")
    return path


def ancestors(path: str) -> list[str]:
    """A relative path and each folder above it, from the nearest to the root, which is empty."""
    parts = path.split("/") if path else []
    return ["/".join(parts[:depth]) for depth in range(len(parts), -1, -1)]


def is_under(path: str, places: Set[str]) -> bool:
    """Whether a path is one of the places, or lies in one of them."""
    return not places.isdisjoint(ancestors(path))


def beside(name: str, paths: Iterable[str]) -> list[str]:
    """Where a file of this name may stand, in the folder of one of the paths or above it."""
    return [name, *[f"{folder}/{name}" for folder in folders_of(paths)]]
