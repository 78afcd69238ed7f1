"""A name or path in a comment that the repository's code once had and has no more.

With `--since`, any comment in the tree that still names what the change removed or renamed.
Correct the name, or delete what the comment says about it.
"""

import posixpath
import re
from collections.abc import Iterator

from commentree.audit import vanished
from commentree.audit.findings import Finding
from commentree.audit.inspector import Inspector
from commentree.audit.lane import Lane, Mark, Survey
from commentree.audit.mentions import mentions
from commentree.audit.past import Home
from commentree.audit.subject import Passage, Subject
from commentree.corpus.git.history import short
from commentree.syntax import catalog
from commentree.unit.model import Unit

_DISTINCT_PARTS, _SHORT = 3, 3
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NOT_A_REFERENCE = r"(?i)(?:\#\s*define|\bremoved|\bold|\bwas:?|\bformer)\s+`*"
_SPEAKS_OF_THE_PAST = re.compile(
    r"""(?xi)\b(?: formerly | previously | originally | renamed | used\ to\ (?:be|have|call|use)
    | no\ longer | (?:was|were|been|now)\ (?:removed|deleted|dropped|replaced|moved|called|named)
    | (?:removed|deleted|dropped)\ in | replaces | replacement\ for | legacy | obsolete
    | the\ (?:old|former) | rewrite\ of | old\ name | deprecated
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
    if re.search(_NOT_A_REFERENCE + re.escape(mention), unit.text):
        return True
    sentences = re.split(r"(?<=[.!?])\s", re.sub(r"\s*\n\W*?\s(?=\S)", " ", unit.text))
    return any(mention in each and _SPEAKS_OF_THE_PAST.search(each) for each in sentences)


def _family(language: str) -> str:
    parent = catalog.load(language).inherits
    return _family(parent) if parent else language


def _same_family(inspector: Inspector, unit: Unit, path: str) -> bool:
    language = inspector.language_of(path)
    return language is not None and _family(language) == _family(unit.language)


def _means_path(inspector: Inspector, unit: Unit, mention: str, path: str) -> bool:
    """The end of a path could be that of many a file, here or in a user's project."""
    folder = posixpath.dirname(unit.path)
    if path.startswith((mention, f"{folder}/{mention}")):
        return True
    if mention.endswith("/") and mention.count("/") == 1:
        return False
    is_near = path.partition("/")[0] == unit.path.partition("/")[0]
    return bool(inspector.base) or is_near or _same_family(inspector, unit, path)


def _means(inspector: Inspector, unit: Unit, mark: Mark, home: Home) -> bool:
    """Whether the comment can mean what was there, and not something else of the same name."""
    mention = mark.claim
    if mark.message == "path":
        return _means_path(inspector, unit, mention, home.path)
    if home.local:
        return posixpath.basename(home.path) == posixpath.basename(unit.path)
    if inspector.base:
        return mark.message == "name" or _same_family(inspector, unit, home.path)
    is_distinct = len(_PART.findall(mention)) >= _DISTINCT_PARTS
    return is_distinct or (len(mention) > _SHORT and _same_family(inspector, unit, home.path))


def _conclude(survey: Survey) -> Iterator[Finding]:
    inspector = survey.inspector
    marked, gone = vanished.search(survey)
    for unit, mark in marked:
        mention = mark.claim
        homes = [home for home in gone.get(mention, ()) if _means(inspector, unit, mark, home)]
        home = min(homes, key=lambda home: home.path != unit.path, default=None)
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
