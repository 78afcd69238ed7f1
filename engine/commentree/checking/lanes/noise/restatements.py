"""Reports the surest noise: one comment that says no more than its one statement."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from commentree.checking.detector import Detector, Mark
from commentree.checking.lanes.noise import places

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> Iterator[Mark]:
    from commentree.checking.lanes.noise import marks

    return marks.restatements(file, units)


DETECTOR = Detector(_examine, knows=places.is_program)
