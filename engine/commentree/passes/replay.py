"""A pass whose commits a merge queue has rebased or squashed onto another commit.

Nobody can run `start --resume` there, so the judgements are carried over in memory. The commits
are then gated as they stand, against the commit that they now follow.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from commentree.corpus.files import judgeable
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import history
from commentree.git.history import short
from commentree.passes.gates import combined, evidence, record_check
from commentree.passes.gates.combined import Gated, Request
from commentree.passes.gates.verdict import GateFinding, GateResult, fail, gate, ok
from commentree.passes.judge.carrying import paired_up
from commentree.passes.judge.entries import entry_for
from commentree.passes.judge.renumbering import Renumbering
from commentree.passes.record import Entry, Record, dispositions, storage
from commentree.passes.record.scope import ScopeItem
from commentree.passes.record.storage import RESUME, Stored
from commentree.passes.review_unit import Step
from commentree.passes.state import Pass


class Replay:
    def __init__(
        self, workspace: Workspace, stored: Stored, steps: list[Step], request: Request, base: str
    ) -> None:
        """`steps` are the pass's commits as they now are, and `base` is what they merge into."""
        self._workspace, self._repository, self._base = workspace, workspace.repository, base
        self._stored, self._steps, self._request = stored, steps, request
        self._onto, self._tip = steps[0].commit.parents[0], steps[-1].commit.oid
        self._origin = history.by_id(self._repository, stored.baseline_sha)
        """The record's own baseline, if this clone has it."""

    def gated(self) -> Gated | None:
        """None if this cannot be taken for a pass that was only moved."""
        record, findings = record_check.read(self._stored)
        if record is None or not self._was_only_moved(record):
            return None
        try:
            moved, lost = self._carried(record)
            findings += self._same_removals(lost)
            if lost:
                return Gated(GateResult.of(findings, self._tip))
            findings += [*self._of_record(record, moved), *combined.after_rewrite(moved)]
        except CommentreeError as error:
            return Gated(GateResult.of([*findings, fail(error.cause, error.remedy)], self._tip))
        return Gated(GateResult.of(findings, self._tip, self._onto, moved.settings.warnings), moved)

    def _was_only_moved(self, record: Record) -> bool:
        if not all(entry.fingerprint and entry.code_digest for entry in record.entries):
            return False
        if any(entry.disposition is dispositions.RULED for entry in record.entries):
            # A ruling is marked with its pass's baseline, so that must not be an earlier pass's.
            earlier = (s for each in storage.survey(self._workspace, self._onto) for s in each)
            if short(record.baseline_sha.lower()) in {
                short(s.baseline_sha.lower()) for s in earlier
            }:
                return False
        repository, origin, onto = self._repository, self._origin, self._onto
        # What came between the baseline and the pass must be the base's, not the branch's own.
        has_gap = origin and origin != onto and history.is_ancestor(repository, origin, onto)
        return not has_gap or history.is_ancestor(repository, onto, self._base)

    def _pass(self, record: Record) -> Pass:
        given = (self._tip, self._base, self._request.intake)
        return Pass(self._workspace, self._stored, record, *given)

    def _carried(self, record: Record) -> tuple[Pass, list[Entry]]:
        """The pass with the commit that it now follows as its baseline, and the lost removals."""
        header = replace(record, baseline_sha=self._onto, floor_since=self._floor(record))
        if record.floor_observed == record.baseline_sha:
            header.floor_observed = self._onto
        now = self._pass(header)
        code = now.code_of(now.files)
        renumbering = Renumbering(self._repository, self._origin, self._onto)
        entries, lost, scope = list[Entry](), list[Entry](), list[ScopeItem]()
        for path, file in now.files.items():
            old = [entry for entry in record.entries if entry.file == path]
            blank = [entry_for(u, code[u.id]) for u in judgeable(file, now.rule)]
            paired = paired_up(old, blank)
            taken = {entry.id for entry in paired.values()}
            lost += [entry for entry in old if entry.goes and entry.id not in taken]
            # A comment that stays may stay whatever has happened to its code.
            paired = {e.id: e for e in old if not e.goes and e.id not in taken} | paired
            own = [
                replace(was, start=e.start, end=e.end, id=e.id, basis=renumbering.basis(was, e))
                for e in blank
                if (was := paired.get(e.id))
            ]
            entries += own
            if ScopeItem(path) in record.scope and not file.unread:
                scope.append(ScopeItem(path))
            else:
                scope += [ScopeItem(path, (entry.start, entry.start)) for entry in own]
        moved = self._pass(replace(header, scope=tuple(scope), entries=entries))
        moved.steps = self._steps
        return moved, lost

    def _floor(self, record: Record) -> str:
        """A floor that lay in the base's history moves along with the branch."""
        since = self._repository.resolve(record.floor_since)
        fork = history.common_ancestor(self._repository, [self._base, self._onto])
        is_behind = since and fork and history.is_ancestor(self._repository, since, fork)
        return fork if fork and is_behind and fork != self._onto else record.floor_since

    def _of_record(self, record: Record, moved: Pass) -> list[GateFinding]:
        """The author answers for the comments of the baseline, not for those that came since."""
        if self._origin is None:
            return combined.of_record(moved, self._request.run_graph)
        going = {(entry.file, entry.start) for entry, _ in moved.removals}
        return combined.of_record(self._pass(record), self._request.run_graph) + [
            finding
            for finding in evidence.of_bases(moved)
            if finding.level == "fail" and (finding.path, finding.line) in going
        ]

    @gate("replay-check")
    def _same_removals(self, lost: list[Entry]) -> Iterator[GateFinding]:
        onto = short(self._onto)
        for entry in lost:
            message = f"this comment or its code is not the same at {onto} as when it was judged"
            yield fail(message, RESUME, entry.file, entry.start)
        yield ok(f"each comment to go has the same words and code at {onto} as when it was judged")
