"""How each command of a pass ends: where the record stands, and what comes next."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import click

from commentree.consolidation import dispositions
from commentree.consolidation.judging import splitting
from commentree.consolidation.judging.steps import next_step
from commentree.consolidation.judging.worksheet import Worksheet
from commentree_cli.formats import write_document
from commentree_cli.terminal import plain, plural


def tally(sheet: Worksheet) -> str:
    entries = sheet.record.entries
    counts = Counter(entry.disposition for entry in entries)
    parts = [f"{counts[each]:,} {each.short}" for each in dispositions.ALL[::-1] if counts[each]]
    return f"{plural(len(entries), 'unit')}: {', '.join([*parts, f'{counts[None]:,} pending'])}"


def finish(sheet: Worksheet, form: str, lines: Sequence[str] = (), **keys: Any) -> None:
    """`lines` are for people, and `keys` for programs."""
    step, record = next_step(sheet), sheet.record
    if form == "json":
        counts = {"entries": len(record.entries), "pending": len(record.pending)}
        write_document(**keys, record=sheet.path, baseline=sheet.baseline, **counts, next=step)
        return
    if record.pending:
        step += ", or commentree show --pending to read them first"
    elif step.endswith("split"):
        used, cap = splitting.load(sheet, record.entries), splitting.caps(sheet)
        step += (
            f", since {plural(used.judgements, 'removal')} of {plural(used.lines, 'line')} "
            f"exceed the caps ({cap.judgements:,} removals, {cap.lines:,} lines)"
        )
    for line in (*lines, tally(sheet), f"next: {step}"):
        click.echo(plain(line))
