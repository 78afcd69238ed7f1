"""Opens an editor on the repository around a folder, or outside git on the folder itself."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from commentree.corpus.discovery.locating import config_in
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import Repository
from commentree.proof.editing.editor import Editor


@contextmanager
def editor_in(folder: str, rule: str | None = None, jobs: int | None = None) -> Iterator[Editor]:
    config = config_in(folder)
    # Outside git, paths count from the folder of the nearest config.
    root = os.path.join(os.sep, config.layers[0].folder) if config.layers else folder
    with Workspace(folder, jobs, or_else=os.path.realpath(root)) as workspace:
        yield Editor(workspace, workspace.at(None), config.rule(rule) if rule else None)


def refuse_links_out(paths: Iterable[str], folder: str) -> None:
    """Refuse a path through a symbolic link that leads out of the link's repository."""
    for path in paths:
        full = Path(os.path.realpath(folder), path)
        for link in (part for part in (full, *full.parents) if part.is_symlink()):
            repository = Repository.containing(os.path.realpath(link.parent))
            if repository and not link.resolve().is_relative_to(repository.root):
                raise CommentreeError(
                    f"{path} leads out of {repository.root} through a symbolic link",
                    f"To edit what it leads to, name {full.resolve()}.",
                )
