"""Compares the units of two revisions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from commentree.corpus import diffing
from commentree.corpus.diffing import Diff as Diff
from commentree.corpus.options import Options
from commentree.git import Repository
from commentree.service.scanning import ScanOptions
from commentree.unit.matching import UnitChange as UnitChange

if TYPE_CHECKING:
    from commentree.service.verify import Verification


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


def proof_of(
    old: str | None, new: str | None, since: str | None, paths: Sequence[str], folder: str = "."
) -> "Verification | None":
    """Whether only comments changed in what `diff` compares. A bare repository has no proof."""
    from commentree.service.verify import verify

    repository = Repository.containing(folder)
    if repository is None or repository.bare:
        return None
    return verify(old, new, folder=folder, since=since, paths=paths)
