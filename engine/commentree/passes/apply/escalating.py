"""What a pass does to the intake: it escalates, consumes citations and marks the rulings used."""

import contextlib
import os
from collections.abc import Iterator

from msgspec import Struct

from commentree import files
from commentree.errors import CommentreeError
from commentree.git.history import short
from commentree.passes.gates import rulings
from commentree.passes.intake import actions, escalation
from commentree.passes.intake import file as intakes
from commentree.passes.intake.escalation import CITATION, OPEN
from commentree.passes.intake.escalation_targets import targets_in
from commentree.passes.intake.locating import Locator
from commentree.passes.intake.matching import IntakeMatcher
from commentree.passes.state import Pass


class Escalated(Struct):
    """The references of the entries that this run added or consumed."""

    added: list[str] = []
    consumed: list[str] = []


def copy_rulings(pass_: Pass) -> None:
    """Copy the rulings used into the record, for a machine that has no intake."""
    used = rulings.used(pass_, pass_.removals)
    for entry, unit in pass_.pairing.pairs:
        mark = {"applied": short(pass_.baseline)}
        entry.ruling = escalation.amend(used[unit.id].line, mark) if unit.id in used else ""


def _mark_rulings(pass_: Pass, matcher: IntakeMatcher) -> None:
    """Mark the rulings that the pass uses, and free those that it no longer does."""
    lines = {ruling.line for ruling in rulings.used(pass_, pass_.removals).values()}
    mark = short(pass_.baseline)
    for entry in matcher.entries:
        if (entry.line in lines) != (entry.get("applied") == mark):
            matcher.intake.amend(entry, applied=mark if entry.line in lines else "")


def _escalate(pass_: Pass, matcher: IntakeMatcher) -> Iterator[str]:
    frozen = [(entry, unit) for entry, unit in pass_.pairing.pairs if entry.freezes]
    targets = targets_in(pass_.workspace, {u.path: pass_.files[u.path] for _, u in frozen}.values())
    for entry, unit in frozen:
        if (disposition := entry.disposition) and disposition.escalation:
            target, text = targets[unit.path].of(unit), entry.basis or disposition.meaning
            done = actions.escalate(
                matcher, target, disposition.escalation, text, short(pass_.baseline)
            )
            if done.result == "escalated":
                yield done.entry.reference


def _consume(pass_: Pass, matcher: IntakeMatcher) -> Iterator[str]:
    """Close the open citations in scope, but not those on a frozen or retained unit."""
    if not any(entry.kind == CITATION and entry.state == OPEN for entry in matcher.entries):
        return
    unsettled = {unit.id for e, unit in pass_.pairing.pairs if e.freezes or e.retained}
    for each in Locator(matcher, pass_.config, pass_.rule).everything(set(pass_.files)):
        line = each.unit.start_line if each.unit else each.line or 0
        in_scope = any(i.path == each.path and i.holds(line) for i in pass_.record.scope)
        is_open = each.entry.kind == CITATION and each.entry.state == OPEN
        if in_scope and is_open and not (each.unit and each.unit.id in unsettled):
            yield actions.consume(matcher, each.entry, short(pass_.baseline)).entry.reference


def _amend(pass_: Pass, intake: intakes.Intake) -> Escalated:
    matcher = IntakeMatcher(pass_.workspace, intake, pass_.baseline)
    _mark_rulings(pass_, matcher)
    return Escalated(list(_escalate(pass_, matcher)), list(_consume(pass_, matcher)))


def preview(pass_: Pass) -> Escalated:
    return _amend(pass_, intakes.load(pass_.intake_path))


@contextlib.contextmanager
def amending(pass_: Pass) -> Iterator[Escalated]:
    """Amend the intake, and undo that if the block fails. Its lock is left free for hooks."""
    if not pass_.intake.exists and not any(entry.freezes for entry in pass_.record.entries):
        yield Escalated()
        return
    with intakes.editing(pass_.intake_path) as intake:
        before, done = intake.data, _amend(pass_, intake)
    try:
        yield done
    except (CommentreeError, OSError):
        with files.locked(intake.path):
            if before != intake.data == intakes.load(intake.path).data:
                if intake.exists:
                    files.replace(intake.path, before)
                else:
                    os.unlink(intake.path)
        raise
