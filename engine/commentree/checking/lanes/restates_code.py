"""A comment whose words add nothing to the names and operations of its one statement.

One word that the code does not supply, such as a reason, a unit or a condition, is enough to
leave it alone. So are documentation, a label in a series, and a heading over several statements.
The `noise` lane finds these comments too, and more; where both lanes run, only `noise` reports.
"""

from collections.abc import Iterator

from commentree.checking.detector import Lane, Mark
from commentree.checking.lanes.noise import places
from commentree.checking.parsed import ParsedFile, ParsedUnit


def _examine(file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Mark]:
    from commentree.checking.lanes.noise import marks

    found = marks.of_file(file).restating
    return (found[p.index] for p in units if p.index in found)


LANE = Lane(
    name="restates-code",
    tier="heuristic",
    examine=_examine,
    knows=places.is_program,
    gives_way_to=("noise", "commented-out-code"),
)
