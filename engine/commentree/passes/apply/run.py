"""The steps of `apply`, in order: gate, rebuild, refuse or write, commit."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Literal

from msgspec import Struct, field

from commentree import files
from commentree.corpus.workspace import FOLDER, Workspace
from commentree.errors import CommentreeError
from commentree.git.worktree import WorkingFiles
from commentree.passes import record as records
from commentree.passes.apply import committing, escalating, sources
from commentree.passes.apply.committing import Channel
from commentree.passes.apply.decisions import Decisions
from commentree.passes.apply.escalating import Escalated
from commentree.passes.apply.journal import Journal
from commentree.passes.apply.worktree import WorkTree
from commentree.passes.gates import combined, guarding, record_check
from commentree.passes.gates.verdict import GateFinding, GateResult, fail, fails, gate, note
from commentree.passes.judge import splitting
from commentree.passes.judge.opening import has_judgements
from commentree.passes.record import storage
from commentree.passes.record.storage import Stored
from commentree.passes.state import Pass
from commentree.proof.editing.patches import patch
from commentree.proof.editing.writing import Write

FREE_ROUNDS = 2
_FOREIGN = "Undo that edit; or commit it, and run `commentree start --resume`."


class ApplyOptions(Struct, frozen=True):
    dry_run: bool = False
    commit: bool = False
    channel: Channel | None = None
    skip_unsafe: bool = False
    direction: str | None = None
    intake: str | None = None
    target_set: str | None = None


class ApplyResult(GateResult, kw_only=True):
    """After a failure, nothing was written unless something was `committed`."""

    removed: int = 0
    """The units that the pass as a whole removes."""
    files: list[str] = field(default_factory=list)
    """The sources and decision records that this run writes."""
    intake: Escalated | None = None
    intake_path: str | None = None
    intake_is_shared: bool = False
    """Whether the intake lies in the repository, where the team can see it."""
    committed: str | None = None
    diff: str | None = None
    """What a dry run would write."""
    next: Literal["split", "apply", "gate"] | None = None
    """None after a failure."""


def exclusively(workspace: Workspace) -> AbstractContextManager[None]:
    """Wait for any other `apply` in this working tree. Hold this before reading the record."""
    return files.locked(workspace.repository.private_path("commentree/applying/lock"))


def apply(
    workspace: Workspace, stored: Stored, options: ApplyOptions, exact_diff: bool = False
) -> ApplyResult:
    request = combined.Request(target_set=options.target_set, intake=options.intake)
    gated = combined.gate(workspace, stored, request, combined.before_apply)
    pass_, span = gated.pass_, (gated.verdict.commit, gated.verdict.baseline)
    findings = [f for f in gated.verdict.findings if f.level in ("fail", "advisory")]
    if pass_ and pass_.record.pending:
        findings = record_check.read(stored)[1]
    if pass_ and not fails(findings):
        run = _Run(pass_, options)
        findings += run.plan()
        if not fails(findings):
            findings += run.preview() if options.dry_run else run.carry_out()
        if run.commit or not fails(findings):
            return run.complete(ApplyResult.of(findings, *span), exact_diff)
    return ApplyResult.of(findings, *span, diff="" if options.dry_run else None)


class _Run:
    def __init__(self, pass_: Pass, options: ApplyOptions) -> None:
        self._pass, self._options = pass_, options
        self._journal = Journal(pass_.workspace, pass_.baseline)
        self._changed: dict[str, bytes | None] = {}
        """What the commit must hold."""
        self._round = 0
        self._as_read = self._results()
        self._writes: list[Write] = []
        self._escalated: Escalated | None = None
        self.commit: str | None = None

    def complete(self, result: ApplyResult, exact_diff: bool) -> ApplyResult:
        """The result, with what this run did."""
        pass_, options = self._pass, self._options
        result.removed, result.files = len(pass_.removals), [write.path for write in self._writes]
        result.intake, result.intake_path = self._escalated, pass_.intake_path
        result.intake_is_shared = bool(pass_.workspace.inside(pass_.intake_path))
        result.committed = self.commit
        result.diff = patch(self._writes, exact_diff) if options.dry_run else None
        if fails(result.findings):
            return result
        if options.commit and not options.dry_run:
            result.next = "gate"
        else:
            result.next = "split" if combined.needs_split(result) else "apply"
        return result

    def _results(self) -> object:
        """The parts of the record that a run may change. If none does, it stays as it was typed."""
        record = self._pass.record
        return dict(record.extra), [(e.retained, e.adr, e.ruling) for e in record.entries]

    @gate("apply")
    def plan(self) -> Iterator[GateFinding]:
        pass_ = self._pass
        rebuilt = sources.rebuild(pass_)
        yield from self._refusals(rebuilt)
        released = sources.released(pass_, splitting.waiting(pass_.workspace, pass_.stored))
        contents = released | rebuilt.contents | Decisions(pass_).rebuild()
        tree = WorkTree(pass_, self._journal, contents)
        if reformatted := sources.reformatted(pass_, tree.foreign):
            contents |= reformatted
            tree = WorkTree(pass_, self._journal, contents)
        for path in reformatted:
            yield note("its new layout is kept, since the code is proven the same", path)
        for path in (*rebuilt.foreign, *tree.foreign):
            message = "something other than this pass has changed this file since the baseline"
            yield fail(message, _FOREIGN, path)
        for path in rebuilt.unwrapped:
            yield note("it is rebuilt from the baseline, so its re-wrapping is undone", path)
        self._changed = {p: data for p, data in contents.items() if tree.differs_from_head(p)}
        for path in sorted(WorkingFiles(pass_.repository).skip_worktree & self._changed.keys()):
            remedy = "Widen the sparse checkout, or run `git update-index --no-skip-worktree`."
            yield fail("git would not commit this file: it is marked skip-worktree", remedy, path)
        self._writes = tree.writes
        yield from self._count_round()

    def _refusals(self, rebuilt: sources.Sources) -> Iterator[GateFinding]:
        for entry, unit in self._pass.removals:
            stay, place = rebuilt.refusals.get(unit.id), (unit.path, unit.start_line)
            if stay and self._options.skip_unsafe:
                entry.retained = records.one_line(stay.reason)
                yield note(f"the unit {unit.id} is retained: {stay.reason}", *place)
            elif stay:
                remedy = "Keep it, or add --skip-unsafe."
                remedy += f" {guarding.HOW_TO_UNGUARD}" if stay.kind == "guarded" else ""
                yield fail(f"the unit {unit.id} cannot go safely: {stay.reason}", remedy, *place)

    def _count_round(self) -> Iterator[GateFinding]:
        """Count the rounds of rework: the commits that rewrite the scope after the first."""
        pass_ = self._pass
        rewrites = [
            s for s in pass_.steps if s.kind != "mechanical" and s.changes.keys() & pass_.files
        ]
        self._round = len(rewrites) if self._changed.keys() & pass_.files else 0
        key = f"direction_{self._round}" if self._round else "direction"
        if direction := records.one_line(self._options.direction or ""):
            pass_.record.extra[key] = direction
        if self._round > FREE_ROUNDS and key not in pass_.record.extra:
            yield fail(
                f"this would be round {self._round} of rework, and {FREE_ROUNDS} did not settle it",
                "Ask a person how to go on, and give their decision as --direction TEXT.",
            )

    def preview(self) -> list[GateFinding]:
        self._escalated = escalating.preview(self._pass)
        return []

    def _bookkeeping(self) -> list[Write]:
        """The writes of the pass's own files. The record is first: a run after a kill needs it."""
        pass_, read = self._pass, self._pass.on_disk.load
        path, writes = committing.record_path(pass_), []
        before = pass_.stored.data if pass_.stored.path else read(path)
        if not pass_.stored.path and before is not None and not self._may_replace(path, before):
            raise CommentreeError(
                f"{path} holds other judgements for this baseline",
                "Delete it, or leave out --record.",
            )
        if self._results() != self._as_read or not (pass_.stored.path or self._stays_carried()):
            writes.append(Write(path, before, records.render(pass_.record)))
            carried = storage.carried_targets(pass_.workspace, pass_.stored)
            writes += [Write(name, None, data) for name, data in carried.items()]
        if (before or writes) and read(storage.IGNORE_FILE) is None:
            writes.append(Write(storage.IGNORE_FILE, None, storage.IGNORE_TEXT))
        return writes

    def _folding(self, channel: Channel) -> list[Write]:
        """The write of the attributes that fold a pass's files, if its first commit lacks them."""
        pass_, path = self._pass, storage.ATTRIBUTES_FILE
        is_first = self._options.commit and channel == "file" and not pass_.steps
        in_folder = committing.record_path(pass_).startswith(f"{FOLDER}/")
        if not (is_first and in_folder) or pass_.at_tip.load(path) is not None:
            return []
        is_there = pass_.on_disk.load(path) is not None
        return [] if is_there else [Write(path, None, storage.ATTRIBUTES_TEXT)]

    def _may_replace(self, path: str, data: bytes) -> bool:
        committed = self._pass.at_tip.load(path)
        kept = data in (committed, self._pass.stored.data) or self._journal.wrote(path, data)
        return kept or not has_judgements(Stored(data, path))

    def _stays_carried(self) -> bool:
        return self._pass.stored.carrier is not None and self._options.channel != "file"

    @gate("apply")
    def carry_out(self) -> Iterator[GateFinding]:
        pass_ = self._pass
        escalating.copy_rulings(pass_)
        channel, why = committing.choose_channel(pass_, self._options.channel)
        writes = self._bookkeeping() + self._folding(channel) + self._writes
        with self._journal.writing(writes), escalating.amending(pass_) as self._escalated:
            if self._options.commit:
                self.commit = committing.commit(pass_, self._changed, channel, self._round)
        if not self._options.commit:
            return
        if channel == "message":
            yield from committing.tidy(pass_, self.commit)
        if why:
            yield note(why)
        if self.commit:
            yield from committing.inspect(pass_, self.commit, self._changed)
