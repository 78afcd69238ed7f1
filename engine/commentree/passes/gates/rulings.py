"""What the intake allows, forbids and must hold."""

from collections.abc import Iterable, Iterator, Sequence

from commentree.git import worktree
from commentree.passes.citations import Flaw
from commentree.passes.gates.verdict import GateFinding, fail, missing, note
from commentree.passes.intake.actions import CONSUMED, FIXED
from commentree.passes.intake.escalation import RULED, Escalation, split_reference
from commentree.passes.intake.file import Intake
from commentree.passes.intake.matching import IntakeMatcher
from commentree.passes.pairing import pair
from commentree.passes.record import REJECTED, Entry, dispositions
from commentree.passes.state import Pass
from commentree.phrases import plural
from commentree.unit.model import Unit

_ASK = "A person rules with `commentree intake rule KEY --remove`; until then the comment stays."


def _about(
    pass_: Pass, intake: Intake, units: Iterable[Unit], exactly: bool = False
) -> dict[str, list[Escalation]]:
    """An intake's entries on the files of these units, by unit id."""
    files = pass_.parsed(unit.path for unit in units).values()
    return IntakeMatcher(pass_.workspace, intake, pass_.baseline).by_unit(files, exactly)


def _escalations(pass_: Pass, units: Sequence[Unit]) -> dict[str, list[Escalation]]:
    """The entries on these units, with any that a tracked intake has lost since the baseline."""
    path = pass_.workspace.inside(pass_.intake_path)
    before = pass_.revision.load(path) if path else None
    earlier = _about(pass_, Intake(pass_.intake_path, before), units)
    return earlier | _about(pass_, pass_.intake, units)


def _flaw(pass_: Pass, escalation: Escalation) -> str | None:
    """Why an entry allows no removal, or None if it allows this pass one."""
    applied = escalation.get("applied").lower()
    if escalation.action == CONSUMED:
        return "its intake entry is a citation that a pass consumed, which is no ruling"
    if escalation.state != RULED or not escalation.get("ruling"):
        return f"its intake entry is {escalation.state}, and holds no ruling to remove it"
    if escalation.action not in ("", "remove"):
        return f"its ruling says action={escalation.action}"
    own = (pass_.baseline, pass_.stored.baseline_sha.lower())  # They differ in a merge queue.
    if applied and not (len(applied) >= 4 and any(sha.startswith(applied) for sha in own)):
        return f"its ruling was already applied by the pass {applied}"
    return None


def _names_a_twin(pass_: Pass, escalation: Escalation, unit: Unit) -> bool:
    """Whether the entry's line is that of another comment with the same words and symbol."""
    line = split_reference(escalation.reference)[1] or 0
    return line not in unit.line_range and any(
        (twin.fingerprint, twin.symbol) == (unit.fingerprint, unit.symbol)
        for twin in pass_.file(unit.path).units_on(line)
    )


def _frozen_twins(pass_: Pass, units: Sequence[Unit]) -> dict[str, str]:
    """By id, why the escalation of another unit will hold each of these back, where it will."""
    files = pass_.parsed(unit.path for unit in units)
    frozen = [entry for entry in pass_.record.entries if entry.freezes and entry.file in files]
    pairs = pair(frozen, [unit for file in files.values() for unit in file.units]).pairs
    twins = {(twin.path, twin.fingerprint, twin.symbol): twin for _, twin in pairs}
    return {
        unit.id: f"it shares its escalation with the same comment at line {twin.start_line}"
        for unit in units
        if (twin := twins.get((unit.path, unit.fingerprint, unit.symbol), unit)).id != unit.id
    }


def _rests_on_copies(pass_: Pass) -> bool:
    """Whether the intake is on another machine. One that git would track is merely empty."""
    if pass_.intake.exists:
        return False
    path = pass_.config.values.intake_path and pass_.workspace.inside(pass_.intake_path)
    return not path or bool(worktree.ignored(pass_.repository, [path]))


def _copies(pass_: Pass) -> Intake:
    lines = [f"- {e.ruling.removeprefix('- ')}\n" for e in pass_.record.entries if e.ruling]
    return Intake(pass_.intake_path, "".join(dict.fromkeys(lines)).encode(errors="replace"))


