"""Findings that someone has accepted, in `.consolidation/suppressions.json`."""

import datetime
import json
import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct, structs

from commentree.audit.findings import Finding, Site, finding_id
from commentree.consolidation import files
from commentree.corpus.trees import Tree, shown
from commentree.errors import CommentreeError
from commentree.syntax.decoding import Source

PATH = ".consolidation/suppressions.json"
_NEARBY_LINES = 2


class Suppression(Struct, frozen=True, kw_only=True):
    id: str = ""
    """For people to search by. A match rests on the check, the claim and the units."""
    check: str
    claim: str
    sites: tuple[Site, ...]
    reason: str
    date: str

    @property
    def key(self) -> str:
        return finding_id(self.check, self.claim, [site.unit for site in self.sites])


class _File(Struct):
    suppressions: list[Suppression]
    schema: int = 1


class SortedOut(NamedTuple):
    open: list[Finding]
    silent: list[Finding]
    unused: list[Suppression]


def location(tree: Tree) -> str:
    """Outside git, the nearest folder that has the file, or else the current one if it is above."""
    folder = tree.root
    while not tree.repository and not os.path.exists(os.path.join(folder, PATH)):
        if folder == (folder := os.path.dirname(folder)):
            here = os.path.realpath(os.curdir)
            return os.path.join(here if tree.root.startswith(here + os.sep) else tree.root, PATH)
    return os.path.join(folder, PATH)


def load(tree: Tree) -> list[Suppression]:
    if tree.repository and tree.repository.bare and tree.commit:
        data = tree.repository.read_path(tree.commit, PATH)
        return [] if data is None else _parse(data, PATH)
    try:
        with open(location(tree), "rb") as file:
            return _parse(file.read(), shown(location(tree)))
    except (FileNotFoundError, NotADirectoryError):
        return []


def _parse(data: bytes, name: str) -> list[Suppression]:
    remedy = "Mend it by hand, or restore it with git."
    try:
        # msgspec refuses the escapes that stand for a file name that is not UTF-8.
        stored = msgspec.convert(json.loads(Source(data).view), _File)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise CommentreeError(f"{name} is not valid: {error}", remedy) from error
    if stored.schema != 1:
        raise CommentreeError(f"{name} has schema {stored.schema}", "Upgrade commentree.")
    if not all(entry.sites for entry in stored.suppressions):
        raise CommentreeError(f"{name} has an entry with no site", remedy)
    return stored.suppressions


def sort_out(findings: Sequence[Finding], entries: Iterable[Suppression]) -> SortedOut:
    """An entry with no exact match may claim one finding, as the reworded form of its own."""
    waiting = {entry.key: entry for entry in entries}
    silent = [
        structs.replace(finding, reason=waiting.pop(finding.id).reason)
        for finding in findings
        if finding.id in waiting
    ]
    silenced = {finding.id for finding in silent}
    still_open = {finding.id: finding for finding in findings if finding.id not in silenced}
    for finding, entry in _near_matches(list(still_open.values()), list(waiting.values())):
        if entry.key in waiting and not still_open[finding.id].status:
            del waiting[entry.key]
            still_open[finding.id] = structs.replace(
                finding, status="needs-reconfirmation", reason=entry.reason, replaces=entry.key
            )
    return SortedOut(list(still_open.values()), silent, list(waiting.values()))


def _near_matches(
    findings: list[Finding], entries: list[Suppression]
) -> list[tuple[Finding, Suppression]]:
    """The likeliest pairs first."""
    in_file: dict[tuple[str, str], list[tuple[Finding, Site]]] = {}
    for finding in findings if entries else ():
        for site in finding.sites:
            in_file.setdefault((finding.check, site.path), []).append((finding, site))
    ranked = []
    for entry in entries:
        for old in entry.sites:
            for finding, new in in_file.get((entry.check, old.path), ()):
                same_unit, distance = old.unit == new.unit, abs(old.start_line - new.start_line)
                same_claim = finding.claim == entry.claim
                same_place = old.symbol == new.symbol and (
                    same_claim or old.symbol or distance <= _NEARBY_LINES
                )
                if same_unit or (same_place and len(entry.sites) == 1):
                    ranked.append(((not same_unit, not same_claim, distance), finding, entry))
    return [(finding, entry) for _, finding, entry in sorted(ranked, key=lambda each: each[0])]


def update(
    tree: Tree, accepted: Sequence[Finding], reason: str, dropped: Iterable[Suppression] = ()
) -> None:
    """Accepting a finding that needs reconfirmation replaces the entry that it had outgrown."""
    today = datetime.date.today().isoformat()
    with files.locked(location(tree)):
        entries = {entry.key: entry for entry in load(tree)}
        for entry in dropped:
            entries.pop(entry.key, None)
        for finding in accepted:
            entries.pop(finding.replaces or "", None)
            sites = tuple(structs.replace(site, root=None) for site in finding.sites)
            entries[finding.id] = Suppression(
                id=finding.id,
                check=finding.check,
                claim=finding.claim,
                sites=sites,
                reason=reason,
                date=today,
            )
        ordered = sorted(entries.values(), key=lambda e: (e.sites[0].path, e.check, e.key))
        text = json.dumps({"schema": 1, "suppressions": msgspec.to_builtins(ordered)}, indent=2)
        files.replace(location(tree), f"{text}\n".encode())
