"""A number, default or boolean in a comment that the code contradicts.

It compares a documented default with the signature, the initial value or a table of defaults, and
a duration, size or count with its line of code. With `--since` it also finds any number that
agreed with its line until the change. Correct the value, or leave it to the code to say.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import msgpack

from commentree.checking import examining
from commentree.checking.detector import Lane, Mark, Survey
from commentree.checking.findings import Finding
from commentree.checking.lanes.stale_value import marks

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit

_DIGIT = re.compile(r"\d")


def _examine(subject: "ParsedFile", passages: "list[ParsedUnit]") -> Iterator[Mark]:
    from commentree.checking.lanes.stale_value import defaults, literals, quantities, tables

    for passage in passages:
        body, owner = passage.body, passage.first.owner
        if owner and passage.first.documents and ("efault" in body or "@param" in body):
            yield from defaults.of_parameters(subject, passage, owner)
        stated = list(literals.stated_defaults(body)) if "efault" in body else []
        if len(set(stated)) == 1:
            yield from defaults.of_value(subject, passage, stated[0])
            yield from tables.claim(subject, passage, stated[0])
        if _DIGIT.search(body):
            yield from quantities.marks(subject, passage)
            yield from quantities.bit_widths(subject, passage)


def _index(subject: "ParsedFile") -> bytes:
    from commentree.checking.lanes.stale_value import tables

    entries = tables.entries(subject)
    return msgpack.encode(entries) if entries else b""


def _conclude(survey: Survey) -> Iterator[Finding]:
    telling = {unit.path for unit, mark in survey.marked if mark.message != marks.AGREES}
    telling |= {path for path, index in survey.indexes.items() if index}
    if not telling:
        return
    from commentree.checking.lanes.stale_value import across_files

    inspector, earlier = survey.inspector, None
    found = [each for each in survey.marked if each[1].message not in marks.MESSAGES]
    if inspector.base:
        before = [
            inspector.earlier(p, blob) for p, blob in inspector.before.items() if p in telling
        ]
        earlier = examining.survey_of(examining.run_again(survey, before), survey)
        # What the change shows is surer than a guess from one version, so it comes first.
        found[:0] = marks.broken_agreements(earlier.marked, survey.marked)
    for unit, mark, path, entry in across_files.contradicted(survey, earlier):
        stated = str(mark.details["stated"])
        found.append((unit, marks.wrong_default(0, entry.key, stated, entry.value, False, path)))
    once = {
        (unit.id, mark.details["stated"], mark.details["value"]): (unit, mark)
        for unit, mark in reversed(found)
    }
    yield from (survey.finding(mark, [unit]) for unit, mark in once.values())


LANE = Lane(name="stale-value", tier="derived", examine=_examine, index=_index, conclude=_conclude)
