"""How each command of a pass ends: where the record stands, and what comes next."""

from collections.abc import Sequence

import click

from commentree.report.next_steps import COMMANDS
from commentree.report.text import plain, plural
from commentree.service.passes.judging import Progress
from commentree_cli.formats import write_result
from commentree_cli.terminal import warn


def _explained(progress: Progress, were_shown: bool) -> str:
    step, used, cap = COMMANDS[progress.next], progress.planned, progress.caps
    if progress.next == "judge" and not were_shown:
        return f"{step}, or commentree show --pending to read them first"
    if progress.next == "split":
        return (
            f"{step}, since {plural(used.judgements, 'removal')} of {plural(used.lines, 'line')} "
            f"exceed the caps ({cap.judgements:,} removals, {cap.lines:,} lines)"
        )
    return step


def finish(
    progress: Progress, form: str, lines: Sequence[str] = (), were_shown: bool = False
) -> None:
    """Print the result: as JSON, or as `lines` followed by the tally and the next step."""
    warn(progress.warnings)
    if form == "json":
        from_input = " --from -" if progress.next == "judge" else ""
        write_result(progress, COMMANDS[progress.next] + from_input)
        return
    for line in (*lines, progress.tally, f"next: {_explained(progress, were_shown)}"):
        click.echo(plain(line))
