"""Which record a command works on."""

import os

from commentree.corpus.workspace import FOLDER, Workspace
from commentree.errors import CommentreeError
from commentree.git import history
from commentree.git.worktree import WorkingFiles
from commentree.passes.commits import Outputs
from commentree.passes.record import storage
from commentree.passes.record.storage import Stored


def find(workspace: Workspace, file: str | None = None, head: str | None = None) -> Stored:
    """The named record; else the one whose baseline is nearest; else a rebased one."""
    if file is not None:
        return _named(workspace, file, head)
    tip = head or workspace.head()
    anchored, rebased = storage.find_all(workspace, head)
    if anchored and rebased:
        return _just_rebased(workspace, tip, anchored[0], rebased) or anchored[0]
    if found := anchored or rebased:
        return found[0]
    off_the_disk = () if head else WorkingFiles(workspace.repository).skip_worktree
    if any(path.startswith(f"{FOLDER}/") for path in off_the_disk):
        return find(workspace, None, tip)
    raise CommentreeError(
        "there is no open record", "Begin a pass with `commentree start`, or give --record."
    )


def name_of(stored: Stored) -> str:
    """What `find` takes for this record from any folder, even if a commit's message holds it."""
    return storage.sibling(stored, storage.RECORD) if stored.carrier else stored.path or stored.name


def _named(workspace: Workspace, file: str, head: str | None) -> Stored:
    if os.path.lexists(workspace.locate(file)) or not file.startswith(f"{FOLDER}/"):
        return storage.from_file(workspace, file)
    for stored in storage.find_all(workspace, head or workspace.head()).all:
        if name_of(stored) == file:
            return stored
    raise CommentreeError(
        f"there is no record {file} here",
        "Check out the branch of its pass. After `start --resume` a pass has a new record.",
    )


def _just_rebased(
    workspace: Workspace, tip: str, nearest: Stored, rebased: list[Stored]
) -> Stored | None:
    """The rebased pass that ends at the tip, unless the nearest anchored one does."""
    outputs = Outputs.at(workspace, tip)
    run = outputs.run_ending_at(tip)
    starts = {tip, *(step.commit.parents[0] for step in run)}
    if history.by_id(workspace.repository, nearest.baseline_sha) in starts:
        return None
    recent = {stored.name for step in run for stored in outputs.records_in(step)}
    return next((stored for stored in rebased if stored.name in recent), None)
