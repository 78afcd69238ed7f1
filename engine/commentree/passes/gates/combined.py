"""All gates in one verdict."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import history
from commentree.passes.gates import (
    ancestry,
    authorization,
    bounds,
    coverage,
    evidence,
    floor_staleness,
    guarding,
    record_check,
    scope_cross_check,
    second_opinion,
)
from commentree.passes.gates.verdict import GateFinding, GateResult, fail, fails, ok, strictly
from commentree.passes.record.storage import Stored
from commentree.passes.state import Pass
from commentree.phrases import plural


class Request(Struct, frozen=True):
    """The flags of `gate`. `head` and `governing` are commit ids."""

    pre: bool = False
    head: str | None = None
    governing: str | None = None
    target_set: str | None = None
    intake: str | None = None
    run_graph: bool = False


class GateSummary(GateResult, kw_only=True):
    next: Literal["split", "apply", "review"] | None
    """None after a failure, and where there was no pass to gate."""


class Gated(Struct, frozen=True):
    verdict: GateResult
    pass_: Pass | None = None
    """None if the record could not be read, or does not fit the history."""


def of_record(pass_: Pass, run_graph: bool = False) -> list[GateFinding]:
    """The gates that read only the record and its baseline."""
    return [
        *coverage.check(pass_),
        *scope_cross_check.against_floor(pass_, run_graph),
        *floor_staleness.check(pass_),
        *evidence.of_bases(pass_),
        *bounds.judged(pass_),
    ]


def _before_rewrite(pass_: Pass) -> list[GateFinding]:
    return [
        *ancestry.at_head(pass_.baseline, pass_.tip),
        *bounds.projected(pass_),
        *authorization.beforehand(pass_),
        *guarding.check(pass_, pass_.removals),
        *second_opinion.check(pass_, rewritten=False),
    ]


def before_apply(pass_: Pass) -> list[GateFinding]:
    """The gates that `apply` runs first. Unlike --pre, they allow the pass's own commits."""
    return [
        *ancestry.intruders(pass_.steps),
        *bounds.projected(pass_),
        *authorization.by_intake(pass_),
        *second_opinion.check(pass_, rewritten=False),
    ]


def after_rewrite(pass_: Pass) -> list[GateFinding]:
    """The gates of a committed pass. A pull request's earlier commits are gated apart."""
    return [
        *bounds.measured(pass_),
        *(() if pass_.governing else ancestry.beginning(pass_.outputs, pass_.baseline)),
        *ancestry.unit(pass_.baseline, pass_.steps),
        *record_check.is_committed(pass_),
        *authorization.check(pass_),
        *guarding.check(pass_, pass_.removed),
        *evidence.of_consequences(pass_),
        *second_opinion.check(pass_, rewritten=True),
    ]


def gate(
    workspace: Workspace,
    stored: Stored,
    request: Request,
    stage: Callable[[Pass], list[GateFinding]] | None = None,
) -> Gated:
    """Run every gate on a record. `stage` replaces those that look at the rewrite."""
    tip, (record, findings) = request.head or workspace.head(), record_check.read(stored)
    if record is None:
        return Gated(GateResult.of(findings, tip))
    try:
        given = (request.head, request.governing, request.intake, request.target_set)
        pass_ = Pass(workspace, stored, record, *given)
        lineage = ancestry.check(workspace, pass_.baseline, tip)
        if fails(lineage):
            return Gated(GateResult.of(findings + lineage, tip, pass_.baseline))
        findings += of_record(pass_, request.run_graph)
        findings += (stage or (_before_rewrite if request.pre else after_rewrite))(pass_)
    except CommentreeError as error:
        return Gated(GateResult.of([*findings, fail(error.cause, error.remedy)], tip))
    findings += bounds.sample(pass_)
    return Gated(GateResult.of(findings, tip, pass_.baseline, pass_.settings.warnings), pass_)


def needs_split(verdict: GateResult) -> bool:
    """Whether a pass that has no commit yet is over a cap, which may be a default one."""
    over = any(f.gate == "bound-check" and f.level == "advisory" for f in verdict.findings)
    return over and verdict.commit == verdict.baseline


def summed_up(verdict: GateResult, strict: bool, pre: bool, gated: bool) -> GateSummary:
    """The verdict with a last line that names the commit, and claims only what was shown."""
    findings = strictly(verdict.findings) if strict else verdict.findings
    at, step = history.short(verdict.commit or ""), None
    if failures := sum(finding.level == "fail" for finding in findings):
        last = fail(f"{plural(failures, 'problem')} at {at}", "")
    elif pre and needs_split(verdict):
        last, step = ok(f"the record is over a cap at {at}"), "split"
    elif pre:
        last, step = ok(f"the record may be applied at {at}"), "apply"
    elif gated:
        proven = f"at {at} only authorized text went, and the code is the same"
        last, step = ok(f"{proven}. Whether each judgement is right is for the reviewer"), "review"
    else:
        last = ok(f"there is no pass to gate at {at}")
    return GateSummary.of(
        [*findings, last], verdict.commit, verdict.baseline, verdict.warnings, next=step
    )
