"""What was found in a file and in the code embedded in it, before its comments are placed."""

from collections.abc import Callable

from msgspec import Struct

from commentree.syntax.comments.markers import Found
from commentree.syntax.languages.language import Language
from commentree.syntax.reading import Reading
from commentree.syntax.spans import Doubt


class Region(Struct, frozen=True):
    """The whole file, or a script or style embedded in it."""

    language: Language
    start: int
    end: int


class Extraction(Struct):
    found: list[Found] = []
    symbols: list[tuple[int, Callable[[], Reading]]] = []
    """The offset of each region, and a call that finds its definitions."""
    doubts: list[Doubt] = []
    regions: list[Region] = []
    pinned: set[int] = set()
    """The starts of the comments that a template's engine depends on."""

    def embed(self, other: "Extraction", start: int, prelude: int = 0) -> None:
        """Add what was found in the text at `start`, which was read after a `prelude` of code."""
        offset = start - prelude
        self.pinned |= {position + offset for position in other.pinned}
        self.found += [(s + offset, e + offset, marker, body) for s, e, marker, body in other.found]
        self.symbols += [(position + offset, find) for position, find in other.symbols]
        self.doubts += [(position + offset, reason) for position, reason in other.doubts]
        self.regions += [
            Region(r.language, max(r.start + offset, start), r.end + offset) for r in other.regions
        ]

    def sort(self) -> None:
        """Put the comments in order. One inside another is dropped."""
        ordered, self.found, reached = sorted(self.found, key=lambda f: (f[0], -f[1])), [], 0
        for found in ordered:
            if found[0] >= reached:
                self.found.append(found)
                reached = found[1]
            elif found[1] > reached:
                self.doubts.append((found[0], "two comments overlap"))


Extractor = Callable[[bytes, Language], Extraction]
