"""Which files the `mod` declarations of Rust load, and which of those only tests need."""

import posixpath
from collections.abc import Callable, Iterable, Mapping

from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.syntax.interface.model import Binding, Interface

_OWN_THEIR_FOLDER = ("lib.rs", "main.rs", "mod.rs")

Files = Mapping[str, Interface]


def files_of(files: Files, path: str, binding: Binding) -> list[str]:
    """The files that a `mod` declaration may load."""
    if binding.kind != "module":
        return []
    folder, filename = posixpath.split(path)
    homes = [folder] if filename in _OWN_THEIR_FOLDER else [path.removesuffix(".rs"), folder]
    for home in homes:
        inside = posixpath.join(home, *binding.module)
        stated = [posixpath.join(inside if binding.module else folder, t) for t in binding.target]
        usual = [posixpath.join(inside, binding.name + end) for end in (".rs", "/mod.rs")]
        for choices in (map(posixpath.normpath, stated), usual):
            if found := [each for each in choices if each in files and each != path]:
                return found
    return []


def loaded_from(files: Files, roots: Iterable[str], follows: Callable[[Binding], bool]) -> set[str]:
    """The roots, and the files that some of the `mod` declarations lead to from there."""
    loaded = set(waiting := list(roots))
    while waiting:
        path = waiting.pop()
        for binding in filter(follows, files[path].bindings):
            children = set(files_of(files, path, binding)) - loaded
            loaded |= children
            waiting += children
    return loaded


class ModulesForTests:
    """Follows `#[cfg(test)] mod helpers;` into its file, in one version of a tree after another."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._files: dict[str, Interface] = {}
        self.paths: set[str] = set()
        """The files that are loaded only for tests."""

    def move_to(self, revision: Revision, differing: Iterable[str]) -> set[str]:
        """Read the files that differ from the last version's. Returns those that changed sides."""
        if not (paths := [path for path in differing if path.endswith(".rs")]):
            return set()
        with self._reader as reader:
            read = self._files | reader.interfaces(revision, paths)
        files = self._files = {path: each for path, each in read.items() if each.language}
        modules = {f for p in files for each in files[p].bindings for f in files_of(files, p, each)}
        shipped = loaded_from(files, files.keys() - modules, lambda module: not module.for_tests)
        before, self.paths = self.paths, modules - shipped
        return before ^ self.paths
