"""Findings that someone has accepted, in `.consolidation/suppressions.json`."""

import datetime
import json
import os
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct, structs

from commentree import files
from commentree.checking import lanes
from commentree.checking.findings import Finding, Site, finding_id
from commentree.corpus.paths import relative
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.git import worktree
from commentree.phrases import shown
from commentree.syntax.decoding import Source

PATH = ".consolidation/suppressions.json"
_NEARBY_LINES = 2


class Suppression(Struct, frozen=True, kw_only=True):
    id: str = ""
    """The finding's id, to search by. A match rests on the check, the claim and the units."""
    check: str
    claim: str
    sites: tuple[Site, ...]
    reason: str
    date: str

    @property
    def key(self) -> str:
        return finding_id(self.check, self.claim, [site.unit for site in self.sites])


WithSites = TypeVar("WithSites", Finding, Suppression)


class _SuppressionsFile(Struct):
    suppressions: list[Suppression]
    schema: int = 1


class MatchedFindings(NamedTuple):
    open: list[Finding]
    suppressed: list[Finding]
    unused: list[Suppression]


def home(tree: Revision) -> str:
    """The folder from which the paths in the suppressions file start.

    Outside git it is the nearest folder that has that file, or else the current one if it is above.
    """
    folder = tree.root
    while not tree.repository and not os.path.exists(os.path.join(folder, PATH)):
        parent = os.path.dirname(folder)
        if parent == folder:
            here = os.path.realpath(os.curdir)
            return here if tree.root.startswith(here + os.sep) else tree.root
        folder = parent
    return folder


def location(tree: Revision) -> str:
    return os.path.join(home(tree), PATH)


def _prefix(tree: Revision) -> str:
    between = relative(tree.root, home(tree))
    return f"{between}/" if between else ""


def _moved(each: WithSites, old: str, new: str) -> WithSites:
    sites = (structs.replace(s, path=new + s.path.removeprefix(old), root=None) for s in each.sites)
    return structs.replace(each, sites=tuple(sites))


def from_home(tree: Revision, found: Iterable[WithSites]) -> list[WithSites]:
    """The findings or entries, with their paths as the suppressions file stores them."""
    prefix = _prefix(tree)
    return [_moved(each, "", prefix) for each in found]


def load(tree: Revision) -> list[Suppression]:
    """The entries that lie in the tree, with today's paths from its root."""
    prefix = _prefix(tree)
    inside = (e for e in _stored(tree) if all(site.path.startswith(prefix) for site in e.sites))
    return [_moved(entry, prefix, "") for entry in inside]


def _stored(tree: Revision) -> list[Suppression]:
    """The file's entries, each following its files to their later names."""
    entries = _as_written(tree)
    paths = {site.path for entry in entries for site in entry.sites}
    gone = {p for p in paths if tree.commit or not os.path.lexists(os.path.join(tree.root, p))}
    if not gone or tree.repository is None:
        return entries
    from commentree.git import renames

    names = renames.follow(tree.repository, gone, tree.commit)
    return [
        structs.replace(
            entry,
            sites=tuple(structs.replace(s, path=names.get(s.path, s.path)) for s in entry.sites),
        )
        for entry in entries
    ]


def _as_written(tree: Revision) -> list[Suppression]:
    if tree.repository and tree.repository.bare and tree.commit:
        data = tree.load(PATH)
        return [] if data is None else _parse(data, PATH)
    try:
        with open(location(tree), "rb") as file:
            return _parse(file.read(), shown(location(tree)))
    except (FileNotFoundError, NotADirectoryError):
        data = worktree.read_absent(location(tree))
        return [] if data is None else _parse(data, PATH)


def _parse(data: bytes, name: str) -> list[Suppression]:
    remedy = "Mend it by hand, or restore it with git."
    try:
        # msgspec refuses the escapes that stand for a file name that is not UTF-8.
        stored = msgspec.convert(json.loads(Source(data).view), _SuppressionsFile, strict=False)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise CommentreeError(f"{name} is not valid: {error}", remedy) from error
    if stored.schema != 1:
        raise CommentreeError(f"{name} has schema {stored.schema}", "Upgrade commentree.")
    if not all(entry.sites for entry in stored.suppressions):
        raise CommentreeError(f"{name} has an entry with no site", remedy)
    return stored.suppressions


def _lane(each: WithSites) -> str:
    """The name under which a lane's findings are matched: its own, or that of the wider lane."""
    lane = lanes.built_in().get(each.check)
    return lane.part_of.name if lane and lane.part_of else each.check


def _claim(each: WithSites) -> str:
    """A lane that has one claim may have had others, which stand for it."""
    lane = lanes.built_in().get(each.check)
    return (lane and lane.claim) or each.claim


