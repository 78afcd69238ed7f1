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
@click.option("--test", is_flag=True, help="Run the examples in the configs. Exit 1 on a miss.")
@format_option("text", "json")
def lanes(name: str | None, test: bool, form: str) -> None:
    """List the kinds of finding with their levels here, or explain one."""
    if test:
        _test(name, form)
        return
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


def _test(name: str | None, form: str) -> None:
    tested = service.test_examples(name)
    if form == "json":
        write_result(tested)
    else:
        for line in wording.outcome(tested):
            click.echo(plain(line))
    warn(tested.warnings)
    if tested.misses:
        raise SystemExit(1)
