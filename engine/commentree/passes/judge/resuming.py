"""`start --resume`: a new record, with each judgement whose unit and code are unchanged."""

import glob
import os
from collections.abc import Iterator

from commentree import files
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import history, renames
from commentree.passes import selection, settings, targets
from commentree.passes.carrying import Carried, add_digests, carry
from commentree.passes.commits import Outputs
from commentree.passes.intake import file as intakes
from commentree.passes.judge import opening, origins
from commentree.passes.judge.opening import FLOOR_REV, Opened
from commentree.passes.judge.origins import Origin
from commentree.passes.record import FLOORS, REBASED_FROM, SETTLED, Entry, Record, storage
from commentree.passes.record.scope import ScopeItem
from commentree.passes.record.storage import Stored
from commentree.passes.renumbering import Renumbering
from commentree.passes.state import Pass
from commentree.passes.targets import TargetSet


def resume(workspace: Workspace, intake: str | None = None) -> Opened:
    outputs = Outputs.at(workspace, workspace.head(), intake)
    opening.need_clean_tree(workspace, outputs.settings.config, intake)
    location = intakes.path_for(workspace, outputs.settings.config, intake)
    origin = origins.find(workspace, outputs)
    if origin.kind == "anchored":
        pass_ = Pass(workspace, origin.stored, intake=intake)
        return Opened(pass_, notes=["the open record has the right baseline already"])
    move = _Move(workspace, origin)
    with files.locked(workspace.own(storage.IGNORE_FILE)):
        opened = move.publish(intake)
    if origin.kind == "rebased":
        _move_marks(location, move.old.baseline_sha, origin.baseline)
    return opened


def _move_marks(intake: str, old: str, new: str) -> None:
    """Mark the rulings that the pass used with its new baseline."""
    if os.path.exists(intake):
        with intakes.editing(intake) as opened:
            for entry in opened.entries:
                if entry.get("applied") == history.short(old):
                    opened.amend(entry, applied=history.short(new))


def _stretch(
    part: ScopeItem, old: list[Entry], new: list[Entry], same: dict[str, Carried]
) -> list[str]:
    """Where a range of the old scope is now: the ids from its first unit to its last."""
    own = {entry.id: entry for entry in old if part.holds(entry.start)}
    lost = own.keys() - {each.old.id for each in same.values()}
    traces = {key for id_ in lost for key in (own[id_].fingerprint, own[id_].code_digest)}
    inside = [
        index
        for index, e in enumerate(new)
        if (same[e.id].old.id in own if e.id in same else traces & {e.fingerprint, e.code_digest})
    ]
    return [entry.id for entry in new[inside[0] : inside[-1] + 1]] if inside else []


