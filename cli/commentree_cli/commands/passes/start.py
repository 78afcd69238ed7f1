"""`commentree start` and `commentree split`: what a pass takes in."""

from typing import Any

import click

from commentree.report.text import plural, preview, shown
from commentree.service.output import short
from commentree.service.passes import judging
from commentree_cli.flags import (
    changed_option,
    format_option,
    intake_option,
    record_option,
    rule_option,
    scope_options,
    some_of,
)
from commentree_cli.judging.status import finish

_MOST_LEFT_OUT = 5


def _lines(started: judging.Started) -> list[str]:
    lines = [
        f"open escalation: {each['place']}{'' if each['found'] else ' (gone)'} "
        f"{each['kind']}: {preview(each['text'])}"
        for each in started.escalations
    ]
    left_out = [f"left out: {path} ({why})" for path, why in started.left_out.items()]
    if more := len(left_out[_MOST_LEFT_OUT:]):
        left_out[_MOST_LEFT_OUT:] = [f"left out: {more:,} more, which the target set names"]
    summary = (
        f"{shown(started.root, started.record)}: {plural(started.files, 'file')} at "
        f"{short(started.baseline)}, rule {started.rule}"
        + (f", selection {started.selection}" if started.selection else "")
    )
    return [*lines, *left_out, *started.notes, summary]


@click.command(epilog="Example: commentree start --since main --changed")
@scope_options
@changed_option
@click.option("--from-audit", is_flag=True, help="Only units on which the audit has a finding.")
@some_of("lanes", str, "NAME", "With --from-audit, run these lanes.", "lanes")
@click.option("--unexamined", is_flag=True, help="Only units that the ledger has still to judge.")
@click.option("--resume", is_flag=True, help="Carry judgements over a split or a rebase.")
@rule_option
@intake_option
@format_option("text", "json")
def start(
    scope: tuple[str, ...],
    since: str | None,
    resume: bool,
    rule: str | None,
    intake: str | None,
    form: str,
    **selection: Any,
) -> None:
    """Begin a pass at HEAD, with one pending entry for each unit.

    With neither --scope nor --since, the config's knowledge_graph names the files,
    and --from-audit takes the whole repository.
    """
    if resume and (scope or since or rule or any(selection.values())):
        raise click.UsageError("--resume takes its scope and rule from the earlier record.")
    started = (
        judging.resume(intake) if resume else judging.start(scope, since, rule, intake, **selection)
    )
    finish(started, form, _lines(started))


@click.command(epilog="Example: commentree split")
@record_option
@format_option("text", "json")
def split(record: str | None, form: str) -> None:
    """Narrow a record to what fits under the caps, and keep the rest waiting."""
    narrowed = judging.split(record)
    said = (
        f"set aside {plural(narrowed.waiting, 'unit')}; once this pass is committed, "
        "commentree start --resume takes them up"
        if narrowed.waiting
        else "the record is within both caps, so nothing was split"
    )
    finish(narrowed, form, [said])
