"""A comment that carries no information: narration, a banner, or a leftover of an edit or a chat.

It restates the next statement, heads a block with what the block plainly does, numbers a step,
draws a banner, tells of an edit ("Updated to use...") or stands for code ("... existing code ...").
Documentation, a label in a series, and whatever gives a reason, a unit or a condition are left
alone. `--fix` deletes a comment only if it has no word of its own, and a numbered step only
if every later step goes too.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from commentree.checking.detector import Lane, Mark
from commentree.checking.lanes.noise.kinds import WORDING

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit


def _examine(subject: "ParsedFile", passages: "list[ParsedUnit]") -> Iterator[Mark]:
    # Only a worker needs the rules, whose patterns are slow to compile.
    from commentree.checking.lanes.noise import steps, units
    from commentree.checking.surroundings import lines_of

    found = [(passage, *noisy) for passage in passages if (noisy := units.find(passage))]
    doomed = {c.start for _, noise, comments in found if noise.is_sure for c in comments}
    needed = steps.needed(subject.analysis.comments, doomed) if doomed else set()
    for passage, noise, comments in found:
        does, remedy = WORDING[noise.kind]
        what = "The comment" if len(comments) == len(passage.comments) else "A line of the comment"
        is_fixable = noise.is_sure and needed.isdisjoint(comment.start for comment in comments)
        yield Mark(
            passage.index,
            f"the comment {does}",
            f"{what} {does}. {remedy}",
            {"kind": noise.kind},
            removable_lines=lines_of(comments) if is_fixable else (),
        )


LANE = Lane(name="noise", tier="heuristic", examine=_examine, gives_way_to=("commented-out-code",))
