"""Finds a pass's entries and their units by id."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from commentree.corpus.options import Options
from commentree.errors import CommentreeError
from commentree.passes.pairing import pair
from commentree.passes.record import Entry
from commentree.passes.state import Pass
from commentree.unit import lookup
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.findings import Finding

_SEE_IDS = "`commentree show` lists each unit's id."


def units_of(pass_: Pass, entries: Sequence[Entry]) -> list[Unit]:
    """The unit of each entry. Only their files are parsed."""
    files = pass_.parsed(entry.file for entry in entries)
    pairing = pair(entries, [unit for file in files.values() for unit in file.units])
    for entry in pairing.strays:
        why = files[entry.file].unread or "no such unit"
        raise CommentreeError(
            f"the entry for {entry.where} fits nothing at the baseline: {why}",
            "`commentree gate --pre` lists each mismatch.",
        )
    units = {id(entry): unit for entry, unit in pairing.pairs + pairing.repeats}
    return [units[id(entry)] for entry in entries]


def by_id(pass_: Pass) -> dict[str, Entry]:
    """The record's entries by id. The entries of a hand-written record get their ids here."""
    without_id = [entry for entry in pass_.record.entries if not entry.id]
    for entry, unit in zip(without_id, units_of(pass_, without_id), strict=True):
        entry.id = unit.id
    return {entry.id: entry for entry in pass_.record.entries}


def select(pass_: Pass, prefixes: Sequence[str]) -> list[Entry]:
    """The entry for each target: PATH:LINE, or the start of a unit's or a finding's id."""
    entries, found = by_id(pass_), []
    for prefix in prefixes:
        entry = entries.get(prefix) or lookup.find(prefix, entries, "unit", lambda e: e.where)
        found.append(entry or _at_place(pass_, prefix) or _of_finding(pass_, prefix, entries))
    return found


def _at_place(pass_: Pass, target: str) -> Entry | None:
    """The entry at PATH:LINE, with the line counted at the baseline."""
    from commentree.checking.lookup import place_of

    workspace = pass_.workspace
    if not (place := place_of(target, workspace.root, workspace.full(workspace.folder))):
        return None
    there = [e for e in pass_.record.entries if e.file == place[0] and e.start <= place[1] <= e.end]
    if len(there) == 1:
        return there[0]
    has = "several units" if there else "no unit"
    raise CommentreeError(f"this pass has {has} at {target}", _SEE_IDS)


def _of_finding(pass_: Pass, typed: str, entries: dict[str, Entry]) -> Entry:
    from commentree.checking.lookup import finding_with_id, recall

    if re.fullmatch("[0-9a-f]{4,16}", typed.lower()):
        recent = recall(pass_.workspace.root, [typed], Options(rule=pass_.rule.name))
        finding = finding_with_id(typed, recent or _findings_in(pass_))
        for site in finding.sites if finding else ():
            if site.unit in entries:
                return entries[site.unit]
    raise CommentreeError(f"no unit of this pass has the id {typed!r}", _SEE_IDS)


@lru_cache(maxsize=1)
def _findings_in(pass_: Pass) -> list["Finding"]:
    """Every lane's findings in the pass's files. A file of judgements may need them many times."""
    from commentree.checking.audit import audit
    from commentree.corpus.scanner import Scanner

    paths = [pass_.workspace.full(path) for path in {entry.file for entry in pass_.record.entries}]
    if not paths:
        return []
    scanner = Scanner(
        paths, Options(rule=pass_.rule.name, rev=pass_.baseline), shares=pass_.workspace.reader
    )
    report = audit(scanner, ["all"])
    return report.findings + report.suppressed
