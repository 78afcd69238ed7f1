"""`review`: what a person reads before a pass is merged."""

from typing import Any

from msgspec.structs import asdict

from commentree.checking.findings import Finding
from commentree.corpus.workspace import Workspace
from commentree.git.history import short
from commentree.passes import open_record
from commentree.passes.gates.combined import Request
from commentree.passes.gates.verdict import GateResult, Usage
from commentree.passes.judge.next_step import NextStep
from commentree.passes.review import gathering
from commentree.passes.review.model import Addition, Item
from commentree.passes.review.model import Review as Review
from commentree.unit.model import Unit


class ReviewedUnit(Unit, frozen=True, kw_only=True):
    disposition: str | None
    basis: str | None
    guarded: str | None
    unguard: str | None
    retained: str | None
    relocations: list[Addition]
    second_opinion: dict[str, Any] | None
    evidence: list[Finding]


class ReviewResult(GateResult, kw_only=True):
    blocked: bool
    removed: list[ReviewedUnit]
    sample: list[ReviewedUnit]
    frozen: list[ReviewedUnit]
    retained: list[ReviewedUnit]
    additions: list[Addition]
    escalations: list[dict[str, Any]]
    rulings: list[dict[str, Any]]
    caps: list[Usage]
    missing_controls: list[str]
    next: NextStep


def page_name(head: str | None = None, folder: str = ".") -> str:
    """The usual name for the HTML review of a commit."""
    with Workspace(folder) as workspace:
        tip = workspace.head() if head is None else workspace.repository.commit(head)
    return f"review-{short(tip)}.html"


def review(
    record: str | None = None, head: str | None = None, intake: str | None = None, folder: str = "."
) -> Review:
    """The whole review, from which `commentree.report` draws a page and `summary` makes JSON."""
    with Workspace(folder) as workspace:
        tip = None if head is None else workspace.repository.commit(head)
        stored = open_record.find(workspace, record, tip)
        return gathering.review(workspace, stored, Request(head=tip, intake=intake))


def _unit(item: Item) -> ReviewedUnit:
    opinion = item.opinion
    return ReviewedUnit(
        **asdict(item.unit),
        disposition=item.disposition,
        basis=(item.entry and item.entry.basis) or None,
        guarded=item.guarded,
        unguard=item.unguard,
        retained=item.retained,
        relocations=item.relocations,
        second_opinion={"status": opinion.status, "answers": opinion.answers} if opinion else None,
        evidence=item.evidence,
    )


def summary(found: Review) -> ReviewResult:
    lists = ("removed", "sample", "frozen", "retained")
    return ReviewResult.of(
        found.verdict.findings,
        found.verdict.commit,
        found.verdict.baseline,
        found.warnings,
        blocked=found.blocked,
        **{key: list(map(_unit, getattr(found, key))) for key in lists},
        additions=found.additions,
        escalations=[entry.as_json() for entry in found.escalations],
        rulings=[entry.as_json() for entry in found.rulings],
        caps=found.caps,
        missing_controls=found.missing_controls,
        next=found.next_step,
    )
