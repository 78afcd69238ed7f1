"""The detector of every declared lane. Its notes say all, since a lane may differ by folder."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from xxhash import xxh3_64_hexdigest

from commentree.checking.declared import novelty
from commentree.checking.declared.notes import Wanted
from commentree.checking.detector import Detector, Mark, Note, Notes
from commentree.checking.findings import Finding, Site
from commentree.checking.lane import Lane

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit

_CLAIM = "the code needs a comment"


def detector_for(lane: Lane) -> Detector:
    return Detector(partial(_examine, lane), _conclude)


def _examine(lane: Lane, file: "ParsedFile", units: "list[ParsedUnit]") -> Iterable[Note]:
    if lane.declaration and lane.declaration.needs_comment:
        from commentree.checking.declared.nodes import examine
    else:
        from commentree.checking.declared.units import examine  # type: ignore[assignment]
    return examine(lane, file, units)


def _conclude(notes: Notes) -> Iterator[Finding]:
    found = [notes.finding(mark, [unit]) for unit, mark in notes.on_units(Mark)]
    yield from novelty.of_units(notes, found) if found and notes.run.blames else found
    nodes = notes.on_files(Wanted)
    blamed = novelty.of_nodes(notes, nodes) if notes.run.blames else range(len(nodes))
    namesakes = Counter[str]()
    for index, (path, node) in enumerate(nodes):
        name = f"{path}\0{node.symbol}\0{node.head}"
        namesakes[name] += 1
        if node.message and index in blamed:
            key = xxh3_64_hexdigest(f"{name}\0{namesakes[name]}".encode(errors="surrogateescape"))
            site = Site(path, node.line, node.line, key, node.head, node.symbol, notes.run.root)
            yield notes.finding_on_code(site, _CLAIM, node.message)
