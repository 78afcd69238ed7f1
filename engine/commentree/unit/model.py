"""The unit: what gets counted and judged."""

from msgspec import Struct

from commentree.syntax.languages.language import Kind, Placement, Reason


class Unit(Struct, frozen=True, omit_defaults=True, gc=False):
    """One or more comments, grouped by a unit rule."""

    path: str
    language: str
    id: str
    fingerprint: str
    kind: Kind
    placement: Placement
    start_line: int
    end_line: int
    start_byte: int
    end_byte: int
    text: str
    symbol: str | None
    protected: Reason | None
    root: str | None = None

    @property
    def line_range(self) -> range:
        return range(self.start_line, self.end_line + 1)


class Draft(Struct, array_like=True, gc=False):
    """A unit as far as its file's content decides it: without a path or an id. It is cached."""

    language: str
    fingerprint: str
    kind: Kind
    placement: Placement
    start_line: int
    end_line: int
    start_byte: int
    end_byte: int
    text: str
    symbol: str | None
    protected: Reason | None
    twin_key: str
    """Tells the unit from others in its file with the same words. The id hashes it."""
