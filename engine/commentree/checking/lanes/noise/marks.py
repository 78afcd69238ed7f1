"""Marks the noise in a file, and decides which of it `--fix` may remove."""

from collections.abc import Iterator

from commentree.checking.detector import CommentSet, Mark
from commentree.checking.lanes.noise import sets, units
from commentree.checking.lanes.noise.kinds import WORDING, Noise
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.surroundings import lines_of

_PLACEHOLDER = "The comment stands in for code. Check that none is missing, and then delete it."


def of_file(subject: ParsedFile, passages: list[ParsedUnit]) -> Iterator[tuple[Noise, Mark]]:
    """A mark for each passage with noise. It has lines to remove only if its whole set has."""
    found = {passage.index: noisy for passage in passages if (noisy := units.find(passage))}
    removable = {
        index
        for index, (noise, comments) in found.items()
        if noise.is_sure and not subject.around.must_stay(comments[0])
    }
    part_of: dict[int, CommentSet] = {}
    for members in sets.of_file(subject, removable) if removable else ():
        if all(i in removable and found[i].comments == subject.groups[i] for i in members):
            part_of |= dict.fromkeys(members, CommentSet(members[0], len(members)))
        else:
            removable.difference_update(members)
    for index, (noise, comments) in found.items():
        does, remedy = WORDING[noise.kind]
        what = "The comment" if comments == subject.groups[index] else "A line of the comment"
        mark = Mark(
            index,
            f"the comment {does}",
            _PLACEHOLDER if noise.is_placeholder else f"{what} {does}. {remedy}",
            {"kind": "placeholder" if noise.is_placeholder else noise.kind},
            removable_lines=lines_of(comments) if index in removable else (),
            part_of=part_of.get(index),
        )
        yield noise, mark
