"""Proves that a `mechanical:` commit only re-wraps, re-indents and renumbers comments."""

from collections.abc import Iterator

from commentree.passes.commits import Outputs, Step
from commentree.passes.gates.verdict import GateFinding, fail
from commentree.proof.prover import Prover, is_edit
from commentree.unit.rules import BUILT_IN

_REMEDY = "Such a commit may only re-wrap, re-indent and renumber; take the rest out of it."
_VERBS = {"removed": "deletes a comment", "reworded": "rewords a comment"}


def faults(outputs: Outputs, step: Step) -> Iterator[GateFinding]:
    workspace, settings = outputs.workspace, outputs.settings
    changed = {path: c for path, c in step.changes.items() if not outputs.is_bookkeeping(path, c)}
    parent, subject = step.commit.parents[0], f"the mechanical commit {step.commit.label}"
    for path, change in changed.items():
        if (
            not (is_edit(change) and change.old and change.new)
            or change.old.mode != change.new.mode
        ):
            yield fail(f"{subject} adds or deletes this file, or changes its mode", _REMEDY, path)
    files = workspace.reader.whole(
        workspace.at(parent, settings.config), changed, BUILT_IN["atomic"]
    )
    proofs = Prover(workspace, settings.strictest.protecting).compare_changed(
        files.values(), changed, {}
    )
    for path, comparison in proofs.items():
        for fault in comparison.faults:
            yield fail(f"in {subject}, {fault.reason}", _REMEDY, path, fault.line or fault.new_line)
        for outcome in comparison.outcomes:
            if verb := _VERBS.get(outcome.fate):
                yield fail(f"{subject} {verb}", _REMEDY, path, outcome.old.start_line)
        for site in comparison.added:
            yield fail(f"{subject} adds a comment", _REMEDY, path, site.start_line)
