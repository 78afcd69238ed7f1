"""Gates a pass and builds its review. A unit counts as removed if it went, claimed or not."""

from collections import defaultdict

from msgspec.structs import replace

from commentree.checking.findings import Finding
from commentree.corpus.workspace import Workspace
from commentree.git import history
from commentree.passes import challenge, open_record
from commentree.passes.audit_evidence import evidence_for
from commentree.passes.gates import bounds, combined, footprint, guarding, rulings
from commentree.passes.gates.combined import Request
from commentree.passes.gates.verdict import GateFinding
from commentree.passes.record import Entry
from commentree.passes.record.storage import Stored
from commentree.passes.review import excerpts, sample
from commentree.passes.review.listing import MarkedSpan, crowded_excerpts, listings
from commentree.passes.review.model import Addition, Item, Review
from commentree.passes.state import Pass
from commentree.syntax.decoding import Source
from commentree.unit.model import Unit


def review(workspace: Workspace, stored: Stored, request: Request) -> Review:
    gated = combined.gate(workspace, stored, request)
    commit = history.describe(workspace.repository, gated.verdict.commit or workspace.head())
    bare = Review(verdict=gated.verdict, commit=commit)
    if (pass_ := gated.pass_) is None:
        return bare
    marks = _marks(pass_)
    gone = {mark.unit for each in marks.values() for mark in each if mark.gone}
    sampled = _sampled(pass_)
    shown = gone | sampled | {unit.id for entry, unit in pass_.pairing.pairs if entry.freezes}
    files = [file for file in pass_.files.values() if any(u.id in shown for u in file.units)]
    listed = listings(workspace, files, marks)
    additions = _additions(pass_)
    lines = excerpts.choose(pass_, shown, listed)
    units = [unit for file in files for unit in file.units if unit.id in shown]
    evidence, warnings = evidence_for(pass_, units)
    items = _items(pass_, gone, sampled, lines, additions, bare.problems, evidence)
    relocated = {moved.path for item in items for moved in item.relocations}
    return replace(
        bare,
        record=pass_.record,
        record_name=open_record.name_of(stored),
        commits=[step.commit for step in pass_.steps],
        dirty=bool(pass_.dirty),
        items=items,
        listings=listed,
        crowded=crowded_excerpts(listed),
        additions=[each for path, each in additions.items() if path not in relocated],
        caps=bounds.usage(pass_),
        warnings=(*warnings, *gated.verdict.warnings),
    )


def _marks(pass_: Pass) -> dict[str, list[MarkedSpan]]:
    compared = [pass_.compare(state) for state in pass_.states]
    marks: defaultdict[str, list[MarkedSpan]] = defaultdict(list)
    for path, file in pass_.files.items():
        comparisons = [each[path] for each in compared if path in each]
        for unit in file.units:
            outcomes = [outcome for each in comparisons for outcome in pass_.outcomes(unit, each)]
            lost = {o.old.start_byte for o in outcomes if o.fate in ("removed", "reworded")}
            spans = {(o.old.start_byte, o.old.end_byte) for o in outcomes} or pass_.spans(unit)
            marks[path] += [MarkedSpan(start, end, unit.id, start in lost) for start, end in spans]
    return marks


def _sampled(pass_: Pass) -> set[str]:
    drawn = set(map(id, sample.draw(pass_.record, bounds.spot_checks(pass_))))
    return {unit.id for entry, unit in pass_.pairing.pairs if id(entry) in drawn}


def _items(
    pass_: Pass,
    gone: set[str],
    sampled: set[str],
    shown: dict[str, list[int]],
    additions: dict[str, Addition],
    problems: list[GateFinding],
    evidence: dict[str, list[Finding]],
) -> list[Item]:
    entries = {unit.id: entry for entry, unit in pass_.pairing.pairs}
    units = [unit for file in pass_.files.values() for unit in file.units]
    listed = shown.keys() | {unit.id for entry, unit in pass_.pairing.pairs if entry.removes}
    guarded = pass_.guarded([unit for unit in units if unit.id in listed])
    escalated = pass_.matcher.by_unit(pass_.files.values())
    used = rulings.used(pass_, pass_.removed)
    committed, further = challenge.stored_answers(pass_)
    opinions = {each.unit.id: each for each in challenge.opinions(pass_, committed + further)}
    findings = defaultdict(list)
    for finding in problems:
        if finding.gate != guarding.NAME:
            findings[finding.path, finding.line].append(finding)

    def item(unit: Unit, entry: Entry | None) -> Item:
        return Item(
            unit=unit,
            entry=entry,
            gone=unit.id in gone,
            sampled=unit.id in sampled,
            guarded=guarded.get(unit.id),
            shown=shown.get(unit.id, []),
            cited=excerpts.in_own_file(pass_, unit),
            cited_elsewhere=excerpts.in_other_files(pass_, unit) if unit.id in shown else [],
            relocations=_relocations(pass_, entry, additions) if entry and unit.id in gone else [],
            findings=findings[unit.path, unit.start_line],
            escalations=escalated.get(unit.id, []),
            ruling=used.get(unit.id),
            opinion=opinions.get(unit.id) if committed or further else None,
            evidence=evidence.get(unit.id, []),
        )

    return [item(u, entries.get(u.id)) for u in units if u.id in entries or u.id in gone]


def _additions(pass_: Pass) -> dict[str, Addition]:
    return {
        path: Addition(path, "\n".join(Source(b"\n".join(lines)).lines()).strip("\n"))
        for path, change in pass_.states[-1].changes.items()
        if not pass_.is_bookkeeping(path, change)
        and (lines := footprint.gained(pass_, path, change))
    }


def _relocations(pass_: Pass, entry: Entry, additions: dict[str, Addition]) -> list[Addition]:
    """Where an entry's text went. If the record does not say, any unclaimed addition counts."""
    if entry.adr:
        return [additions[entry.adr]] if entry.adr in additions else []
    if not entry.disposition or entry.disposition.effect != "relocated":
        return []
    claimed = {other.adr for other in pass_.record.entries}
    return [
        addition
        for path, addition in additions.items()
        if path not in claimed and pass_.outputs.is_decision_record(path)
    ]
