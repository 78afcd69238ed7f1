"""The commands of a pass, run in this process and in the current folder."""

import contextlib
import json

from click.testing import CliRunner

from commentree_cli.main import cli


def invoke(*arguments, stdin=None, cwd=".", status=0):
    """An error would end the process, so it is raised instead."""
    name, *rest = map(str, arguments)
    with contextlib.chdir(cwd):
        done = CliRunner().invoke(cli.get_command(None, name), rest, stdin, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.stdout


def ask(*arguments, **options):
    return json.loads(invoke(*arguments, "--format", "json", **options))


def shown(*arguments):
    return ask("show", *arguments)["units"]


def judge_pending(choose):
    """`choose` gives a unit's disposition and basis."""
    lines = [
        json.dumps(
            dict(zip(("id", "disposition", "basis"), (unit["id"], *choose(unit)), strict=True))
        )
        for unit in shown("--pending")
    ]
    invoke("judge", "--from", "-", stdin="\n".join(lines))
