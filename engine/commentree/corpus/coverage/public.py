"""The one answer to what is public and documented, for `count` and the lane `undocumented`."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from functools import cache
from itertools import takewhile

from commentree.corpus.coverage import crates, overrides, parts
from commentree.corpus.coverage.sources import Items, Sources
from commentree.corpus.discovery.supporting import is_supporting
from commentree.corpus.paths import ancestors
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.syntax.interface.model import C_FAMILY, Interface


def public_definitions(
    reader: Reader, revision: Revision, interfaces: Mapping[str, Interface]
) -> Items:
    """The public definitions of some files of a revision, by path. A file with none may be absent.

    A file's answer does not depend on which others are given: any that bear on it are read.
    """
    shipped = {
        path: interface
        for path, interface in interfaces.items()
        if not is_supporting(path, revision.config)
    }
    sources = Sources(reader, revision, shipped)
    by_step: dict[Callable[[Sources, list[str]], Items], list[str]] = defaultdict(list)
    for path, interface in shipped.items():
        if interface.items:
            by_step[_STEPS.get(interface.language, _as_declared)].append(path)
    found: Items = {}
    for step, paths in by_step.items():
        found |= step(sources, paths)
    return found


def affected(interfaces: Mapping[str, Interface], changed: Set[str]) -> dict[str, Interface]:
    """Those of the files whose public definitions may differ once some paths have changed."""
    packages = tuple(p.removesuffix("__init__.py") for p in changed if p.endswith("__init__.py"))
    return {
        path: interface
        for path, interface in interfaces.items()
        if path in changed
        or path.startswith(packages)
        or _STEPS.get(interface.language, _as_declared) not in _WITHIN_A_FILE
    }


def _as_declared(sources: Sources, paths: list[str]) -> Items:
    return {path: list(sources[path].items) for path in paths}


def _in_public_modules(sources: Sources, paths: list[str]) -> Items:
    """Python: a module is private if its name, or that of a package around it, starts with `_`."""

    def is_private(name: str) -> bool:
        return name.startswith("_") and not (name.startswith("__") and name.endswith("__"))

    @cache
    def is_package(folder: str) -> bool:
        return sources.revision.exists(f"{folder}/__init__.py".lstrip("/"))

    def is_public(path: str) -> bool:
        folder, _, filename = path.rpartition("/")
        if is_private(filename.partition(".")[0]) or filename.endswith(".pyi"):
            return False
        if "/_" not in f"/{folder}":
            return True
        packages = takewhile(is_package, ancestors(folder))
        return not any(is_private(package.rpartition("/")[2]) for package in packages)

    return _as_declared(sources, list(filter(is_public, paths)))


def _without_sorting(sources: Sources, paths: list[str]) -> Items:
    """Go: `sort.Interface` documents the methods of a type that has all three."""
    found = _as_declared(sources, paths)
    for path, items in found.items():
        names = {item.name for item in items}
        owners = [name.removesuffix("Swap") for name in names if name.endswith(".Swap")]
        trios = [{f"{owner}Len", f"{owner}Less", f"{owner}Swap"} for owner in owners]
        inherited = {name for trio in trios if trio <= names for name in trio}
        found[path] = [item for item in items if item.name not in inherited]
    return found


_STEPS: dict[str, Callable[[Sources, list[str]], Items]] = {
    "python": _in_public_modules,
    "go": _without_sorting,
    "java": overrides.without_overrides,
    "rust": crates.exported,
    "csharp": parts.of_partial_classes,
    "ruby": parts.of_reopened_classes,
    **dict.fromkeys(C_FAMILY, parts.with_headers),
}
_WITHIN_A_FILE = (_as_declared, _in_public_modules, _without_sorting)
"""The steps that look at no other file, apart from whether an `__init__.py` exists."""
