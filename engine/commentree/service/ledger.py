"""Says how much of each folder has been judged, and what earlier passes left to do."""

import os

from msgspec import UNSET, Struct, UnsetType, structs

from commentree.config.governing import Config
from commentree.corpus.paths import is_under
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.passes.intake import file as intakes
from commentree.passes.intake.escalation import OPEN
from commentree.passes.intake.locating import locator
from commentree.passes.judge.splitting import waiting_entries
from commentree.passes.ledger import credit, past_passes, rows
from commentree.passes.ledger.rows import LedgerRow as LedgerRow
from commentree.passes.ledger.rows import NextFolder as NextFolder
from commentree.passes.ledger.rows import total as total
from commentree.passes.record import storage
from commentree.service.scanning import ScanRequest


class WaitingJudgement(Struct, frozen=True):
    """A judgement that a `split` set aside."""

    path: str
    line: int
    disposition: str | None


class Backlog(Struct, frozen=True):
    escalations: list[dict[str, object]]
    """The open entries of the intake. `place` is an entry's reference as it would be today."""
    waiting: list[WaitingJudgement]


class Ledger(Struct, frozen=True):
    backlog: Backlog
    rows: list[LedgerRow]
    next: NextFolder | UnsetType | None = UNSET
    """None if there is nothing to judge, and unset unless it was asked for."""
    commit: str | None = None
    """HEAD, whose history holds the records. The units are those of the working tree."""
    paths: list[str] = []
    """What the ledger is limited to, from the root. Empty if it is of the whole repository."""
    rule: str | None = None
    """The unit rule, if a pass must name it to count as the ledger does."""

    @property
    def overview(self) -> list[LedgerRow]:
        return rows.overview(self.rows)

    @property
    def total(self) -> LedgerRow:
        return total("total", self.rows)


def ledger(
    scan: ScanRequest,
    depth: int | None = None,
    with_next: bool = False,
    by_file: bool = False,
    intake: str | None = None,
    from_root: bool = False,
) -> Ledger:
    """A row for each folder, cut to `depth` levels, or with `by_file` for each file.

    The scope of the next pass opens from the current folder, or else `from_root`.
    """
    scanner = scan.start()
    if len(scanner.roots) > 1:
        raise CommentreeError("a ledger is about one repository", "Run it once for each.")
    ((tree, named),) = scanner.named.items()
    config = scanner.config_of(tree)
    rule = config.rule(scan.options.rule).name
    named_rule = rule if scan.options.rule or scanner.rule != rule else None
    if scanner.rule != rule:
        # A pass has one rule, so one rule measures all the folders.
        scanner = scan.start(rule=rule)
    intake = intake and os.path.abspath(os.path.join(scan.folder, os.path.expanduser(intake)))
    with Workspace(tree.root, scanner.options.jobs) as workspace:
        passes = past_passes.in_history(workspace, scanner.warnings)
        with scanner.reader:
            files, times = credit.coverage(workspace.at(None, config), scanner, passes)
        backlog = _backlog(workspace, config, set(named), intake)
        commit = workspace.repository.resolve("HEAD")
    listed = files if by_file else rows.by_folder(files, depth)
    chosen = rows.next_up(files, times, depth, set(named)) if with_next else UNSET
    if chosen and not from_root:
        chosen = structs.replace(chosen, scope=list(map(scan.openable, chosen.scope)))
    return Ledger(backlog, listed, chosen, commit, scan.trees()[0].paths, named_rule)


def _backlog(workspace: Workspace, config: Config, named: set[str], intake: str | None) -> Backlog:
    opened = intakes.load(intakes.path_for(workspace, config, intake))
    has_open = any(entry.state == OPEN for entry in opened.entries)
    located = locator(workspace, opened, config, None).everything() if has_open else []
    escalations = [
        each.as_json() | {"place": each.reference}
        for each in located
        if each.entry.state == OPEN and is_under(each.path, named)
    ]
    waiting = [
        WaitingJudgement(e.file, e.start, e.disposition.name if e.disposition else None)
        for path in storage.on_disk(workspace, storage.WAITING)
        for e in waiting_entries(storage.from_file(workspace, workspace.full(path)).parse())
        if is_under(e.file, named)
    ]
    return Backlog(escalations, waiting)
