"""A comment whose words add nothing to the names and operations of its one statement.

One word that the code does not supply, such as a reason, a unit or a condition, is enough to
leave it alone. So are documentation, a label in a series, and a heading over several statements.
The `noise` lane finds these comments too, and more; where both lanes run, only `noise` reports.
"""

from collections.abc import Iterator

from commentree.checking.detector import Lane, Mark
from commentree.checking.lanes.noise import places
from commentree.checking.lanes.noise.kinds import Noise
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.surroundings import lines_of


def _examine(subject: ParsedFile, passages: list[ParsedUnit]) -> Iterator[Mark]:
    from commentree.checking.lanes.noise import phrase, restating

    around = subject.around
    for passage in passages:
        comment = passage.first
        if len(passage.comments) > 1 or places.is_documentation(comment):
            continue
        said = phrase.read(passage.body)
        if said is None or around.touches_another(passage.comments):
            continue
        if restating.judge(said, comment, around) == Noise("restatement", is_sure=True):
            code = around.line(comment.row) or around.line_below(comment)
            yield Mark(
                passage.index,
                "the comment restates its code",
                f"The comment says no more than its code: `{code}`",
                removable_lines=lines_of(passage.comments),
            )


LANE = Lane(
    name="restates-code",
    tier="heuristic",
    examine=_examine,
    knows=places.is_program,
    gives_way_to=("noise", "commented-out-code"),
)
