"""A repository to throw away, on which the user's settings and hooks have no effect."""

import os
from pathlib import Path

from commentree.git.repository import Repository

_ISOLATED = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{role}_NAME": "self-test" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "self-test@example.invalid" for role in ("AUTHOR", "COMMITTER")},
}


def init(folder: str) -> None:
    Repository(folder, bare=True).run("init", "--quiet", "--template=", env=_ISOLATED)


def commit(repository: Repository, subject: str, files: dict[str, str], parent: str = "") -> str:
    """Write the files over those of `parent`, and commit them."""
    if parent:
        repository.run("reset", "--quiet", "--hard", parent, env=_ISOLATED)
    for path, text in files.items():
        Path(repository.root, path).parent.mkdir(exist_ok=True)
        Path(repository.root, path).write_bytes(text.encode())
    repository.run("add", "--force", "--all", env=_ISOLATED)
    repository.run("commit", "--quiet", "--message", subject, env=_ISOLATED)
    return repository.commit("HEAD")
