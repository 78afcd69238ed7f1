"""What can be done to an intake. Each needs a matcher whose intake is open for `editing`."""

from datetime import date
from typing import Literal, NamedTuple

from commentree.errors import CommentreeError
from commentree.passes import script
from commentree.passes.intake import escalation
from commentree.passes.intake.escalation import (
    CITATION,
    CONTEXT,
    EXTERNAL,
    OPEN,
    RULED,
    UNVERIFIABLE,
    Escalation,
)
from commentree.passes.intake.escalation_targets import EscalationTarget
from commentree.passes.intake.matching import IntakeMatcher

CONSUMED, FIXED = "consumed", "fixed"
Ruling = Literal["keep", "remove", "external", "fixed"]


class ActionResult(NamedTuple):
    result: Literal["escalated", "suppressed", "counted", "consumed", "unchanged"]
    entry: Escalation


def _need_external_kind(kind: str) -> None:
    if kind != UNVERIFIABLE:
        raise CommentreeError(
            f"only an {UNVERIFIABLE} can be {EXTERNAL}, and this is {kind or 'of no kind'}",
            "Rule that it stays, or that it goes.",
        )


def escalate(
    matcher: IntakeMatcher,
    target: EscalationTarget,
    kind: str,
    text: str,
    observed: str,
    state: str = OPEN,
    context: str = CONTEXT,
) -> ActionResult:
    if state == EXTERNAL:
        _need_external_kind(kind)
    # What was fixed may break again, and is then seen at another commit.
    found = [e for e in matcher.about(target) if e.action != FIXED or e.get("observed") == observed]
    citations = [entry for entry in found if entry.kind == CITATION]
    if citations and kind == CITATION:
        return ActionResult("counted", _count(matcher, citations[0], observed))
    if found:
        return ActionResult("suppressed", found[0])
    unit = target.unit
    fields = {
        "kind": kind,
        "state": state,
        "observed": observed,
        "fingerprint": script.fingerprint(target.path, target.blocks[0]) if target.blocks else "",
        "context": context,
        **({"occurrences": "1", "latest": observed} if kind == CITATION else {}),
        **({"unit": unit.fingerprint, "symbol": unit.symbol or ""} if unit else {}),
        "repo": matcher.repo,
    }
    line = escalation.write(date.today().isoformat(), target.path, target.reference, text, fields)
    return ActionResult("escalated", matcher.intake.append(line))


def _count(matcher: IntakeMatcher, entry: Escalation, observed: str) -> Escalation:
    typed = entry.get("occurrences")
    seen = int(typed) if typed.isdecimal() and len(typed) < 10 else 1
    reopened = {"state": OPEN, "ruling": "", "action": ""} if entry.action == CONSUMED else {}
    return matcher.intake.amend(entry, occurrences=str(seen + 1), latest=observed, **reopened)


def consume(matcher: IntakeMatcher, entry: Escalation, observed: str) -> ActionResult:
    if entry.kind != CITATION:
        raise CommentreeError(
            f"the entry for {entry.reference} is {entry.kind or 'of no kind'}, "
            f"and only an {CITATION} can be consumed",
            "A person rules on it with `commentree intake rule`.",
        )
    if entry.state != OPEN:
        return ActionResult("unchanged", entry)
    amended = matcher.intake.amend(entry, state=RULED, ruling=observed, action=CONSUMED)
    return ActionResult("consumed", amended)


def rule(matcher: IntakeMatcher, entry: Escalation, ruling: Ruling, head: str) -> Escalation:
    """Record a ruling. It replaces an earlier one, and the mark of the pass that used that."""
    if ruling == "external":
        _need_external_kind(entry.kind)
    state = EXTERNAL if ruling == "external" else RULED
    return matcher.intake.amend(entry, state=state, ruling=head, action=ruling, applied="")
