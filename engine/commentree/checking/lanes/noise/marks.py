"""Marks the noise in a file, and decides which of it `--fix` may remove."""

from functools import lru_cache
from typing import NamedTuple

from commentree.checking.detector import Mark
from commentree.checking.findings import CommentSet
from commentree.checking.lanes.commented_out_code import fragments
from commentree.checking.lanes.commented_out_code.finding import dead_lines
from commentree.checking.lanes.noise import judging, places, sets
from commentree.checking.lanes.noise.judging import NoisyComments
from commentree.checking.lanes.noise.kinds import WORDING, Noise
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.surroundings import lines_of
from commentree.syntax.comments.comment import Comment

_MOST_WORDS_IN_TEST = 6
_MOST_LINES_HEADED = 10


class FileMarks(NamedTuple):
    """The marks of a file by the index of their units. No unit has one of each sort."""

    restating: dict[int, Mark]
    """On one comment that surely says no more than its one statement."""
    other: dict[int, Mark]


def _only_restates(unit: ParsedUnit, noise: Noise) -> bool:
    is_sure = noise == Noise("restatement", is_sure=True)
    return is_sure and len(unit.comments) == 1 and places.is_program(unit.language)


def _message(unit: ParsedUnit, noisy: NoisyComments) -> str:
    if noisy.noise.is_placeholder:
        return "The comment stands in for code. Check that none is missing."
    if _only_restates(unit, noisy.noise):
        code = unit.around.line(unit.first.row) or unit.line_below
        return f"The comment says no more than its code: `{code}`"
    does, advice = WORDING[noisy.noise.kind]
    what = "The comment" if noisy.comments == unit.comments else "A line of the comment"
    return f"{what} {does}. {advice}"


def _may_help(file: ParsedFile, comments: list[Comment]) -> bool:
    """Whether words have a use here: on a declaration, over a long passage, or as a test's aim."""
    first, around = comments[0], file.around
    if first.owner and (first.owner.role == "type" or places.is_on_definition(first)):
        return True
    if around.line(comments[-1].end_row + 1).startswith("export "):
        return True
    passage = "" if first.code_before else "\n".join(around.statements_below(comments[-1]))
    if passage.count("\n") >= _MOST_LINES_HEADED:
        return True
    return len(first.body.split()) > _MOST_WORDS_IN_TEST and around.has_tests


def _removable(file: ParsedFile, found: dict[int, NoisyComments]) -> dict[int, CommentSet | None]:
    """The units whose noise may go, each with the set that must go with it."""
    removable: dict[int, CommentSet | None] = {
        index: None
        for index, (noise, comments) in found.items()
        if noise.is_sure and not file.around.must_stay(comments[0])
        if noise.kind in ("banner", "edit", "chat") or not _may_help(file, comments)
    }
    for members in sets.of_file(file, removable) if removable else ():
        can_go = all(i in removable and found[i].comments == file.groups[i] for i in members)
        for index in members:
            if can_go:
                removable[index] = CommentSet(members[0], len(members))
            else:
                removable.pop(index, None)
    return removable


@lru_cache(maxsize=1)  # Two lanes ask about each file, one after the other.
def of_file(file: ParsedFile) -> FileMarks:
    """A mark for each unit that has noise, unless it holds commented-out code."""
    found = {
        unit.index: noisy
        for unit in file.units
        if (noisy := judging.find(unit))
        if not (fragments.is_known(unit.language) and dead_lines(unit))
    }
    removable, marks = _removable(file, found), FileMarks({}, {})
    for unit in file.units:
        if noisy := found.get(unit.index):
            noise, comments = noisy
            (marks.restating if _only_restates(unit, noise) else marks.other)[unit.index] = Mark(
                unit.index,
                f"the comment {WORDING[noise.kind][0]}",
                _message(unit, noisy),
                {"kind": "placeholder" if noise.is_placeholder else noise.kind},
                removable_lines=lines_of(comments) if unit.index in removable else (),
                part_of=removable.get(unit.index),
            )
    return marks
