"""How a front end asks for a scan and follows it. Every request that scans files takes one."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypedDict, Unpack

from msgspec import Struct, structs

from commentree.corpus.files import File
from commentree.corpus.files import Problem as Problem
from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner, Versions
from commentree.errors import CommentreeError
from commentree.git import Repository
from commentree.syntax.decoding import Source


class ScanOptions(TypedDict, total=False):
    """Which units a scan takes, and how it works. The commands have a flag for each."""

    rule: str | None
    rev: str | None
    since: str | None
    languages: Iterable[str]
    kinds: Iterable[str]
    placements: Iterable[str]
    exclude: Iterable[str]
    all_files: bool
    tests: str
    cross_check: bool
    symbols: bool
    jobs: int | None
    scheduler: str | None
    cache: bool
    max_size: float | None
    timeout: float | None
    max_memory: float | None


def listed_paths(data: bytes, name: str) -> list[str]:
    """The paths in a file that lists one on each line."""
    lines = [line for line in Source(data).lines() if line.strip()]
    if not lines:
        raise CommentreeError(f"{name} lists no path", "Write one path on each line.")
    return [line if os.path.lexists(line) else os.path.expanduser(line.strip()) for line in lines]


def root_of(folder: str = ".") -> str:
    """The top of the repository around a folder, or else the folder. Paths count from there."""
    repository = Repository.containing(folder)
    return repository.root if repository else os.path.realpath(folder)


class ScanLog(Struct, kw_only=True):
    """What a scan has to say beside its result. Each path here opens from the current folder."""

    warnings: list[str] = []
    problems: list[Problem] = []
    left_out: dict[str, int] = {}
    """The number of files left out for each reason, the commonest first."""
    left_out_files: list[tuple[str, str]] = []
    """Each such file with its reason, if the request asked for their names."""
    files_analysed: int = 0
    files_parsed: int = 0
    """The files whose answer the cache did not have."""
    nothing_listed: bool = False
    """Not one of the trees that were named could be listed."""


class ScannedTree(Struct, frozen=True):
    folder: str
    root: str | None
    """Its name in the results, which only a scan of several trees has."""
    paths: list[str]
    """What the scan was limited to, from the root. Empty if it took the whole tree."""


class ScanRequest:
    """One scan, from plain arguments. Pass it to a service function, and then read its `log`.

    The `paths` count from `folder`. `on_progress` gets the files done and the files listed.
    """

    def __init__(
        self,
        paths: Sequence[str] = (".",),
        folder: str = ".",
        on_progress: Callable[[int, int], None] | None = None,
        name_left_out: bool = False,
        **options: Unpack[ScanOptions],
    ) -> None:
        self.paths, self.folder, self.options = paths, folder, Options.of(**options)
        self._on_progress, self.name_left_out = on_progress, name_left_out
        self._scanner: Scanner | None = None
        self._files_done = 0
        self._left_out_files: list[tuple[str, str]] = []

    def located(self, paths: Sequence[str] | None = None) -> list[str]:
        """The request's paths, or others, as they open from the current folder."""
        named = self.paths if paths is None else paths
        return [path and os.path.join(self.folder, path) for path in named]

    def start(
        self, paths: Sequence[str] | None = None, versions: Versions | None = None, **changes: Any
    ) -> Scanner:
        """List the files. A service function calls this, with any paths or `Options` of its own."""
        options = structs.replace(self.options, folder=self.folder, **changes)
        self._scanner = Scanner(self.located(paths), options, versions=versions)
        self._scanner.on_file = self._on_file
        return self._scanner

    def _on_file(self, file: File) -> None:
        assert self._scanner
        self._files_done += 1
        if self._on_progress:
            self._on_progress(self._files_done, self._scanner.files_listed)
        if self.name_left_out and file.left_out and file.revision in self._scanner.named:
            path = self.openable(file.path, file.root)
            self._left_out_files.append((path, file.left_out))

    @property
    def has_several_trees(self) -> bool:
        """Results then name the `root` that each path counts from."""
        return bool(self._scanner and len(self._scanner.roots) > 1)

    def trees(self) -> list[ScannedTree]:
        """Each tree that could be listed."""
        if (scanner := self._scanner) is None:
            return []
        return [
            ScannedTree(tree.root, scanner.root_of(tree), [] if "" in named else sorted(named))
            for tree, named in scanner.named.items()
        ]

    def openable(self, path: str, root: str | None = None) -> str:
        """A path from the result, in a form that opens from the current folder."""
        return self._scanner.openable(path, root) if self._scanner else path

    def log(self) -> ScanLog:
        if (scanner := self._scanner) is None:
            return ScanLog()
        return ScanLog(
            warnings=scanner.warnings,
            problems=[
                Problem(self.openable(problem.path, problem.root), problem.status, problem.reason)
                for problem in scanner.problems
            ],
            left_out=dict(sorted(scanner.left_out.items(), key=lambda item: (-item[1], item[0]))),
            left_out_files=self._left_out_files,
            files_analysed=scanner.files_analysed,
            files_parsed=scanner.files_parsed,
            nothing_listed=not scanner.named,
        )
