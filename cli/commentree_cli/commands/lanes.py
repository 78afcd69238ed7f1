"""`commentree lanes`."""

import click

from commentree.report import lanes as wording
from commentree.report.text import plain
from commentree.service import lanes as service
from commentree_cli.flags import format_option
from commentree_cli.formats import write_result
from commentree_cli.tables import write_table
from commentree_cli.terminal import warn


@click.command(epilog="Example: commentree lanes dead-reference")
@click.argument("name", required=False, shell_complete=lambda *_: service.lane_names())
@format_option("text", "json")
def lanes(name: str | None, form: str) -> None:
    """List the kinds of finding with their levels here, or explain one."""
    found = service.lanes(name)
    if form == "json":
        write_result(found)
    elif name:
        (lane,) = found.lanes
        heading = f"{lane.name}: {lane.level} in check, {lane.audit} in audit"
        for line in "\n\n".join([heading, *wording.explained(lane)]).split("\n"):
            click.echo(plain(line))
    else:
        rows = list(map(wording.row, found.lanes))
        write_table(wording.COLUMNS, rows, text_columns=len(wording.COLUMNS))
    warn(found.warnings)
