"""Which step comes next in a pass."""

from typing import Literal

from commentree.corpus.workspace import Workspace
from commentree.passes import caps
from commentree.passes.judge import origins
from commentree.passes.record import storage
from commentree.passes.state import Pass

NextStep = Literal["start", "resume", "judge", "split", "apply", "gate", "mend", "approve"]
"""`mend` follows a failed gate, and `approve` is for the person who reviews."""


def _is_past(pass_: Pass) -> bool:
    """Whether the pass was applied, and other work has been committed since."""
    at_end = pass_.baseline == pass_.tip or pass_.own_steps
    return not at_end and origins.was_applied(pass_.workspace, pass_.stored)


def under_way(workspace: Workspace) -> Pass | None:
    """The nearest pass, unless it is finished and other work follows it."""
    anchored = storage.find_all(workspace).anchored if workspace.repository.resolve("HEAD") else []
    if not anchored:
        return None
    pass_ = Pass(workspace, anchored[0])
    is_over = _is_past(pass_) or any(step.is_separator for step in pass_.own_steps[-1:])
    return None if is_over and not pass_.record.pending else pass_


def past_warnings(pass_: Pass) -> list[str]:
    """A warning for whoever edits the record of a pass that other work follows."""
    warning = (
        f"other work follows the pass of {pass_.path}, so it cannot be applied again here. "
        "To rework it, stop at its last commit with `git rebase -i`."
    )
    return [warning] if _is_past(pass_) else []


def next_step(pass_: Pass) -> NextStep:
    if _is_past(pass_):
        return "resume" if storage.on_disk(pass_.workspace, storage.WAITING) else "start"
    if pass_.record.pending:
        return "judge"
    if pass_.baseline == pass_.tip:
        return "split" if caps.are_exceeded(pass_) else "apply"
    if not pass_.own_steps:
        return "resume"
    stored = pass_.stored
    committed = stored.carrier or pass_.at_tip.load(pass_.path) == stored.data
    applied = any(step.kind == "consolidation" for step in pass_.own_steps)
    return "gate" if committed and applied else "apply"
