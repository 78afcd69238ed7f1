"""Given the same code, whether the changes to the white space around it are only layout.

White space counts as data unless something shows that it is not. A comment shows it, by standing
there. Elsewhere the tree and Pygments must both put it outside every token and literal.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from commentree.proof.gaps import Aspect, Gap, changed_aspects, differing
from commentree.proof.parsed_region import ParsedRegion
from commentree.proof.result import Fault, FaultKind
from commentree.proof.version import Version
from commentree.regexes import compiled
from commentree.syntax.extraction import Region
from commentree.syntax.languages.language import Language, Spacing
from commentree.syntax.spans import Span


class _Freedom(NamedTuple):
    always: tuple[Aspect, ...] = ()
    if_parsed: tuple[Aspect, ...] = ()
    """The aspects that may change if both versions parse without error, to the same tree."""
    contacts: bytes = rb"(?!)"
    """Pairs of bytes that are two tokens, whether they touch or not."""


_PUNCTUATION = rb"""[(\[{,;][\w"']|[\w"')][)\]},;]|\][),;]|\(\)|\{\}|\[\]|,."""
_ANY: tuple[Aspect, ...] = ("width", "indentation", "line ending", "line break")
_FREEDOMS: dict[Spacing, _Freedom] = {
    "free": _Freedom(_ANY, ("contact",), _PUNCTUATION + rb"""|[\w)][=({]|=[\w"'(]|[;{}]\}"""),
    "lines": _Freedom(_ANY[:3], ("contact", "line break"), _PUNCTUATION),
    "indented": _Freedom(("line ending",), ("width", "indentation", "line break", "contact")),
    "words": _Freedom(("width", "indentation"), ("line break",)),
    "markup": _Freedom(_ANY),
    "fixed": _Freedom(),
}
_ONE_TOKEN = re.compile(rb"[\w\x80-\xf7]{2}|[$\\]\w|\w\\|--|\+\+|&&|\|\||<[<-]|->|!-|[-+/%^<=!]=")
"""A grammar may split such a pair where only that would parse; a compiler never does."""
_CHANGES: dict[Aspect, str] = {
    "contact": "two pieces of code were joined or parted",
    "line break": "a line break was added or removed",
    "indentation": "the indentation changed",
    "width": "the space inside a line changed",
    "line ending": "a line ending changed",
    "splice": "a continued line now takes in something else",
}


def layout_faults(old: Version, new: Version) -> Iterator[Fault]:
    regions = _paired_regions(old, new)
    gaps: dict[int, list[tuple[Span, Span]]] = {}
    for span, other in differing(old.masked, new.masked):
        touched = (i for i, (r, _) in enumerate(regions) if r.start <= span[1] and span[0] <= r.end)
        gaps.setdefault(max(touched), []).append((span, other))
    for index, spans in sorted(gaps.items()):
        one, two = regions[index]
        yield from _faults(ParsedRegion(old, one), ParsedRegion(new, two), spans)


def _paired_regions(old: Version, new: Version) -> list[tuple[Region, Region]]:
    """Each region in both versions, outermost first. One version may lack it, if it is empty."""
    ours, theirs = _embedded(old), _embedded(new)
    pairs = [(old.analysis.regions[0], new.analysis.regions[0])]
    for key in sorted(ours | theirs, key=lambda key: (key[1], -key[2])):
        pairs.append((ours.get(key) or _around(old, *key), theirs.get(key) or _around(new, *key)))
    return pairs


def _embedded(version: Version) -> dict[tuple[Language, int, int], Region]:
    """The regions by their places in the code. A script of only comments is just a gap."""
    regions = version.analysis.regions[1:]
    places = version.places(offset for region in regions for offset in (region.start, region.end))
    placed = {(region.language, next(places), next(places)): region for region in regions}
    return {key: region for key, region in placed.items() if key[1] < key[2]}


def _around(version: Version, language: Language, first: int, last: int) -> Region:
    start = version.offset_of(first - 1) + 1 if first else 0
    return Region(language, start, version.offset_of(last))


def _faults(
    old: ParsedRegion, new: ParsedRegion, spans: list[tuple[Span, Span]]
) -> Iterator[Fault]:
    layout = old.language.layout
    for pattern in layout.significant:
        for offsets in _differences(old, new, pattern):
            yield _fault("code", "white space that has a meaning changed", old, new, *offsets)
    needs_tree = layout.spacing in ("indented", "words", "fixed")
    for span, other in spans:
        one, two = old.gap(span), new.gap(other)
        if one.text == two.text:
            continue
        if _may_be_data(old, new, one, two):
            reason = "white space changed where it may be data, as in a string"
            yield _fault("code", reason, old, new, one.start, two.start)
        for aspect in _restricted(old, one, two):
            needs_tree = True
            if objection := _objection(aspect, old, new, one, two):
                yield _fault(*objection, old, new, one.end, two.end)
    if needs_tree and not old.root.has_error and str(old.root) != str(new.root):
        offsets = _first_difference(old.shape(), new.shape()) or (0, 0)
        yield _fault("code", "the code's structure changed", old, new, *offsets)


def _may_be_data(old: ParsedRegion, new: ParsedRegion, one: Gap, two: Gap) -> bool:
    if (one.has_comment or two.has_comment) and one.has_break == two.has_break:
        return False
    bare = [pair for pair in ((old, one), (new, two)) if pair[1].text and not pair[1].has_comment]
    return any(side.may_be_data(gap) for side, gap in bare)


def _restricted(old: ParsedRegion, one: Gap, two: Gap) -> Iterator[Aspect]:
    """The aspects that changed, but for those that never matter between these two bytes."""
    layout, pair = old.language.layout, one.before + one.after
    freedom = _FREEDOMS[layout.spacing]
    for aspect in changed_aspects(one, two, layout):
        if aspect == "contact" and compiled(freedom.contacts).fullmatch(pair):
            continue
        if aspect not in freedom.always:
            yield aspect


def _objection(
    aspect: Aspect, old: ParsedRegion, new: ParsedRegion, one: Gap, two: Gap
) -> tuple[FaultKind, str] | None:
    change, pair = _CHANGES[aspect], one.before + one.after
    if aspect == "contact" and _ONE_TOKEN.fullmatch(pair):
        return "code", change
    if aspect not in _FREEDOMS[old.language.layout.spacing].if_parsed:
        return "unproven", f"{change}, which can matter in {old.language.title}"
    if aspect == "line break" and not old.ignores_break(one):
        return "unproven", f"{change} where it may end a statement"
    if old.root.has_error:
        return "unproven", f"{change}, and the grammar cannot parse the file to see if it matters"
    if aspect == "contact" and old.neighbours(one) != new.neighbours(two):
        return "code", change
    return None


def _differences(old: ParsedRegion, new: ParsedRegion, pattern: str) -> Iterator[tuple[int, int]]:
    """Each place at which the two versions' matches differ, as an offset in either."""
    ours, theirs = old.significant(pattern), new.significant(pattern)
    if not (first := _first_difference(ours, theirs)):
        return
    had, has = ({key[0]: offset for key, offset in side} for side in (ours, theirs))
    surplus = Counter(key for key, _ in ours)
    surplus.subtract(key for key, _ in theirs)
    if not (places := sorted({key[0] for key, count in surplus.items() if count})):
        yield first
    for place in places:
        yield (
            had[place] if place in had else old.version.offset_of(place) - old.start,
            has[place] if place in has else new.version.offset_of(place) - new.start,
        )


def _first_difference(
    ours: Iterable[tuple[object, int]], theirs: Iterable[tuple[object, int]]
) -> tuple[int, int] | None:
    for one, other in zip_longest(ours, theirs):
        if one is None or other is None:
            return ((one or other)[1],) * 2
        if one[0] != other[0]:
            return one[1], other[1]
    return None


def _fault(
    kind: FaultKind, reason: str, old: ParsedRegion, new: ParsedRegion, here: int, there: int
) -> Fault:
    reason = f"there is no proof: {reason}" if kind == "unproven" else f"code changed: {reason}"
    return Fault(kind, reason, old.line_at(here), new.line_at(there))
