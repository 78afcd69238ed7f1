"""Lists the files of a folder that git does not know."""

import os
import re
from collections.abc import Callable

from commentree.git import is_repository

_Verdict = Callable[[str], bool | None]
"""Whether one `.gitignore` ignores a path; None if it does not mention it."""

_VERSION_CONTROL = (".git", ".hg", ".svn")


def _gitignore(root: str, folder: str) -> _Verdict:
    from pathspec import GitIgnoreSpec

    with open(os.path.join(root, folder, ".gitignore"), "rb") as file:
        lines = os.fsdecode(file.read()).removeprefix("\ufeff").splitlines()
    usable = []
    for line in lines:
        try:
            GitIgnoreSpec.from_lines([line])
        except (ValueError, re.error):
            continue  # git skips a malformed pattern too
        usable.append(line)
    spec = GitIgnoreSpec.from_lines(usable)
    return lambda path: spec.check_file(path[len(folder) :]).include


def _is_ignored(path: str, ignores: tuple[_Verdict, ...]) -> bool:
    return next((v for ignore in ignores if (v := ignore(path)) is not None), False)


def walk(root: str, under: str) -> tuple[set[str], dict[str, str]]:
    """What `git.worktree.WorkingFiles` would list, honouring each `.gitignore` on the way down."""
    paths: set[str] = set()
    unreadable: dict[str, str] = {}
    stack: list[tuple[str, tuple[_Verdict, ...]]] = [(f"{under}/" if under else "", ())]
    while stack:
        folder, ignores = stack.pop()
        try:
            entries = list(os.scandir(os.path.join(root, folder)))
            if any(e.name == ".gitignore" and e.is_file(follow_symlinks=False) for e in entries):
                ignores = (_gitignore(root, folder), *ignores)
        except OSError as error:
            unreadable[folder.rstrip("/") or "."] = error.strerror or "unreadable"
            continue
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            path = f"{folder}{entry.name}/" if is_folder else folder + entry.name
            if entry.name in _VERSION_CONTROL or (ignores and _is_ignored(path, ignores)):
                continue
            if is_folder and not is_repository(entry.path):
                stack.append((path, ignores))
            else:
                paths.add(path)
    return paths, unreadable
