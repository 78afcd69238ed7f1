"""The interfaces of a revision's files, read when they are first needed."""

from collections.abc import Collection, Mapping
from functools import cache, cached_property

from commentree.corpus.discovery import exclusions
from commentree.corpus.discovery.supporting import is_supporting
from commentree.corpus.paths import ancestors
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.syntax.interface.model import Interface, Item

Items = dict[str, list[Item]]
"""Definitions, by their file's path."""

_FEW = 64
"""Searching for so few names is quicker than reading more than so many files."""


class Sources:
    """Finds and reads a file's neighbours, which no choice of paths or flags changes."""

    def __init__(self, reader: Reader, revision: Revision, known: Mapping[str, Interface]) -> None:
        self.revision, self._reader, self._known = revision, reader, dict(known)

    def __getitem__(self, path: str) -> Interface:
        return self._known[path]

    def read(self, paths: Collection[str]) -> dict[str, Interface]:
        if new := [path for path in paths if path not in self._known]:
            self._known |= self._reader.interfaces(self.revision, new)
        return {path: self._known[path] for path in paths}

    def read_mentions(self, paths: Collection[str], names: set[str]) -> dict[str, Interface]:
        """The interfaces of at least those of the paths that hold one of the names."""
        new = {path for path in paths if path not in self._known}
        if not names or len(names) <= _FEW < len(new):
            new -= self.revision.holding([name.encode() for name in names])
            paths = [path for path in paths if path not in new]
        return self.read(paths)

    @cached_property
    def _paths(self) -> list[str]:
        return sorted(self.revision.paths())

    def ending_in(self, suffixes: tuple[str, ...]) -> list[str]:
        """The revision's files with such names, in order, apart from tests and vendored ones."""
        paths = [path for path in self._paths if path.endswith(suffixes)]
        return [path for path in paths if path in self._known or self._is_own(path)]

    def _is_own(self, path: str) -> bool:
        try:
            return not (exclusions.by_path(path) or is_supporting(path, self.revision.config))
        except CommentreeError:  # A broken config matters only to a run that names its folder.
            return False

    def packages(
        self, paths: Collection[str], suffixes: tuple[str, ...], *manifests: tuple[str, ...]
    ) -> list[list[str]]:
        """The files with such names in each package that has one of the paths.

        A package is the nearest folder that has a file whose path ends in one of the first
        `manifests`, else in one of the second, and so on. Without any, it is the root.
        """
        tops = [
            {path.rpartition("/")[0] for path in self._paths if f"/{path}".endswith(endings)}
            for endings in manifests
        ]

        @cache
        def top_of(folder: str) -> str:
            return next((up for each in tops for up in ancestors(folder) if up in each), "")

        packages: dict[str, list[str]] = {top_of(p.rpartition("/")[0]): [] for p in paths}
        for path in sorted({*paths, *self.ending_in(suffixes)}):
            if (top := top_of(path.rpartition("/")[0])) in packages:
                packages[top].append(path)
        return list(packages.values())
