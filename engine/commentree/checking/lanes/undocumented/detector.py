"""Lists the public definitions that have no documentation."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from xxhash import xxh3_64_hexdigest

from commentree.checking.detector import Detector, Note, Notes
from commentree.checking.findings import Finding, Site
from commentree.corpus.coverage import COMPARED
from commentree.corpus.coverage.public import public_definitions
from commentree.syntax.interface.model import Interface, Item

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit


class Offers(Note, frozen=True):
    interface: Interface


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> list[Offers]:
    from commentree.syntax.interface.reading import interface_of

    return [Offers(interface_of(file.analysis))]


def _conclude(notes: Notes) -> Iterator[Finding]:
    interfaces = {path: note.interface for path, note in notes.on_files(Offers)}
    for path, items in public_definitions(notes.run.reader, notes.run.after, interfaces).items():
        if items and interfaces[path].language not in COMPARED:
            notes.not_compared.add(interfaces[path].language)
        namesakes = Counter[str]()
        for item in (item for item in items if not item.documented):
            yield _finding(notes, path, item, namesakes[item.name])
            namesakes[item.name] += 1


def _finding(notes: Notes, path: str, item: Item, earlier: int) -> Finding:
    """The site's `unit` is made of the path, the name and the number of `earlier` overloads."""
    name = item.name
    key = xxh3_64_hexdigest(f"{path}\0{earlier or ''}\0{name}".encode(errors="surrogateescape"))
    claim, fingerprint = f"`{name}` has no documentation", xxh3_64_hexdigest(name.encode())
    site = Site(path, item.line, item.line, key, fingerprint, name, notes.run.root)
    return notes.finding_on_code(site, claim, f"The public {item.role} {claim}.")


DETECTOR = Detector(_examine, _conclude)
