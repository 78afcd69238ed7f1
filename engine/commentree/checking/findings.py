"""What an audit reports. People store a finding's id, so its recipe may never change."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from commentree.unit.model import Unit

Tier = Literal["derived", "heuristic"]
"""A `derived` finding is a fact, and a `heuristic` one a guess."""


class Site(Struct, frozen=True, omit_defaults=True):
    """The place of a unit that a finding is about."""

    path: str
    start_line: int
    end_line: int
    unit: str
    fingerprint: str | None = None
    symbol: str | None = None
    root: str | None = None

    @classmethod
    def of(cls, unit: Unit) -> Self:
        place = unit.path, unit.start_line, unit.end_line
        return cls(*place, unit.id, unit.fingerprint, unit.symbol, unit.root)

    @property
    def span(self) -> str:
        """The lines as people write them: `7`, `7-9`, or in a notebook `7 (cell 2)`."""
        start, end = self.start_line, self.end_line
        lines = f"{start}-{end}" if end > start else str(start)
        part = (self.symbol or "").partition(":")[0]
        return f"{lines} ({part})" if part.startswith("cell ") else lines


class Quote(Struct, frozen=True):
    """A finding's comment, and the lines around its first site."""

    text: str
    dropped: bool = False
    """The comment is gone, and the site is the code that it stood by."""
    start_column: int = 1
    end_column: int = 1
    """Columns count characters from 1, on the site's first and last line. The end is exclusive."""
    first_line: int = 1
    lines: tuple[str, ...] = ()
    """The file's lines from `first_line` on."""


class Line(Struct, frozen=True):
    number: int
    text: str


class Hunk(Struct, frozen=True):
    """Lines of code that a change edited, without their comments. Of many, the most telling."""

    path: str
    before: tuple[Line, ...]
    """The lines that it took out, with their earlier numbers."""
    after: tuple[Line, ...]
    """The lines that it put there."""
    above: tuple[Line, ...]
    below: tuple[Line, ...]
    """The lines next to them, as they are after the change."""


class CommentSet(Struct, frozen=True):
    """Units of one file that `--fix` removes all together or not at all."""

    first: int
    """The position of its first unit among the units of the file."""
    size: int


class Finding(Struct, frozen=True, omit_defaults=True):
    id: str
    check: str
    """The name of the lane."""
    tier: Tier
    claim: str
    """What the finding asserts, without a line number, age or score, because the id hashes it."""
    message: str
    sites: tuple[Site, ...]
    details: dict[str, str | int] = {}
    status: Literal["needs-reconfirmation"] | None = None
    reason: str | None = None
    """Why the finding was suppressed."""
    replaces: str | None = None
    """The id under which the finding was suppressed before it changed."""
    removable_lines: tuple[int, ...] = ()
    """The lines whose comments can go with no loss of information."""
    part_of: CommentSet | None = None
    level: Literal["error", "warning"] | None = None
    fixable: bool | None = None
    quote: Quote | None = None
    rank: int | None = None
    """Only on a short list: 1 for the comment that is likeliest to be false, and so on."""
    hunks: tuple[Hunk, ...] = ()
    """The edits that bear on the comment."""
    key_line: int | None = None
    """The line of the comment that has most to do with them."""

    @property
    def said(self) -> str:
        return f"[{self.status}] {self.message}" if self.status else self.message


def finding_id(check: str, claim: str, unit_ids: Sequence[str]) -> str:
    return xxh3_64_hexdigest(
        "\0".join([check, claim, *sorted(unit_ids)]).encode(errors="surrogatepass")
    )
