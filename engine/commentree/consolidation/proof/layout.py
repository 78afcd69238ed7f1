"""Given the same code, whether the changes to the white space around it are only layout.

White space counts as data unless something shows that it is not. A comment shows it, by standing
there. Elsewhere the tree and Pygments must both put it outside every token and literal.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from commentree.consolidation.proof.gaps import Aspect, Gap, changed_aspects, differing
from commentree.consolidation.proof.result import Fault, FaultKind
from commentree.consolidation.proof.stretch import Stretch
from commentree.consolidation.proof.version import COMMENT_BREAK, Version, squeeze
from commentree.syntax.extraction import Region
from commentree.syntax.language import Spacing
from commentree.syntax.markers import Span


class _Freedom(NamedTuple):
    always: tuple[Aspect, ...] = ()
    if_parsed: tuple[Aspect, ...] = ()
    """These may change if both versions parse without error, to the same tree."""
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
_WORDS_MEET = re.compile(rb"[\w\x80-\xf7]{2}")
_IN_MID_STATEMENT = re.compile(rb"(?s)[(\[{,;=].|.[)\]},;]")
_CHANGES: dict[Aspect, str] = {
    "contact": "two pieces of code were joined or parted",
    "line break": "a line break was added or removed",
    "indentation": "the indentation changed",
    "width": "the space inside a line changed",
    "line ending": "a line ending changed",
    "splice": "a continued line now takes in something else",
}


def layout_fault(old: Version, new: Version) -> Fault | None:
    ours, theirs = _regions(old), _regions(new)
    if [region.language for region in ours] != [region.language for region in theirs]:
        return Fault("code", "the embedded code changed")
    gaps: dict[int, list[tuple[Span, Span]]] = {}
    for span, other in differing(old.masked, new.masked):
        touched = (i for i, r in enumerate(ours) if r.start <= span[1] and span[0] <= r.end)
        gaps.setdefault(max(touched), []).append((span, other))
    for index, spans in sorted(gaps.items()):
        if fault := next(
            _faults(Stretch(old, ours[index]), Stretch(new, theirs[index]), spans), None
        ):
            return fault
    return None


def _regions(version: Version) -> list[Region]:
    """A script of nothing but comments is just a gap in its page."""
    whole, *embedded = version.analysis.regions
    return [whole, *(r for r in embedded if squeeze(version.masked[r.start : r.end]))]


def _faults(old: Stretch, new: Stretch, spans: list[tuple[Span, Span]]) -> Iterator[Fault]:
    layout = old.language.layout
    for pattern in layout.significant:
        if offsets := _first_difference(old.significant(pattern), new.significant(pattern)):
            yield _fault("code", "white space that has a meaning changed", old, new, *offsets)
    needs_tree = layout.spacing not in ("free", "markup")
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


def _may_be_data(old: Stretch, new: Stretch, one: Gap, two: Gap) -> bool:
    if one.has_comment or two.has_comment:
        return False
    return any(gap.text and side.may_be_data(gap) for side, gap in ((old, one), (new, two)))


def _restricted(old: Stretch, one: Gap, two: Gap) -> Iterator[Aspect]:
    """The aspects that changed, but for those that never matter between these two bytes."""
    layout, pair = old.language.layout, one.before + one.after
    freedom = _FREEDOMS[layout.spacing]
    for aspect in changed_aspects(one, two, layout.splices.encode(), layout.spacing != "markup"):
        if aspect == "contact" and re.fullmatch(freedom.contacts, pair):
            continue
        if aspect not in freedom.always:
            yield aspect


def _objection(
    aspect: Aspect, old: Stretch, new: Stretch, one: Gap, two: Gap
) -> tuple[FaultKind, str] | None:
    change, pair = _CHANGES[aspect], one.before + one.after
    if aspect == "contact" and _WORDS_MEET.fullmatch(pair):
        return "code", change
    if aspect not in _FREEDOMS[old.language.layout.spacing].if_parsed:
        return "unproven", f"{change}, which can matter in {old.language.title}"
    if aspect == "line break" and (_hides_break(one) or _hides_break(two)):
        in_doubt = not _IN_MID_STATEMENT.fullmatch(pair)
        return ("unproven", "a comment's line break may end the statement") if in_doubt else None
    if old.root.has_error:
        return "unproven", f"{change}, and the grammar cannot parse the file to see if it matters"
    if aspect == "contact" and old.neighbours(one) != new.neighbours(two):
        return "code", change
    return None


def _hides_break(gap: Gap) -> bool:
    return COMMENT_BREAK in gap.text and not re.search(rb"[\n\xfc\xfd]", gap.text)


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
    kind: FaultKind, reason: str, old: Stretch, new: Stretch, here: int, there: int
) -> Fault:
    reason = f"there is no proof: {reason}" if kind == "unproven" else f"code changed: {reason}"
    return Fault(kind, reason, old.line_at(here), new.line_at(there))
