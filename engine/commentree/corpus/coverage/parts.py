"""Definitions whose parts lie in several files. Each counts once, and any part can document it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec import structs

from commentree.corpus.coverage.sources import Items, Sources
from commentree.syntax.interface.model import Item

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh")
_COMPILED = (".c", ".cc", ".cpp", ".cxx", ".c++", ".m", ".mm", ".cu")
_BODIES = (*_COMPILED, ".inl", ".ipp", ".tpp", ".tcc")
_DEEPEST_INCLUDE = 3


def _own_names(items: Iterable[Item]) -> set[str]:
    return {item.name.rpartition(".")[2] for item in items}


def of_partial_classes(sources: Sources, paths: list[str]) -> Items:
    return _joined(sources, paths, ".cs", ".csproj")


def of_reopened_classes(sources: Sources, paths: list[str]) -> Items:
    return _joined(sources, paths, ".rb", ".gemspec")


def _joined(sources: Sources, paths: list[str], suffix: str, manifest: str) -> Items:
    """A partial type stands in the first file of its package that has it."""
    found = {path: list(sources[path].items) for path in paths}
    shared = {path for path in paths if any(item.part == "partial" for item in found[path])}
    for files in sources.packages(shared, (suffix,), (manifest,)) if shared else ():
        own = shared.intersection(files)
        names = _own_names(item for path in own for item in found[path] if item.part == "partial")
        first: dict[str, str] = {}
        documented = set()
        for path, interface in sources.read_mentions(files, names).items():
            for item in (item for item in interface.items if item.part == "partial"):
                first.setdefault(item.name, path)
                documented |= {item.name} if item.documented else set()
        for path in own:
            found[path] = [
                structs.replace(item, documented=True) if item.name in documented else item
                for item in found[path]
                if item.part != "partial" or first[item.name] == path
            ]
    return found


def _key(item: Item) -> tuple[str, bool, int]:
    """A body may leave out the namespaces that its declaration has, but not its class."""
    return ".".join(item.name.split(".")[-2:]), item.role == "type", item.arity


class _Includes:
    """Which headers a file includes: the one beside it, or else each whose path ends that way."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._by_filename = defaultdict(list)
        for header in sources.ending_in(_HEADERS):
            self._by_filename[posixpath.basename(header)].append(header)
        self.direct = cache(self._direct)

    def _direct(self, path: str) -> set[str]:
        found: set[str] = set()
        for spelled in self._sources[path].includes:
            namesakes = self._by_filename.get(posixpath.basename(spelled), [])
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), spelled))
            ending = f"/{posixpath.normpath(spelled).replace('../', '')}"
            elsewhere = (each for each in namesakes if f"/{each}".endswith(ending))
            found.update([beside] if beside in namesakes else elsewhere)
        return found

    def read_headers_of(self, paths: Iterable[str]) -> set[str]:
        """Read the headers that the files reach, a level at a time, and return their paths."""
        level, reached = set(paths), set[str]()
        for _ in range(_DEEPEST_INCLUDE):
            level = set().union(*map(self.direct, level)) - reached
            reached.update(self._sources.read(level))
        return reached

    def among(self, path: str, headers: set[str]) -> set[str]:
        """Those of the headers that a file reaches. Its headers must have been read."""
        level, reached = {path}, set[str]()
        for _ in range(_DEEPEST_INCLUDE):
            if not headers <= reached:
                level = set().union(*map(self.direct, level)) - reached
                reached |= level
        return headers & reached


def with_headers(sources: Sources, paths: list[str]) -> Items:
    """The C family: what a source defines stands in the header that it includes for that."""
    headers = [path for path in paths if path.endswith(_HEADERS)]
    lacking = _own_names(i for path in headers for i in sources[path].items if not i.documented)
    bodies = {*paths, *sources.read_mentions(sources.ending_in(_BODIES), lacking)} - {*headers}
    includes = _Includes(sources)
    declared_in = defaultdict(set)
    for header in includes.read_headers_of(bodies):
        for item in sources[header].items:
            declared_in[_key(item)].add(header)

    found: Items = {}
    documented = set()
    for path in bodies:
        items = sources[path].items
        candidates = set().union(*(declared_in.get(_key(item), ()) for item in items))
        reached, found[path] = includes.among(path, candidates), []
        for item in items:
            homes = reached.intersection(declared_in.get(_key(item), ()))
            documented |= {(home, _key(item)) for home in homes if item.documented}
            is_local = item.part == "local" and path.endswith(_COMPILED)
            found[path] += [] if homes or is_local else [item]
    for path in headers:
        found[path] = [
            structs.replace(item, documented=True) if (path, _key(item)) in documented else item
            for item in sources[path].items
        ]
    return {path: [item for item in found[path] if item.part != "body"] for path in paths}
