"""Finds the comments of a file and of the code embedded in it. Its symbols can wait."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from commentree.syntax.comments.finding import find_comments, lex_instead
from commentree.syntax.comments.markers import Found, markers_of
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Detail, Language
from commentree.syntax.reading import Reading
from commentree.syntax.spans import Doubt, starting_outside
from commentree.syntax.symbols.finding import symbol_finder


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


def extract(
    view: bytes, language: Language, detail: Detail, symbols: bool, cross_check: bool
) -> Extraction:
    """The comments of a text and of what it embeds. Without `symbols`, a lexer may do it all."""
    if language.template:
        from commentree.syntax.layers.template import extract_template

        extractor = partial(extract, detail=detail, symbols=symbols, cross_check=cross_check)
        return extract_template(view, language, extractor)
    if not symbols and (reading := lex_instead(view, language)):
        find_symbols = partial(find_comments, view, language, detail)
    else:
        reading = find_comments(view, language, detail)
        find_symbols = partial(symbol_finder(language), view, language, reading, detail)
    found = markers_of(language).cut(view, reading)
    whole = Region(language, 0, len(view))
    result = Extraction(found, [(0, find_symbols)], reading.doubts, [whole])
    if cross_check:
        from commentree.syntax.comments.cross_check import unexplained_disagreements

        result.doubts += unexplained_disagreements(view, language)
    injections = reading.injections
    for start, end in starting_outside(list(injections), reading.comments) if injections else ():
        word = injections[start, end]
        if name := catalog.resolve(word):
            inner = extract(view[start:end], catalog.load(name), detail, symbols, cross_check)
            result.embed(inner, start)
        elif word != "none" and view[start:end].strip():
            result.doubts.append((start, f"it embeds code in an unknown language, {word!r}"))
    if len(result.regions) > 1 or reading.docstrings or reading.inner_docstrings:
        result.sort()
    return result
