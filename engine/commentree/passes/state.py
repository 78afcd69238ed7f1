"""`Pass`: a record beside the facts of its repository, each worked out when first needed."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import dropwhile
from typing import Self

from msgspec.structs import replace

from commentree import files
from commentree.corpus.discovery.listing import implied_language
from commentree.corpus.files import File, judgeable
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import Repository, changes, history
from commentree.git.changes import Changes
from commentree.passes import open_record, script, selection, settings, targets
from commentree.passes import record as records
from commentree.passes.authors import Author, FirstRelease, SecondRelease
from commentree.passes.commits import Outputs, Step, TreeState
from commentree.passes.intake import file as intakes
from commentree.passes.intake.matching import IntakeMatcher
from commentree.passes.pairing import Pairing, pair
from commentree.passes.record import Entry, Record, storage
from commentree.passes.record.scope import ScopeItem
from commentree.passes.record.storage import Stored
from commentree.proof.prover import Prover
from commentree.proof.result import CommentFate, Comparison
from commentree.syntax.sources import source_of
from commentree.unit.attachment import Attachment
from commentree.unit.model import Unit
from commentree.unit.rules import BUILT_IN, Rule


def resolve_baseline(repository: Repository, sha: str) -> str:
    if baseline := history.by_id(repository, sha):
        return baseline
    raise CommentreeError(
        f"the baseline {sha} is the id of no commit here",
        f"Give a commit's id, never a branch or HEAD. {storage.how_to_anchor(repository)}",
    )


class Pass:
    """One pass, as every command sees it.

    With no `head`, the pass ends at HEAD and includes what is not yet committed.
    `governing` is a commit whose config overrules the baseline's.
    """

    def __init__(
        self,
        workspace: Workspace,
        stored: Stored,
        record: Record | None = None,
        head: str | None = None,
        governing: str | None = None,
        intake: str | None = None,
        target_set: str | None = None,
    ) -> None:
        self.workspace, self.repository = workspace, workspace.repository
        self.stored, self.record = stored, record or stored.parse()
        self.target_set, self.governing = target_set, governing
        self.baseline = resolve_baseline(self.repository, self.record.baseline_sha)
        self.tip, self.is_live = head or workspace.head(), head is None
        later: list[str | None] = [] if self.tip == self.baseline else [self.tip]
        if self.is_live:
            later.append(settings.WORKING_TREE)
        self.settings = settings.of_record(workspace, self.baseline, self.record, later, governing)
        self.config = self.settings.config
        self.revision = workspace.at(self.baseline, self.config)
        """The repository at the baseline."""
        self.at_tip, self.on_disk = workspace.at(self.tip), workspace.at(None)
        self.intake_path = intakes.path_for(workspace, self.config, intake)
        self.path = (
            storage.path_for(self.baseline) if stored.carrier else stored.path or stored.name
        )
        """Where edits of the record go. A file wins over the record in a message."""
        self._parsed: dict[str, File] = {}
        self._as_read_today: dict[str, File] = {}
        self._lines: dict[str, list[str]] = {}
        self._guarded: dict[str, str | None] = {}

    @classmethod
    def open(cls, workspace: Workspace, file: str | None = None, intake: str | None = None) -> Self:
        """The pass of the named record, or else the open one, which must lead to HEAD."""
        repository, stored = workspace.repository, open_record.find(workspace, file)
        record = stored.parse()
        if (baseline := history.by_id(repository, record.baseline_sha)) is None:
            cause = f"the baseline of {stored.name} is no commit here"
            raise CommentreeError(cause, storage.how_to_anchor(repository))
        if file is None and not history.is_ancestor(repository, baseline, workspace.head()):
            cause = f"the baseline of {stored.name} is no ancestor of HEAD"
            merged = "If it was merged by squash, `commentree start` begins the next."
            raise CommentreeError(cause, f"{storage.how_to_anchor(repository)} {merged}")
        return cls(workspace, stored, record, intake=intake)

    @contextmanager
    def editing(self) -> Iterator[Record]:
        """The record, read again under its lock, and written unless something is raised."""
        workspace, inside = self.workspace, self.stored.path or self.stored.carrier
        full = workspace.own(self.path) if inside else workspace.locate(self.path)
        with files.locked(full):
            data = storage.from_file(workspace, full).data if os.path.exists(full) else None
            if data is not None and data != self.stored.data:
                self.record = records.parse(data, self.path)
            yield self.record
            for path, listed in storage.carried_targets(workspace, self.stored).items():
                files.replace(workspace.own(path), listed)
            self.stored = Stored(records.render(self.record), self.path, workspace.inside(full))
            files.replace(full, self.stored.data)

    @cached_property
    def rule(self) -> Rule:
        return self.config.rule(self.record.unit_rule)

    @cached_property
    def author(self) -> Author:
        record = self.record
        if not record.format:
            return script.Script(record)
        if record.languages:
            return Author(record)
        return SecondRelease(record) if record.reading else FirstRelease(record)

    @cached_property
    def relabelled(self) -> dict[str, File]:
        """Today's reading of each file for which the record states another language.

        Anyone can type that, so no proof may rest on it alone.
        """
        files, today = self.files, self._as_read_today
        return {
            p: today[p] for p in files if p in self.record.languages and files[p] is not today[p]
        }

    @cached_property
    def protected_since(self) -> list[Unit]:
        """The removals that a config protects which an early release did not read."""
        if self.record.version:
            return []
        today, read = self.workspace.at(self.baseline), self.config.protecting
        going = [u for _, u in self.removals if today.config.protecting(u.path) != read(u.path)]
        files = self.workspace.reader.whole(today, (u.path for u in going), BUILT_IN["atomic"])
        return [
            unit
            for unit in going
            if any(
                comment.protected and unit.start_byte <= comment.start_byte < unit.end_byte
                for comment in files[unit.path].units
            )
        ]

    @cached_property
    def files(self) -> dict[str, File]:
        """The whole scope at the baseline, by path."""
        return self.parsed(self.record.paths)

    def parsed(self, paths: Iterable[str]) -> dict[str, File]:
        """Some files at the baseline, by path. Each is parsed once."""
        wanted = dict.fromkeys(paths)
        if missing := [path for path in wanted if path not in self._parsed]:
            read = self.workspace.reader.whole(self.revision, missing, self.rule)
            self._parsed |= self.author.reread(self.workspace.reader, read, self.rule)
            self._as_read_today |= read
        return {path: self._parsed[path] for path in wanted}

    def file(self, path: str) -> File:
        return self.parsed([path])[path]

    def lines(self, path: str) -> list[str]:
        """The lines of a file at the baseline, if it has any. This parses nothing."""
        if path not in self._lines:
            self.revision.look_up([path, *(self.record.paths if not self._lines else ())])
            language, _ = implied_language(self.config.of(path), path)
            data = self.revision.read(path)
            self._lines[path] = source_of(data, language).lines() if data else []
        return self._lines[path]

    def code_of(self, paths: Iterable[str]) -> dict[str, Attachment]:
        """The code that each unit of these files is attached to, by unit id."""
        return self.workspace.reader.code_of(self.parsed(paths).values())

    def with_code(self, paths: Iterable[str]) -> list[File]:
        """Some files at the baseline, which know the digest of each unit's code."""
        return self.workspace.reader.read(self.parsed(paths).values(), code=True)

    def selected(self) -> targets.TargetSet | None:
        """What the record's selection, if it has one, gives at the baseline."""
        chosen, since = selection.of_header(self.record.extra), self.record.floor_since or None
        given = (self.workspace, self.config, self.rule, self.baseline, (), since, chosen)
        return targets.build(*given, cached=self.tip == self.baseline) if chosen else None

    def guarded(self, units: Collection[Unit]) -> dict[str, str]:
        """Why a program may read each of these units that is guarded at the baseline, by id."""
        if new := {unit.id: unit.path for unit in units if unit.id not in self._guarded}:
            from commentree.proof.guard import guards

            parsed = self.parsed(new.values()).values()
            found = guards(self.workspace.reader, parsed, self.revision, new)
            self._guarded |= {id_: found[id_].reason if id_ in found else None for id_ in new}
        return {unit.id: reason for unit in units if (reason := self._guarded[unit.id])}

    def still_guarded(self, pairs: Iterable[tuple[Entry, Unit]]) -> dict[str, str]:
        """As `guarded`, without the units whose entry says why they are safe after all."""
        return self.guarded([unit for entry, unit in pairs if not entry.unguard])

    @cached_property
    def pairing(self) -> Pairing:
        items: defaultdict[str, list[ScopeItem]] = defaultdict(list)
        for item in self.record.scope:
            items[item.path].append(item)
        units = [
            unit
            for file in self.files.values()
            for unit in judgeable(file, self.rule)
            if any(item.holds(unit.start_line) for item in items[file.path])
        ]
        return pair(self.record.entries, units)

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The entries by unit id. A unit with two entries has none that counts."""
        disputed = {unit.id for _, unit in self.pairing.repeats}
        return {unit.id: entry for entry, unit in self.pairing.pairs if unit.id not in disputed}

    @property
    def removals(self) -> list[tuple[Entry, Unit]]:
        """What the record says is to go."""
        return [(e, unit) for e, unit in self.pairing.pairs if e.goes]

    @cached_property
    def outputs(self) -> Outputs:
        workspace = self.workspace
        target_set = self.target_set and workspace.inside(workspace.locate(self.target_set))
        named = (self.stored.path, target_set)
        return Outputs(workspace, self.settings, self.intake_path, named, self.record.paths)

    @cached_property
    def steps(self) -> list[Step]:
        """The commits from the baseline to the tip, whether or not they belong to the pass."""
        return self.outputs.steps(self.baseline, self.tip)

    @cached_property
    def own_steps(self) -> list[Step]:
        """The commits of the pass. There are none unless they lead right to the tip."""
        run = self.outputs.run_ending_at(self.tip)
        return list(dropwhile(lambda step: step.commit.parents[0] != self.baseline, run))

    def state_at(self, commit: str) -> TreeState:
        changed = changes.committed(self.repository, self.baseline, commit)
        return TreeState(f"commit {history.short(commit)}", changed)

    @cached_property
    def uncommitted(self) -> dict[str, Changes]:
        """The changes from the tip to the index and to the working tree."""
        if not self.is_live:
            return {}
        watched = [*self.record.paths, *filter(None, [self.stored.path])]
        return {
            "the index": changes.staged(self.repository, self.tip),
            "the working tree": changes.uncommitted(self.repository, self.tip, watched),
        }

    @cached_property
    def dirty(self) -> list[str]:
        """The uncommitted paths, the pass's own bookkeeping aside."""
        changed = {path: c for each in self.uncommitted.values() for path, c in each.items()}
        return sorted(p for p, change in changed.items() if not self.is_bookkeeping(p, change))

    def is_bookkeeping(self, path: str, change: changes.Change) -> bool:
        return path not in self.files and self.outputs.is_bookkeeping(path, change)

    @cached_property
    def states(self) -> list[TreeState]:
        """The tip, then the index and the working tree where they differ from it."""
        tip = self.state_at(self.tip)
        return [tip, *(tip.then(name, later) for name, later in self.uncommitted.items() if later)]

    @cached_property
    def prover(self) -> Prover:
        return Prover(self.workspace, self.settings.strictest.protecting)

    def compare(self, state: TreeState) -> dict[str, Comparison]:
        """The proof from the baseline, for each file of the scope that was edited."""
        expected: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        for _, unit in self.removals:
            expected[unit.path] += self.spans(unit)
        spans = {path: tuple(each) for path, each in expected.items()}
        return self.prover.compare_changed(self.files.values(), state.changes, spans)

    @cached_property
    def _ungrouped(self) -> dict[str, File]:
        every = BUILT_IN["atomic"]
        rule = replace(self.rule, group="none", kinds=every.kinds, placements=every.placements)
        known = [(file, file.language) for file in self.files.values() if file.language]
        return self.workspace.reader.read_as(known, rule)

    def spans(self, unit: Unit) -> list[tuple[int, int]]:
        """The ranges of a unit's comments. Merging adjacent lines can put code between them."""
        if self.rule.group != "adjacent" or unit.placement == "standalone":
            return [(unit.start_byte, unit.end_byte)]
        return [
            (member.start_byte, member.end_byte)
            for member in self._ungrouped[unit.path].units
            if unit.start_byte <= member.start_byte < unit.end_byte
        ]

    def outcomes(self, unit: Unit, comparison: Comparison) -> list[CommentFate]:
        return [outcome for span in self.spans(unit) for outcome in comparison.within(*span)]

    @cached_property
    def removed(self) -> list[tuple[Entry, Unit]]:
        """The judged units that lost a comment in any of the states."""
        compared = list(map(self.compare, self.states))
        return [
            (entry, unit)
            for entry, unit in self.pairing.pairs
            if any(
                outcome.fate == "removed"
                for comparisons in compared
                if unit.path in comparisons
                for outcome in self.outcomes(unit, comparisons[unit.path])
            )
        ]

    @cached_property
    def intake(self) -> intakes.Intake:
        return intakes.load(self.intake_path)

    @cached_property
    def matcher(self) -> IntakeMatcher:
        return IntakeMatcher(self.workspace, self.intake, self.baseline)
