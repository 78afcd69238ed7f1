"""Protected comments must stay as they are, on the same code, and no dormant one may wake."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from commentree.proof.comment_alignment import AlignedPair
from commentree.proof.result import Fault, FaultKind
from commentree.proof.version import Version, squeeze
from commentree.regexes import compiled
from commentree.syntax.comments.comment import Comment

if TYPE_CHECKING:
    from commentree.proof.comments.read_parts import Prose

_NEXT_LINE = re.compile(r"(?i)next[-_]?line|disable-next\b")
_ACTIVE = ("directive", "test", "runtime")


def protection_faults(
    old: Version, new: Version, links: list[AlignedPair], freed: "tuple[Prose, Prose] | None" = None
) -> Iterator[Fault]:
    for link in links:
        found = _objection(old, new, link)
        if found and freed and _is_only_reworded(link, *freed):
            is_directive = link.old and link.old.start in freed[0].directives
            found = _detachment(old, new, link.old, link.new) if is_directive else None  # type: ignore[arg-type]
        if found:
            lines = (comment.start_line if comment else None for comment in (link.old, link.new))
            yield Fault(*found, *lines)
    yield from _header_faults(old, new)
    yield from _positional_faults(old, new)


def _is_only_reworded(link: AlignedPair, ours: "Prose", theirs: "Prose") -> bool:
    """Whether only freed prose changed. A directive or a whole body may not come or go."""
    sides = [(c, prose) for c, prose in ((link.old, ours), (link.new, theirs)) if c]
    directives = sum(comment.start in prose.directives for comment, prose in sides)
    if directives == 1 or (len(sides) == 1 and any(c.protected == "syntax" for c, _ in sides)):
        return False
    return all(not c.protected or c.start in prose.free for c, prose in sides)


def _name(comment: Comment) -> str:
    return f"a protected comment ({comment.protected})"


def _objection(old: Version, new: Version, link: AlignedPair) -> tuple[FaultKind, str] | None:
    one, other = link.old, link.new
    if one is None or one.protected is None:
        if other is None or other.protected is None:
            return None
        if one is None or link.fate == "reworded":
            return "protected", f"{_name(other)} was added"
        woke = other.protected in _ACTIVE
        return ("woke", f"a dormant comment woke, as a {other.protected}") if woke else None
    if other is None:
        return "protected", f"{_name(one)} was removed or moved"
    if not _is_same_text(old, new, one, other):
        return "protected", f"{_name(one)} was changed"
    if one.protected == "directive" and other.protected is None:
        return "protected", f"{_name(one)} no longer stands where it takes effect"
    if one.protected in _ACTIVE and one.marker.kind != "docstring":
        return _detachment(old, new, one, other)
    return None


def _is_same_text(old: Version, new: Version, one: Comment, other: Comment) -> bool:
    """Whether a comment kept its text. It may be re-indented, unless it is a docstring."""
    texts = old.text(one), new.text(other)
    if texts[0] == texts[1] or one.marker.kind == "docstring":
        return texts[0] == texts[1]
    return _dedented(texts[0], old, one) == _dedented(texts[1], new, other)


def _dedented(text: bytes, version: Version, comment: Comment) -> bytes:
    lead = version.view[version.line_start(comment.start) : comment.start]
    return text.replace(b"\n" + lead, b"\n")


def _detachment(
    old: Version, new: Version, one: Comment, other: Comment
) -> tuple[FaultKind, str] | None:
    detached = f"{_name(one)} no longer applies to the same code"
    if _NEXT_LINE.search(one.body):
        before, after = _line_below(old, one), _line_below(new, other)
        if after and not before:
            return "woke", "a dormant directive woke: it now applies to the line below it"
        if before != after:
            return "protected", detached
    elif one.placement == "trailing" and _own_line(old, one) != _own_line(new, other):
        return "protected", detached
    is_above_code = not one.code_before and one.marker.opener != "#!" and _line_below(old, one)
    if is_above_code and new.view.count(b"\n", other.end, other.next) > 1:
        return "protected", detached
    return None


def _own_line(version: Version, comment: Comment) -> bytes:
    return squeeze(version.masked[version.line_start(comment.start) : comment.start])


def _line_below(version: Version, comment: Comment) -> bytes:
    start = version.line_end(comment.end) + 1
    return squeeze(version.masked[start : version.line_end(start)])


def _header_faults(old: Version, new: Version) -> Iterator[Fault]:
    """A fault for each change to what counts only in a file's first lines, as its encoding."""
    language = old.analysis.language
    for pattern in filter(None, (language.encoding_line, *language.layout.headers)):
        before, after = (compiled(pattern.encode()).match(version.view) for version in (old, new))
        if (before and before[1]) == (after and after[1]):
            continue
        lines = (
            v.source.line_at(m.start(1)) if m else None for v, m in ((old, before), (new, after))
        )
        if after and (not before or len(after[1]) > len(before[1])):
            yield Fault(
                "woke", "a dormant directive woke: it is now at the top of the file", *lines
            )
        else:
            yield Fault("protected", "a directive at the top of the file no longer counts", *lines)


def _positional_faults(old: Version, new: Version) -> Iterator[Fault]:
    """A fault for each comment that gained or lost the one place in which it counts."""
    for pattern in old.analysis.language.layout.positional:
        regex = compiled(pattern.encode())
        before, after = (
            {match[1]: side.source.line_at(match.start()) for match in regex.finditer(side.view)}
            for side in (old, new)
        )
        for owner in sorted(before.keys() ^ after.keys()):
            name = owner.decode()
            if owner in after:
                yield Fault("woke", f"a dormant comment woke in {name}", None, after[owner])
            else:
                yield Fault("protected", f"a comment in {name} no longer counts", before[owner])
