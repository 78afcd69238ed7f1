"""A name or path in a comment that the repository's code once had and has no more.

With `--since`, any comment in the tree that still names what the change removed or renamed.
Correct the name, or delete what the comment says about it.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator

from commentree.audit import vanished
from commentree.audit.findings import Finding
from commentree.audit.lane import Lane, Mark, Survey
from commentree.audit.mentions import mentions
from commentree.audit.past import Home
from commentree.audit.subject import Passage, Subject
from commentree.corpus.git.history import short
from commentree.unit.model import Unit

_SPEAKS_OF_THE_PAST = re.compile(
    r"""(?xi)\b(?: formerly | previously | originally | renamed | used\ to\ (?:be|have|call|use)
    | no\ longer | (?:was|were|been|now)\ (?:removed|deleted|dropped|replaced|moved|called|named)
    | (?:removed|deleted|dropped)\ in | replaces | replacement\ for | legacy | obsolete
    | the\ (?:old|former) | old\ name | deprecated
    | (?:copied|taken|adapted|ported|derived|moved)\ from
    | based\ on )\b"""
)


def _examine(subject: Subject, passages: list[Passage]) -> Iterator[Mark]:
    """A mark's claim is a mention that the file's own code lacks, and its message the form."""
    known = subject.vocabulary
    for passage in passages:
        unknown = {
            text: form
            for text, form in reversed(list(mentions(passage.body, capitals=True)))
            if text.encode() not in known
        }
        for text, form in unknown.items():
            yield Mark(passage.index, text, form)


def _index(subject: Subject) -> bytes:
    return b" ".join(subject.vocabulary)


def _knows_it_is_gone(unit: Unit, mention: str) -> bool:
    sentences = re.split(r"(?<=[.!?])\s", re.sub(r"\s*\n\W*?\s(?=\S)", " ", unit.text))
    return any(mention in each and _SPEAKS_OF_THE_PAST.search(each) for each in sentences)


def _home_for(unit: Unit, homes: Iterable[Home]) -> Home | None:
    """A local variable means something only in its own file."""
    name = posixpath.basename(unit.path)
    fitting = [h for h in homes if not h.local or posixpath.basename(h.path) == name]
    return min(fitting, key=lambda home: home.path != unit.path, default=None)


def _conclude(survey: Survey) -> Iterator[Finding]:
    inspector = survey.inspector
    marked, gone = vanished.search(survey)
    for unit, mark in marked:
        mention = mark.claim
        home = _home_for(unit, gone.get(mention, ()))
        is_untouched = inspector.base and unit.path not in inspector.changed
        if home is None or (not is_untouched and _knows_it_is_gone(unit, mention)):
            continue
        had = "was there" if mark.message == "path" else "had it"
        message = f"`{mention}` no longer exists: {home.path} {had} at {short(home.commit)}."
        details: dict[str, str | int] = {"name": mention, "path": home.path, "commit": home.commit}
        yield survey.finding(Mark(0, f"`{mention}` no longer exists", message, details), [unit])


LANE = Lane(
    name="dead-reference", tier="derived", examine=_examine, index=_index, conclude=_conclude
)
