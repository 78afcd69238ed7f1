"""Finds the repositories and plain folders that hold the paths that a user names."""

import os
from collections.abc import Collection, Iterable
from functools import cache

from commentree.config.governing import Config
from commentree.corpus.discovery.walking import walk
from commentree.corpus.paths import is_under, relative
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.git import Repository
from commentree.git.worktree import WorkingFiles
from commentree.phrases import shown


def locate(paths: Iterable[str], in_commit: bool = False) -> dict[Revision, list[str]]:
    """The disk of each tree, with the paths named in it, from its root.

    Outside git, a folder takes in those named inside it. A path `in_commit` need not be on disk.
    """
    places = []
    for path in paths:
        if not path or "\0" in path:
            raise CommentreeError(f"{path!r} is no path", "For the current folder, write a dot.")
        full = os.path.realpath(path)
        folder = full if os.path.isdir(full) else os.path.dirname(full)
        places.append((full, folder, Repository.containing(folder)))
    plain = {full for full, folder, repository in places if full == folder and not repository}
    roots = [each.root if each else _outermost(folder, plain) for _, folder, each in places]
    is_batch = len(set(roots)) > 1
    disks: dict[str, Revision] = {}
    named: dict[Revision, list[str]] = {}
    for (full, _, repository), root in zip(places, roots, strict=True):
        # Only a commit can hold what the disk does not. The rest must fail alone, and by name.
        if is_batch and not os.path.lexists(full) and not (repository and in_commit):
            root, repository = full, None
        disk = disks[root] = disks.get(root) or Revision(root, repository)
        named.setdefault(disk, []).append(relative(full, root))
    return named


def _outermost(folder: str, among: set[str]) -> str:
    found = folder
    while folder != (folder := os.path.dirname(folder)):
        found = folder if folder in among else found
    return found


def config_in(folder: str) -> Config:
    """The config that governs the files of a folder on disk."""
    disk = Revision.around(folder)
    return disk.config.at(relative(os.path.realpath(folder), disk.root))


def paths_under(revision: Revision, named: Collection[str]) -> tuple[set[str], dict[str, str]]:
    """The files at or under some paths, each of which must exist, and the unreadable folders."""
    for name in named:
        if revision.commit and not revision.has(name):
            raise CommentreeError(f"{name} does not exist at {revision.name}", "Check the path.")
        if not (revision.commit or os.path.lexists(full := os.path.join(revision.root, name))):
            raise CommentreeError(f"{shown(full)} does not exist", "Check the path.")
    paths, unreadable = (
        (set(revision.all_blobs), {}) if revision.commit else _on_disk(revision, named)
    )
    closed = {folder: unreadable[folder] for folder in within(set(unreadable), named)}
    return within(paths, named), closed


def within(paths: set[str], named: Collection[str]) -> set[str]:
    """Those of the paths that were named, or lie in a folder that was."""
    if "" in named:
        return paths
    wanted = set(named)
    is_wanted = cache(lambda folder: is_under(folder, wanted))
    return {path for path in paths if path in wanted or is_wanted(path.rpartition("/")[0])}


def _on_disk(disk: Revision, named: Collection[str]) -> tuple[set[str], dict[str, str]]:
    folders = [name for name in named if os.path.isdir(os.path.join(disk.root, name))]
    paths, known, unreadable = set(named).difference(folders), set[str](), dict[str, str]()
    if disk.repository and folders:
        files = disk.working_files if "" in folders else WorkingFiles(disk.repository, folders)
        known, unreadable = files.paths, dict(files.unreadable)
    for folder in folders:
        # Git lists nothing in an ignored folder, but whoever names one wants it scanned.
        if not disk.repository or (folder and not any(p.startswith(f"{folder}/") for p in known)):
            walked, closed = walk(disk.root, folder)
            paths |= walked
            unreadable |= closed
    return known | paths, unreadable
