"""Which of today's units the passes judged. No commit id is needed, so none can be lost."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from commentree.config.governing import Config
from commentree.passes.citations import cites_only_itself
from commentree.passes.ledger.file_names import FileNames
from commentree.passes.ledger.former_units import FormerUnits
from commentree.passes.ledger.past_passes import PastPass
from commentree.passes.ledger.present_units import PresentUnit, PresentUnits
from commentree.passes.record import Entry
from commentree.unit.model import Unit

Status = Literal["examined", "self-cited", "stale"]
"""A `self-cited` unit was examined, but kept on a basis that cites only the comment itself."""
_WEAKEST_FIRST: tuple[Status, ...] = ("stale", "self-cited", "examined")

_WORD, _TELLING_WORDS = re.compile(r"\w+"), 3


class _MissingEntries(NamedTuple):
    """A pass, and its entries whose words are no longer in their file."""

    source: PastPass
    rule: str
    entries: list[Entry]


class Credit:
    """Matches entries to units. Call `grant_in_place`, `grant_moved` and `statuses` in turn."""

    def __init__(self, config: Config, present: PresentUnits) -> None:
        self._config, self._present = config, present
        self._granted: defaultdict[tuple[str, str], dict[str, Status]] = defaultdict(dict)
        """The status of each credited unit, by rule and path, then by unit id."""
        self._searches: list[_MissingEntries] = []
        self.last_pass: dict[str, int] = {}
        """The time of each file's last pass, by today's path."""

    @property
    def missing(self) -> set[str]:
        """The fingerprints to look for in other files."""
        return {entry.fingerprint for search in self._searches for entry in search.entries}

    def _rule_of(self, source: PastPass, otherwise: str) -> str:
        name = source.record.unit_rule
        return name if name in self._config.rules else otherwise

    def grant_in_place(self, passes: list[PastPass], rule: str, names: FileNames) -> None:
        """Look for each entry's unit in its own file, under whatever name that has today."""
        paths = {entry.file for each in passes for entry in each.judged}
        renamed = {path: names.today(path) for path in paths}
        for name in dict.fromkeys(self._rule_of(each, rule) for each in passes):
            own = (e.file for p in passes if self._rule_of(p, rule) == name for e in p.judged)
            self._present.of(name, (renamed[path] for path in own))
        for each in passes:
            self._grant_pass(each, self._rule_of(each, rule), renamed)

    def _grant_pass(self, source: PastPass, rule: str, renamed: Mapping[str, str]) -> None:
        by_file, missing = defaultdict(list), []
        for entry in source.judged:
            by_file[entry.file].append(entry)
        partial = {item.path for item in source.record.scope if item.lines}
        for old, entries in by_file.items():
            path = renamed[old]
            self._date(path, source)
            granted = self._granted[rule, path]
            # Among twins, part of a file goes to those without credit, and a whole one to the same.
            present = sorted(
                self._present.of(rule, [path])[path],
                key=lambda each: (each.unit.id in granted) == (old in partial),
            )
            missing += self._grant(source, rule, entries, present)
        if missing:
            self._searches.append(_MissingEntries(source, rule, missing))

    def _date(self, path: str, source: PastPass) -> None:
        self.last_pass[path] = max(self.last_pass.get(path, 0), source.commit.time)

    def _grant(
        self,
        source: PastPass,
        rule: str,
        entries: list[Entry],
        present: list[PresentUnit],
        allowed: Callable[[Unit, bool], bool] = lambda unit, exact: True,
    ) -> list[Entry]:
        """Credit one unit for each entry. Returns the kept entries for which there is no unit."""
        left = [entry for entry in entries if not entry.goes]
        # What a pass removed counts only if that very unit is back, and never for its twin.
        back = {(e.id, e.code_digest) for e in entries if e.goes}
        free = dict(enumerate(present))
        for index, (unit, digest) in enumerate(present):
            if (unit.id, digest) in back:
                self._give(source, rule, free.pop(index).unit, "examined")
        for exact in (True, False):
            waiting: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
            for entry in left:
                waiting[entry.fingerprint, entry.code_digest if exact else ""].append(entry)
            for index, (unit, digest) in list(free.items()):
                alike = waiting.get((unit.fingerprint, digest if exact else ""))
                if alike and allowed(unit, exact):
                    is_weak = cites_only_itself(alike.pop(), unit.placement)
                    del free[index]
                    status: Status = "self-cited" if is_weak else "examined"
                    self._give(source, rule, unit, status if exact else "stale")
            left = [entry for alike in waiting.values() for entry in alike]
        return left

    def _give(self, source: PastPass, rule: str, unit: Unit, status: Status) -> None:
        granted = self._granted[rule, unit.path]
        granted[unit.id] = _stronger(status, granted.get(unit.id))
        self._date(unit.path, source)

    def grant_moved(self, holders: Mapping[str, set[str]], former: FormerUnits) -> None:
        """Look in other files. `holders` has the files that hold each `missing` fingerprint."""
        for rule in {search.rule for search in self._searches}:
            self._present.of(rule, sorted(set().union(*holders.values())))
        for search in self._searches:
            source, rule, entries = search
            if present := self._candidates(search, holders):
                paths = {each.unit.path for each in present}
                then = former.counts(source.before, rule, paths) if source.before else Counter()
                self._grant(source, rule, entries, present, _arrivals(present, then))

    def _candidates(
        self, search: _MissingEntries, holders: Mapping[str, set[str]]
    ) -> list[PresentUnit]:
        words = {entry.fingerprint for entry in search.entries}
        paths = sorted({path for each in words for path in holders.get(each, ())})
        files = self._present.of(search.rule, paths).values()
        return [each for file in files for each in file if each.unit.fingerprint in words]

    def statuses(self, rule: str, counted: Iterable[str]) -> dict[str, Counter[Status]]:
        """How many unprotected units have each status, in each file that has credit."""
        rules: defaultdict[str, list[str]] = defaultdict(list)
        for (name, path), granted in self._granted.items():
            if granted:
                rules[path].append(name)
        found: dict[str, Counter[Status]] = {}
        for path, present in self._present.of(rule, filter(rules.get, counted)).items():
            units = [each.unit for each in present if not each.unit.protected]
            best: dict[str, Status] = {}
            for name in rules[path]:
                theirs = [each.unit for each in self._present.of(name, [path])[path]]
                for unit in units:
                    status = _covered(unit, theirs, self._granted[name, path])
                    if status:
                        best[unit.id] = _stronger(status, best.get(unit.id))
            found[path] = Counter(best.values())
        return found