def _claimed(pass_: Pass, removals: Sequence[tuple[Entry, Unit]]) -> dict[str, Escalation | str]:
    """By unit id, for each `ruled → apply`: its own ruling, or why it has none."""
    ruled = [unit for entry, unit in removals if entry.disposition is dispositions.RULED]
    intake = _copies(pass_) if ruled and _rests_on_copies(pass_) else pass_.intake
    about = _about(pass_, intake, ruled, exactly=True)
    found: dict[str, Escalation | str] = {}
    taken: set[int] = set()
    for unit in ruled:
        own = [e for e in about.get(unit.id, ()) if not _names_a_twin(pass_, e, unit)]
        own = [escalation for escalation in own if escalation.number not in taken]
        sound = (escalation for escalation in own if not _flaw(pass_, escalation))
        none = (own and _flaw(pass_, own[0])) or f"{pass_.intake_path} has no ruling on this unit"
        found[unit.id] = ruling = next(sound, none)
        if isinstance(ruling, Escalation):
            taken.add(ruling.number)
    return found


def used(pass_: Pass, removals: Sequence[tuple[Entry, Unit]]) -> dict[str, Escalation]:
    """The ruling that allows each `ruled → apply` removal, by unit id."""
    claimed = _claimed(pass_, removals)
    return {id_: found for id_, found in claimed.items() if isinstance(found, Escalation)}


def holds(pass_: Pass, removals: Sequence[tuple[Entry, Unit]]) -> Iterator[Flaw]:
    """What stands against these removals. `judge` warns of it, and the gates fail on it."""
    units = [unit for _, unit in removals]
    claimed, escalations = _claimed(pass_, removals), _escalations(pass_, units)
    twins = _frozen_twins(pass_, units)
    for entry, unit in removals:
        if isinstance(why := claimed.get(unit.id), str):
            yield Flaw(entry, f"`{dispositions.RULED.name}` has no ruling: {why}", _ASK)
        if reason := entry.extra.get(REJECTED):
            remedy = "Keep it or freeze it, and run `commentree apply --commit`."
            yield Flaw(entry, f"a reviewer rejected this removal: {reason}", remedy)
        own = escalations.get(unit.id, ())
        yield from (Flaw(entry, each.hold, _ASK) for each in own if each.hold)
        if unit.id in twins and all(each.action == FIXED for each in own):
            yield Flaw(entry, twins[unit.id], "Keep it, or judge both alike.")


def faults(pass_: Pass, removals: Sequence[tuple[Entry, Unit]]) -> Iterator[GateFinding]:
    """The holds on these removals, and on each unit for which the record claims a ruling."""
    ruled = [(e, unit) for e, unit in pass_.removals if e.disposition is dispositions.RULED]
    checked = list({unit.id: (entry, unit) for entry, unit in (*ruled, *removals)}.values())
    for entry, cause, remedy, _ in holds(pass_, checked):
        yield fail(f"this unit may not be removed: {cause}", remedy, entry.file, entry.start)
    copied = {} if pass_.intake.exists else used(pass_, checked)
    for unit in (unit for _, unit in checked if unit.id in copied):
        message = "there is no intake file here, so the ruling rests on the record's copy"
        yield missing(message, "The reviewer must confirm it.", unit.path, unit.start_line)
    yield from map(note, pass_.intake.warnings if removals else ())


def unescalated(pass_: Pass) -> Iterator[GateFinding]:
    frozen = [unit for entry, unit in pass_.pairing.pairs if entry.freezes]
    if frozen and not pass_.intake.exists:
        yield missing(
            f"there is no intake file at {pass_.intake_path}, so the escalation of "
            f"{plural(len(frozen), 'frozen unit')} cannot be checked",
            "Run the gate where the intake is, or give --intake.",
        )
    elif frozen:
        escalated = _about(pass_, pass_.intake, frozen)
        for unit in frozen:
            if unit.id not in escalated:
                message = "this frozen unit was never escalated: the intake has no entry for it"
                yield fail(message, "Run `commentree escalate`.", unit.path, unit.start_line)
