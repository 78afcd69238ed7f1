"""The files of a count as the page's script reads them, in a size that a browser can hold."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nsmallest
from typing import Any, NamedTuple

from commentree.service.comments import FileCount

MOST_FOLDERS, MOST_FILES, MOST_DEFINITIONS = 4_000, 6_000, 20_000
_FIGURES = ("files", "units", "lines", "comment_lines", "definitions", "documented")


class _Leaf(NamedTuple):
    root: str | None
    owners: tuple[str, ...]
    path: str
    """A file, or with a slash at its end those of a folder that have no leaf of their own."""


def _folder(file: FileCount, depth: int) -> _Leaf:
    names = file.path.split("/")[:-1][:depth]
    return _Leaf(file.root, file.owners, "".join(f"{name}/" for name in names))


def _leaves(files: Sequence[FileCount]) -> dict[_Leaf, list[FileCount]]:
    """A leaf for each of the largest files. The others are summed, so every folder stays whole."""
    depth = max((file.path.count("/") for file in files), default=0)
    while depth and len({_folder(file, depth) for file in files}) > MOST_FOLDERS:
        depth -= 1
    leaves, room = defaultdict(list), MOST_FILES
    for file in sorted(files, key=lambda f: (-(f.tally.definitions or 0), -f.tally.lines, f.path)):
        is_own = room > 0 and file.path.count("/") <= depth
        leaf = _Leaf(file.root, file.owners, file.path) if is_own else _folder(file, depth)
        leaves[leaf].append(file)
        room -= is_own
    return leaves


def _listed(files: Sequence[FileCount]) -> dict[tuple[str | None, str], int]:
    """How many undocumented definitions to list of each file. The files take turns."""
    turns = (
        (turn, -len(file.undocumented), index)
        for index, file in enumerate(files)
        for turn in range(len(file.undocumented))
    )
    chosen = nsmallest(MOST_DEFINITIONS, turns)
    return {(files[index].root, files[index].path): turn + 1 for turn, _, index in chosen}


def packed(files: Sequence[FileCount], roots: Sequence[str | None]) -> dict[str, Any]:
    """Each leaf is a list, which names its root and its owners by their numbers."""
    owners = list(dict.fromkeys(file.owners for file in files))
    number = {each: n for names in (roots, owners) for n, each in enumerate(names)}
    listed = _listed(files)

    def pack(leaf: _Leaf, own: list[FileCount]) -> list[Any]:
        tallies = [file.tally for file in own]
        changes = [tally.change for tally in tallies if tally.change]
        sums = [
            [sum(getattr(tally, key) or 0 for tally in each) for key in _FIGURES]
            for each in (tallies, changes)
        ]
        gaps = [
            [
                file.path.removeprefix(leaf.path),
                len(file.undocumented),
                [[item.line, item.name] for item in file.undocumented[:count]],
            ]
            for file in own
            if file.undocumented and (count := listed.get((file.root, file.path)))
        ]
        figures = [each if any(each) else [] for each in sums]
        return [number[leaf.root], number[leaf.owners], leaf.path, *figures, gaps]

    leaves = [pack(leaf, own) for leaf, own in _leaves(files).items()]
    return {"figures": _FIGURES, "owners": owners, "leaves": leaves}
