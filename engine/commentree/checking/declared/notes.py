"""What a declared lane notes in a worker, beside its marks."""

from commentree.checking.detector import Note, UnitNote


class Fault(UnitNote, frozen=True):
    """What is wrong with a marked unit, in a form that compares with an earlier version's."""

    size: int
    """Its words of prose, if it is too long, and else 0."""
    matches: list[tuple[str, str]]
    """Each match, and the lines that it is on. Without `match`, one that stands for the unit."""


class Wanted(Note, frozen=True):
    """A node that needs a comment. The digests leave out comments and white space."""

    line: int
    symbol: str | None
    code: str
    head: str
    """The digest of its first line. `body` is that of the others, if they say anything."""
    body: str
    neighbours: str
    """The digest of the lines of code above and below its start."""
    message: str
    """Empty if it has its comment."""
