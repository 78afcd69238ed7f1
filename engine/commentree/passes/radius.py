"""The other comments that may share what is wrong with one."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from commentree.checking.audit import audit
from commentree.checking.lanes import dead_reference
from commentree.checking.lookup import unit_named
from commentree.checking.words.similarity import Words, similarity, words_of
from commentree.corpus.files import Problem
from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner
from commentree.passes.record import Entry, Record
from commentree.unit.model import Unit

Status = Literal["affected", "uncertain", "safe", "out-of-scope"]
Relation = Literal["same-text", "same-dead-name", "similar-text", "same-basis"]

_ORDER: tuple[Status, ...] = ("affected", "uncertain", "safe", "out-of-scope")
_PARTICULARS = re.compile(r"`[^`]*`|(?<=absent:)\s*\S+|\S*(?:[\d_(]|[a-z][A-Z]|\w\.\w)\S*")
_GROUNDS = re.compile(r"(?i)\b(absent(?=:)|signature|name|control flow|type)s?\b")
_DEAD = dead_reference.LANE.name


class Likeness(Struct, frozen=True):
    relation: Relation
    message: str


class RelatedUnit(Struct, frozen=True):
    status: Status
    unit: Unit
    evidence: list[Likeness]
    disposition: str | None
    """What the record says of the unit."""


class Searched(Struct, frozen=True):
    files: int
    units: int
    commit: str | None
    """The record's baseline, or None for the working tree."""
    relations: list[Relation]
    not_examined: list[str]


class Radius(Struct, frozen=True):
    sample: Unit
    matches: list[RelatedUnit]
    searched: Searched
    problems: list[Problem]


def radius(root: str, target: str, record: Record | None = None, folder: str = ".") -> Radius:
    """The comments like `target`, which is PATH:LINE or the start of a unit's or finding's id.

    With a record the search is of its baseline, which still has the comments that it removed.
    """
    options = Options(rule=record.unit_rule, rev=record.baseline_sha) if record else Options()
    scanner = Scanner([root], options)
    units = [unit for some in scanner.units() for unit in some]
    sample = unit_named(target, units, root, folder, options)
    links: dict[str, list[Likeness]] = {}
    entries = _entries(record, units) if record else {}
    gaps: list[str] = []
    for unit_id, link in (
        *_by_text(sample, units),
        *_by_dead_name(root, sample, options, gaps),
        *_by_basis(sample, entries),
    ):
        links.setdefault(unit_id, []).append(link)
    matches = [
        _match(unit, links[unit.id], record, entries.get(unit.id))
        for unit in units
        if unit.id in links and unit.id != sample.id
    ]
    relations: list[Relation] = ["same-text", "similar-text", "same-dead-name"]
    if record:
        relations.append("same-basis")
    searched = Searched(scanner.files_analysed, len(units), options.rev, relations, gaps)
    matches.sort(key=lambda match: _ORDER.index(match.status))
    return Radius(sample, matches, searched, scanner.problems)


def like_removals(root: str, unit_id: str, record: Record) -> list[RelatedUnit]:
    """The record's other removals that are in a unit's radius."""
    going = {entry.id for entry in record.entries if entry.goes}
    return [match for match in radius(root, unit_id, record).matches if match.unit.id in going]


def _entries(record: Record, units: Sequence[Unit]) -> dict[str, Entry]:
    """The record's entries by unit id. An entry written by hand is found by its line."""
    at = {(unit.path, unit.start_line): unit.id for unit in units}
    return {e.id or at.get((e.file, e.start), ""): e for e in record.entries}


def _by_text(sample: Unit, units: Sequence[Unit]) -> Iterator[tuple[str, Likeness]]:
    words, longest = words_of(sample.text), 4 * len(sample.text) + 80
    for unit in units:
        if unit.fingerprint == sample.fingerprint:
            yield unit.id, Likeness("same-text", "the same text")
        elif len(unit.text) < longest and (score := similarity(words, words_of(unit.text))):
            yield unit.id, Likeness("similar-text", f"{score:.0%} of the same words")


def _by_dead_name(
    root: str, sample: Unit, options: Options, gaps: list[str]
) -> Iterator[tuple[str, Likeness]]:
    report = audit(Scanner([root], options), [_DEAD])
    gaps += [f"dead names: {gap}" for gap in report.lanes[_DEAD].not_examined]
    found = [
        (finding.sites[0].unit, finding.claim) for finding in report.findings + report.suppressed
    ]
    claims = {claim for unit_id, claim in found if unit_id == sample.id}
    return (
        (unit_id, Likeness("same-dead-name", claim)) for unit_id, claim in found if claim in claims
    )


def _shape(basis: str) -> Words:
    return words_of(_PARTICULARS.sub(" ", basis))


def _grounds(basis: str) -> set[str]:
    return {word.lower() for word in _GROUNDS.findall(basis)}


def _by_basis(sample: Unit, entries: dict[str, Entry]) -> Iterator[tuple[str, Likeness]]:
    """Entries with the sample's disposition, and a basis of like wording or the same ground."""
    own = entries.get(sample.id)
    if own is None or not own.basis:
        return
    shape, grounds = _shape(own.basis), _grounds(own.basis)
    for unit_id, entry in entries.items():
        # A rejected entry is pending again, but it was a removal.
        is_alike = entry.disposition is own.disposition if own.disposition else entry.removes
        if is_alike and (
            entry.basis == own.basis
            or similarity(shape, _shape(entry.basis))
            or grounds & _grounds(entry.basis)
        ):
            yield unit_id, Likeness("same-basis", f"the same kind of basis: {entry.basis}")


def _match(
    unit: Unit, links: list[Likeness], record: Record | None, entry: Entry | None
) -> RelatedUnit:
    disposition = entry.disposition if entry else None
    status: Status = "uncertain"
    if record and not any(i.path == unit.path and i.holds(unit.start_line) for i in record.scope):
        status = "out-of-scope"
    elif unit.protected or (disposition and not disposition.removes) or (entry and entry.retained):
        status = "safe"
    elif any(link.relation in ("same-text", "same-dead-name") for link in links):
        status = "affected"
    return RelatedUnit(status, unit, links, disposition.name if disposition else None)
