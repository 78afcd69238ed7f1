"""Gates a pass whose commits a merge queue has rebased or squashed onto another commit.

Nobody can run `start --resume` there, so the judgements are carried over in memory, and the commits
are gated against the one that they now follow.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import Repository, history
from commentree.git.history import short
from commentree.passes.carrying import carry
from commentree.passes.commits import Step
from commentree.passes.gates import combined, evidence, record_check
from commentree.passes.gates.combined import Gated, Request
from commentree.passes.gates.verdict import GateFinding, GateResult, fail, gate, ok
from commentree.passes.pairing import pending_entries
from commentree.passes.record import Entry, Record, dispositions, storage
from commentree.passes.record.scope import ScopeItem
from commentree.passes.record.storage import RESUME, Stored
from commentree.passes.renumbering import Renumbering
from commentree.passes.state import Pass


def gate_moved(
    workspace: Workspace, stored: Stored, steps: list[Step], request: Request, base: str
) -> Gated | None:
    """Gate the pass whose commits are now `steps`, and are to be merged into `base`.

    Returns None for a pass that its author must resume.
    """
    repository, (record, findings) = workspace.repository, record_check.read(stored)
    onto, tip = steps[0].commit.parents[0], steps[-1].commit.oid
    if record is None or not _can_move(workspace, record, onto, base):
        return None

    def opened(record: Record) -> Pass:
        return Pass(workspace, stored, record, tip, base, request.intake)

    origin = history.by_id(repository, record.baseline_sha)
    try:
        carried, lost = _carried(opened(_header_at(repository, record, onto, base)), origin)
        findings += _same_removals(lost, onto)
        if lost:
            return Gated(GateResult.of(findings, tip))
        moved = opened(carried)
        moved.steps = steps
        # The author answers for the comments of the old baseline, not for those that came since.
        findings += combined.of_record(opened(record) if origin else moved, request.run_graph)
        findings += [*(_refuted_removals(moved) if origin else ()), *combined.after_rewrite(moved)]
    except CommentreeError as error:
        return Gated(GateResult.of([*findings, fail(error.cause, error.remedy)], tip))
    return Gated(GateResult.of(findings, tip, onto, moved.settings.warnings), moved)


def _can_move(workspace: Workspace, record: Record, onto: str, base: str) -> bool:
    """Whether the record has digests, and only commits of the base came before the pass."""
    if not record.has_digests:
        return False
    if any(entry.disposition is dispositions.RULED for entry in record.entries):
        # A used ruling bears its pass's baseline, so an earlier pass must not have the same one.
        earlier = storage.find_all(workspace, onto).all
        if any(short(s.baseline_sha.lower()) == short(record.baseline_sha) for s in earlier):
            return False
    repository = workspace.repository
    origin = history.by_id(repository, record.baseline_sha)
    has_gap = origin and origin != onto and history.is_ancestor(repository, origin, onto)
    return not has_gap or history.is_ancestor(repository, onto, base)


def _header_at(repository: Repository, record: Record, onto: str, base: str) -> Record:
    """The record with a new baseline. A change that began in the base now begins where it forks."""
    header = replace(record, baseline_sha=onto)
    if record.floor_observed == record.baseline_sha:
        header.floor_observed = onto
    since = repository.resolve(record.floor_since)
    fork = history.common_ancestor(repository, [base, onto])
    if since and fork and fork != onto and history.is_ancestor(repository, since, fork):
        header.floor_since = fork
    return header


def _carried(pass_: Pass, origin: str | None) -> tuple[Record, list[Entry]]:
    """The record with its entries at the new baseline, and the removals that have no unit there.

    A comment that stays may stay whatever has happened to its code.
    """
    record, renumbering = pass_.record, Renumbering(origin, pass_.revision)
    entries, lost, scope = list[Entry](), list[Entry](), list[ScopeItem]()
    by_file = record.by_file()
    for file in pass_.with_code(record.paths):
        path = file.path
        pairs = carry(by_file[path], pending_entries(file))
        valid = [each for each in pairs if each.fit == "same" or not each.old.goes]
        taken = {each.old.id for each in valid}
        lost += [entry for entry in by_file[path] if entry.goes and entry.id not in taken]
        own = sorted(map(renumbering.moved, valid), key=lambda entry: entry.start)
        entries += own
        if ScopeItem(path) in record.scope and not file.unread:
            scope.append(ScopeItem(path))
        else:
            scope += [ScopeItem(path, (entry.start, entry.start)) for entry in own]
    return replace(record, scope=tuple(scope), entries=entries), lost


def _refuted_removals(moved: Pass) -> list[GateFinding]:
    """The failures of removals whose basis does not hold at the new baseline."""
    going = {(entry.file, entry.start) for entry, _ in moved.removals}
    return [f for f in evidence.of_bases(moved) if f.level == "fail" and (f.path, f.line) in going]


@gate("replay-check")
def _same_removals(lost: list[Entry], onto: str) -> Iterator[GateFinding]:
    then = f"at {short(onto)} as when it was judged"
    for entry in lost:
        message = f"this comment or its code is not the same {then}"
        yield fail(message, RESUME, entry.file, entry.start)
    yield ok(f"each comment to go has the same words and code {then}")
