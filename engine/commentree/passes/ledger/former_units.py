"""What today's files said when a pass was made, which tells a moved comment from an old twin."""

from collections import Counter
from collections.abc import Iterable

from msgspec import msgpack
from xxhash import xxh3_128_digest

from commentree.config.governing import Config
from commentree.corpus.cache.store import Cache
from commentree.corpus.discovery.exclusions import MISSING
from commentree.corpus.workspace import Workspace
from commentree.passes.ledger.file_names import FileNames
from commentree.workers.digests import engine_digest

Held = list[str] | None
"""The fingerprints in a file, or None if there was no such file."""


class FormerUnits:
    def __init__(
        self, workspace: Workspace, config: Config, cache: Cache, names: FileNames
    ) -> None:
        self._workspace, self._config, self._cache, self._names = workspace, config, cache, names

    def counts(self, commit: str, rule: str, paths: Iterable[str]) -> Counter[tuple[str, str]]:
        """How often each of today's paths had each fingerprint, under whatever name."""
        held = self._held(commit, rule, paths)
        names = {path: self._names.earlier(path) for path, had in held.items() if had is None}
        under = self._held(commit, rule, (name for each in names.values() for name in each))
        held |= {path: next(filter(None, map(under.get, old)), None) for path, old in names.items()}
        return Counter((path, each) for path, had in held.items() for each in had or ())

    def _held(self, commit: str, rule_name: str, paths: Iterable[str]) -> dict[str, Held]:
        rule = self._config.rule(rule_name)
        salt = ("ledger", engine_digest(), commit, rule.digest, self._config.values.languages)
        keys = {path: xxh3_128_digest(ascii((salt, path)).encode()) for path in paths}
        found: dict[str, Held] = {
            path: msgpack.decode(value)
            for path, key in keys.items()
            for value in self._cache.get([key]).values()
        }
        new = [path for path in keys if path not in found]
        for path, file in self._workspace.reader.whole(
            self._workspace.at(commit, self._config), new, rule
        ).items():
            found[path] = None if file.unread == MISSING else [u.fingerprint for u in file.units]
            if file.unread in (None, MISSING):
                self._cache.put(keys[path], msgpack.encode(found[path]))
        return found
