"""`commentree completion`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

_SHELLS = {shell.name: shell for shell in (BashComplete, ZshComplete, FishComplete)}


@click.command(epilog='Example: eval "$(commentree completion bash)"')
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a script that makes your shell complete commands, flags and paths."""
    root = context.find_root().command
    click.echo(_SHELLS[shell](root, {}, "commentree", "_COMMENTREE_COMPLETE").source())
