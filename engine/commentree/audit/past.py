"""What a repository's code once had, as far as it can be learnt in about the time of a scan."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from msgspec import msgpack

from commentree.audit import probes
from commentree.audit.inspector import Inspector
from commentree.audit.mentions import words_in
from commentree.corpus import exclusions
from commentree.corpus.git import Blob, Repository, versions
from commentree.corpus.git.changes import REGULAR
from commentree.corpus.git.versions import Version
from commentree.corpus.limits import MIB
from commentree.corpus.worker import Lost, Task

if TYPE_CHECKING:
    from commentree.syntax.analysis import Analysis

_ALL_COMMITS, _RECENT, _SPACED = 1000, 24, 48
_LEAST_BUDGET, _BUDGET_PER_BYTE = 8 * MIB, 3
_LARGEST_FILE, _TASK_BYTES, _TRIES = 1 * MIB, 4 * MIB, 2

_ASSIGNED = re.compile(
    rb"(?m)^([ \t]*)((?:self|this)\.|(?:let|var|const) (?:mut )?)?"
    rb"([A-Za-z_]\w*)[ \t]*(?::[^=\n]*)?=[^=>].*(?<!,)$"
)
_COMMENT_LINE = re.compile(rb"\s*(?://|/\*|\*\s|--|#(?!\s*define))")
_USE = re.compile(
    rb"(?:[(\[=!<,|`\"'+]|->|\b(?:return|import|new|if|await|case|from))\s*(?:\w+(?:\.|->|::))*$"
)


class Home(NamedTuple):
    """Where a name was defined."""

    path: str
    commit: str
    local: bool = False


class Past:
    """The earlier versions of files. Of a long history only a sample, unless all is asked for.

    The sample takes the latest commits, and others at even steps from the first, so that it changes
    little from one commit to the next.
    """

    def __init__(self, inspector: Inspector, repository: Repository, tip: str) -> None:
        self._inspector, self._repository, self._tip = inspector, repository, tip
        commits = versions.commits(repository, tip, inspector.base, first_parent=True)
        if len(commits) <= _ALL_COMMITS or inspector.full_history:
            every = versions.commits(repository, tip, inspector.base, first_parent=False)
            commits = every if len(every) <= _ALL_COMMITS or inspector.full_history else commits
        self._stops = commits if inspector.full_history else _sampled(commits)
        self.is_sample = len(self._stops) < len(commits)
        self._rank = {oid: _rank(len(commits), age) for age, oid in enumerate(commits)}
        self.versions = [
            *(
                Version(path, blob.oid, inspector.base or tip)
                for path, blob in inspector.before.items()
            ),
            *versions.replaced(repository, self._stops),
        ]
        self.lost = 0
        """How many versions could not be read."""

    def _sources(self) -> tuple[list[Version], dict[str, int]]:
        """Within the budget. Each path gets its turn before any has another."""
        inspector = self._inspector
        paths = {version.path for version in self.versions}
        wanted = {p for p in paths if inspector.language_of(p) and not exclusions.by_path(p)}
        unique = {v.oid: v for v in reversed(self.versions) if v.path in wanted}
        turns: Counter[str] = Counter()
        ranked: list[tuple[int, int, Version]] = []
        for version in sorted(unique.values(), key=lambda v: self._rank[v.commit]):
            turns[version.path] += 1
            is_urgent = self._rank[version.commit][0] == 0 or version.commit == inspector.base
            ranked.append((0 if is_urgent else turns[version.path], len(ranked), version))
        sizes = versions.sizes(self._repository, unique)
        self.lost += len(unique) - len(sizes)
        budget, chosen = self._budget(sum(sizes.values())), []
        for turn, _, version in sorted(ranked):
            size = sizes.get(version.oid)
            if size is None:
                continue
            if inspector.full_history or not turn or size <= min(budget, _LARGEST_FILE):
                budget -= size
                chosen.append(version)
            else:
                self.is_sample = True
        return chosen, sizes

    def _budget(self, needed: int) -> int:
        if needed <= _LEAST_BUDGET:
            return needed
        blobs, language_of = self._repository.tree(self._tip), self._inspector.language_of
        present = sum(blob.size for path, blob in blobs.items() if language_of(path))
        return max(_LEAST_BUDGET, _BUDGET_PER_BYTE * present)

    def all_names(self) -> dict[str, list[Home]]:
        return self._defined(self._sources()[0])

    def homes(self, names: Collection[str]) -> dict[str, list[Home]]:
        """A search for the bare words comes first, so that few versions need parsing."""
        if not names:
            return {}
        chosen, sizes = self._sources()
        wanted = frozenset(name.encode() for name in names)
        batches = _batches(sorted(chosen), sizes)
        seconds, root = self._inspector.options.limits.seconds_for, self._repository
        tasks = [
            Task(
                _sweep,
                (root.root, root.bare, oids, wanted),
                seconds(sum(map(sizes.__getitem__, oids))),
            )
            for oids in ([version.oid for version in batch] for batch in batches)
        ]
        seen: dict[bytes, dict[str, Version]] = {}
        futures = [self._inspector.pool.submit([task]) for task in tasks]
        for batch, future in zip(batches, futures, strict=True):
            (found,) = future.result()
            if isinstance(found, Lost):
                self.lost += len(batch)
                continue
            for version, words in zip(batch, found, strict=True):
                for word in words:
                    best = seen.setdefault(word, {}).setdefault(version.path, version)
                    seen[word][version.path] = min(best, version, key=lambda v: sizes[v.oid])
        likely = {
            version
            for found in seen.values()
            for version in sorted(found.values(), key=lambda v: sizes[v.oid])[:_TRIES]
        }
        return {name: h for name, h in self._defined(sorted(likely)).items() if name in names}

    def _defined(self, some: Iterable[Version]) -> dict[str, list[Home]]:
        some, inspector = list(some), self._inspector
        entries = [inspector.earlier(v.path, Blob(REGULAR, v.oid, 0)) for v in some]
        homes: dict[str, list[Home]] = {}
        outcomes = inspector.look(entries, probes.probe(_names), definitions=True)
        for version, outcome in zip(some, outcomes, strict=True):
            self.lost += bool(outcome.skipped)
            for name, local in msgpack.decode(outcome.summary.probed or b"\x80").items():
                homes.setdefault(name, []).append(Home(version.path, version.commit, local))
        return homes


def _sampled(commits: list[str]) -> list[str]:
    if len(commits) <= _ALL_COMMITS:
        return commits
    step = 1 << (len(commits) // (2 * _SPACED)).bit_length()
    last = len(commits) - 1
    return [oid for age, oid in enumerate(commits) if age < _RECENT or (last - age) % step == 0]


def _rank(total: int, age: int) -> tuple[int, int, int]:
    """Recent commits first, then the others in an order that halves the gaps between them."""
    number = total - 1 - age
    return (0, 0, age) if age < _RECENT else (1, -(number & -number or total), age)


def _batches(some: list[Version], sizes: dict[str, int]) -> list[list[Version]]:
    batches: list[list[Version]] = []
    room = 0
    for version in some:
        if room <= 0:
            batches.append([])
            room = _TASK_BYTES
        batches[-1].append(version)
        room -= sizes[version.oid]
    return batches


def _sweep(root: str, bare: bool, oids: list[str], names: frozenset[bytes]) -> list[list[bytes]]:
    """For each blob, those of the names that it might define."""
    return [
        [name for name in names & words_in(data) if _may_define(data, name)]
        for data in versions.contents(Repository(root, bare), oids)
    ]


def _may_define(data: bytes, name: bytes) -> bool:
    position = data.find(name)
    while position >= 0:
        end = position + len(name)
        before = data[data.rfind(b"\n", 0, position) + 1 : position][-200:]
        is_whole = words_in(data[max(0, position - 1) : end + 1]) == {name}
        if is_whole and not _COMMENT_LINE.match(before) and not _USE.search(before):
            return True
        position = data.find(name, end)
    return False


def _names(analysis: "Analysis", _: object) -> bytes:
    """What a file defines or assigns to, each with whether it is a local variable."""
    from commentree.unit.attachment import code_only

    names = {
        name.decode(): bool(indent) and not (name.isupper() or keyword.endswith(b"."))
        for indent, keyword, name in reversed(_ASSIGNED.findall(code_only(analysis)))
    }
    for definition in analysis.definitions:
        names[definition.name.rpartition(".")[2]] = False
    return msgpack.encode(names)
