"""`commentree diff`."""

import sys
from itertools import zip_longest
from typing import Any

import click

from commentree.report import diffs
from commentree.report.text import plain, preview, shown
from commentree.service import diffing
from commentree.service.comments import Unit
from commentree.service.diffing import UnitChange
from commentree.service.scanning import root_of
from commentree_cli.flags import (
    all_option,
    format_option,
    rule_option,
    strict_option,
    work_options,
)
from commentree_cli.formats import write_result
from commentree_cli.revisions import WithPaths, compared, revision_arguments
from commentree_cli.scanning import tell_problem
from commentree_cli.terminal import has_colour, paint, tell, warn

_STYLES = {"added": "green", "removed": "red", "reworded": "yellow", "moved": "cyan"}


def _lines(change: UnitChange, root: str, colour: bool) -> list[str]:
    def place(unit: Unit) -> str:
        path = paint(plain(shown(root, unit.path)), "magenta", colour)
        symbol = f" {paint(plain(unit.symbol), 'dim', colour)}" if unit.symbol else ""
        return f"{path}:{unit.start_line}{symbol}"

    old, new = change.old, change.new
    label = paint(f"{change.change:8}", _STYLES[change.change], colour)
    if not (old and new):
        return [f"{label}  {place(unit)}  {preview(unit.text, 80)}" for unit in (old, new) if unit]
    if change.change == "moved":
        return [f"{label}  {place(old)} → {place(new)}  {preview(new.text, 60)}"]
    before, after = old.text.split(), new.text.split()
    differing = (n for n, (a, b) in enumerate(zip_longest(before, after)) if a != b)
    skipped = max(next(differing, 0) - 6, 0)
    ellipsis = "… " if skipped else ""
    return [f"{label}  {place(new)}"] + [
        paint(f"{sign:>9} {ellipsis}{preview(' '.join(words[skipped:]))}", style, colour)
        for sign, words, style in (("-", before, "red"), ("+", after, "green"))
    ]


@click.command(cls=WithPaths, epilog="Example: commentree diff main...HEAD --format markdown")
@revision_arguments
@click.option("--whole", is_flag=True, help="Do not cut Markdown to fit a comment on GitHub.")
@rule_option
@all_option
@strict_option
@work_options
@format_option("text", "json", "markdown")
def diff(
    old: str | None,
    new: str | None,
    more: tuple[str, ...],
    paths: list[str] | None,
    whole: bool,
    strict: bool,
    form: str,
    **options: Any,
) -> None:
    """Show which units were added, removed, reworded or moved.

    OLD defaults to HEAD, and NEW to the working tree. A...B is what B changed since it left A.
    Renamed files are followed.
    """
    since = options["since"]
    old, new, paths = compared([old, new, *more], paths, since)
    if old is None and since is None:
        old = "HEAD"
    found, root = diffing.diff(old, new, ".", paths, **options), root_of()
    if form == "json":
        write_result(found)
    elif form == "markdown":
        sys.stdout.write(diffs.markdown(found, diffing.proof_of(old, new, since, paths), whole))
    else:
        colour = has_colour(sys.stdout)
        for change in found.changes:
            sys.stdout.writelines(f"{line}\n" for line in _lines(change, root, colour))
    warn(found.warnings)
    for problem in found.problems:
        tell_problem(shown(root, problem.path), problem)
    tell(diffs.summary(found))
    if strict and found.problems:
        raise SystemExit(1)
