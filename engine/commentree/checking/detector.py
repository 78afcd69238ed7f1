"""A lane marks the units of each file in a worker, then makes findings of a tree's marks."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from commentree.checking.findings import Finding, Quote, Site, Tier, finding_id
from commentree.syntax.languages.language import Language
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.inspector import Inspector
    from commentree.checking.parsed import ParsedFile, ParsedUnit
    from commentree.corpus.options import Options
    from commentree.corpus.revision import Revision


class CommentSet(Struct, frozen=True, array_like=True, gc=False):
    """Units of one file that `--fix` must remove all together or not at all."""

    first: int
    """The index of its first unit."""
    size: int


class Mark(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """What a lane notes about one unit. It is cached, so only the file's content may decide it."""

    index: int
    """The `index` of the passage that is marked."""
    claim: str
    message: str = ""
    details: dict[str, str | int] = {}
    tier: Tier | None = None
    """The finding's tier, if it differs from the lane's."""
    removable_lines: tuple[int, ...] = ()
    part_of: CommentSet | None = None


class LaneResult(Struct, array_like=True, gc=False):
    """What one lane found in one file."""

    marks: list[Mark]
    examined: int
    unknown: dict[str, int]
    """The units in each language that the lane does not know."""
    index: bytes


class Survey(Struct):
    """All that one lane marked in one tree."""

    lane: "Lane"
    inspector: "Inspector"
    marked: list[tuple[Unit, Mark]] = []
    """The marks with their units, in order of path and position."""
    gaps: list[str] = []
    """A sentence for each thing that the lane could not examine."""
    complete: bool = True
    """False where a gap is so wide that a missing finding proves nothing."""
    examined: int = 0
    """The number of units that the lane examined."""
    indexes: dict[str, bytes] = {}
    """By path, for each file that was examined: what the lane's `index` gave."""

    @property
    def tree(self) -> "Revision":
        return self.inspector.tree

    @property
    def options(self) -> "Options":
        return self.inspector.options

    def add(self, path: str, result: LaneResult, units: Sequence[Unit]) -> None:
        """Take in what the lane found in one file, given all the units of that file."""
        self.marked += [(units[mark.index], mark) for mark in result.marks]
        self.indexes[path] = result.index
        self.examined += result.examined

    def cannot(self, gap: str) -> None:
        """Record why the lane could examine nothing at all."""
        self.gaps.append(gap)
        self.complete, self.examined = False, 0

    def finding(self, mark: Mark, units: Sequence[Unit]) -> Finding:
        name = self.lane.name
        return Finding(
            finding_id(name, mark.claim, [unit.id for unit in units]),
            name,
            mark.tier or self.lane.tier,
            mark.claim,
            mark.message,
            tuple(map(Site.of, units)),
            mark.details,
            removable_lines=mark.removable_lines,
            quote=Quote(units[0].text),
        )


def one_finding_each(survey: Survey) -> Iterable[Finding]:
    return (survey.finding(mark, [unit]) for unit, mark in survey.marked)


def any_language(language: Language) -> bool:
    return True


class Lane(Struct, frozen=True, kw_only=True):
    """Each module of `lanes` has one, as `LANE`. The module's docstring explains it to users."""

    name: str
    tier: Tier
    examine: Callable[["ParsedFile", list["ParsedUnit"]], Iterable[Mark]]
    """Runs in a worker, on the file's unprotected units in the languages that the lane `knows`."""
    knows: Callable[[Language], bool] = any_language
    """Units in other languages are reported as not examined."""
    index: Callable[["ParsedFile"], bytes] | None = None
    """Runs in a worker, on every file, for what `conclude` must know of the file as a whole."""
    conclude: Callable[[Survey], Iterable[Finding]] = one_finding_each
    """Runs in the main process, which must not parse."""
    whole_tree: bool = False
    """With `--since` the lane sees all files, and keeps the findings that touch a changed one."""
    gives_way_to: tuple[str, ...] = ()
    """Lanes whose finding on a unit says all that this lane's does, and so replaces it."""
