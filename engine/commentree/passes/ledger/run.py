"""Counts each file's units, and those of them that past passes examined."""

from collections import Counter, defaultdict
from time import gmtime, strftime

from commentree.config.governing import Config
from commentree.corpus.cache.store import Cache
from commentree.corpus.scanner import Scanner
from commentree.corpus.workspace import Workspace
from commentree.passes.ledger import past_passes
from commentree.passes.ledger.credit import Credit
from commentree.passes.ledger.file_names import FileNames
from commentree.passes.ledger.former_units import FormerUnits
from commentree.passes.ledger.present_units import PresentUnits
from commentree.passes.ledger.rows import LedgerRow


def coverage(
    workspace: Workspace, scanner: Scanner, config: Config
) -> tuple[list[LedgerRow], dict[str, int]]:
    """A row for each file, and the time of each file's last pass. Warnings go to the scanner."""
    made = past_passes.in_history(workspace, scanner.warnings)
    with Cache(scanner.options.cache) as cache, scanner.reader:
        names = FileNames(workspace.repository, cache, {each.baseline for each in made})
        credit = Credit(config, PresentUnits(workspace.at(None, config), scanner.reader))
        credit.grant_in_place(made, scanner.rule, names)
        counts, holders = _count(scanner, credit.missing)
        credit.grant_moved(holders, FormerUnits(workspace, config, cache, names))
    statuses, rows = credit.statuses(scanner.rule, counts), []
    for path, units in counts.items():
        own, time = statuses.get(path, Counter()), credit.last_pass.get(path)
        date = None if time is None else strftime("%Y-%m-%d", gmtime(time))
        weak = own["self-cited"]
        rows.append(LedgerRow(path, units, own["examined"] + weak, own["stale"], date, weak))
    return rows, credit.last_pass


def _count(scanner: Scanner, wanted: set[str]) -> tuple[dict[str, int], dict[str, set[str]]]:
    """The unprotected units of each file, and the files that hold each wanted fingerprint."""
    counts, holders = {}, defaultdict(set)
    for outcome in scanner.files(with_units=bool(wanted)):
        counts[outcome.path] = sum(c.units - c.protected for c in outcome.summary.cells)
        for fingerprint in wanted.intersection(outcome.fingerprints()):
            holders[fingerprint].add(outcome.path)
    return counts, holders
