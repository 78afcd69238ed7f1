"""The sentences that the HTML and the Markdown forms of a review share."""

import shlex
from itertools import pairwise
from typing import NamedTuple

from commentree.checking.findings import Site
from commentree.git.history import short
from commentree.passes.gates.second_opinion import CAVEAT
from commentree.passes.intake.escalation import Escalation
from commentree.passes.record import FLOORS
from commentree.passes.review.listing import Line
from commentree.passes.review.model import Item, Review
from commentree.phrases import plural
from commentree.report.next_steps import COMMANDS

QUESTION = "Did any of them say something true that its file no longer says?"
SAMPLE = (
    "Drawn by a hash of the record, with more weight on regenerable deletions. "
    "Check that each disposition is right, and that its basis is true."
)
DELIVERY = (
    "This page sends nothing. Paste the commands into the pull request, or send them to the "
    "author, who runs them on the pass's branch and puts the comments back."
)
ADDITIONS = "No relocation accounts for these lines, and the gate does not read them."
RULINGS = "The tool cannot tell who ruled. Confirm that a person did."
CAPS = {"REMOVAL_JUDGEMENT_CAP": "Removal judgements", "REMOVED_LINE_CAP": "Removed lines"}


class ExcerptRow(NamedTuple):
    number: int
    pieces: Line
    skipped: int
    """How many lines are left out above it."""


def headline(review: Review) -> str:
    if review.sent_back:
        return f"{plural(len(review.sent_back), 'removal was', 'removals were')} sent back"
    return "The gate failed: this review is blocked" if review.blocked else "The gate passed"


def meaning(review: Review) -> str:
    if review.sent_back:
        return "The gate fails until the author has reworked the pass. Do not approve it yet."
    if review.blocked:
        return "Do not approve this pass. Its author must mend what follows and make a new page."
    return "The code is the same, and only authorized comments went."


def next_step(review: Review) -> str:
    if waiting := [item for item in review.sent_back if not item.disposition]:
        return f"commentree judge {waiting[0].unit.id} --disposition keep --basis TEXT"
    return COMMANDS[review.next_step]


def reject_command(review: Review) -> str:
    """The start of the command, to which an id and a reason are added."""
    return shlex.join(["commentree", "reject", "--record", review.record_name])


def numbering(review: Review) -> str:
    return f"Line numbers are those of the baseline {short(review.verdict.baseline or '')}."


def outcome(item: Item) -> str:
    """What became of a rejected removal."""
    if not (item.entry and item.disposition):
        return "It waits to be judged again."
    if item.entry.removes:
        return "The record still removes it."
    place = "is not yet back in its file" if item.gone else "is in its file"
    basis = f": {item.entry.basis}" if item.entry.basis else "."
    return f"It {place}, judged `{item.disposition}`{basis}"


def subject(review: Review) -> str:
    return short(review.commit.oid) + (" with uncommitted changes" if review.dirty else "")


def extent(review: Review) -> str:
    files = {item.unit.path for item in review.removed}
    said = f"{plural(len(review.removed), 'comment')} removed from {plural(len(files), 'file')}"
    guarded = sum(bool(item.guarded) for item in review.removed)
    return f"{said}, {guarded:,} of them guarded and shown first" if guarded else said


def place(item: Item) -> str:
    return f"{item.unit.path}:{Site.of(item.unit).span}"


def disposition(item: Item) -> str:
    return item.disposition or ("pending" if item.entry else "not in the record")


def state(escalation: Escalation) -> str:
    ruled = [f"{key} {escalation.get(key)}" for key in ("action", "ruling") if escalation.get(key)]
    return ", ".join([escalation.kind, escalation.state, *ruled])


def guard(item: Item) -> list[tuple[str, str]]:
    """For a guarded unit that went: why a program may read it, and why that is held safe."""
    if not (item.gone and item.guarded):
        return []
    return [("Guarded", item.guarded), ("Safe because", item.unguard or "no reason was given")]


def facts(item: Item) -> list[tuple[str, str]]:
    """Labelled remarks on a unit, beside its disposition and basis."""
    entry, opinion = item.entry, item.opinion
    own = {"Title": entry.title, "Left in place": item.retained or ""} if entry else {}
    own["Rejected earlier"] = item.rejection or ""
    found = [(label, text) for label, text in own.items() if text]
    found += [("Gate", finding.message) for finding in item.findings if not item.rejection]
    if item.ruling:
        found.append(("Ruling", f"{item.ruling.text} ({state(item.ruling)})"))
    found += [
        ("Intake", state(e) if entry and e.text == entry.basis else f"{e.text} ({state(e)})")
        for e in item.escalations
        if e != item.ruling
    ]
    if opinion:
        said = [f"{a.verdict}: {a.evidence}".rstrip(": ") for a in reversed(opinion.answers)]
        why = "; earlier, ".join(said) or ("stale answer" if opinion.has_stale else "no answer")
        found.append(("Second opinion", f"{opinion.status} ({why})"))
    return found + [(f"Audit, {f.check}", f.message) for f in item.evidence]


def about(review: Review) -> list[tuple[str, str]]:
    found = [("Commit", f"{review.commit.oid} {review.commit.subject}")]
    if (record := review.record) is None:
        return found
    found += [("Earlier commit", f"{short(c.oid)} {c.subject}") for c in review.commits[-2::-1]]
    found += [
        ("Baseline", review.verdict.baseline or ""),
        ("Scope", f"{plural(len(record.paths), 'file')}, {plural(len(record.entries), 'unit')}"),
        ("Narrowed", record.narrowing_reason),
        ("Rule", record.unit_rule),
        ("Files from", FLOORS[record.floor]),
        ("Second opinions", CAVEAT if any(item.opinion for item in review.items) else ""),
        *(("Direction", v) for key, v in record.extra.items() if key.startswith("direction")),
    ]
    return [(label, text) for label, text in found if text]


def rows(review: Review, item: Item, reach: int | None = None) -> list[ExcerptRow]:
    """An item's excerpt. `reach` limits the lines on each side of the unit."""
    unit, listing = item.unit, review.listings[item.unit.path]
    reach = len(listing) if reach is None else reach
    numbers = [n for n in item.shown if unit.start_line - reach <= n <= unit.end_line + reach]
    return [
        ExcerptRow(number, review.line(unit, number), number - above - 1)
        for above, number in pairwise([numbers[0] - 1, *numbers])
    ]
