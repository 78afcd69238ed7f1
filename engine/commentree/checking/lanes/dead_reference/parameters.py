"""A function's documentation that still speaks, in prose, of a parameter which it lost."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, NamedTuple

from msgspec import msgpack

from commentree.checking.detector import Notes
from commentree.checking.lanes.dead_reference.notes import ParameterMention, UnusedWord
from commentree.checking.lanes.dead_reference.past import FormerPlace, Gone, PastVersions
from commentree.checking.lanes.dead_reference.reference_filter import line_with
from commentree.git.versions import PastVersion
from commentree.regexes import lazy_regex
from commentree.unit.model import Unit

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit
    from commentree.syntax.analysis import Analysis
    from commentree.syntax.comments.comment import Comment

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


def unused_words(file: "ParsedFile", unit: "ParsedUnit") -> Iterator[UnusedWord]:
    """The names in a function's documentation that the function's code lacks."""
    from commentree.checking.words import signatures

    owner = unit.first.owner
    if owner is None or not unit.first.documents:
        return
    if owner.name_start not in signatures.name_starts(file.analysis.source.view, owner):
        return
    named = _named(unit.body, unit.language.doc_opens_with_name)
    if not named:
        return
    code = file.definition_of(unit, owner)
    header = code[: code.find(b")", code.find(b"(", owner.name_start - owner.head))].lower()
    if re.search(rb"\*\*\w|\.\.\.|\(\s*\{", header):
        return
    listed = signatures.documented(unit.body, owner.name, unit.language)
    used = set(re.findall(rb"\w+", code))
    for word, is_code in named.items():
        is_used = word.encode() in used or (not is_code and word.encode() in header)
        if not is_used and word not in listed:
            line = line_with(unit.body, word)
            yield UnusedWord(unit.index, ParameterMention(owner.name, word, line), is_code)


def documented(analysis: "Analysis", groups: "list[list[Comment]]") -> list[ParameterMention]:
    """Each parameter that its function's documentation names, with the first line that does."""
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
                ParameterMention(owner.name, name, line_with(body, name))
                for name in names
                if name in body
            ]
    return found


def _probe(analysis: "Analysis", groups: "list[list[Comment]]") -> bytes:
    return msgpack.encode(documented(analysis, groups))


def _key(path: str, mention: ParameterMention) -> str:
    return f"{path}\0{mention.function}\0{mention.word}\0{mention.line}"


class _Clue(NamedTuple):
    """A sign that a version of a file lost a parameter."""

    path: str
    function: bytes
    word: bytes
    is_on_the_function_s_line: bool


def _suspects(past: PastVersions, unused: list[tuple[Unit, UnusedWord]]) -> list[PastVersion]:
    """The versions that lost a line with a function's name and the word, or the word in a list."""
    from commentree.checking.lanes.dead_reference.lost_words import as_parameter

    wanted: dict[str, set[tuple[bytes, bytes]]] = {}
    for unit, each in unused:
        function = each.mention.function.rpartition(".")[2]
        wanted.setdefault(unit.path, set()).add((function.encode(), each.mention.word.encode()))
    tried, chosen = Counter[_Clue](), []
    for version, lost in past.with_lost_words():
        clues = [
            _Clue(version.path, function, word, lost is None or function in lost)
            for function, word in wanted.get(version.path, ())
            if lost is None or (word in lost and (function in lost or as_parameter(word) in lost))
        ]
        if any(tried[clue] < _TRIES for clue in clues):
            chosen.append(version)
        tried.update(clues)
    return chosen


def _in_history(past: PastVersions, some: list[PastVersion], keys: Container[str]) -> Gone:
    gone = Gone()
    for version, probed in zip(some, past.read_with(_probe, some), strict=True):
        for mention in msgpack.decode(probed, type=list[ParameterMention]) if probed else ():
            if (key := _key(version.path, mention)) in keys:
                gone.setdefault(key, [past.place(version)])
    return gone


def former(notes: Notes, past: PastVersions) -> Iterator[tuple[Unit, UnusedWord, FormerPlace]]:
    """The words that were a parameter while their line of the comment was as it is today."""
    unused = notes.on_units(UnusedWord)
    keys = {_key(unit.path, each.mention) for unit, each in unused}
    if not unused:
        return
    if notes.run.change:
        had = notes.earlier().on_files(ParameterMention)
        gone = {_key(path, mention): [past.place(past.at_start[path])] for path, mention in had}
    else:
        gone = past.recall(sorted(keys), lambda: _in_history(past, _suspects(past, unused), keys))
    for unit, each in unused:
        for place in gone.get(_key(unit.path, each.mention), ()):
            yield unit, each, place
