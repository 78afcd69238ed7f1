"""Lists the public definitions that have no documentation."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from xxhash import xxh3_64_hexdigest

from commentree.checking.detector import Detector, Note, Notes
from commentree.checking.findings import Finding, Site, finding_id

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit


class Undocumented(Note, frozen=True):
    name: str
    role: str
    line: int


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> Iterable[Undocumented]:
    """Overloads are listed once."""
    analysis = file.analysis
    return {
        each.name: Undocumented(each.name, each.role, analysis.source.line_at(each.name_start))
        for each in reversed(analysis.definitions)
        if each.public and each.role != "scope" and not each.documented
    }.values()


def _conclude(notes: Notes) -> Iterator[Finding]:
    """A site is the definition's line. Its `unit` is an id made of the path and the name."""
    lane = notes.lane
    for path, each in notes.on_files(Undocumented):
        key = xxh3_64_hexdigest(f"{path}\0\0{each.name}".encode(errors="surrogateescape"))
        claim, fingerprint = (
            f"`{each.name}` has no documentation",
            xxh3_64_hexdigest(each.name.encode()),
        )
        site = Site(path, each.line, each.line, key, fingerprint, each.name, notes.run.root)
        message = f"The public {each.role} {claim}."
        yield Finding(
            finding_id(lane.name, claim, [key]), lane.name, lane.tier, claim, message, (site,)
        )


DETECTOR = Detector(_examine, _conclude)
