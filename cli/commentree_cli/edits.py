"""Prints what an edit did: a patch, and a summary on standard error."""

import sys
from typing import TYPE_CHECKING

import click

from commentree.report.text import plain, plural, shown
from commentree_cli.flags import together
from commentree_cli.terminal import has_colour, paint, tell, warn

if TYPE_CHECKING:
    from commentree.service.editing.results import EditResult

_COLOURS = {"-": "red", "+": "green", "@": "cyan"}
_PAST = {"remove": "Removed", "reword": "Reworded"}
_MOST_SPARED = 20

dry_run_option = click.option("--dry-run", is_flag=True, help="Print a patch, and write nothing.")
fix_options = together(
    click.option("--fix", is_flag=True, help="Remove the fixable comments, with proof."),
    click.option("--dry-run", is_flag=True, help="Print the patch of --fix, and write nothing."),
)


def wants_bytes(form: str) -> bool:
    """Whether a program reads the output, and so needs a file's very bytes."""
    return form == "text" and not sys.stdout.isatty()


def write_text(text: str, is_patch: bool = False) -> None:
    """A file or a patch: byte for byte in a pipe, and made harmless on a terminal."""
    sys.stdout.flush()
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(text.encode(errors="surrogateescape"))
        return
    for line in text.expandtabs().removesuffix("\n").split("\n") if text else ():
        style = _COLOURS.get(line[:1]) if is_patch else None
        click.echo(paint(plain(line), style or "dim", bool(style) and has_colour(sys.stdout)))


def tell_edits(result: "EditResult", each: bool = False) -> None:
    """Say what an edit did. With `each`, print every comment that it removed, whole."""
    warn(result.warnings)
    for gone in result.removed if each and result.written else ():
        first, *rest = gone.text.splitlines()
        tell(f"{shown(result.root, gone.path)}:{gone.start_line} {first}", "removed")
        for line in rest:
            tell(f"    {line.strip()}")
    for comment in result.spared[:_MOST_SPARED]:
        place = f"{shown(result.root, comment.path)}:{comment.line}"
        tell(f"{place}: {comment.reason}", "kept")
    if len(result.spared) > _MOST_SPARED:
        tell(f"{len(result.spared) - _MOST_SPARED:,} more; --format json lists all", "kept")
    verb, comments = ("reword", result.reworded) if result.reworded else ("remove", result.removed)
    if not result.files:
        tell(f"Nothing to {verb}.")
        return
    did = _PAST[verb] if result.written else f"Would {verb}"
    what = f"{plural(len(comments), 'comment')} in {plural(len(result.files), 'file')}"
    tell(f"{did} {what}; the code is proven the same.")
