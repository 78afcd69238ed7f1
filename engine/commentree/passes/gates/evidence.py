"""Checks that each basis cites what it must, and that each judgement was carried out."""

import re
from collections import defaultdict
from collections.abc import Iterator

from commentree.passes.citations import cites_only_itself, flaws
from commentree.passes.gates import footprint, rulings
from commentree.passes.gates.verdict import GateFinding, advise, fail, gate, ok
from commentree.passes.record import Entry, dispositions
from commentree.passes.state import Pass
from commentree.phrases import plural

_PASTED = 5


@gate("evidence")
def of_bases(pass_: Pass) -> Iterator[GateFinding]:
    judged = [(entry, unit.text) for entry, unit in pass_.pairing.pairs]
    for flaw in flaws(pass_, judged):
        report = advise if flaw.uncited and not pass_.author.is_strict else fail
        yield report(flaw.cause, flaw.remedy, flaw.entry.file, flaw.entry.start)
    sharing: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in pass_.record.entries:
        sharing[" ".join(entry.basis.casefold().split())].append(entry)
    for basis, (first, *others) in sharing.items():
        if basis and len(others) + 1 >= _PASTED:
            message = f"the same basis is pasted on {len(others) + 1} entries: {first.basis!r}"
            yield advise(message, "Give each unit its own.", first.file, first.start)
    if weakly := [e for e, unit in pass_.pairing.pairs if cites_only_itself(e, unit.placement)]:
        message = f"{plural(len(weakly), 'keep cites', 'keeps cite')} only the comment's own lines"
        remedy = "Cite the code that shows the comment to be true."
        yield advise(message, remedy, weakly[0].file, weakly[0].start)
    yield ok("the bases cite what they must")


@gate("evidence")
def of_consequences(pass_: Pass) -> Iterator[GateFinding]:
    yield from rulings.unescalated(pass_)
    gone = {unit.id for _, unit in pass_.removed}
    for entry, unit in pass_.removals:
        if unit.id not in gone:
            remedy = "Run `commentree apply`, or give the entry `retained` with the reason."
            yield advise("this unit is to go, but is still there", remedy, entry.file, entry.start)
    yield from _relocations(pass_)
    yield ok("each frozen unit is escalated, and each relocation reached a decision record")


def _long_words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold()))


def _relocations(pass_: Pass) -> Iterator[GateFinding]:
    moved = [(e, unit) for e, unit in pass_.removed if e.disposition is dispositions.ADR]
    gains = {
        path: b"\n".join(footprint.gained(pass_, path, change) or ()).decode(errors="replace")
        for path, change in (pass_.states[-1].changes.items() if moved else ())
        if pass_.outputs.is_decision_record(path)
    }
    for entry, unit in moved:
        added = gains.get(entry.adr, "") if entry.adr else "\n".join(gains.values())
        remedy, own = f"Add it to a file in {pass_.settings.adr_dir}.", _long_words(unit.text)
        if not added.strip():
            message = "this comment was relocated, but no decision record (ADR) gained text"
            yield fail(message, remedy, entry.file, entry.start)
        elif own and not any(word in added.casefold() for word in own):
            message = "this comment was relocated, but the decision record has none of its words"
            yield advise(message, remedy, entry.file, entry.start)
