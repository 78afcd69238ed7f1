"""`commentree gate`."""

from typing import Any

import click
from msgspec.structs import replace

from commentree.report.next_steps import COMMANDS
from commentree.service.passes import gate as service
from commentree_cli.flags import format_option, intake_option, record_option, target_set_option
from commentree_cli.verdicts import conclude


@click.command(epilog="Example: commentree gate --base origin/main --format github")
@record_option
@target_set_option
@click.option("--pre", is_flag=True, help="Only the checks that come before `apply`.")
@click.option("--head", metavar="REV", help="Gate this commit, and ignore the working tree.")
@click.option("--base", metavar="REV", help="Gate each pass among the commits that REV lacks.")
@click.option(
    "--strict",
    is_flag=True,
    help="Fail on advisories too, except those that only say a check was impossible.",
)
@click.option(
    "--run-graph",
    is_flag=True,
    help="Run the config's knowledge_graph again, to check the pass's list of files.",
)
@intake_option
@format_option("text", "json", "github")
def gate(form: str, **flags: Any) -> None:
    """Check against git that a pass judged every unit and changed only what it may."""
    if flags["base"] is not None and (flags["pre"] or flags["record"] or flags["target_set"]):
        raise click.UsageError("--base finds its own records: drop --pre, --record, --target-set.")
    result = service.gate(**flags)
    step = COMMANDS[result.next] if result.next else None
    if step:
        last = result.findings[-1]
        result.findings[-1] = replace(last, message=f"{last.message}. Next: `{step}`")
    conclude(result, form, advisory=0, command=step)
