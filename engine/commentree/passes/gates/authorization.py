"""Checks that only authorized comments went, whole, and that all else is as it was."""

from collections.abc import Iterator

from msgspec.structs import replace

from commentree.corpus.files import File
from commentree.passes.commits import Step, TreeState
from commentree.passes.gates import ancestry, coverage, footprint, mechanical, rulings
from commentree.passes.gates.verdict import GateFinding, fail, gate, note, ok
from commentree.passes.state import Pass
from commentree.phrases import plural
from commentree.proof.result import CommentPlace, Comparison
from commentree.unit.model import Unit

_NAME = "removal-authorization-check"
_RESTORE = "Put it back as it was at the baseline."


@gate(_NAME)
def check(pass_: Pass) -> Iterator[GateFinding]:
    if pass_.dirty:
        yield note(f"this includes uncommitted changes to {plural(len(pass_.dirty), 'file')}")
    yield from (f for f in coverage.scope_files(pass_) if f.level == "fail")
    yield from (
        f for f in ancestry.check(pass_.workspace, pass_.baseline, pass_.tip) if f.level != "ok"
    )
    seen: set[GateFinding] = set()
    for state, findings in _by_state(pass_):
        for finding in findings:
            if finding not in seen:
                seen.add(finding)
                where = (
                    "" if state is pass_.states[0] and not pass_.dirty else f" (in {state.name})"
                )
                yield replace(finding, message=finding.message + where)
    for step in pass_.steps:
        if step.kind == "mechanical":
            yield from mechanical.faults(pass_.outputs, step)
            yield from _frozen_touched_by(pass_, step)
    yield from rulings.faults(pass_, pass_.removed)
    yield ok(f"{plural(len(pass_.removed), 'unit')} removed, all authorized; the code is the same")


@gate(_NAME)
def beforehand(pass_: Pass) -> Iterator[GateFinding]:
    """What is already known to stand against the planned removals."""
    for _, unit in pass_.removals:
        if reason := cannot_be_applied(pass_, unit):
            remedy = "Keep it, or apply with --skip-unsafe."
            yield fail(f"this unit cannot be removed: {reason}", remedy, unit.path, unit.start_line)
    yield from rulings.faults(pass_, pass_.removals)
    yield ok(f"nothing stands against the {plural(len(pass_.removals), 'planned removal')}")


@gate(_NAME)
def by_intake(pass_: Pass) -> Iterator[GateFinding]:
    yield from rulings.faults(pass_, pass_.removals)


def cannot_be_applied(pass_: Pass, unit: Unit) -> str | None:
    """Why `apply` leaves a unit whatever the proof would say, if it does."""
    if unit.path in pass_.relabelled:
        return "its file is now read in another language than the record states"
    return _never_removable(pass_.files[unit.path], unit)


def _never_removable(file: File, unit: Unit) -> str | None:
    if unit.protected:
        return f"it is protected ({unit.protected})"
    return file.doubt and f"its file is degraded: {file.doubt}"


def _by_state(pass_: Pass) -> Iterator[tuple[TreeState, Iterator[GateFinding]]]:
    """The faults of each state. An earlier commit answers only for its files and its code."""
    for state in pass_.states:
        yield state, _final_faults(pass_, state)
    if all(step.belongs for step in pass_.steps):
        for step in pass_.steps[:-1]:
            state = pass_.state_at(step.commit.oid)
            yield replace(state, name=f"{state.name}, undone later"), _passing_faults(pass_, state)


def _passing_faults(pass_: Pass, state: TreeState) -> Iterator[GateFinding]:
    yield from footprint.faults(pass_, state)
    for path, comparison in pass_.compare(state).items():
        yield from _proof_faults(path, comparison, ("code", "unproven"))


def _proof_faults(
    path: str, comparison: Comparison, kinds: tuple[str, ...]
) -> Iterator[GateFinding]:
    for fault in comparison.faults:
        if not kinds or fault.kind in kinds:
            yield fail(fault.reason, f"{fault.remedy}.", path, fault.line or fault.new_line)


def _final_faults(pass_: Pass, state: TreeState) -> Iterator[GateFinding]:
    yield from footprint.faults(pass_, state)
    for path, comparison in pass_.compare(state).items():
        yield from _proof_faults(path, comparison, ())
        yield from _comment_faults(pass_, pass_.files[path], comparison)
    today = pass_.prover.compare_changed(pass_.relabelled.values(), state.changes, {})
    for path, comparison in today.items():
        yield from _proof_faults(path, comparison, ())


def _comment_faults(pass_: Pass, file: File, comparison: Comparison) -> Iterator[GateFinding]:
    for site in comparison.added:
        yield fail("a comment was added", "A pass writes nothing.", file.path, site.start_line)
    in_units: set[CommentPlace] = set()
    for unit in file.units:
        in_units.update(outcome.old for outcome in pass_.outcomes(unit, comparison))
        if message := _unit_fault(pass_, file, unit, comparison):
            yield fail(message, _RESTORE, file.path, unit.start_line)
    for outcome in comparison.outcomes:
        if outcome.fate in ("removed", "reworded") and outcome.old not in in_units:
            message = (
                f"a comment was {outcome.fate} that is in no unit of the rule {pass_.rule.name}"
            )
            yield fail(message, _RESTORE, file.path, outcome.old.start_line)


def _is_frozen(pass_: Pass, unit: Unit) -> bool:
    entry = pass_.entries.get(unit.id)
    return entry.freezes if entry else not (pass_.author.is_strict or unit.protected)


def _is_untouched(pass_: Pass, unit: Unit, comparison: Comparison | None) -> bool:
    return comparison is None or all(comparison.is_untouched(*span) for span in pass_.spans(unit))


def _unit_fault(pass_: Pass, file: File, unit: Unit, comparison: Comparison) -> str | None:
    fates = {outcome.fate for outcome in pass_.outcomes(unit, comparison)}
    entry = pass_.entries.get(unit.id)
    if "removed" not in fates:
        if _is_frozen(pass_, unit) and not _is_untouched(pass_, unit, comparison):
            return "a frozen unit was changed, and must stay byte for byte"
        if "reworded" in fates:
            return "a comment was reworded, or lost part of its text"
        return None
    if reason := _never_removable(file, unit):
        return f"no removal is authorized here: {reason}"
    if entry is None or entry.disposition is None:
        return "a comment was removed, but not authorized: no single judged entry matches its unit"
    if not entry.removes:
        frozen = "frozen " if entry.freezes else ""
        return (
            f"a {frozen}comment was removed, but not authorized: it is `{entry.disposition.name}`"
        )
    if fates != {"removed"}:
        return "only part of this unit was removed, but a unit goes whole or stays whole"
    return "a comment was removed that the record says is retained" if entry.retained else None


def _frozen_touched_by(pass_: Pass, step: Step) -> Iterator[GateFinding]:
    parent = step.commit.parents[0]
    before, after = (pass_.compare(pass_.state_at(oid)) for oid in (parent, step.commit.oid))
    for path in after.keys() & step.changes.keys():
        for unit in pass_.files[path].units:
            was_whole = _is_frozen(pass_, unit) and _is_untouched(pass_, unit, before.get(path))
            if was_whole and not _is_untouched(pass_, unit, after[path]):
                message = f"the mechanical commit {step.commit.label} touches a frozen unit"
                yield fail(message, _RESTORE, path, unit.start_line)
