"""Which judgements `start --resume` takes up, and at which commit they belong."""

import os
from collections import Counter
from typing import Literal

from msgspec import Struct

from commentree.corpus.workspace import FOLDER, Workspace
from commentree.errors import CommentreeError
from commentree.git import history
from commentree.passes import settings
from commentree.passes.commits import Outputs, mark_of
from commentree.passes.judge.opening import has_judgements
from commentree.passes.record import Record, storage
from commentree.passes.record.storage import Stored


class Origin(Struct, frozen=True):
    kind: Literal["anchored", "rebased", "unapplied", "waiting"]
    stored: Stored
    baseline: str


def find(workspace: Workspace, outputs: Outputs) -> Origin:
    """What to resume: the pass at HEAD, a rebased one, an unapplied one, or what a split left."""
    head, on_disk = workspace.head(), storage.in_files(workspace, None)
    found = storage.find_all(workspace)
    committed = workspace.repository.tree(head, [FOLDER])
    carried = {stored.baseline_sha for stored in found.all if stored.carrier}
    loose = [s for s in on_disk if s.path not in committed and s.baseline_sha not in carried]
    here = [stored for stored in on_disk if stored.starts_at(head)]
    if here and has_judgements(here[0]):
        return Origin("anchored", here[0], head)
    if origin := _in_last_commits(workspace, outputs, on_disk):
        return origin
    unapplied = [
        stored
        for stored in (*loose, *found.anchored[:1])
        if stored not in here and not was_applied(workspace, stored)
    ]
    if unapplied:
        return Origin("unapplied", max(unapplied, key=has_judgements), head)
    if waiting := storage.on_disk(workspace, storage.WAITING):
        return Origin("waiting", storage.from_file(workspace, workspace.full(waiting[0])), head)
    if here:
        return Origin("anchored", here[0], head)
    raise CommentreeError(
        "there is nothing to resume: no judgement waits, and no rebased pass ends at HEAD",
        "Begin a pass with `commentree start`. If commits follow a rebased pass, stop at its last "
        "commit with `git rebase -i`, and resume there.",
    )


def was_applied(workspace: Workspace, stored: Stored) -> bool:
    """Whether a pass's removals were committed after its baseline."""
    repository, head = workspace.repository, workspace.head()
    baseline = history.by_id(repository, stored.baseline_sha)
    if not baseline or not history.is_ancestor(repository, baseline, head):
        return False
    since = history.between(repository, baseline, head)
    if any(mark_of(commit) == "consolidation" for commit in since):
        return True
    return _removals_are_gone(workspace, stored.parse())


def _removals_are_gone(workspace: Workspace, record: Record) -> bool:
    """Whether most of a record's removals are gone, which is all that a squash leaves to go by."""
    going = Counter((e.file, e.fingerprint) for e in record.entries if e.goes)
    config = settings.config_at(workspace, None, record.paths)
    now = workspace.reader.whole(
        workspace.at(None, config), [path for path, _ in going], config.rule(record.unit_rule)
    )
    present = Counter((u.path, u.fingerprint) for file in now.values() for u in file.units)
    gone = (Counter((e.file, e.fingerprint) for e in record.entries) - present) & going
    return not record.pending and 2 * gone.total() > going.total()


def _in_last_commits(
    workspace: Workspace, outputs: Outputs, on_disk: list[Stored]
) -> Origin | None:
    """The pass whose commits end at HEAD, if they were rebased off its record's baseline."""
    run = outputs.run_ending_at(workspace.head())
    if not (found := outputs.last_pass_in(run)):
        return None
    start, last = found
    if any(last.starts_at(step.commit.parents[0]) for step in run):
        return None
    baseline = run[start].commit.parents[0]
    for stored in on_disk:
        if stored.starts_at(baseline):
            return Origin("anchored", stored, baseline)
    edited = storage.sibling(last, storage.RECORD) if last.carrier else last.path
    if edited and os.path.isfile(workspace.full(edited)):
        last = storage.from_file(workspace, workspace.full(edited))
    return Origin("rebased", last, baseline)
