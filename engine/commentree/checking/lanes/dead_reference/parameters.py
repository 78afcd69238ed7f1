"""A function's documentation that still speaks, in prose, of a parameter which it lost."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import msgpack

from commentree.checking.detector import Mark, Survey
from commentree.checking.lanes.dead_reference import reference_filter
from commentree.checking.lanes.dead_reference.past import FormerPlace, Gone, PastVersions
from commentree.git.versions import PastVersion
from commentree.regexes import lazy_regex
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit
    from commentree.syntax.analysis import Analysis
    from commentree.syntax.comments.comment import Comment

FORM = "parameter"
"""The message of this module's marks."""

_TRIES = 3
_SET_AS_NAME = lazy_regex(
    r"""(?x) (?<![\w:`]) (?: `{1,2}([a-z]\w*)`{1,2} | '([a-z]\w*)' | \*([a-z]\w*)\* ) (?![\w`])
    | (?<![\w+]) \+([a-z]\w*)\+ (?![\w+]) | <paramref\ name="(\w+)"
    | (?: \{@code\ | [@\\][pa]\  ) ([a-z]\w*) (?![.(\w])"""
)
_COMPOUND = lazy_regex(r"(?<![\w./:>@`'\"-])[a-z]+(?:_[a-z\d]+|[A-Z][a-z\d]*)+(?![\w(/-]|\.\w)")
_BARE = lazy_regex(
    r"""(?x) \b(?: [Ii]f | of | to | into | from | in | [Ww]hen | and | by ) \s ([a-z]{2,})
    (?= [.,](?:\s|$)
      | \s (?: is | are | can | must | will | has | should | may | into | and ) \b )"""
)
_EXAMPLE = lazy_regex(r"(?s)```.*?```|\.\. version\w+::.*|(?:>>>|@example).*")
_ABBREVIATED = lazy_regex(r"[^aeiouy]+")
_NOT_A_TYPE = lazy_regex(r":(?!:).*", re.DOTALL)


def _named(body: str, bare_too: bool) -> dict[str, bool]:
    """The words that prose may mean as a parameter, each with whether it is written as code."""
    prose = _EXAMPLE.sub("", body)
    names = {w: False for w in _BARE.findall(prose) if bare_too or _ABBREVIATED.fullmatch(w)}
    names |= dict.fromkeys(_COMPOUND.findall(prose), True)
    return names | {match[match.lastindex or 0]: True for match in _SET_AS_NAME.finditer(prose)}


def marks(subject: "ParsedFile", passage: "ParsedUnit") -> Iterator[Mark]:
    """The names in a function's documentation that the function's code lacks."""
    from commentree.checking.words import signatures

    owner = passage.first.owner
    if owner is None or not passage.first.documents:
        return
    if owner.name_start not in signatures.name_starts(subject.analysis.source.view, owner):
        return
    named = _named(passage.body, passage.language.doc_opens_with_name)
    if not named:
        return
    code = subject.definition_of(passage, owner)
    header = code[: code.find(b")", code.find(b"(", owner.name_start - owner.head))].lower()
    if re.search(rb"\*\*\w|\.\.\.|\(\s*\{", header):
        return
    listed = signatures.documented(passage.body, owner.name, passage.language)
    used = set(re.findall(rb"\w+", code))
    for word, is_code in named.items():
        is_used = word.encode() in used or (not is_code and word.encode() in header)
        if not is_used and word not in listed:
            line = reference_filter.line_with(passage.body, word)
            details: dict[str, str | int] = {"function": owner.name, "line": line}
            yield Mark(passage.index, word, FORM, details, None if is_code else "heuristic")


def documented_parameters(analysis: "Analysis", groups: "list[list[Comment]]") -> bytes:
    """A probe: each function's name, a parameter, and the first line of its docs that has it."""
    from commentree.checking.words import signatures

    found = []
    for members in groups:
        owner, view = members[0].owner if members[0].documents else None, analysis.source.view
        if owner and owner.name_start in signatures.name_starts(view, owner):
            body = "\n".join([comment.body for comment in members])
            signature = signatures.declared(view, owner, owner.name_start)
            declared = [_NOT_A_TYPE.sub("", p) for p in signature.parameters] if signature else []
            if owner.language.doc_opens_with_name:
                declared = [parameter.partition(" ")[0] for parameter in declared]
            names = [words[-1] for text in declared if (words := re.findall(r"\w+", text))]
            found += [
                (owner.name, name, reference_filter.line_with(body, name))
                for name in names
                if name in body
            ]
    return msgpack.encode(found)


def _key(path: str, function: object, word: str, line: object) -> str:
    return f"{path}\0{function}\0{word}\0{line}"


def _suspects(past: PastVersions, wanted: dict[str, set[tuple[bytes, bytes]]]) -> list[PastVersion]:
    """The versions that lost a line with a function's name and the word, or the word in a list."""
    from commentree.checking.lanes.dead_reference.lost_words import as_parameter

    tried: Counter[tuple[str, bytes, bytes, bool]] = Counter()
    chosen = []
    for version, lost in past.with_lost_words():
        hits = [
            (version.path, function, word, lost is None or function in lost)
            for function, word in wanted.get(version.path, ())
            if lost is None or (word in lost and (function in lost or as_parameter(word) in lost))
        ]
        if any(tried[hit] < _TRIES for hit in hits):
            chosen.append(version)
        tried.update(hits)
    return chosen


def _search(past: PastVersions, some: list[PastVersion], keys: set[str]) -> Gone:
    gone = Gone()
    for version, probed in zip(some, past.read_with(documented_parameters, some), strict=True):
        for each in msgpack.decode(probed) if probed else ():
            if (key := _key(version.path, *each)) in keys:
                gone.setdefault(key, [past.place(version)])
    return gone


def former(survey: Survey, past: PastVersions) -> Iterator[tuple[Unit, Mark, FormerPlace]]:
    """The marks whose word was a parameter while its line of the comment was as it is today."""
    marked = {
        _key(unit.path, mark.details["function"], mark.claim, mark.details["line"]): (unit, mark)
        for unit, mark in survey.marked
        if mark.message == FORM
    }
    wanted: dict[str, set[tuple[bytes, bytes]]] = {}
    for unit, mark in marked.values():
        function = str(mark.details["function"]).rpartition(".")[2]
        wanted.setdefault(unit.path, set()).add((function.encode(), mark.claim.encode()))
    if not marked:
        return
    if survey.inspector.base:
        gone = _search(past, [v for v in past.at_start if v.path in wanted], {*marked})
    else:
        gone = past.recall(
            sorted(marked), lambda: _search(past, _suspects(past, wanted), {*marked})
        )
    yield from ((*marked[key], places[0]) for key, places in gone.items())
