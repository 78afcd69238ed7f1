"""A comment that carries no information: narration, a banner, or a leftover of an edit or a chat.

It restates the next statement, heads a block with what the block plainly does, numbers a step,
draws a banner, tells of an edit ("Updated to use...") or stands for code ("... existing code ...").
Documentation, a label in a series, and whatever gives a reason, a unit or a condition are left
alone. `--fix` deletes a comment only if it has no word of its own, and never a placeholder. A set,
such as a file's banners or a numbered series, goes whole or stays whole.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from commentree.checking.detector import Lane, Mark

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile, ParsedUnit


def _examine(file: "ParsedFile", units: "list[ParsedUnit]") -> Iterator[Mark]:
    # Only a worker needs the rules, whose patterns are slow to compile.
    from commentree.checking.lanes.noise import marks

    found = marks.of_file(file).other
    return (found[p.index] for p in units if p.index in found)


def _index(file: "ParsedFile") -> bytes:
    from commentree.checking.lanes.noise.banners import is_banner

    return b"banners" if any(is_banner(unit.comments) for unit in file.passages) else b""


LANE = Lane(
    name="noise",
    tier="heuristic",
    examine=_examine,
    index=_index,
    gives_way_to=("commented-out-code",),
)
