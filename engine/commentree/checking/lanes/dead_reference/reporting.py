"""Makes the findings: on what is gone, on what left a comment's code, and on misspelled names."""

from collections.abc import Iterator

from commentree.checking.detector import Mark, Notes
from commentree.checking.findings import Finding
from commentree.checking.lanes.dead_reference import (
    departed,
    members,
    parameters,
    reference_filter,
    vanished,
)
from commentree.checking.lanes.dead_reference.notes import Reference, UnusedWord
from commentree.checking.lanes.dead_reference.past import FormerPlace, Gone, PastVersions
from commentree.git.history import short
from commentree.unit.model import Unit


def findings(notes: Notes, losses: list[departed.Loss], lost: members.Lost) -> Iterator[Finding]:
    past = vanished.open_past(notes)
    if past is None:
        return
    references, gone = vanished.search(notes, past)
    found = [
        (unit, _dead(past, unit, reference, place))
        for unit, reference in references
        if (place := _place_meant(past, unit, reference, gone))
    ]
    found += [(u, _former_parameter(word, at)) for u, word, at in parameters.former(notes, past)]
    named = {unit for unit, _ in found}
    for loss in losses:
        if loss.unit not in named and (mark := _departed(notes, past, loss)):
            found.append((loss.unit, mark))
    named = {unit for unit, _ in found}
    if lost:
        found += [each for each in _former_members(notes, past, lost) if each[0] not in named]
    if not notes.run.change:
        found += _misspelled(notes, [(unit, r) for unit, r in references if r.text not in gone])
    vanished.note_gaps(notes, past)
    # Of two findings on one name in one comment, the first says more.
    once = {(unit.id, mark.details["name"]): (unit, mark) for unit, mark in reversed(found)}
    yield from (notes.finding(mark, [unit]) for unit, mark in once.values())


def _place_meant(
    past: PastVersions, unit: Unit, reference: Reference, gone: Gone
) -> FormerPlace | None:
    text, package = reference.text, reference.package
    means = reference_filter.means_path if reference.form == "path" else reference_filter.means_name
    places = [
        place
        for place in gone.get(text, ())
        if not package or reference_filter.is_in_package(package, place)
        if means(past, unit, text, place)
    ]
    place = min(places, key=lambda place: place.path != unit.path, default=None)
    if place and reference_filter.speaks_of_it_as_present(past, unit, text, place):
        return place
    return None


def _dead(past: PastVersions, unit: Unit, reference: Reference, place: FormerPlace) -> Mark:
    text, had = reference.text, "was there" if reference.form == "path" else "had it"
    claim = f"`{text}` no longer exists"
    is_fact = reference.form != "word" and reference_filter.is_certain(past, unit, text, place)
    return Mark(
        reference.index,
        claim,
        f"{claim}: {place.path} {had} at {short(place.commit)}.",
        {"name": text, "path": place.path, "commit": place.commit},
        None if is_fact else "heuristic",
    )


def _former_parameter(unused: UnusedWord, place: FormerPlace) -> Mark:
    claim = f"`{unused.mention.word}` is no longer a parameter"
    return Mark(
        unused.index,
        claim,
        f"{claim}: `{unused.mention.function}` had it at {short(place.commit)}.",
        {"name": unused.mention.word, "path": place.path, "commit": place.commit},
        None if unused.is_code else "heuristic",
    )


def _departed(notes: Notes, past: PastVersions, loss: departed.Loss) -> Mark | None:
    """A mark for the first name that left the comment's code."""
    unit, version = loss.unit, past.at_start[loss.file.before.path]
    for name, left in departed.names(notes, loss):
        if reference_filter.speaks_of_it_as_present(past, unit, name, past.place(version)):
            return Mark(
                loss.file.prose[unit].index,
                f"`{name}` left its code",
                f"`{name}` is no longer in this comment's code: it left the {left}.",
                {"name": name, "path": version.path, "commit": version.commit},
                "heuristic",
            )
    return None


def _former_members(
    notes: Notes, past: PastVersions, lost: members.Lost
) -> Iterator[tuple[Unit, Mark]]:
    for unit, member, path in members.mentions_of(notes, lost):
        place = past.place(past.at_start[path])
        if reference_filter.speaks_of_it_as_present(past, unit, member.text, place):
            claim = f"`{member.holder}` no longer has `{member.name}`"
            message = f"{claim}: {path} had it at {short(place.commit)}."
            details: dict[str, str | int] = {"name": member.name, "path": path}
            yield (
                unit,
                Mark(member.index, claim, message, details | {"commit": place.commit}, "heuristic"),
            )


def _misspelled(notes: Notes, references: vanished.References) -> Iterator[tuple[Unit, Mark]]:
    from commentree.checking.lanes.dead_reference import misspelled

    for unit, reference, meant in misspelled.find(notes, references):
        claim = f"`{reference.text}` does not exist"
        message = f"{claim}. The code in this file has `{meant}`."
        details: dict[str, str | int] = {"name": reference.text, "meant": meant}
        yield unit, Mark(reference.index, claim, message, details, "heuristic")
