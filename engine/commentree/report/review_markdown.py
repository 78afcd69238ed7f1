"""A review as the text of a pull request."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from commentree.passes.gates.verdict import GateFinding
from commentree.passes.intake.escalation import Escalation
from commentree.passes.review.model import Addition, CitedLines, Item, Review
from commentree.phrases import backticks
from commentree.report import review_wording as wording
from commentree.report.text import plain, preview, visible

LIMIT = 60_000
"""In bytes. GitHub takes 65,536 characters, and the author needs a few."""

_HARMLESS = re.compile(r"""(?i)(?:(?!gh-\d)[^\W_](?:_(?=[^\W_]))?|[,;'"()%?=+→/-])*[.:]?""")
_WORD = re.compile(r"`([^`]+)`([.,;:)]?)(?= |$)|[^ ]+")
_LONGEST_REMARK, _FEW = 1000, 10

T = TypeVar("T")


class _Room(NamedTuple):
    reach: int | None
    removals: int | None
    others: int | None
    """The length of every other list."""


def _code(text: str) -> str:
    ticks, gap = backticks(text, 1), " " if "`" in text else ""
    return f"{ticks}{gap}{plain(text)}{gap}{ticks}"


def _text(text: str) -> str:
    """A backslash stops neither a mention nor a link to an issue. A code span stops both."""

    def tamed(word: re.Match[str]) -> str:
        if word[1]:
            return _code(word[1]) + word[2]
        return word[0] if _HARMLESS.fullmatch(word[0]) else _code(word[0])

    return _WORD.sub(tamed, text[:_LONGEST_REMARK]) + (" …" if text[_LONGEST_REMARK:] else "")


def _diff(lines: list[str]) -> str:
    body = "\n".join(visible(line).rstrip() for line in lines)
    return f"{backticks(body, 3)}diff\n{body}\n{backticks(body, 3)}"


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
    said = f"{_code(wording.place(item))} **{wording.disposition(item)}** {_code(item.unit.id)}"
    return f"**GUARDED** {said}" if wording.guard(item) else said


def _card(review: Review, item: Item, reach: int | None) -> str:
    basis = [("Basis", item.entry.basis)] if item.entry and item.entry.basis else []
    facts = [f"- **{label}:** {_text(text)}" for label, text in wording.guard(item)]
    facts += [f"- {label}: {_text(text)}" for label, text in basis + wording.facts(item)]
    first_line = review.line(item.unit, item.unit.start_line)
    if len({piece.unit for piece in first_line if piece.unit}) > 1:
        facts.insert(0, f"- Of the comments on its line: {_code(preview(item.unit.text))}")
    parts = [_heading(item), _diff(list(_excerpt(review, item, reach))), "\n".join(facts)]
    parts += map(_cited, item.cited_elsewhere)
    parts += [_addition(moved, "Moved") for moved in item.relocations]
    return "\n\n".join(filter(None, parts))


def _cited(cited: CitedLines) -> str:
    lines = [f"  {number}  {line}" for number, line in enumerate(cited.lines, cited.first)]
    return f"Cited in {_code(cited.path)}:\n\n{_diff(lines)}"


def _rejected(item: Item) -> str:
    said = f"“{_text(item.rejection or '')}” {_text(wording.outcome(item))}"
    return f"- {_code(wording.place(item))} {said}"


def _addition(addition: Addition, verb: str = "Added") -> str:
    lines = [f"+ {line}" for line in addition.text.split("\n")]
    return f"{verb} to {_code(addition.path)}:\n\n{_diff(lines)}"


def _some(parts: Sequence[T], write: Callable[[T], str], most: int | None, gap: str = "\n") -> str:
    shown = list(map(write, parts[:most]))
    notice = (
        f"\n\n**{len(parts) - len(shown):,} more did not fit here. "
        "Read the whole page, from `commentree review`.**"
    )
    return (gap.join(shown) + (notice if len(shown) < len(parts) else "")).strip() or "None."


def _problem(finding: GateFinding) -> str:
    place = finding.place and _code(finding.place)
    said = [place, _text(f"{finding.message}. {finding.remedy}".strip())]
    return f"- **{finding.level.upper()}** {' '.join(filter(None, said))}"


def _escalation(entry: Escalation) -> str:
    return f"- {_code(entry.reference)} {_text(entry.text)} ({_text(wording.state(entry))})"


def _sections(review: Review, room: _Room) -> Iterator[str]:
    def card(item: Item) -> str:
        return _card(review, item, room.reach)

    def unless_shown(item: Item) -> str:
        return f"{_heading(item)}, among the removals" if item.gone else card(item)

    yield f"## {wording.headline(review)}"
    yield (
        f"{wording.meaning(review)} This describes commit {wording.subject(review)}; "
        "any later commit makes it stale."
    )
    if review.sent_back:
        yield f"Next: {_code(wording.next_step(review))}"
    if review.problems:
        problems = _some(review.problems, _problem, room.others)
        folded = (
            f"<details><summary>What the gate says until then</summary>\n\n{problems}\n\n</details>"
        )
        yield folded if review.sent_back else problems
    if review.rejected:
        yield f"### Rejected earlier\n\n{_some(review.rejected, _rejected, room.others)}"
    if review.removed:
        yield f"### {wording.extent(review)}"
        command = _code(f"{wording.reject_command(review)} ID --reason TEXT")
        yield (
            f"{wording.QUESTION} If one did, reply with {command}, "
            "which the author runs on the pass's branch to put it back. "
            f"A `~` marks a line of another removal. {wording.numbering(review)}"
        )
        yield _some(review.removed, card, room.removals, "\n\n")
    elif review.record:
        yield "### Nothing was removed"
    if review.additions:
        yield f"### Also added\n\n{wording.ADDITIONS}"
        yield _some(review.additions, _addition, room.others, "\n\n")
    if review.record:
        yield f"### Spot check\n\n{wording.SAMPLE}"
        yield _some(review.sample, unless_shown, room.others, "\n\n")
        yield "### Frozen"
        yield _some(review.frozen, card, room.others, "\n\n")
        yield from _controls(review, room.others)
    about = [f"- {label}: {_text(text)}" for label, text in wording.about(review)]
    yield f"### This pass\n\n{_some(about, str, room.others and 2 * room.others)}"


def _controls(review: Review, most: int | None) -> Iterator[str]:
    if review.retained:
        left = [f"- {_heading(item)}: {_text(item.retained or '')}" for item in review.retained]
        yield f"### Left in place\n\n{_some(left, str, most)}"
    yield f"### Escalations\n\n{_some(review.escalations, _escalation, most)}"
    yield f"### Rulings used\n\n{_some(review.rulings, _escalation, most)}"
    if review.rulings:
        yield wording.RULINGS
    caps = [f"- {wording.CAPS[c.key]}: {c.used:,} of {c.cap:,} (`{c.key}`)" for c in review.caps]
    yield f"### Caps\n\n{_some(caps, str, None)}"
    missing = [f"- {_text(said)}" for said in review.missing_controls]
    yield f"### Missing controls\n\n{_some(missing, str, most)}"


def render(review: Review) -> str:
    """The review within `LIMIT`. Context is cut first, then other lists, and removals last."""

    def within(*room: int | None) -> str | None:
        text = "\n\n".join(_sections(review, _Room(*room))) + "\n"
        return text if len(text.encode()) <= LIMIT else None

    if whole := within(None, None, None) or within(2, None, None):
        return whole
    others = next((most for most in (_FEW, 1) if within(2, 0, most)), 0)
    counts = range(1, len(review.removed) + 1)
    fitting = bisect_left(counts, True, key=lambda most: not within(2, most, others))
    return within(2, fitting, others) or ""
