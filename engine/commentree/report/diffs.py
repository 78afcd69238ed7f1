"""A comparison of two revisions in words, and as Markdown for a pull request."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from commentree.report.losses import Fact, lost_facts
from commentree.report.text import markdown_text, plain, plural, preview
from commentree.service.comments import Unit
from commentree.service.diffing import Diff, UnitChange

if TYPE_CHECKING:
    from commentree.service.verify import Verification

_KINDS = ("added", "removed", "reworded", "moved")
_LONGEST = 60_000
"""GitHub refuses a comment of more than 65,536 characters."""
_MOST_FILES = 10
_WORD = re.compile(r"\S*?\w\S*")


def summary(found: Diff) -> str:
    counts = Counter[str](change.change for change in found.changes)
    return ", ".join(f"{counts[k]:,} {k}" for k in _KINDS if counts[k]) or "no unit changed"


def markdown(found: Diff, proof: "Verification | None", whole: bool = False) -> str:
    """The totals and the proof's verdict, then each rewording, then the other changes.

    Unless the `whole` is asked for, rows are left out so that it fits a pull request's comment.
    """
    rewordings = [
        (c.old, c.new) for c in found.changes if c.change == "reworded" and c.old and c.new
    ]
    losses = {old: lost_facts(old.text, new.text) for old, new in rewordings}
    rewordings.sort(key=lambda pair: not losses[pair[0]])
    lines = [*_totals(found, sum(map(bool, losses.values()))), *_verdict(proof)]
    if found.problems:
        lines += [""]
        lines += [f"- {p.status}: {markdown_text(f'{p.path}: {p.reason}')}" for p in found.problems]
    tables = {
        "| Reworded | Before | After | Lost |\n| --- | --- | --- | --- |": [
            _rewording_row(old, new, losses[old]) for old, new in rewordings
        ],
        "| Change | Where | Comment |\n| --- | --- | --- |": [
            _row(change) for change in found.changes if change.change != "reworded"
        ],
    }
    room, unshown = _LONGEST - sum(len(line) + 1 for line in lines), 0
    for heading, rows in tables.items():
        fitting = []
        for row in rows:
            if whole or len(row) < room:
                fitting.append(row)
                room -= len(row) + 1
        lines += ["", heading, *fitting] if fitting else []
        unshown += len(rows) - len(fitting)
    if unshown:
        lines += ["", f"… and {unshown:,} more, which `--whole` shows."]
    return "\n".join(lines) + "\n"


def _totals(found: Diff, with_losses: int) -> Iterator[str]:
    yield f"**Comments:** {summary(found)}"
    changes = [change for change in found.changes if change.change != "moved"]
    before = sum(len(_WORD.findall(change.old.text)) for change in changes if change.old)
    after = sum(len(_WORD.findall(change.new.text)) for change in changes if change.new)
    if changes:
        yield from ("", f"**Words in them:** {before:,} before, {after:,} after")
    if with_losses:
        yield ""
        yield f"**To check:** {plural(with_losses, 'rewording')} lost a name, number, link or rule"


def _verdict(proof: "Verification | None") -> Iterator[str]:
    if proof is None or not proof.files:
        return
    failed, files = (
        [file for file in proof.files if file.problems],
        plural(len(proof.files), "file"),
    )
    yield ""
    if failed:
        yield f"**More than comments changed,** or may have, in {len(failed):,} of {files}:"
    else:
        yield f"**Only comments changed:** the code is proven the same in {files}."
    notes = [f"{file.path}: {file.problems[0].message}" for file in failed]
    notes += [f"{f.path}:{a.old_line}: {a.message}" for f in proof.files for a in f.advisories]
    if notes:
        yield ""
        yield from (f"- {markdown_text(note)}" for note in notes[:_MOST_FILES])
    if notes[_MOST_FILES:]:
        yield f"- … and {len(notes) - _MOST_FILES:,} more, which `commentree verify` lists"


def _place(unit: Unit) -> str:
    return markdown_text(f"{unit.path}:{unit.start_line}")


def _row(change: UnitChange) -> str:
    units = [unit for unit in (change.old, change.new) if unit]
    text = markdown_text(preview(units[-1].text, 300))
    return f"| {change.change} | {' → '.join(map(_place, units))} | {text} |"


def _rewording_row(old: Unit, new: Unit, lost: Sequence[Fact]) -> str:
    listed = (plain(text).replace("|", "\\|") for text in dict.fromkeys(f.text for f in lost))
    cells = _place(new), _cell(old.text, lost), _cell(new.text), ", ".join(f"`{t}`" for t in listed)
    return f"| {' | '.join(cells)} |"


def _cell(text: str, marked: Sequence[Fact] = ()) -> str:
    """The whole text with its line breaks, and the marked parts in bold."""

    def escaped(part: str) -> str:
        return "<br>".join(map(markdown_text, re.split(r"\s*\n\s*", part.expandtabs(1))))

    pieces, reached = [], 0
    for fact in marked:
        pieces += [escaped(text[reached : fact.start]), f"<b>{escaped(fact.text)}</b>"]
        reached = fact.end
    return "".join([*pieces, escaped(text[reached:])])
