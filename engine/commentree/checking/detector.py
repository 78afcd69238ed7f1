"""The code behind a lane: it takes notes on each file in a worker, then makes findings of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from msgspec import Raw, Struct, msgpack

from commentree.checking.findings import CommentSet, Finding, Quote, Site, Tier, finding_id
from commentree.checking.lane import Lane
from commentree.corpus.files import File
from commentree.syntax.languages.language import Language
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit
    from commentree.checking.run import Run


class Note(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """What a detector notes about a file. It is cached, so only its content may decide it."""


class UnitNote(Note, frozen=True):
    """A note about one unit."""

    index: int
    """The unit's position among all the units of its file."""


class Mark(UnitNote, frozen=True):
    """A note that says all that a finding will. The fields are the finding's."""

    claim: str
    message: str
    details: dict[str, str | int] = {}
    tier: Tier | None = None
    """Only if it differs from the lane's."""
    removable_lines: tuple[int, ...] = ()
    part_of: CommentSet | None = None


N = TypeVar("N", bound=Note)
U = TypeVar("U", bound=UnitNote)


class FileNotes(Struct, array_like=True, gc=False):
    """What one lane noted in one file."""

    by_type: dict[str, Raw]
    """The list of each type of note, under its name. It is decoded when a detector asks."""
    noted: list[int]
    """The indexes of the units that have a note."""
    examined: int
    unknown: dict[str, int]
    """The number of units in each language that the lane does not know."""

    def of_type(self, kind: type[N]) -> list[N]:
        stored = self.by_type.get(kind.__name__)
        return msgpack.decode(stored, type=list[kind]) if stored else []  # type: ignore[valid-type]


class Notes:
    """What one lane noted in some files of a run, and what it could not examine."""

    def __init__(self, lane: Lane, run: "Run") -> None:
        self.lane, self.run = lane, run
        self.files: dict[str, FileNotes] = {}
        self.units: dict[str, dict[int, Unit]] = {}
        """The units that have a note, by path and index."""
        self.examined, self.unknown = 0, Counter[str]()
        self.gaps: list[str] = []
        """A sentence for each thing that the lane could not examine."""
        self.not_compared: set[str] = set()
        """The languages in which its answer has not been compared with their own tool's."""
        self.complete = True
        """False where a gap is so wide that a missing finding proves nothing."""

    def add(self, file: File, found: FileNotes, reportable: bool = True) -> None:
        """Take in a file. If it is not `reportable`, only its notes that are on no unit count."""
        self.files[file.path] = found
        if reportable:
            self.examined += found.examined
            self.unknown.update(found.unknown)
            if found.noted:
                self.units[file.path] = {index: file.units[index] for index in found.noted}

    def on_units(self, kind: type[U]) -> list[tuple[Unit, U]]:
        """The notes of one type, each after its unit."""
        return [
            (units[note.index], note)
            for path, units in self.units.items()
            for note in self.files[path].of_type(kind)
        ]

    def on_files(self, kind: type[N]) -> list[tuple[str, N]]:
        """The notes of one type, each after its file's path."""
        return [(path, note) for path, found in self.files.items() for note in found.of_type(kind)]

    def earlier(self) -> "Notes":
        """The lane's notes on the changed files as they were before the change."""
        return self.run.earlier_notes(self.lane)

    def elsewhere(self, paths: Iterable[str]) -> "Notes":
        """The lane's notes on those of the files that it has not seen, left out or not."""
        others = self.run.notes_on(self.lane, set(paths).difference(self.files))
        self.gaps += others.gaps
        return others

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
            part_of=mark.part_of,
            quote=Quote(units[0].text),
        )

    def finding_on_code(self, site: Site, claim: str, message: str) -> Finding:
        """A finding on code that has no comment. The site's `unit` stands for that code."""
        name, tier = self.lane.name, self.lane.tier
        return Finding(finding_id(name, claim, [site.unit]), name, tier, claim, message, (site,))


def one_finding_for_each_mark(notes: Notes) -> Iterable[Finding]:
    return (notes.finding(mark, [unit]) for unit, mark in notes.on_units(Mark))


def any_language(language: Language) -> bool:
    return True


class Detector(Struct, frozen=True):
    examine: Callable[["ParsedFile", list["ParsedUnit"]], Iterable[Note]]
    """Runs in a worker, on every file, with those of its units that the lane is to read."""
    conclude: Callable[[Notes], Iterable[Finding]] = one_finding_for_each_mark
    """Runs in the main process, which must not parse."""
    knows: Callable[[Language], bool] = any_language
    """Units in other languages are reported as not examined."""
