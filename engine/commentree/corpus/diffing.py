"""`diff`: what became of the units of the files that differ between two revisions."""

from collections.abc import Sequence
from contextlib import closing
from typing import ClassVar

from msgspec import Struct

from commentree.corpus.change import Change, Pairing
from commentree.corpus.files import Problem
from commentree.corpus.options import Options
from commentree.corpus.paths import inside, is_under
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.git import ranges
from commentree.schema import SCHEMA
from commentree.unit.matching import UnitChange
from commentree.unit.model import Unit


class Diff(Struct, frozen=True, omit_defaults=True):
    schema: ClassVar[int] = SCHEMA
    changes: list[UnitChange]
    problems: list[Problem]
    warnings: tuple[str, ...] = ()


def diff(
    old: str | None, new: str | None, folder: str, options: Options, paths: Sequence[str] = ()
) -> Diff:
    """The changes in the repository around `folder`. With no `new`, up to the working tree.

    Units are matched across the whole change, so one that left `paths` has moved, and is not gone.
    """
    disk = Revision.around(folder)
    if (repository := disk.repository) is None:
        raise CommentreeError(f"{disk.root} is in no git repository", "Run `diff` inside one.")
    old, new = ranges.ends(repository, old, new, options.since)
    if old is None:
        raise CommentreeError("there is nothing to compare with", "Give OLD or --since REV.")
    before = disk.at(repository.commit(old))
    after = (before if repository.bare and new else disk).named(new)
    wanted = {_known_path(path, folder, before, after) for path in paths} or {""}
    with closing(repository), Reader(options) as reader:
        pairing = Pairing(reader, Change(before, after))
        changes, looked_at = pairing.changes(), [*pairing.versions, *pairing.unread]

    def is_wanted(*places: Unit | Problem | None) -> bool:
        return any(place and is_under(place.path, wanted) for place in places)

    problems = {p for file in looked_at if (p := file.problem) and is_wanted(p)}
    return Diff(
        [change for change in changes if is_wanted(change.old, change.new)],
        sorted(problems, key=lambda problem: (problem.path, problem.reason)),
        after.config.warnings,
    )


def _known_path(typed: str, folder: str, *revisions: Revision) -> str:
    """A path from the root. A mistyped one must not pass for one that did not change."""
    path = inside(typed, folder, revisions[0].root)
    if any(each.has(path) for each in revisions):
        return path
    raise CommentreeError(f"{typed} is in neither version", "Check the path.")
