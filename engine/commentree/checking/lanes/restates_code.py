"""A comment whose words add nothing to the names and operations of its one statement.

One word that the code does not supply, such as a reason, a unit or a condition, is enough to
leave it alone. So are documentation, a label in a series, and a heading over several statements.
The `noise` lane finds these comments too, and more; where both lanes run, only `noise` reports.
"""

from collections.abc import Iterator

from msgspec import structs

from commentree.checking.detector import Lane, Mark
from commentree.checking.lanes.noise import places
from commentree.checking.lanes.noise.kinds import Noise
from commentree.checking.parsed import ParsedFile, ParsedUnit


def _examine(subject: ParsedFile, passages: list[ParsedUnit]) -> Iterator[Mark]:
    from commentree.checking.lanes.noise import marks

    for noise, mark in marks.of_file(subject, passages):
        comment, *others = subject.groups[mark.index]
        if noise == Noise("restatement", is_sure=True) and not others:
            code = subject.around.line(comment.row) or subject.around.line_below(comment)
            message = f"The comment says no more than its code: `{code}`"
            yield structs.replace(mark, message=message, details={})


LANE = Lane(
    name="restates-code",
    tier="heuristic",
    examine=_examine,
    knows=places.is_program,
    gives_way_to=("noise", "commented-out-code"),
)
