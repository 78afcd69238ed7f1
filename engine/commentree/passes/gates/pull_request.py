"""`gate --base`: find each pass among the commits of a pull request, and gate it."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec.structs import replace

from commentree.corpus.workspace import FOLDER, Workspace
from commentree.git import SUBMODULE, changes, history, partial
from commentree.git.history import short
from commentree.passes.commits import MARKED, Outputs, Step
from commentree.passes.gates import bounds, combined, mechanical, merge_queue
from commentree.passes.gates.combined import Gated, Request
from commentree.passes.gates.verdict import GateFinding, GateResult, fail, fails, note, ok
from commentree.passes.record.storage import RECORD, RESUME, Stored
from commentree.phrases import plural

_DEEPEN = "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."


def _runs(steps: list[Step]) -> Iterator[list[Step]]:
    """The unbroken runs of commits that may belong to a pass, each oldest first."""
    own = {step.commit.oid: step for step in steps if step.belongs}
    continued = {step.commit.parents[0] for step in own.values()}
    for oid in [oid for oid in own if oid not in continued]:
        run = [own[oid]]
        while step := own.get(run[-1].commit.parents[0]):
            run.append(step)
        yield run[::-1]


def _files(edits: Iterable[changes.Change]) -> Iterator[str]:
    return (blob.oid for edit in edits for blob in edit if blob and blob.mode != SUBMODULE)


class _PullRequest:
    def __init__(self, workspace: Workspace, base: str, request: Request) -> None:
        self._workspace, self._repository, self._base = workspace, workspace.repository, base
        self._request, self._head = request, request.head or workspace.head()
        self._outputs = Outputs.at(workspace, base, request.intake, later=[self._head])
        self.units: list[Gated] = []

    def verdict(self) -> GateResult:
        commits = history.between(self._repository, self._base, self._head)
        if any(not c.parents for c in commits) and history.is_shallow(self._repository):
            message = "this clone is shallow, so the commits of the pull request are unknown"
            return GateResult.of([fail(message, _DEEPEN)], self._head)
        steps = [self._outputs.step(commit) for commit in commits]
        edits = (change for step in steps if step.belongs for change in step.changes.values())
        partial.fetch(self._repository, _files(edits))
        findings = [finding for run in _runs(steps) for finding in self._gate_run(run)]
        findings += [*self._squashed(steps), *self._sums(), *self._uncommitted()]
        warnings = (warning for unit in self.units for warning in unit.verdict.warnings)
        return GateResult.of(findings, self._head, warnings=warnings)

    def _gate_run(self, run: list[Step]) -> Iterator[GateFinding]:
        """Gate each pass in a run of commits. The start of one ends the one before."""
        written = [(i, s) for i, step in enumerate(run) for s in self._outputs.records_in(step)]
        starts = {step.commit.parents[0]: index for index, step in enumerate(run)}
        end, units = len(run), []
        for start_oid, start in reversed(starts.items()):
            fitting = [s for i, s in written if start <= i < end and s.starts_at(start_oid)]
            if fitting and (stored := self._latest(fitting, last := self._last(run[start:end]))):
                units.append((stored, last))
                end = start
        replayed = []
        while found := self._replayed(run[:end]):
            end, stored, gated = found
            replayed.append((stored, gated))
        if end:
            yield from self._uncovered(run[:end], [s for i, s in written if i < end])
        for stored, gated in reversed(replayed):
            yield from self._report(stored, gated)
        for stored, last in reversed(units):
            yield from self._gate_unit(stored, last.commit.oid)

    def _replayed(self, steps: list[Step]) -> tuple[int, Stored, Gated] | None:
        """The last pass among these commits, if a queue moved it here, and where it starts."""
        start, _ = self._outputs.last_pass_in(steps) or (len(steps), None)
        if all(step.kind != "consolidation" for step in steps[start:]):
            return None
        last = self._last(steps[start:])
        stored = self._latest([r for s in steps[start:] for r in self._outputs.records_in(s)], last)
        gated = stored and self._replay(stored, steps[start : steps.index(last) + 1])
        return (start, stored, gated) if stored and gated else None

    def _replay(self, stored: Stored, steps: list[Step]) -> Gated | None:
        return merge_queue.gate_moved(self._workspace, stored, steps, self._request, self._base)

    def _last(self, steps: list[Step]) -> Step:
        """The last commit of a pass: later ones may add to its outputs, but not revise them."""
        outputs = self._outputs
        index = max(i for i, s in enumerate(steps) if s.kind in MARKED or outputs.records_in(s))
        further = takewhile(lambda step: not outputs.takes_away(step), steps[index + 1 :])
        return [steps[index], *further][-1]

    def _latest(self, written: list[Stored], last: Step) -> Stored | None:
        """The record as it stands at the unit's last commit, where a file wins over a message."""
        for stored in sorted(written, key=lambda stored: stored.path is not None)[::-1]:
            if stored.path is None:
                return stored
            if (data := self._workspace.at(last.commit.oid).load(stored.path)) is not None:
                return replace(stored, data=data)
        return None

    def _uncovered(self, steps: list[Step], written: list[Stored]) -> Iterator[GateFinding]:
        """Check the commits that no record starts at, and name a record that was meant to."""
        consolidating = [step for step in steps if step.kind == "consolidation"]
        if stored := self._latest(written, steps[-1]):
            baseline = history.by_id(self._repository, stored.baseline_sha)
            if baseline and history.is_ancestor(self._repository, baseline, steps[0].commit.oid):
                yield from self._gate_unit(stored, steps[-1].commit.oid)
                return
            cause = f"the baseline {stored.baseline_sha!r} of {stored.name} is not in this history"
            yield fail(cause, RESUME) if consolidating else note(cause)
        else:
            for step in consolidating:
                message = f"the consolidation commit {step.commit.label} has no record"
                yield fail(message, "Commit the pass's record right after it.")
        for step in steps:
            if step.kind == "mechanical":
                faults = [*mechanical.faults(self._outputs, step)]
                yield from faults or [ok(f"the commit {step.commit.label} is proven mechanical")]

    def _gate_unit(self, stored: Stored, tip: str) -> Iterator[GateFinding]:
        request = replace(self._request, head=tip, governing=self._base)
        return self._report(stored, combined.gate(self._workspace, stored, request))

    def _report(self, stored: Stored, gated: Gated) -> Iterator[GateFinding]:
        self.units.append(gated)
        start, tip = gated.verdict.baseline, short(gated.verdict.commit or "")
        moved = f", moved onto {short(start)}" if start and not stored.starts_at(start) else ""
        yield note(f"the pass from {short(stored.baseline_sha)} to {tip}{moved}")
        yield from gated.verdict.findings
        if stored.path:
            merged = self._workspace.at(self._head).load(stored.path)
            if merged is None:
                yield note("this record was deleted after its pass", stored.path)
            elif merged != stored.data:
                message = "this record was edited after its pass, so it is not the one gated"
                yield fail(message, "Undo that edit.", stored.path)

    def _squashed(self, steps: list[Step]) -> Iterator[GateFinding]:
        gated = {unit.pass_.stored.name for unit in self.units if unit.pass_}
        for step in steps:
            for stored in self._outputs.records_in(step) if step.kind == "functional" else ():
                if stored.name in gated:
                    continue
                # With any other change in it, the commit is as free as one that has no record.
                by_itself = self._replay(stored, [replace(step, kind="consolidation")])
                if by_itself and not fails(by_itself.verdict.findings):
                    yield from self._report(stored, by_itself)
                else:
                    label = step.commit.label
                    yield note(f"{stored.name} arrived by squash in {label}, and is not gated")

    def _sums(self) -> Iterator[GateFinding]:
        passes = [unit.pass_ for unit in self.units if unit.pass_]
        if len(passes) < 2:
            return
        judged = sum(pass_.record.judgements for pass_ in passes)
        lines = sum(map(bounds.removed_lines, passes))
        remedy = "One person reads them all, so send them in separate pull requests."
        for cap, used, what in (
            (self._outputs.settings.judgement_cap, judged, plural(judged, "removal judgement")),
            (self._outputs.settings.line_cap, lines, f"{plural(lines, 'line')} removed"),
        ):
            summed = f"{what} in the sum of {len(passes)} passes"
            yield replace(bounds.against(cap, used, summed, remedy), gate="bound-check")

    def _uncommitted(self) -> Iterator[GateFinding]:
        """Fail on uncommitted edits to tracked files. A CI job leaves untracked ones about."""
        changed = {} if self._request.head else changes.uncommitted(self._repository, self._head)
        for path, change in changed.items():
            own = path.startswith(f"{FOLDER}/") and not path.endswith(RECORD)
            if change.old and not own and path != self._outputs.intake:
                remedy = "Commit it, or add --head HEAD to gate the commits alone."
                yield fail("the tree is not clean: this file has uncommitted changes", remedy, path)


def gate(workspace: Workspace, base: str, request: Request) -> tuple[GateResult, list[Gated]]:
    """The verdict on the whole range, and that on each of its passes."""
    if (oid := workspace.repository.resolve(base)) is None:
        remedy = f"Fetch it with `git fetch origin BRANCH`. If the clone is shallow: {_DEEPEN}"
        return GateResult.of(
            [fail(f"--base {base!r} names no commit", remedy)], workspace.head()
        ), []
    pull = _PullRequest(workspace, oid, request)
    return pull.verdict(), pull.units
