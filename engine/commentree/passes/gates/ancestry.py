"""Checks that the pass starts at its baseline, and that no other commit follows."""

from collections.abc import Iterator
from itertools import takewhile

from commentree.corpus.workspace import Workspace
from commentree.git import history
from commentree.git.history import short
from commentree.passes.commits import Outputs, Step
from commentree.passes.gates import mechanical
from commentree.passes.gates.verdict import GateFinding, fail, gate, ok
from commentree.passes.record.storage import RESUME, how_to_anchor
from commentree.phrases import plural

_NAME = "baseline-ancestry-check"


@gate(_NAME)
def check(workspace: Workspace, baseline: str, tip: str) -> Iterator[GateFinding]:
    if not history.is_ancestor(workspace.repository, baseline, tip):
        message = f"the baseline {short(baseline)} is no ancestor of {short(tip)}"
        yield fail(message, how_to_anchor(workspace.repository))
    yield ok(f"the baseline {short(baseline)} is {'HEAD' if baseline == tip else 'an ancestor'}")


@gate(_NAME)
def at_head(baseline: str, head: str) -> Iterator[GateFinding]:
    if baseline != head:
        yield fail(
            f"before a rewrite the baseline must be HEAD, but it is {short(baseline)}",
            f"After the rewrite, leave out --pre. {RESUME}",
        )
    yield ok(f"the baseline {short(baseline)} is HEAD")


@gate(_NAME)
def intruders(steps: list[Step]) -> Iterator[GateFinding]:
    for step in steps:
        if not step.belongs:
            yield fail(
                f"the {step.kind} commit {step.commit.label} is inside the pass",
                f"Move it before the baseline or after the pass. {RESUME}",
                next(iter(step.changes), None),
            )


@gate(_NAME)
def unit(baseline: str, steps: list[Step]) -> Iterator[GateFinding]:
    """Checks the commits after a baseline that is known to be an ancestor."""
    if not steps:
        yield fail(
            f"the pass is empty: no commit follows the baseline {short(baseline)}",
            "Commit the pass, as `commentree apply --commit` does; before that, use `gate --pre`.",
        )
    yield from intruders(steps)
    yield ok(f"{plural(len(steps), 'commit')} after {short(baseline)}, none of them functional")


@gate(_NAME)
def beginning(outputs: Outputs, baseline: str) -> Iterator[GateFinding]:
    for step in _left_behind(outputs, baseline):
        yield fail(
            f"the baseline {short(baseline)} is not the parent of the pass's first commit: "
            f"{step.commit.label} comes before it, and no record covers that",
            "Take the commit before it as the baseline. If it was reviewed on its own, "
            "start after another commit; an empty one will do.",
        )


def _left_behind(outputs: Outputs, baseline: str) -> list[Step]:
    """The commits before the baseline that claim to be a pass's, and that no record covers."""
    newest_first = reversed(outputs.run_ending_at(baseline))
    run = list(takewhile(lambda step: not step.is_separator, newest_first))
    if any(outputs.records_in(step) for step in run):
        return []
    return [
        step
        for step in run
        if step.kind == "consolidation"
        or (step.kind == "mechanical" and any(mechanical.faults(outputs, step)))
    ]
