"""`commentree init`."""

import click

from commentree.report.text import plain, shown
from commentree.service.integrations import setup as service
from commentree_cli.flags import format_option
from commentree_cli.formats import write_result


@click.command(epilog="Example: commentree init --pre-commit --agent claude")
@click.option("--pre-commit", is_flag=True, help="Add `check` to the hooks of pre-commit or prek.")
@click.option("--workflow", is_flag=True, help="Add a GitHub workflow for pull requests.")
@click.option(
    "--action", metavar="OWNER/REPO@REF", help="Where that workflow takes commentree from."
)
@click.option(
    "--agent",
    "agents",
    type=click.Choice(service.AGENTS),
    multiple=True,
    help="Add this coding agent's hooks and skill. Give it for each agent.",
)
@click.option(
    "--intake", is_flag=True, help="Make the file for escalations now, not at the first one."
)
@click.option("--dry-run", is_flag=True, help="Write nothing, and list what would change.")
@format_option("text", "json")
def init(
    pre_commit: bool,
    workflow: bool,
    action: str | None,
    agents: tuple[str, ...],
    intake: bool,
    dry_run: bool,
    form: str,
) -> None:
    """Set this repository up: a config, and the hooks or workflow that you ask for.

    Files that exist keep their settings and comments, and a second run changes nothing.
    """
    done = service.init(pre_commit, workflow, action, agents, dry_run, intake=intake)
    if form == "json":
        write_result(done)
        return
    for path, state in done.files.items():
        verb = f"would be {state}" if dry_run and state != "unchanged" else state
        click.echo(plain(f"{verb} {shown(done.root, path)}"))
    for note in done.notes:
        click.echo(plain(f"note: {note}"))
    if not dry_run and set(done.files.values()) != {"unchanged"}:
        click.echo("next: commit these files, and run commentree check")
