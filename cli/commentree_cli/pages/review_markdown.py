"""A review as the text of a pull request."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from commentree.consolidation.gates.verdict import Finding
from commentree.consolidation.intake.escalation import Escalation
from commentree.consolidation.review.model import Item, Review
from commentree_cli.pages import wording
from commentree_cli.pages.rendering import visible
from commentree_cli.pages.wording import Evidence
from commentree_cli.terminal import plain

LIMIT = 60_000
"""In bytes. GitHub takes 65,536 characters, and the author needs a few."""

_HARMLESS = re.compile(r"""(?:[^\W_](?:_(?=[^\W_]))?|[ ,;'"()%?=+→/-]|[.:](?= |$))*""")
_LONGEST_REMARK, _FEW = 1000, 10


class _Room(NamedTuple):
    reach: int | None
    removals: int | None
    others: int | None
    """The length of every other list."""


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    text = plain(text if len(text) <= _LONGEST_REMARK else f"{text[:_LONGEST_REMARK]} […]")
    ticks, gap = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{gap}{text}{gap}{ticks}"


def _text(text: str) -> str:
    """A backslash stops neither a mention nor a link to an issue. A code span stops both."""
    return text if len(text) <= _LONGEST_REMARK and _HARMLESS.fullmatch(text) else _code(text)


def _diff(lines: list[str]) -> str:
    body = "\n".join(visible(line).rstrip() for line in lines)
    return f"{_ticks(body, 3)}diff\n{body}\n{_ticks(body, 3)}"


def _excerpt(review: Review, item: Item, reach: int | None) -> Iterator[str]:
    rows = wording.rows(review, item, reach)
    width = len(str(rows[-1].number))
    for number, pieces, skipped in rows:
        if skipped:
            yield "@@ … @@"
        own = [piece for piece in pieces if piece.unit == item.unit.id]
        going = any(piece.gone for piece in own)
        sign = "-" if going else "!" if own else "~" if any(p.gone for p in pieces) else " "
        yield f"{sign} {number:>{width}}  {''.join(piece.text for piece in pieces)}"
        if going and (left := "".join(p.text for p in pieces if not p.gone)).strip():
            yield f"+ {number:>{width}}  {left}"


def _heading(item: Item) -> str:
    return f"{_code(wording.place(item))} **{wording.disposition(item)}** {_code(item.unit.id)}"


def _card(review: Review, item: Item, evidence: Evidence, reach: int | None) -> str:
    basis = [("Basis", item.entry.basis)] if item.entry and item.entry.basis else []
    facts = [f"- {label}: {_text(text)}" for label, text in basis + wording.facts(item, evidence)]
    parts = [_heading(item), _diff(list(_excerpt(review, item, reach))), "\n".join(facts)]
    for moved in item.relocations:
        added = [f"+ {line}" for line in moved.text.split("\n")]
        parts += [f"Moved to {_code(moved.path)}:", _diff(added)]
    return "\n\n".join(filter(None, parts))


def _some(parts: Sequence[str], most: int | None, gap: str = "\n") -> str:
    shown = parts[:most]
    notice = (
        f"\n\n**{len(parts) - len(shown):,} more did not fit here. "
        "Read the whole page, from `commentree review`.**"
    )
    return (gap.join(shown) + notice * (len(shown) < len(parts))).strip() or "None."


def _problem(finding: Finding) -> str:
    place = ":".join(str(part) for part in (finding.path, finding.line) if part)
    said = [_code(place) if place else "", _text(f"{finding.message}. {finding.remedy}".strip())]
    return f"- **{finding.level.upper()}** {' '.join(filter(None, said))}"


def _escalation(entry: Escalation) -> str:
    return f"- {_code(entry.reference)} {_text(entry.text)} ({_text(wording.state(entry))})"


def _sections(review: Review, evidence: Evidence, room: _Room) -> Iterator[str]:
    def cards(items: list[Item], most: int | None, brief: bool = False) -> str:
        parts = [
            f"{_heading(item)}, shown above"
            if brief and item.gone
            else _card(review, item, evidence, room.reach)
            for item in items
        ]
        return _some(parts, most, "\n\n")

    yield f"## {wording.headline(review)}"
    yield (
        f"{wording.meaning(review)} This describes commit {wording.subject(review)}; "
        "any later commit makes it stale."
    )
    if review.problems:
        yield _some(list(map(_problem, review.problems)), room.others)
    if review.record:
        yield "### Removed"
        if review.removed:
            yield (
                f"{wording.extent(review)}. {wording.QUESTION} If one mattered: "
                "`commentree reject ID --reason TEXT`. A `~` marks another removal."
            )
        yield cards(review.removed, room.removals)
        yield f"### Spot check\n\n{wording.SAMPLE}\n\n{cards(review.sample, room.others, True)}"
        yield f"### Frozen\n\n{cards(review.frozen, room.others)}"
        yield from _controls(review, room.others)
    about = [f"- {label}: {_text(text)}" for label, text in wording.about(review)]
    yield f"### This pass\n\n{_some(about, room.others and 2 * room.others)}"


def _controls(review: Review, most: int | None) -> Iterator[str]:
    if review.retained:
        left = [f"- {_heading(i)}: {_text(i.entry.retained)}" for i in review.retained if i.entry]
        yield f"### Left in place\n\n{_some(left, most)}"
    yield f"### Escalations\n\n{_some(list(map(_escalation, review.escalations)), most)}"
    yield f"### Rulings used\n\n{_some(list(map(_escalation, review.rulings)), most)}"
    if review.rulings:
        yield wording.RULINGS
    caps = [f"- {wording.CAPS[c.key]}: {c.used:,} of {c.cap:,} (`{c.key}`)" for c in review.caps]
    yield f"### Caps\n\n{_some(caps, None)}"
    missing = [f"- {_text(said)}" for said in review.missing_controls]
    yield f"### Missing controls\n\n{_some(missing, most)}"


def render(review: Review, evidence: Evidence) -> str:
    """What gives way to the limit: context, then the other lists, and last the removals."""

    def within(*room: int | None) -> str | None:
        text = "\n\n".join(_sections(review, evidence, _Room(*room))) + "\n"
        return text if len(text.encode()) <= LIMIT else None

    if whole := within(None, None, None) or within(2, None, None):
        return whole
    others = next((most for most in (_FEW, 1) if within(2, 0, most)), 0)
    counts = range(1, len(review.removed) + 1)
    fitting = bisect_left(counts, True, key=lambda most: not within(2, most, others))
    return within(2, fitting, others) or ""
