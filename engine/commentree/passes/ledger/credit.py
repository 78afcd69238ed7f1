"""Counts each file's units, and those of them that past passes judged."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from time import gmtime, strftime
from typing import Literal

from commentree.config.governing import Config
from commentree.corpus.discovery.listing import Listing
from commentree.corpus.files import File, judgeable
from commentree.corpus.options import Options
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.corpus.scanner import Scanner
from commentree.corpus.workspace import Workspace
from commentree.git import renames
from commentree.passes.carrying import Carried, carry
from commentree.passes.citations import cites_only_itself
from commentree.passes.ledger.past_passes import PastPass, in_history
from commentree.passes.ledger.rows import LedgerRow
from commentree.passes.pairing import pending_entries
from commentree.passes.record import Entry
from commentree.unit.model import Unit

Status = Literal["examined", "self-cited", "stale"]
"""A `self-cited` unit was examined, but kept on a basis that cites only the comment itself."""
_WEAKEST_FIRST: tuple[Status, ...] = ("stale", "self-cited", "examined")

_WORD, _TELLING_WORDS = re.compile(r"\w+"), 3


def coverage(
    disk: Revision, scanner: Scanner, passes: list[PastPass]
) -> tuple[list[LedgerRow], dict[str, int]]:
    """A row for each file that the scanner finds, and the time of each file's last pass."""
    credit, counts = _credit(disk, scanner, passes)
    return [credit.row(path, units) for path, units in counts.items()], credit.last_pass


def examined(workspace: Workspace, config: Config, rule: str, paths: list[str]) -> set[str]:
    """The ids of the units in some files on disk that need no new judgement."""
    named = [workspace.full(path) for path in paths]
    scanner = Scanner(named, Options(rule=rule), config, workspace.reader)
    with scanner.reader:
        credit, _ = _credit(workspace.at(None, config), scanner, in_history(workspace, []))
        statuses = (each for path in paths for each in credit.statuses(path).items())
        return {id_ for id_, status in statuses if status != "stale"}


def _credit(
    disk: Revision, scanner: Scanner, passes: list[PastPass]
) -> tuple["_Credit", dict[str, int]]:
    """What the passes grant, and how many units a pass would judge in each of the scan's files."""
    credit = _Credit(disk, scanner.reader, scanner.rule)
    judged = {entry.file for each in passes for entry in each.judged}
    gone = {path for path in judged if not os.path.lexists(f"{disk.root}/{path}")}
    renamed = renames.follow(disk.need_git(), gone, None)
    missing = [credit.in_place(each, renamed) for each in passes]
    wanted = {entry.fingerprint for entries in missing for entry in entries}
    counts, holders = {}, defaultdict(set)
    for file in scanner.files(with_units=bool(wanted)):
        protected = 0 if file.rule.legacy else sum(cell.protected for cell in file.summary.cells)
        counts[file.path] = sum(cell.units for cell in file.summary.cells) - protected
        for fingerprint in wanted.intersection(file.fingerprints()):
            holders[fingerprint].add(file.path)
    for each, entries in zip(passes, missing, strict=True):
        if paths := {path for entry in entries for path in holders[entry.fingerprint]}:
            credit.elsewhere(each, entries, sorted(paths))
    return credit, counts


