"""A name or path in a comment that the repository's code once had and has no more.

With `--since`, any comment in the tree that still names what the change removed or renamed. It
also finds a parameter that a function has lost, and a misspelled name. Correct the name, or delete
what the comment says about it.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from commentree.checking.detector import Lane, Mark, Survey
from commentree.checking.findings import Finding
from commentree.checking.lanes.dead_reference import parameters, reference_filter, vanished
from commentree.checking.lanes.dead_reference.past import FormerPlace, Gone
from commentree.checking.words.mentions import mentions, package_of
from commentree.git.history import short
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.inspector import Inspector
    from commentree.checking.parsed import ParsedFile, ParsedUnit


def _examine(subject: "ParsedFile", passages: "list[ParsedUnit]") -> Iterator[Mark]:
    """A mark's claim is a mention that the file's own code lacks, and its message the form."""
    known, view = subject.vocabulary, subject.analysis.source.view
    for passage in passages:
        unknown = {
            text: form
            for text, form in reversed(list(mentions(passage.body, words=True)))
            if text.encode() not in known
        }
        for text, form in unknown.items():
            package = package_of(text, passage.body, view, known) if form == "name" else None
            yield Mark(passage.index, text, form, {"package": package} if package else {})
        yield from parameters.marks(subject, passage)


def _index(subject: "ParsedFile") -> bytes:
    return b" ".join(subject.vocabulary)


def _place_meant(inspector: "Inspector", unit: Unit, mark: Mark, gone: Gone) -> FormerPlace | None:
    mention, package = mark.claim, mark.details.get("package")
    means = reference_filter.means_path if mark.message == "path" else reference_filter.means_name
    places = [
        place
        for place in gone.get(mention, ())
        if not package or reference_filter.is_in_package(str(package), place)
        if means(inspector, unit, mention, place)
    ]
    place = min(places, key=lambda place: place.path != unit.path, default=None)
    if place and reference_filter.speaks_of_it_as_present(inspector, unit, mention, place):
        return place
    return None


def _dead(inspector: "Inspector", unit: Unit, mark: Mark, place: FormerPlace) -> Mark:
    mention, had = mark.claim, "was there" if mark.message == "path" else "had it"
    claim = f"`{mention}` no longer exists"
    is_fact = mark.message != "word" and reference_filter.is_certain(
        inspector, unit, mention, place
    )
    return Mark(
        0,
        claim,
        f"{claim}: {place.path} {had} at {short(place.commit)}.",
        {"name": mention, "path": place.path, "commit": place.commit},
        None if is_fact else "heuristic",
    )


def _former_parameter(mark: Mark, place: FormerPlace) -> Mark:
    claim = f"`{mark.claim}` is no longer a parameter"
    message = f"{claim}: `{mark.details['function']}` had it at {short(place.commit)}."
    details: dict[str, str | int] = {"name": mark.claim, "path": place.path, "commit": place.commit}
    return Mark(0, claim, message, details, mark.tier)


def _misspelled(survey: Survey, marked: vanished.Marked) -> Iterator[tuple[Unit, Mark]]:
    from commentree.checking.lanes.dead_reference import misspelled

    for unit, mark, meant in misspelled.find(survey, marked):
        claim = f"`{mark.claim}` does not exist"
        message = f"{claim}. The code in this file has `{meant}`."
        yield unit, Mark(0, claim, message, {"name": mark.claim, "meant": meant}, "heuristic")


def _conclude(survey: Survey) -> Iterator[Finding]:
    inspector, past = survey.inspector, vanished.open_past(survey)
    if past is None:
        return
    marked, gone = vanished.search(survey, past)
    found = [
        (unit, _dead(inspector, unit, mark, place))
        for unit, mark in marked
        if mark.message != parameters.FORM
        if (place := _place_meant(inspector, unit, mark, gone))
    ]
    found += [(u, _former_parameter(mark, at)) for u, mark, at in parameters.former(survey, past)]
    if not inspector.base:
        found += _misspelled(survey, [each for each in marked if each[1].claim not in gone])
    vanished.note_gaps(survey, past)
    # Of two findings on one name in one comment, the first says more.
    once = {(unit.id, mark.details["name"]): (unit, mark) for unit, mark in reversed(found)}
    yield from (survey.finding(mark, [unit]) for unit, mark in once.values())


LANE = Lane(
    name="dead-reference", tier="derived", examine=_examine, index=_index, conclude=_conclude
)
