"""The Agent Skill, which tells a coding agent how to check its comments and how to make a pass."""

import os
from importlib import resources
from pathlib import Path

from msgspec import Struct

from commentree import files
from commentree.errors import CommentreeError
from commentree.git import Repository, worktree

FOLDERS = {"claude": ".claude/skills", "codex": ".agents/skills"}
"""Where each agent looks for a repository's skills."""

_FILE = "SKILL.md"


class Installed(Struct):
    path: str


def text() -> bytes:
    return resources.files("commentree.passes").joinpath(_FILE).read_bytes()


def path_in(skills: str) -> str:
    return f"{skills}/commentree/{_FILE}"


def is_current(copy: bytes) -> bool:
    """Whether a copy has today's text, though git may have checked it out with CRLF."""
    return copy.splitlines() == text().splitlines()


def _agent_of(root: str) -> str:
    """The agent whose skills the repository has, or else whose settings; failing both, Claude."""
    signs = [*FOLDERS.items(), ("claude", ".claude"), ("codex", ".agents"), ("codex", ".codex")]
    return next((name for name, sign in signs if os.path.isdir(os.path.join(root, sign))), "claude")


def install(
    skills: str | None = None, force: bool = False, folder: str = ".", agent: str | None = None
) -> Installed:
    """Write the skill below `skills`, or else where the agent looks in the repository."""
    if skills is None:
        repository = Repository.containing(folder)
        root = repository.root if repository else os.path.abspath(folder)
        skills = os.path.join(root, FOLDERS[agent or _agent_of(root)])
    path = os.path.abspath(path_in(os.path.join(folder, os.path.expanduser(skills))))
    with files.locked(path):
        is_on_disk = os.path.isfile(path)
        copy = Path(path).read_bytes() if is_on_disk else worktree.read_absent(path)
        if not (force or copy is None or is_current(copy)):
            raise CommentreeError(
                f"{path} exists and differs, so it may hold your edits",
                "Add --force to replace it.",
            )
        if force or not is_on_disk:
            files.replace(path, text())
    return Installed(path)
