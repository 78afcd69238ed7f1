"""Notes the names in each comment that its file lacks, and sees whether a search is called for."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from commentree.checking.detector import Detector, Note, Notes
from commentree.checking.edited import Prose
from commentree.checking.findings import Finding
from commentree.checking.lanes.dead_reference import departed, members
from commentree.checking.lanes.dead_reference.notes import (
    Defined,
    Reference,
    UnusedWord,
    Vocabulary,
)

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> Iterator[Note]:
    from commentree.checking.lanes.dead_reference import defining, parameters
    from commentree.checking.words.mentions import mentions, package_of

    known, view = file.vocabulary, file.analysis.source.view
    yield Vocabulary(b" ".join(known))
    if file.is_compared:
        yield Defined(defining.names_in(file.analysis), members.defined(file.analysis))
        yield from parameters.documented(file.analysis, file.groups)
    functions = {each.head for each in file.analysis.definitions if each.role == "function"}
    for unit in units:
        if not unit.is_prose:
            continue
        if file.is_compared:
            # Some styles part a function from its documentation with an empty line.
            is_above = unit.first.owner is None and unit.last.next in functions
            yield Prose(unit.index, unit.is_on_declaration or is_above)
        unknown = {
            text: form
            for text, form in reversed(list(mentions(unit.body, words=True)))
            if text.encode() not in known
        }
        for text, form in unknown.items():
            package = package_of(text, unit.body, view, known) if form == "name" else None
            yield Reference(unit.index, text, form, package)
        yield from parameters.unused_words(file, unit)
        yield from members.mentioned(unit)


def _may_find(notes: Notes) -> bool:
    """Whether a change took something away, or wrote a name that its earlier commits may have."""
    run = notes.run
    if run.change is None:
        return True
    if run.base is None:
        return False
    if run.change.deleted or run.dropped_words or notes.on_units(UnusedWord):
        return True
    noted = {unit for unit, _ in notes.on_units(Reference)}
    return not run.blames or not noted.isdisjoint(run.pairing.written)


def _conclude(notes: Notes) -> Iterable[Finding]:
    losses = departed.losses(notes)
    lost_members = members.lost(notes)
    if not (losses or lost_members or _may_find(notes)):
        return ()
    # The search takes longer to load than the rest of a small check takes to run.
    from commentree.checking.lanes.dead_reference.reporting import findings

    return findings(notes, losses, lost_members)


DETECTOR = Detector(_examine, _conclude)