class _Move:
    """Takes a record to its new baseline."""

    def __init__(self, workspace: Workspace, origin: Origin) -> None:
        self._workspace, self._origin, self.old = workspace, origin, origin.stored.parse()
        self._old_baseline = history.by_id(workspace.repository, self.old.baseline_sha)
        if self._old_baseline and not self.old.has_digests:
            add_digests(Pass(workspace, origin.stored, self.old))
        if not self.old.has_digests:
            raise CommentreeError(
                f"{origin.stored.name} lacks digests, and its baseline is lost or fits no entry",
                "Fetch that commit, correct the entries, or begin again with `commentree start`.",
            )
        moved = renames.follow(workspace.repository, self.old.paths, origin.baseline)
        self._now = {path: moved.get(path, path) for path in self.old.paths}
        self._config = settings.config_at(workspace, origin.baseline, list(self._now.values()))
        self._rule = self._config.rule(self.old.unit_rule)
        self._selection = selection.of_header(self.old.extra)

    def _build(self, scope: tuple[str, ...] = (), since: str | None = None) -> TargetSet:
        baseline = self._origin.baseline
        given = (self._config, self._rule, baseline, scope, since, self._selection)
        return targets.build(self._workspace, *given, cached=True)

    def _nothing_left(self) -> CommentreeError:
        return CommentreeError(
            f"no unit of {self._origin.stored.name} is left",
            "Delete that file; `commentree start` begins a new pass.",
        )

    def _floors(self) -> Iterator[TargetSet]:
        old, repository = self.old, self._workspace.repository
        if old.floor == targets.GRAPH or (self._selection and not old.floor_since):
            yield self._build()
        for revision in (old.floor_since, old.extra.get(FLOOR_REV, "")):
            if since := repository.resolve(revision):
                yield self._build(since=since)

    def _selected(self) -> TargetSet:
        """The selection as it is now: from the floor that keeps most units, and adds fewest."""
        had = {(self._now.get(entry.file), entry.fingerprint) for entry in self.old.entries}

        def misfit(found: TargetSet) -> tuple[int, int]:
            has = {(unit.path, unit.fingerprint) for unit in found.units()}
            return len(had - has), len(found.units())

        if found := min(self._floors(), key=misfit, default=None):
            return found
        raise CommentreeError(
            f"the commit at which the change of {self._origin.stored.name} began is lost",
            "Fetch it, or begin again with `commentree start`.",
        )

    def _targets(self) -> TargetSet:
        """The old floor if it still gives these files, and else a self-reported one."""
        if self._selection:
            return self._selected()
        own = self._build(tuple(self._now.values()))
        if not own.files:
            raise self._nothing_left()
        narrowed = bool(self.old.narrowing_reason)
        fitting = [
            found
            for found in self._floors()
            if own.files.keys() <= found.files.keys()
            and (narrowed or len(found.files) == len(own.files))
        ]
        return min(fitting, key=lambda found: len(found.files), default=own)

    def _record(self, found: TargetSet) -> Record:
        """The new record, with the old judgement of each unit whose words and code are the same."""
        old, record = self.old, opening.header_for(found, ())
        old_paths = {now: path for path, now in self._now.items()}
        renumbering = Renumbering(self._old_baseline, self._workspace.at(found.observed))
        takes_all, by_file = bool(self._selection and not old.narrowing_reason), old.by_file()
        for path, pending in opening.entries_of(self._workspace, found).items():
            if path not in old_paths and not takes_all:
                continue
            judged = by_file[old_paths.get(path, "")]
            same = {each.new.id: each for each in carry(judged, pending) if each.fit == "same"}
            settled = {id_ for id_, each in same.items() if SETTLED in each.old.extra}
            parts = [item for item in old.scope if item.path == old_paths.get(path)]
            if takes_all or self._origin.kind == "waiting" or not all(i.lines for i in parts):
                chosen = {entry.id for entry in pending} - settled
            else:
                chosen = {id_ for part in parts for id_ in _stretch(part, judged, pending, same)}
            items = found.scope_of(path, chosen)
            record.scope += tuple(items)
            record.entries += [
                renumbering.moved(same[e.id]) if e.id in same and e.id not in settled else e
                for e in pending
                if any(item.holds(e.start) for item in items)
            ]
        if not record.scope:
            raise self._nothing_left()
        record.narrowing_reason, record.remarks = old.narrowing_reason, old.remarks
        record.extra = {key: value for key, value in old.extra.items() if key != REBASED_FROM}
        if self._origin.kind != "waiting":
            record.extra[REBASED_FROM] = f"{old.extra.get(REBASED_FROM, '')} {old.baseline_sha}"
        return record

    def publish(self, intake: str | None) -> Opened:
        found, stored = self._targets(), self._origin.stored
        record = self._record(found)
        judged = sum(bool(entry.disposition) for entry in self.old.entries)
        carried = len(record.entries) - len(record.pending)
        opened = opening.publish(self._workspace, record, found, self._config, intake)
        self._retire(stored)
        opened.notes.append(f"carried {carried:,} of {judged:,} judgements from {stored.name}")
        if carried < judged:
            opened.notes.append("for the others, the comment or its code has changed or is gone")
        if found.floor != self.old.floor:
            opened.warnings.append(
                f"the files now come from {FLOORS[found.floor]}, not from {FLOORS[self.old.floor]}"
            )
        return opened

    def _retire(self, stored: Stored) -> None:
        """Delete the old record, and name the pass's other files after the new baseline."""
        full = self._workspace.full
        if self._origin.kind == "waiting":
            os.unlink(full(stored.name))
            return
        opening.discard(self._workspace, stored, storage.RECORD, storage.TARGETS)
        stem = full(storage.sibling(stored, ""))
        for path in glob.glob(f"{glob.escape(stem)}.*"):
            os.replace(path, full(storage.path_for(self._origin.baseline, path[len(stem) :])))
