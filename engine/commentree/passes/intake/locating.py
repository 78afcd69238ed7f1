"""Finds where an entry's comment is today, and which entry a person means."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from commentree.config.governing import Config
from commentree.corpus.discovery.exclusions import MISSING
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import history
from commentree.passes import record as records
from commentree.passes.commits import mark_of
from commentree.passes.intake.actions import FIXED
from commentree.passes.intake.escalation import CITATION, Escalation, split_reference
from commentree.passes.intake.escalation_targets import EscalationTarget, FileTargets, targets_in
from commentree.passes.intake.file import Intake
from commentree.passes.intake.matching import IntakeMatcher, concerns
from commentree.passes.record import storage
from commentree.passes.record.scope import is_inside
from commentree.unit.lookup import has_prefix
from commentree.unit.model import Unit
from commentree.unit.rules import Rule


class Located(Struct, frozen=True):
    entry: Escalation
    path: str
    reference: str
    """Where the comment is today, or the entry's own reference if it is gone."""
    found: bool
    unit: Unit | None = None

    @property
    def line(self) -> int | None:
        return split_reference(self.reference)[1] if self.found else None

    def as_json(self) -> dict[str, Any]:
        return self.entry.as_json() | {"path": self.path, "line": self.line, "found": self.found}

    def as_listed(self) -> dict[str, Any]:
        """The JSON form, with what a person may type to name the entry."""
        return self.as_json() | {"key": key_of(self.entry), "place": self.reference}


class Locator:
    def __init__(self, matcher: IntakeMatcher, config: Config, rule: Rule) -> None:
        self.matcher, self._config, self._rule = matcher, config, rule

    def _targets(self, paths: list[str], commit: str | None) -> dict[str, FileTargets]:
        workspace = self.matcher.workspace
        files = workspace.reader.whole(
            workspace.at(commit, self._config), filter(is_inside, paths), self._rule
        )
        return targets_in(workspace, [f for f in files.values() if f.unread != MISSING])

    def target(
        self, path: str, line: int | None, anchor: str | None, commit: str | None = None
    ) -> EscalationTarget:
        if line is None:
            return EscalationTarget(path, f"{path}#{anchor}" if anchor else path)
        targets = self._targets([path], commit).get(path)
        return targets.at(line) if targets else EscalationTarget(path, f"{path}:{line}")

    def everything(self, paths: Collection[str] | None = None) -> list[Located]:
        """Each entry, located. One that names no repository counts if its file is here."""
        by_path = {p: e for p, e in self.matcher.by_path().items() if paths is None or p in paths}
        located = []
        files = self._targets(list(by_path), self.matcher.commit)
        for path, entries in by_path.items():
            if targets := files.get(path):
                fitting = self._by_entry(targets.of_units())
                if any(entry.number not in fitting for entry in entries):
                    fitting = self._by_entry(targets.of_other_lines()) | fitting
                located += [_locate(e, path, fitting.get(e.number, [])) for e in entries]
            else:
                located += [Located(e, path, e.reference, False) for e in entries if self._ours(e)]
        return sorted(located, key=lambda each: each.entry.number)

    def _by_entry(self, targets: list[EscalationTarget]) -> dict[int, list[EscalationTarget]]:
        """The targets that each entry is about, by the entry's line in the intake."""
        found: dict[int, list[EscalationTarget]] = {}
        for target in targets:
            for entry in self.matcher.about(target):
                found.setdefault(entry.number, []).append(target)
        return found

    def _ours(self, entry: Escalation) -> bool:
        if entry.get("repo") and self.matcher.repo:
            return True
        return bool(history.by_id(self.matcher.workspace.repository, entry.get("observed")))

    def by_key(self, key: str) -> Escalation:
        """The entry with a reference, today's or its own, or the start of a key."""
        located = self.everything()
        path, line, _ = split_reference(key)
        typed = self.matcher.workspace.inside(path) if is_inside(path) else None
        references = {key, *([typed + key[len(path) :]] if typed else [])}
        in_file = [x for x in located if x.path in (path, typed)]
        found = (
            [x for x in located if x.found and x.reference in references]
            or [x for x in in_file if x.unit and line and line in x.unit.line_range]
            or [x for x in located if x.entry.reference in references]
            or [x for x in located if _has_key(x.entry, key)]
        )
        found = [x for x in found if x.entry.action != FIXED] or found
        if len(found) == 1:
            return found[0].entry
        if not found:
            raise CommentreeError(
                f"no entry in {self.matcher.intake.path} has the key {key!r}",
                "`commentree intake list` shows each reference and key.",
            )
        names = ", ".join(f"{x.reference} ({key_of(x.entry)})" for x in found[:5])
        raise CommentreeError(
            f"{key!r} fits {len(found)} entries: {names}", "Give a longer key, or a reference."
        )

    def to_consume(self, path: str, line: int | None, anchor: str | None) -> Escalation:
        """The entry at a place. Its comment may be gone, and something else stand there."""
        matcher, target = self.matcher, self.target(path, line, anchor)
        found = matcher.about(target)
        if not any(entry.kind == CITATION for entry in found):
            gone = [each.entry for each in self.everything([path]) if not each.found]
            place = split_reference(target.reference)[1:]
            before = self.target(path, line, anchor, matcher.workspace.head())
            found += [entry for entry in gone if concerns(entry, before)]
            found += [entry for entry in gone if split_reference(entry.reference)[1:] == place]
        if not found:
            raise CommentreeError(
                f"no entry in {matcher.intake.path} matches {target.reference}",
                "`commentree intake list` shows this repository's entries.",
            )
        return min(found, key=lambda entry: entry.kind != CITATION)


def locator(workspace: Workspace, intake: Intake, config: Config, rule: str | None) -> Locator:
    """A locator for the working tree. Unless a rule is named, that of a pass under way holds."""
    if rule is None and (head := workspace.repository.resolve("HEAD")):
        rule = _rule_of_pass(workspace, head, config)
    return Locator(IntakeMatcher(workspace, intake, None), config, config.rule(rule))


def _rule_of_pass(workspace: Workspace, head: str, config: Config) -> str | None:
    if mark_of(history.describe(workspace.repository, head)):
        found = storage.find_all(workspace).anchored
    else:
        found = [s for s in storage.in_files(workspace, None) if s.starts_at(head)]
    name = records.inspect(found[0].data)[0].unit_rule if found else None
    return name if name in config.rules else None


def key_of(entry: Escalation) -> str:
    return entry.get("unit")[:8] or entry.get("fingerprint")


def _has_key(entry: Escalation, prefix: str) -> bool:
    return any(has_prefix(entry.get(field), prefix) for field in ("unit", "fingerprint"))


def _locate(entry: Escalation, path: str, fitting: list[EscalationTarget]) -> Located:
    _, line, anchor = split_reference(entry.reference)
    if line is None and not key_of(entry):
        return Located(entry, path, f"{path}#{anchor}" if anchor else path, True)
    if not fitting:
        return Located(entry, path, entry.reference, False)
    nearest = min(fitting, key=lambda s: abs((split_reference(s.reference)[1] or 0) - (line or 0)))
    return Located(entry, path, nearest.reference, True, nearest.unit)
