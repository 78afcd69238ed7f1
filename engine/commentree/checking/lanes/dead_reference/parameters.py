"""A function's documentation that still speaks, in prose, of a parameter which it lost."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from commentree.checking.detector import Notes
from commentree.checking.lanes.dead_reference.notes import ParameterMention, UnusedWord
from commentree.checking.lanes.dead_reference.past import FormerPlace, Gone, PastVersions
from commentree.checking.lanes.dead_reference.reference_filter import line_with
from commentree.checking.words.mentions import searchable
from commentree.git import Repository
from commentree.git.versions import PastVersion
from commentree.regexes import lazy_regex
from commentree.unit.model import Unit
from commentree.unit.rules import BUILT_IN, DEFAULT

if TYPE_CHECKING:
    from commentree.checking.lanes.dead_reference.defining import Languages
    from commentree.checking.parsed import ParsedFile, ParsedUnit
    from commentree.syntax.analysis import Analysis
    from commentree.syntax.comments.comment import Comment

Suspects = dict[PastVersion, set[ParameterMention]]
"""The versions in which some mentions may have been of a parameter."""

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


def _documented_then(
    repository: Repository,
    versions: list[PastVersion],
    languages: "Languages",
    wanted: Suspects,
) -> list[set[ParameterMention]]:
    """For each version, the wanted mentions that were of a parameter. This runs in a worker."""
    from commentree.checking.lanes.dead_reference.defining import analysis_around
    from commentree.unit.grouping import group

    results = []
    for version in versions:
        data, found = searchable(repository.read(version.oid)), set()
        for line in {mention.line.encode() for mention in wanted[version]}:
            for match in islice(re.finditer(re.escape(line), data), _TRIES):
                if analysis := analysis_around(data, match.start(), *languages[version.path]):
                    found.update(documented(analysis, group(analysis, BUILT_IN[DEFAULT])))
        results.append(found & wanted[version])
    return results


def _key(path: str, mention: ParameterMention) -> str:
    return f"{path}\0{mention.function}\0{mention.word}\0{mention.line}"


def _suspects(past: PastVersions, unused: list[tuple[Unit, UnusedWord]]) -> Suspects:
    """The versions that lost a line with a function's name and the word, or the word in a list."""
    from commentree.checking.lanes.dead_reference.lost_words import as_parameter

    wanted: dict[str, set[ParameterMention]] = {}
    for unit, each in unused:
        wanted.setdefault(unit.path, set()).add(each.mention)
    tried, chosen = Counter[str](), Suspects()
    for version, words in past.with_lost_words(wanted):
        lost = set(words or ())
        for mention in wanted[version.path]:
            word, function = mention.word.encode(), mention.function.rpartition(".")[2].encode()
            is_beside = words is None or (word in lost and function in lost)
            if is_beside or as_parameter(word) in lost:
                tried[clue := f"{is_beside}{_key(version.path, mention)}"] += 1
                if tried[clue] <= _TRIES:
                    chosen.setdefault(version, set()).add(mention)
    return chosen


def _in_history(past: PastVersions, unused: list[tuple[Unit, UnusedWord]]) -> Gone:
    suspects, gone = _suspects(past, unused), Gone()
    for version, found in past.parse(_documented_then, list(suspects), suspects).items():
        for mention in found:
            gone.setdefault(_key(version.path, mention), [past.place(version)])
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
        gone = past.recall(sorted(keys), lambda: _in_history(past, unused))
    for unit, each in unused:
        for place in gone.get(_key(unit.path, each.mention), ()):
            yield unit, each, place