def _by_id(each: WithSites) -> Hashable:
    """Outside git an id rests on the folder that was named, so two files can share one."""
    return _lane(each), _claim(each), frozenset((site.path, site.unit) for site in each.sites)


def _by_words(each: WithSites) -> Hashable:
    """A unit's id changes when it gains or loses a twin, and with the folder that was named."""
    sites = Counter((site.path, site.fingerprint or site.unit, site.symbol) for site in each.sites)
    return _lane(each), _claim(each), frozenset(sites.items())


def match(findings: Sequence[Finding], entries: Iterable[Suppression]) -> MatchedFindings:
    """Pair each entry with one finding: its own, or failing that the reworded form of its own."""
    waiting = {_by_id(entry): entry for entry in entries}
    still_open, reasons = {finding.id: finding for finding in findings}, dict[str, str]()
    for identify in (_by_id, _by_words) if waiting else ():
        offered: dict[Hashable, list[Hashable]] = {}
        for key, entry in waiting.items():
            offered.setdefault(identify(entry), []).append(key)
        for finding in list(still_open.values()):
            if keys := offered.get(identify(finding)):
                reasons[still_open.pop(finding.id).id] = waiting.pop(keys.pop()).reason
    for finding, entry in _near_matches(list(still_open.values()), list(waiting.values())):
        if not still_open[finding.id].status and _by_id(entry) in waiting:
            del waiting[_by_id(entry)]
            still_open[finding.id] = structs.replace(
                finding, status="needs-reconfirmation", reason=entry.reason, replaces=entry.key
            )
    suppressed = [structs.replace(f, reason=reasons[f.id]) for f in findings if f.id in reasons]
    return MatchedFindings(list(still_open.values()), suppressed, list(waiting.values()))


def _near_matches(
    findings: list[Finding], entries: list[Suppression]
) -> list[tuple[Finding, Suppression]]:
    """Findings that may be a changed form of an entry, the likeliest pairs first."""
    in_file: dict[tuple[str, str], list[tuple[Finding, Site]]] = {}
    for finding in findings if entries else ():
        for site in finding.sites:
            in_file.setdefault((_lane(finding), site.path), []).append((finding, site))
    ranked = []
    for entry in entries:
        for old in entry.sites:
            for finding, new in in_file.get((_lane(entry), old.path), ()):
                same_unit, distance = old.unit == new.unit, abs(old.start_line - new.start_line)
                same_claim = finding.claim == entry.claim
                same_place = old.symbol == new.symbol and (
                    same_claim or old.symbol or distance <= _NEARBY_LINES
                )
                if same_unit or (same_place and len(entry.sites) == 1):
                    ranked.append(((not same_unit, not same_claim, distance), finding, entry))
    return [(finding, entry) for _, finding, entry in sorted(ranked, key=lambda each: each[0])]


def on_accepted_comment(
    entries: Iterable[Suppression], tree: Revision
) -> Callable[[Finding], bool]:
    """Tells a finding whose comment someone chose to keep, for any lane and in any wording.

    If its file is gone and git knows no new name for it, the comment may be in any file.
    """
    sites = [site for entry in entries for site in entry.sites]
    gone = {path for path in {site.path for site in sites} if not tree.exists(path)}
    kept = {(None if s.path in gone else s.path, s.fingerprint, s.symbol) for s in sites}
    return lambda f: (
        bool(f.status)
        or any((path, s.fingerprint, s.symbol) in kept for s in f.sites for path in (s.path, None))
    )


def update(
    tree: Revision, accepted: Sequence[Finding], reason: str, dropped: Iterable[Suppression] = ()
) -> None:
    """Add and drop entries, given `from_home`. A changed finding replaces its earlier entry."""
    today = datetime.date.today().isoformat()
    replaced = {(f.replaces, site.path) for f in accepted for site in f.sites}
    with files.locked(location(tree)):
        entries = {
            _by_id(entry): entry
            for entry in _stored(tree)
            if replaced.isdisjoint((entry.key, site.path) for site in entry.sites)
        }
        for entry in dropped:
            entries.pop(_by_id(entry), None)
        for finding in accepted:
            entries[_by_id(finding)] = Suppression(
                id=finding.id,
                check=finding.check,
                claim=finding.claim,
                sites=finding.sites,
                reason=reason,
                date=today,
            )
        ordered = sorted(entries.values(), key=lambda e: (e.sites[0].path, e.check, e.key))
        text = json.dumps({"schema": 1, "suppressions": msgspec.to_builtins(ordered)}, indent=2)
        files.replace(location(tree), f"{text}\n".encode())
