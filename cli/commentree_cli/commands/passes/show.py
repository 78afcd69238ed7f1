"""`commentree show`."""

import sys

import click

from commentree.report import brief
from commentree.report.text import plural
from commentree.service.passes import show as service
from commentree.service.passes.browse import Browsed, browse
from commentree_cli.flags import PATH, format_option, intake_option, record_option
from commentree_cli.formats import write_result
from commentree_cli.judging import card
from commentree_cli.judging.status import finish
from commentree_cli.terminal import has_colour, warn

_LISTED_CONTEXT, _NAMED_CONTEXT = 6, 40


def _write(shown: service.Shown | Browsed, reach: int) -> None:
    colour = has_colour(sys.stdout)
    cards = card.Cards(shown, colour)
    for unit in shown.units:
        first = max(min(unit.start_line, unit.code_start_line or 1), unit.start_line - reach)
        last = min(max(unit.end_line, unit.code_end_line or 0), unit.end_line + reach)
        lines = [cards.heading(unit), *cards.code(unit, first, last), *card.facts(unit), []]
        sys.stdout.writelines(f"{card.render(line, colour).rstrip()}\n" for line in lines)


@click.command(epilog="Example: commentree show --pending --format brief")
@click.argument("named", nargs=-1, type=PATH, metavar="[TARGET|PATH]...")
@click.option("--pending", is_flag=True, help="Only the units that are not judged yet.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the first N units.")
@click.option("--no-pass", is_flag=True, help="Read the paths from the disk, even during a pass.")
@record_option
@intake_option
@format_option("text", "brief", "json")
def show(
    named: tuple[str, ...],
    pending: bool,
    limit: int | None,
    no_pass: bool,
    record: str | None,
    intake: str | None,
    form: str,
) -> None:
    """Show the units of the pass, each in its code, with judgement and evidence.

    Outside a pass, it shows the units of the paths that you name.
    """
    if no_pass and (pending or record):
        raise click.UsageError("--no-pass takes neither --pending nor --record.")
    shown: service.Shown | Browsed
    if no_pass or (not (pending or record) and service.is_outside_pass(named)):
        shown = browse(named or ["."], limit, intake, form != "json")
    else:
        shown = service.show(named, pending, record, intake, form != "json", limit=limit)
    if form == "text":
        are_picked = named and len(shown.units) <= len(named)
        _write(shown, _NAMED_CONTEXT if are_picked else _LISTED_CONTEXT)
    elif form == "brief" and shown.units:
        sys.stdout.write(f"{brief.LEGEND}\n{brief.render(shown.units, shown.sources or {})}")
    more = [f"--limit left off {shown.more:,} more"] if shown.more else []
    if isinstance(shown, service.Shown):
        finish(shown, form, more, were_shown=True)
        return
    warn(shown.warnings)
    if form == "json":
        write_result(shown)
    else:
        click.echo("; ".join([f"{plural(len(shown.units), 'unit')}, outside a pass", *more]))
