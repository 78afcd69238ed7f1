"""`commentree remove`, `reword` and `strip`."""

from typing import IO, TYPE_CHECKING, Any

import click

from commentree.report.text import plain, shown
from commentree_cli.edits import dry_run_option, tell_edits, wants_bytes, write_text
from commentree_cli.flags import PATH, all_option, format_option, jobs_option, rule_option
from commentree_cli.formats import write_result

if TYPE_CHECKING:
    from commentree.service.editing.results import EditResult

_unguard_option = click.option(
    "--unguard", metavar="REASON", help="Why no program reads a guarded comment after all."
)


def _write(result: "EditResult", form: str, each: bool = False) -> None:
    if form == "json":
        write_result(result)
    else:
        write_text(result.diff or "", is_patch=True)
    tell_edits(result, each)


@click.command(epilog="Example: commentree remove src/app.py:12 3fa9c2")
@click.argument("targets", nargs=-1, required=True, metavar="TARGET...")
@_unguard_option
@dry_run_option
@rule_option
@format_option("text", "json")
def remove(form: str, **asked: Any) -> None:
    """Delete comments, with proof: all of them or none.

    A TARGET is PATH:LINE, a unit's id or a finding's id.
    """
    from commentree.service.editing import named

    # A line names its whole comment, which may be more than the user had in mind.
    _write(named.remove(exact_diff=wants_bytes(form), **asked), form, each=form == "text")


@click.command(epilog='Example: commentree reword src/app.py:12 --text "Retry, as S3 may lag."')
@click.argument("target", required=False)
@click.option("--text", help="The new words, without comment markers.")
@click.option(
    "--from",
    "listed",
    type=click.File("rb"),
    help='JSON lines of {"id": TARGET, "text": TEXT}, or - for standard input.',
)
@click.option(
    "--width", type=click.IntRange(min=1), metavar="COLUMNS", help="Wrap lines at this width."
)
@_unguard_option
@dry_run_option
@rule_option
@format_option("text", "json")
def reword(
    target: str | None, text: str | None, listed: IO[bytes] | None, form: str, **asked: Any
) -> None:
    """Replace comments' words, keeping their style, with proof: all of them or none.

    TARGET is PATH:LINE, a unit's id or a finding's id, in the files as they are at the start.
    """
    from commentree.service.editing import named

    if listed and target is None and text is None:
        rewordings = named.read_rewordings(listed.read(), getattr(listed, "name", "the input"))
    elif not listed and target is not None and text is not None:
        rewordings = [named.Rewording(target, text)]
    else:
        raise click.UsageError("Give TARGET and --text, or else --from FILE.")
    _write(named.reword(rewordings, exact_diff=wants_bytes(form), **asked), form)


@click.command(epilog="Example: commentree strip src --write")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--write", is_flag=True, help="Rewrite the files instead of printing them.")
@dry_run_option
@click.option("--docs", is_flag=True, help="Also take out documentation.")
@click.option("--todos", is_flag=True, help="Also take out TODO, FIXME and the like.")
@click.option("--exclude", multiple=True, metavar="GLOB", help="Leave out matching paths.")
@all_option
@jobs_option
@format_option("text", "json")
def strip(write: bool, dry_run: bool, docs: bool, todos: bool, form: str, **options: Any) -> None:
    """Print files without their ordinary comments, with proof.

    A comment that a program may read always stays.
    """
    from commentree.service.editing import stripping
    from commentree_cli.scanning import scan_request

    with scan_request(**options) as scan:
        result = stripping.strip(scan, docs, todos, write, dry_run, wants_bytes(form))
    for index, file in enumerate(result.contents if form == "text" else ()):
        if len(result.contents) > 1:
            name = plain(shown(result.root, file.path))
            gap = "\n" if index else ""
            write_text(f"{gap}==> {name} <==\n")
        write_text(file.text)
    _write(result, form)
