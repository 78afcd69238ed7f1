"""Runs lanes on one file in a worker, and reads back what they noted."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Raw, Struct, field, msgpack

from commentree import checking
from commentree.checking.detector import FileNotes, Note, UnitNote
from commentree.checking.lane import Lane
from commentree.corpus.files import File
from commentree.corpus.options import Options
from commentree.corpus.summary import Probe
from commentree.workers.digests import digest_of

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile
    from commentree.syntax.analysis import Analysis
    from commentree.syntax.comments.comment import Comment


class Code(Struct, array_like=True, dict=True):
    """A file's code, in a form that compares well with another version's."""

    text: bytes = b""
    """The file without its comments, but with all its line breaks."""
    words: bytes = b""
    """The distinct words, parted by spaces."""

    @cached_property
    def written(self) -> list[str]:
        """Every line of the text."""
        return self.text.decode().split("\n")

    @cached_property
    def _by_row(self) -> dict[int, str]:
        lines = self.text.translate(None, b" \t\f\v").decode().split("\n")
        return {row: line for row, line in enumerate(lines, 1) if line and line != "{}"}

    @cached_property
    def lines(self) -> list[str]:
        """The lines that have code, without their white space."""
        return list(self._by_row.values())

    @cached_property
    def rows(self) -> list[int]:
        """The number of each of those lines."""
        return list(self._by_row)

    @cached_property
    def _indexes(self) -> dict[str, list[int]]:
        indexes: dict[str, list[int]] = {}
        for index, line in enumerate(self.lines):
            indexes.setdefault(line, []).append(index)
        return indexes

    def places(self, lines: list[str]) -> list[int]:
        """Each index at which these lines start."""
        starts = self._indexes.get(lines[0], ())
        return [start for start in starts if self.lines[start : start + len(lines)] == lines]


class Examined(Struct, array_like=True):
    """A worker's answer about one file."""

    lanes: dict[str, FileNotes] = {}
    code: Code = field(default_factory=Code)
    """Empty unless the file is compared with another version."""


_ANSWERS = msgpack.Decoder(Examined)


def answer_for(file: File) -> Examined:
    return _ANSWERS.decode(file.summary.probed) if file.summary.probed else Examined()


@cache
def checking_digest() -> bytes:
    return digest_of(checking.__path__)


def probe(function: Callable[..., bytes], *arguments: Any) -> Probe:
    """A probe that sees every definition, and whose answers are cached by this package's code."""
    asked = msgpack.encode((function.__module__, function.__name__, arguments))
    return Probe(function, arguments, checking_digest() + asked, definitions=True)


def for_lanes(lanes: Iterable[Lane], options: Options, is_compared: bool) -> Probe:
    """The probe that runs some lanes on the units that the options ask for."""
    ordered = sorted(lanes, key=lambda lane: lane.name)
    wanted = Options(
        languages=options.languages, kinds=options.kinds, placements=options.placements
    )
    asked = msgpack.encode(
        ([(lane.name, lane.declaration) for lane in ordered], wanted, is_compared)
    )
    definitions = is_compared or any(map(_needs_definitions, ordered))
    code = checking_digest() if options.cache else b""
    return Probe(_examine, (ordered, wanted, is_compared), code + asked, definitions)


def _needs_definitions(lane: Lane) -> bool:
    return "definitions" in lane.needs or bool(lane.declaration and lane.declaration.needs_comment)


def _examine(
    analysis: "Analysis",
    groups: "list[list[Comment]]",
    lanes: list[Lane],
    wanted: Options,
    is_compared: bool,
) -> bytes:
    from commentree.checking.parsed import ParsedFile

    file = ParsedFile(analysis, groups, is_compared)
    notes = {lane.name: _run_lane(lane, file, wanted) for lane in lanes}
    return msgpack.encode(Examined(notes, _code(file) if is_compared else Code()))


def _run_lane(lane: Lane, file: "ParsedFile", wanted: Options) -> FileNotes:
    detector = lane.load()
    units = file.all_units if "protected" in lane.needs else file.units
    if wanted.filters_units:
        units = [
            u
            for u in units
            if wanted.wants(u.language.name, u.first.marker.kind, u.first.placement)
        ]
    unknown = {each for each in {unit.language for unit in units} if not detector.knows(each)}
    known = [unit for unit in units if unit.language not in unknown] if unknown else units
    by_type: dict[str, list[Note]] = {}
    noted = set()
    for note in detector.examine(file, known):
        by_type.setdefault(type(note).__name__, []).append(note)
        if isinstance(note, UnitNote):
            noted.add(note.index)
    return FileNotes(
        {name: Raw(msgpack.encode(notes)) for name, notes in by_type.items()},
        sorted(noted),
        len(known),
        Counter(u.language.name for u in units if u.language in unknown) if unknown else {},
    )


def _code(file: "ParsedFile") -> Code:
    return Code(file.around.code, b" ".join(file.vocabulary))