class _Credit:
    """The status that the passes so far give to today's units."""

    def __init__(self, disk: Revision, reader: Reader, rule: str) -> None:
        self._disk, self._reader, self._rule = disk, reader, rule
        self._today: defaultdict[str, dict[str, File]] = defaultdict(dict)
        """The files read so far, by rule and path."""
        self._granted = defaultdict[str, defaultdict[str, dict[str, Status]]](
            lambda: defaultdict(dict)
        )
        """By path, rule and unit id."""
        self.last_pass: dict[str, int] = {}

    def _rule_of(self, source: PastPass) -> str:
        name = source.record.unit_rule
        return name if name in self._disk.config.rules else self._rule

    def _read(self, revision: Revision, rule: str, paths: list[str]) -> dict[str, File]:
        listing = Listing(revision, Options(), paths, paths, self._disk.config.rule(rule))
        return {file.path: file for file in self._reader.read(listing, code=True)}

    def _files(self, rule: str, paths: Iterable[str]) -> dict[str, File]:
        """Today's files at these paths. None is read twice, nor through a link."""
        known, wanted = self._today[rule], dict.fromkeys(paths)
        full = {p: os.path.normpath(f"{self._disk.root}/{p}") for p in wanted if p not in known}
        if new := [p for p, f in full.items() if os.path.isfile(f) and os.path.realpath(f) == f]:
            known |= self._read(self._disk, rule, new)
        return {path: known[path] for path in wanted if path in known}

    def in_place(self, source: PastPass, renamed: Mapping[str, str]) -> list[Entry]:
        """Credit the units that are still in their file. Returns the kept entries that are not."""
        rule, by_file, missing = self._rule_of(source), defaultdict(list), []
        for entry in source.judged:
            by_file[renamed.get(entry.file, entry.file)].append(entry)
        divided = {renamed.get(i.path, i.path) for i in source.record.scope if i.lines}
        files = self._files(rule, by_file)
        for path, entries in by_file.items():
            self._date(path, source)
            present = pending_entries(files[path]) if path in files else []
            # Among twins, part of a file goes to those without credit, and a whole one to the same.
            granted = self._granted[path][rule]
            present.sort(key=lambda entry: (entry.id in granted) == (path in divided))
            # What a pass removed counts only if that very unit is back, and never for its twin.
            here = {(entry.id, entry.code_digest) for entry in present}
            kept = [entry for entry in entries if not entry.goes]
            back = [e for e in entries if e.goes and (e.id, e.code_digest) in here]
            pairs = carry(kept + back, present)
            self._grant(source, pairs, _units(files.get(path)))
            found = {each.old.id for each in pairs}
            missing += [entry for entry in kept if entry.id not in found]
        return missing

    def elsewhere(self, source: PastPass, entries: list[Entry], paths: list[str]) -> None:
        """Credit the units that moved into these files after the pass."""
        files = self._files(self._rule_of(source), paths)
        former, arrived = self._former(source, paths), []
        for path, file in files.items():
            present = pending_entries(file)
            old = {each.new.id for each in carry(former.get(path, []), present)}
            arrived += [entry for entry in present if entry.id not in old]
        pairs, units = carry(entries, arrived), _units(*files.values())
        # A word or two on other code is a coincidence, unless a unit came there with its own.
        reached = {each.new.file for each in pairs if each.fit != "other code"}
        telling = [
            each
            for each in pairs
            if each.new.file in reached
            or len(_WORD.findall(units[each.new.id].text)) >= _TELLING_WORDS
        ]
        self._grant(source, telling, units)

    def _former(self, source: PastPass, paths: list[str]) -> dict[str, list[Entry]]:
        """The units that today's files had when a pass began, also under another name."""
        if not source.before:
            return {}
        then, names = self._disk.at(source.before), {path: path for path in paths}
        then.look_up(paths)
        if not all(map(then.exists, paths)):
            moves = renames.between(then.need_git(), source.before, "HEAD")
            earlier = {moves[old]: old for old in moves.keys() - source.record.paths}
            committed = {path: self._names_at_head.get(path, path) for path in paths}
            names = {path: earlier.get(name, name) for path, name in committed.items()}
        files = self._read(then, self._rule_of(source), list(filter(then.exists, names.values())))
        return {path: pending_entries(files[old]) for path, old in names.items() if old in files}

    @cached_property
    def _names_at_head(self) -> dict[str, str]:
        """The committed name of each file that has been renamed since."""
        moves = renames.between(self._disk.need_git(), "HEAD", None)
        return {new: old for old, new in moves.items()}

    def _grant(self, source: PastPass, pairs: list[Carried], units: Mapping[str, Unit]) -> None:
        for old, new, fit in pairs:
            is_weak = cites_only_itself(old, units[new.id].placement)
            status: Status = (
                "stale" if fit == "other code" else "self-cited" if is_weak else "examined"
            )
            granted = self._granted[new.file][self._rule_of(source)]
            granted[new.id] = max(status, granted.get(new.id, status), key=_WEAKEST_FIRST.index)
            self._date(new.file, source)

    def _date(self, path: str, source: PastPass) -> None:
        self.last_pass[path] = max(self.last_pass.get(path, 0), source.commit.time)

    def statuses(self, path: str) -> dict[str, Status]:
        """The status of each unit of a file that has one, by id."""
        by_rule = {rule: granted for rule, granted in self._granted[path].items() if granted}
        file = self._files(self._rule, [path]).get(path) if by_rule else None
        units = judgeable(file, file.rule) if file else []
        found: dict[str, Status] = {}
        for unit in units:
            given = [_covered(unit, self._today[r][path], g) for r, g in by_rule.items()]
            if any(given):
                found[unit.id] = max(filter(None, given), key=_WEAKEST_FIRST.index)
        # A pass takes the units that start on one line together.
        open_lines = {unit.start_line for unit in units if found.get(unit.id) in (None, "stale")}
        again = {unit.id for unit in units if unit.start_line in open_lines}
        return {id_: "stale" if id_ in again else status for id_, status in found.items()}

    def row(self, path: str, count: int) -> LedgerRow:
        """The row of a file with `count` units."""
        statuses = Counter(self.statuses(path).values())
        time, weak = self.last_pass.get(path), statuses["self-cited"]
        date = None if time is None else strftime("%Y-%m-%d", gmtime(time))
        return LedgerRow(path, count, statuses["examined"] + weak, statuses["stale"], date, weak)


def _units(*files: File | None) -> dict[str, Unit]:
    return {unit.id: unit for file in files if file for unit in file.units}


def _covered(unit: Unit, file: File, granted: Mapping[str, Status]) -> Status | None:
    """A unit's status, if all of it was judged. The pass may have had another unit rule."""
    parts = file.units_in(unit.start_byte, unit.end_byte)
    found = {granted.get(part.id) for part in parts}
    if not parts or None in found:
        return None
    if parts[0].start_byte > unit.start_byte or parts[-1].end_byte < unit.end_byte:
        return None
    return next(status for status in _WEAKEST_FIRST if status in found)
