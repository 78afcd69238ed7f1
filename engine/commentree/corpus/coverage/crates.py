"""Rust: an item is public if a path of public modules and re-exports leads to it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from commentree.corpus.coverage.sources import Items, Sources
from commentree.corpus.rust_modules import files_of, loaded_from
from commentree.syntax.interface.model import Binding, Interface, Item, Names

_LONGEST_CHAIN = 64


class Place(NamedTuple):
    """A module or an item: a file, and the names that lead to it from the top of that file."""

    path: str
    names: Names = ()

    def child(self, name: str) -> "Place":
        return Place(self.path, (*self.names, name))


def exported(sources: Sources, paths: list[str]) -> Items:
    found, wanted = {}, set(paths)
    for files in sources.packages(paths, (".rs",), ("/Cargo.toml",), ("/lib.rs", "/main.rs")):
        package = Package(sources.read(files))
        for path in wanted.intersection(files):
            found[path] = [item for item in sources[path].items if package.exports(path, item)]
    return found


class Package:
    """The crates of one package. A file that no `mod` names is the root of one."""

    def __init__(self, files: dict[str, Interface]) -> None:
        self._files = files
        self._bindings: dict[Place, dict[str, list[Binding]]] = {}
        self._parents: dict[str, Place] = {}
        self._visited: dict[tuple[Place, str, bool], set[Place]] = {}
        """What the search under way has found. In a circle of imports, that may be too little."""
        self._meaning = cache(self._search)
        self._depth = 0
        for path in sorted(files, key=lambda path: not path.endswith("lib.rs")):
            for binding in files[path].bindings:
                module = Place(path, binding.module)
                self._bindings.setdefault(module, defaultdict(list))[binding.name].append(binding)
                for child in files_of(files, path, binding):
                    self._parents.setdefault(child, module)
        roots = [path for path in files if path not in self._parents]
        self._shown = loaded_from(files, roots, lambda module: not module.hidden)
        """The files that no attribute on a module around them takes out of the documentation."""
        self._exported = self._reached_from(roots)

    def exports(self, path: str, item: Item) -> bool:
        if path not in self._shown:
            return False
        places = self._meaning(Place(path, item.module), item.through)
        return not item.through or any(map(self._is_exported, places))

    def _is_exported(self, place: Place) -> bool:
        """A type that a macro defines has no binding, and is taken to be `pub`."""
        module = Place(place.path, place.names[:-1])
        bindings = self._named(module, place.names[-1]) if place.names else []
        if place.path not in self._shown or (bindings and all(each.hidden for each in bindings)):
            return False
        return place in self._exported or (not bindings and module in self._exported)

    def _named(self, module: Place, name: str) -> list[Binding]:
        return self._bindings.get(module, {}).get(name, [])

    def _reached_from(self, roots: list[str]) -> set[Place]:
        reached = set(waiting := [Place(root) for root in roots])
        while waiting:
            module = waiting.pop()
            for bindings in self._bindings.get(module, {}).values():
                new = {p for b in bindings if b.public for p in self._targets(module, b)} - reached
                reached |= new
                waiting += new
        return reached

    def _targets(self, module: Place, binding: Binding) -> set[Place]:
        if binding.kind == "use":
            return (self._resolve if self._depth else self._meaning)(module, binding.target)
        if binding.kind == "module":
            return {Place(path) for path in files_of(self._files, module.path, binding)}
        return {module.child(binding.name)}

    def _around(self, module: Place) -> Iterator[Place]:
        """A module and each around it, up to the crate's root."""
        for _ in range(_LONGEST_CHAIN):
            yield module
            if module.names:
                module = Place(module.path, module.names[:-1])
            elif module.path in self._parents:
                module = self._parents[module.path]
            else:
                return

    def _search(self, module: Place, path: Names) -> set[Place]:
        self._visited = {}
        return self._resolve(module, path)

    def _resolve(self, module: Place, path: Names) -> set[Place]:
        """What a path means in a module. Before 2018, that of a `use` starts at the root."""
        *_, root = self._around(module)
        places = {module}
        for index, name in enumerate(path):
            is_last = index == len(path) - 1
            if name == "crate":
                places = {root}
            elif name == "super":
                places = {up for place in places for up in list(self._around(place))[1:2]}
            elif name != "self":
                found = {each for place in places for each in self._look_up(place, name, is_last)}
                found = found or (set() if index else self._look_up(root, name, is_last))
                places = found or {place.child(name) for place in places if is_last}
        return places

    def _look_up(self, module: Place, name: str, is_last: bool) -> set[Place]:
        """What one name means in a module, by its own bindings or else by its globs."""
        key = module, name, is_last
        if key in self._visited or self._depth > _LONGEST_CHAIN:
            return self._visited.get(key, set())
        bindings = self._named(module, name)
        # A private module and a re-exported function often share their name.
        bindings = [each for each in bindings if each.public and is_last] or bindings
        # While the imports are followed, a circle among them finds only what is defined here.
        own = {p for each in bindings if each.kind != "use" for p in self._targets(module, each)}
        self._visited[key] = own
        self._depth += 1
        found = {place for each in bindings for place in self._targets(module, each)}
        for glob in () if bindings else self._named(module, "*"):
            for source in self._targets(module, glob):
                found |= self._look_up(source, name, is_last)
        self._depth -= 1
        self._visited[key] = found
        return found
