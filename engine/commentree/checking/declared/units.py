"""Marks the units that a declaration chooses."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from commentree.checking.declared.notes import Fault
from commentree.checking.detector import Mark, Note
from commentree.checking.findings import CommentSet
from commentree.checking.lane import Lane
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.surroundings import lines_of
from commentree.config.declarations import narrowed
from commentree.regexes import compiled
from commentree.unit import grouping, prose, wording
from commentree.unit.rules import BUILT_IN, DEFAULT, Wording

_LONGEST_SHOWN = 60
_MOST_MATCHES = 100


def examine(lane: Lane, file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Note]:
    assert lane.declaration
    rule = narrowed(BUILT_IN[DEFAULT], lane.declaration)
    chosen = [units[i] for i in grouping.chosen(file.analysis, [u.comments for u in units], rule)]
    removable = _removable(file, chosen) if chosen and lane.declaration.fix else {}
    for unit in chosen:
        matches = list(_matches(unit, rule.wording))
        facts: dict[str, str | int] = {}
        if rule.wording.match is not None:
            first, _ = matches[0]
            facts["match"] = first.strip(" .")[:_LONGEST_SHOWN]
        said = 'The comment has "{match}".' if facts else "The comment breaks this rule."
        if excess := wording.excess(rule.wording, file.analysis, unit.comments):
            facts |= {"size": excess.size, "limit": excess.limit}
            said = f"The comment has {{size}} {excess.measure}, and the limit is {{limit}}."
        yield Mark(
            unit.index,
            lane.claim,
            _filled(lane.declaration.message or said, facts),
            facts,
            removable_lines=lines_of(unit.comments) if unit.index in removable else (),
            part_of=removable.get(unit.index),
        )
        yield Fault(unit.index, sum(prose.words_by_line(unit.comments)) if excess else 0, matches)


def _filled(message: str, facts: dict[str, str | int]) -> str:
    return compiled(r"\{(\w+)\}").sub(lambda name: str(facts.get(name[1], name[0])), message)


def _matches(unit: ParsedUnit, asked: Wording) -> Iterator[tuple[str, str]]:
    """Each match, with the lines that it lies on."""
    words = wording.words_of(unit.comments)
    if asked.match is None:
        yield "", words
        return
    lines = [" ".join(line.split()) for line in unit.body.split("\n") if line.strip()]
    ends = list(accumulate(len(line) + 1 for line in lines))
    for number, match in enumerate(wording.matches(asked, unit.comments)):
        if number == _MOST_MATCHES:
            yield "", words
            return
        first, last = (bisect_right(ends, offset) for offset in match.span())
        yield match[0], " ".join(lines[first : last + 1])


def _removable(file: ParsedFile, chosen: list[ParsedUnit]) -> dict[int, CommentSet | None]:
    """The units that `--fix` may remove, each with the set that must go with it.

    Commented-out code is left to its own lane, which waits until it has been committed.
    """
    from commentree.checking.lanes.commented_out_code import fragments
    from commentree.checking.lanes.commented_out_code.finding import dead_lines
    from commentree.checking.lanes.noise import placeholders, sets

    around = file.around
    candidates = {
        unit.index
        for unit in chosen
        if not any(comment.protected for comment in unit.comments)
        if not prose.is_documentation(unit.first)
        if not (around.must_stay(unit.first) or around.touches_another(unit.comments))
        if not placeholders.has_placeholder(unit.comments, around)
        if not (fragments.is_known(unit.language) and dead_lines(unit))
    }
    removable = dict[int, CommentSet | None].fromkeys(candidates)
    for members in sets.of_file(file, range(len(file.groups))) if candidates else ():
        for index in candidates.intersection(members):
            removable[index] = CommentSet(members[0], len(members))
    return removable
