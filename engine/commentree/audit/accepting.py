"""From the ids that a user types to entries in the suppressions file."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from xxhash import xxh3_128_digest

from commentree.audit import lanes, suppressions
from commentree.audit.findings import Finding
from commentree.audit.harness.probes import audit_digest
from commentree.audit.run import Report, audit
from commentree.audit.suppressions import Suppression
from commentree.corpus.cache import Cache
from commentree.corpus.git import Repository
from commentree.corpus.scanner import Scanner
from commentree.errors import CommentreeError


class Accepted(NamedTuple):
    added: list[Finding]
    pruned: list[Suppression]
    path: str


def whole_tree() -> str:
    """The top of the repository around the current folder, or else that folder."""
    repository = Repository.containing(".")
    return repository.root if repository else "."


def _key(scanner: Scanner) -> bytes:
    root = scanner.trees[0].root.encode(errors="surrogateescape")
    return xxh3_128_digest(b"last change\0" + audit_digest() + root)


def remember(scanner: Scanner, report: Report) -> None:
    """Only `--since` makes some findings, and `suppress ID` should not need it said again."""
    if scanner.options.since is not None and len(scanner.trees) == 1:
        cache = Cache(scanner.options.cache)
        cache.put(_key(scanner), json.dumps(msgspec.to_builtins(report.findings)).encode())
        cache.close()


def _remembered(scanner: Scanner) -> list[Finding]:
    cache = Cache(scanner.options.cache)
    stored = cache.get([_key(scanner)]).get(_key(scanner), b"[]")
    cache.close()
    return msgspec.convert(json.loads(stored), list[Finding])


def _pick(prefix: str, findings: Sequence[Finding]) -> Finding:
    matches = {f.id: f for f in findings if prefix and f.id.startswith(prefix.lower())}
    if len(matches) > 1:
        raise CommentreeError(
            f"{len(matches)} findings start with {prefix}", "Give more of the id."
        )
    if not matches:
        raise CommentreeError(
            f"no finding has the id {prefix!r}",
            "`commentree audit` lists them; give the --since or --rule that you gave it.",
        )
    return matches.popitem()[1]


def accept(
    scanner: Scanner,
    ids: Sequence[str],
    reason: str,
    everything: bool = False,
    prune: bool = False,
    names: Sequence[str] = (),
    full_history: bool = False,
) -> Accepted:
    """Nothing is written unless every id names a finding."""
    tree, *others = scanner.trees
    if others:
        raise CommentreeError("the paths lie in several trees", "Suppress in one at a time.")
    since = scanner.options.since is not None
    asked = {lane.name for lane in lanes.choose(names, since)}
    stored = {entry.check for entry in suppressions.load(tree)}.intersection(lanes.names())
    wider = [] if names else ["all"] if ids else sorted(stored) if prune else []
    # A sample of the history could miss a name, and its entry would be dropped for nothing.
    report = audit(scanner, [*asked, *wider], full_history or prune)
    if report.changed:
        raise CommentreeError(f"{report.changed[0]} changed during the run", "Run it again.")
    known = [*_remembered(scanner), *report.findings, *report.suppressed] if ids else []
    added = {finding.id: finding for finding in (_pick(prefix, known) for prefix in ids)}
    if everything:
        added |= {finding.id: finding for finding in report.findings if finding.check in asked}
    pruned = report.stale_suppressions if prune else []
    if added or pruned:
        suppressions.update(tree, list(added.values()), reason, pruned)
    return Accepted(list(added.values()), pruned, suppressions.location(tree))
