"""Asks the guard which findings are fixable, and caches its slow parts.

The cache decides only what a report says: an edit asks the guard afresh.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from xxhash import xxh3_128_digest

from commentree.checking import examining
from commentree.checking.change.files import ChangeInspector
from commentree.checking.findings import Finding
from commentree.checking.inspector import Inspector
from commentree.corpus.cache.store import Cache
from commentree.corpus.results import FileResult
from commentree.corpus.snapshot import File
from commentree.corpus.workspace import K, Workspace
from commentree.git import Repository
from commentree.proof import guard
from commentree.proof.guard import INDEX, guards
from commentree.proof.guard.model import Verdict
from commentree.proof.guard.project import ProjectFiles
from commentree.workers.digests import digest_of, engine_digest
from commentree.workers.pool import Pool
from commentree.workers.worker import Lost, Task

_MOST_PATHS = 200


class _RememberedVerdicts(Workspace):
    """Runs the guard only on the files whose content it has not seen."""

    def __init__(self, repository: Repository, pool: Pool, use_cache: bool) -> None:
        super().__init__(repository.root)
        self.repository, self.pool, self._use_cache = repository, pool, use_cache

    def run(self, tasks: Mapping[K, Task]) -> dict[K, Any]:
        code = engine_digest() + digest_of(guard.__path__)
        keys = {
            path: xxh3_128_digest(code + ascii(task.arguments).encode())
            for path, task in tasks.items()
        }
        with Cache(self._use_cache) as cache:
            known = {
                path: msgspec.convert(json.loads(stored), list[Verdict])
                for path, key in keys.items()
                if (stored := cache.get([key]).get(key))
            }
            fresh = super().run({path: task for path, task in tasks.items() if path not in known})
            for path, verdicts in fresh.items():
                if not isinstance(verdicts, Lost):
                    cache.put(keys[path], json.dumps(msgspec.to_builtins(verdicts)).encode())
        return known | fresh


class _RememberedSearches(ProjectFiles):
    """Between two checks against one base, only a file that either saw changed can differ."""

    def __init__(self, inspector: ChangeInspector, version: str | None) -> None:
        super().__init__(inspector.repository, version)
        self._inspector, self._version = inspector, version

    def lines_with(self, pattern: str, globs: Sequence[str]) -> list[tuple[str, str]]:
        inspector = self._inspector
        can_narrow = all(glob.startswith(":!") for glob in globs)
        if not can_narrow or inspector.overlay.earlier is not None:
            return super().lines_with(pattern, globs)
        asked = ("search", inspector.tree.root, inspector.base, self._version, pattern, globs)
        key = xxh3_128_digest(ascii(asked).encode())
        with Cache(inspector.options.cache) as cache:
            changed, rows = json.loads(cache.get([key]).get(key) or "[[], null]")
            doubted = inspector.changed.union(changed)
            if rows is None or len(doubted) > _MOST_PATHS:
                rows = super().lines_with(pattern, globs)
                cache.put(key, json.dumps([sorted(inspector.changed), rows]).encode())
                doubted = set()
        narrowed = [*(f":(literal){path}" for path in sorted(doubted)), *globs]
        fresh = super().lines_with(pattern, narrowed) if doubted else []
        return [(path, line) for path, line in rows if path not in doubted] + fresh


def unguarded(
    inspector: Inspector,
    findings: list[Finding],
    contents: dict[str, bytes],
    read: Mapping[str, FileResult],
) -> set[str]:
    """The ids of the findings whose comment no program may read. Outside git nothing is known."""
    tree = inspector.tree
    if tree.repository is None or tree.repository.bare:
        return set()
    paths = {finding.sites[0].path for finding in findings}
    results = [read[path] for path in paths & read.keys()]
    if unread := paths - read.keys():
        entries = inspector.entries(unread, every_kind=True)
        results += inspector.look(entries, examining.for_lanes([], inspector.options))
    files = [
        File(r.entry.path, contents[r.entry.path], r.summary.language, r.units())
        for r in results
        if r.summary.language and not r.summary.doubt
    ]
    workspace = _RememberedVerdicts(tree.repository, inspector.pool, inspector.options.cache)
    version, project = tree.commit, None
    if isinstance(inspector, ChangeInspector):
        version = INDEX if inspector.overlay.staged else version
        project = _RememberedSearches(inspector, version)
    rule, asked = tree.config.rule(inspector.options.rule), {f.sites[0].unit for f in findings}
    free = {unit.id for file in files for unit in file.units if not unit.protected}
    free -= guards(workspace, files, version, tree.config, rule, asked, project).keys()
    return {finding.id for finding in findings if finding.sites[0].unit in free}
