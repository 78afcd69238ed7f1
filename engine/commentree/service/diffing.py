"""Compares the units of two revisions."""

from collections.abc import Sequence
from typing import Unpack

from commentree.corpus import diffing
from commentree.corpus.diffing import Diff as Diff
from commentree.corpus.options import Options
from commentree.git import Repository
from commentree.service.scanning import ScanOptions
from commentree.unit.matching import UnitChange as UnitChange


def diff(
    old: str | None = None,
    new: str | None = None,
    folder: str = ".",
    paths: Sequence[str] = (),
    **given: Unpack[ScanOptions],
) -> Diff:
    """The units added, removed, reworded or moved. `new` defaults to the working tree.

    `old` may be `A...B`, or give way to `since`. Either begins at a merge base.
    """
    return diffing.diff(old, new, folder, Options.of(**given), paths)


def is_revision(word: str, folder: str = ".") -> bool:
    repository = Repository.containing(folder)
    return bool(repository and repository.resolve(word))