def _stronger(status: Status, other: Status | None) -> Status:
    return max(status, other or status, key=_WEAKEST_FIRST.index)


def _arrivals(
    present: list[PresentUnit], then: Counter[tuple[str, str]]
) -> Callable[[Unit, bool], bool]:
    """Admits as many units as a file has gained since the pass: an old twin did not move.

    A word or two on other code is a coincidence, unless a unit came there with its own.
    """
    gained = Counter((unit.path, unit.fingerprint) for unit, _ in present) - then
    reached: set[str] = set()

    def admit(unit: Unit, exact: bool) -> bool:
        telling = exact or unit.path in reached or len(_WORD.findall(unit.text)) >= _TELLING_WORDS
        if not (telling and gained[unit.path, unit.fingerprint]):
            return False
        gained[unit.path, unit.fingerprint] -= 1
        if exact:
            reached.add(unit.path)
        return True

    return admit


def _covered(unit: Unit, theirs: list[Unit], granted: Mapping[str, Status]) -> Status | None:
    """A unit's status, if all of it was judged. The pass may have had another unit rule."""
    first = bisect_right(theirs, unit.start_byte, key=lambda other: other.end_byte)
    parts = theirs[first : bisect_left(theirs, unit.end_byte, key=lambda other: other.start_byte)]
    found = {granted.get(part.id) for part in parts}
    if not parts or None in found:
        return None
    if parts[0].start_byte > unit.start_byte or parts[-1].end_byte < unit.end_byte:
        return None
    return next(status for status in _WEAKEST_FIRST if status in found)
