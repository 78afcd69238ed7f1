"""The ledger of a scan: its files' counts, and the credit that the history gives them."""

from collections import Counter, defaultdict

from msgspec import Struct

from commentree.audit.ledger import backlog, passes
from commentree.audit.ledger.backlog import Backlog
from commentree.audit.ledger.credit import Credit
from commentree.audit.ledger.present import Present
from commentree.audit.ledger.rows import Row
from commentree.consolidation.workspace import Workspace
from commentree.corpus.scanner import Scanner
from commentree.corpus.trees import ancestors
from commentree.errors import CommentreeError


class Ledger(Struct, frozen=True):
    backlog: Backlog
    files: list[Row]
    named: list[str]
    """The files and folders that it is about, from the root."""


def workspace_for(scanner: Scanner) -> Workspace:
    if len(scanner.trees) > 1:
        raise CommentreeError("a ledger is about one repository", "Run it once for each.")
    return Workspace(scanner.trees[0].root, scanner.options.jobs)


def ledger(workspace: Workspace, scanner: Scanner, intake: str | None = None) -> Ledger:
    """Only files that some record judged are parsed for their code. Warnings go to the scanner."""
    tree = scanner.trees[0]
    credit = Credit(workspace, tree.config, Present(workspace, scanner.options))
    credit.in_place(passes.in_history(workspace, scanner.warnings), scanner.rule)
    astray, holders, counts = credit.astray, defaultdict(set), {}
    for outcome in scanner.files(with_units=bool(astray)):
        counts[outcome.entry.path] = sum(c.units - c.protected for c in outcome.summary.cells)
        for fingerprint in astray.intersection(outcome.fingerprints()) if astray else ():
            holders[fingerprint].add(outcome.entry.path)
    credit.moved(holders)
    statuses, none = credit.statuses(scanner.rule, counts), Counter[str]()
    files = []
    for path, units in counts.items():
        own = statuses.get(path, none)
        files.append(Row(path, units, own["examined"], own["stale"], credit.last_pass.get(path)))
    named = set(tree.named)
    left = backlog.gather(workspace, tree.config, intake, lambda p: bool(named & {*ancestors(p)}))
    return Ledger(left, files, tree.named)
