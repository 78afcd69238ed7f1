"""`start`, `judge` and `split`: from a scope to a record in which every unit is judged."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import asdict

from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.passes import caps, selection
from commentree.passes.caps import Load
from commentree.passes.json_lines import BadLine
from commentree.passes.judge import judgements, opening, splitting
from commentree.passes.judge.judgements import Batch as Batch
from commentree.passes.judge.judgements import Judgement as Judgement
from commentree.passes.judge.judgements import Objection as Objection
from commentree.passes.judge.judgements import read_batch as read_batch
from commentree.passes.judge.next_step import NextStep, next_step, past_warnings
from commentree.passes.record import dispositions as dispositions
from commentree.passes.state import Pass
from commentree.phrases import plural


class Progress(Struct, kw_only=True):
    """Where a pass stands. `record` counts from `root`, unless it lies outside."""

    root: str
    record: str
    baseline: str
    entries: int
    pending: int
    dispositions: dict[str, int]
    """How many entries have each disposition, by its short name."""
    planned: Load
    caps: Load
    next: NextStep
    warnings: list[str]

    @property
    def tally(self) -> str:
        counts = [f"{count:,} {name}" for name, count in self.dispositions.items() if count]
        counts.append(f"{self.pending:,} pending")
        return f"{plural(self.entries, 'unit')}: {', '.join(counts)}"


class Started(Progress, kw_only=True):
    escalations: list[dict[str, Any]]
    """The open entries of the intake that lie in the scope."""
    scope: list[str]
    files: int
    floor: str
    rule: str
    selection: str | None
    """`changed`, or `audit` and its lanes. None for a pass over whole files."""
    left_out: dict[str, str]
    notes: list[str]


class Refusal(Struct, frozen=True):
    cause: str
    remedy: str
    line: int | None
    """The line of the file that held the judgement."""

    @classmethod
    def of(cls, error: CommentreeError) -> Self:
        return cls(error.cause, error.remedy, error.line if isinstance(error, BadLine) else None)


class Judged(Progress, kw_only=True):
    judged: int
    refused: list[Refusal]
    cautions: list[tuple[str, str]]
    """The place of each removal that `apply` or the gates will refuse, and why."""


class Narrowed(Progress, kw_only=True):
    waiting: int
    scope: list[str]


def progress_of(pass_: Pass, warnings: Sequence[str] = ()) -> dict[str, Any]:
    """The fields of `Progress`, for a result that extends it."""
    entries = pass_.record.entries
    counts = Counter(entry.disposition for entry in entries)
    progress = Progress(
        root=pass_.workspace.root,
        record=pass_.path,
        baseline=pass_.baseline,
        entries=len(entries),
        pending=counts[None],
        dispositions={each.short: counts[each] for each in reversed(dispositions.ALL)},
        planned=caps.planned(pass_, entries),
        caps=caps.limit(pass_),
        next=next_step(pass_),
        warnings=list(warnings),
    )
    return asdict(progress)


def _started(opened: opening.Opened) -> Started:
    record = opened.pass_.record
    return Started(
        escalations=[each.as_listed() for each in opened.escalations],
        scope=list(map(str, record.scope)),
        files=len(record.paths),
        floor=record.floor,
        rule=record.unit_rule,
        selection=record.extra.get(selection.KEY),
        left_out=opened.left_out,
        notes=opened.notes,
        **progress_of(opened.pass_, opened.warnings),
    )


def start(
    scope: Sequence[str] = (),
    since: str | None = None,
    rule: str | None = None,
    intake: str | None = None,
    folder: str = ".",
    changed: bool = False,
    from_audit: bool = False,
    lanes: Sequence[str] = (),
    unexamined: bool = False,
) -> Started:
    """Begin a pass at HEAD, with one pending entry for each unit.

    With `changed`, it takes only the units that the change `since` wrote, or changed the code of.
    With `from_audit`, only those on which the `lanes`, or the default ones, have a finding.
    With `unexamined`, only those that the ledger has still to judge.
    """
    if changed + from_audit + unexamined > 1:
        raise CommentreeError(
            "--changed, --from-audit and --unexamined exclude each other", "Give one of them."
        )
    if lanes and not from_audit:
        raise CommentreeError("--lanes chooses what --from-audit runs", "Add --from-audit.")
    with Workspace(folder) as workspace:
        paths = [workspace.path_of(path) for path in scope]
        chosen = selection.Selection(selection.CHANGED) if changed else None
        if from_audit:
            config = workspace.at(None).config.at(workspace.folder)
            chosen = selection.of_audit(lanes, paths, since is not None, config)
        return _started(opening.start(workspace, paths, since, rule, intake, chosen, unexamined))


def resume(intake: str | None = None, folder: str = ".") -> Started:
    """Carry judgements over a split or a rebase."""
    from commentree.passes.judge import resuming

    with Workspace(folder) as workspace:
        return _started(resuming.resume(workspace, intake))


def judge(
    given: Sequence[Judgement] | Batch,
    record: str | None = None,
    intake: str | None = None,
    folder: str = ".",
    skip_bad: bool = False,
) -> Judged:
    """Record all the judgements, or none and raise `Refused`. With `skip_bad`, the good ones."""
    batch = given if isinstance(given, Batch) else Batch(given)
    with Workspace(folder) as workspace:
        pass_ = Pass.open(workspace, record, intake)
        entries, errors = judgements.judge(pass_, batch, skip_bad)
        cautions = judgements.cautions(pass_, entries)
        progress = progress_of(pass_, past_warnings(pass_))
        refused = list(map(Refusal.of, errors))
        return Judged(judged=len(entries), refused=refused, cautions=cautions, **progress)


def split(record: str | None = None, folder: str = ".") -> Narrowed:
    """Narrow a record to what fits under the caps, and keep the rest waiting."""
    with Workspace(folder) as workspace:
        pass_ = Pass.open(workspace, record)
        waiting = len(splitting.split(pass_))
        scope = list(map(str, pass_.record.scope))
        return Narrowed(waiting=waiting, scope=scope, **progress_of(pass_))
