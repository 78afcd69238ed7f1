"""`commentree verify`."""

import sys

import click

from commentree.report.text import plain, plural, shown
from commentree.service import verify as service
from commentree.service.output import short
from commentree.service.verify import FOLDER, Verification, VerifiedFile
from commentree_cli.flags import format_option
from commentree_cli.formats import write_result
from commentree_cli.revisions import WithPaths, compared, revision_arguments
from commentree_cli.terminal import has_colour, paint, warn

_MOST_NAMED = 5


def _say(word: str, style: str, text: str) -> None:
    sys.stdout.write(f"{paint(word, style, has_colour(sys.stdout))} {plain(text)}\n")


def _tally(files: list[VerifiedFile]) -> str:
    totals = {fate: sum(file.comments[fate] for file in files) for fate in files[0].comments}
    counts = [f"{plural(count, 'comment')} {fate}" for fate, count in totals.items() if count]
    return ", ".join(counts) or "layout alone"


def _text(result: Verification, strict: bool) -> None:
    for file in result.files:
        for fault in file.problems:
            line = fault.new_line or fault.old_line
            place = shown(result.root, file.path) + (f":{line}" if line else "")
            side = f" (at {short(result.old)})" if line and not fault.new_line else ""
            _say("FAIL", "red", f"{place}{side}: {fault.message}. {fault.remedy}.")
        for advisory in file.advisories:
            place = f"{shown(result.root, file.path)}:{advisory.old_line}"
            said = f"{place} (at {short(result.old)}): {advisory.message}. {advisory.remedy}."
            _say(*(("FAIL", "red") if strict else ("ADVISORY:", "yellow")), said)
    if result.left_out:
        _say("note:", "dim", f"{plural(len(result.left_out), 'file')} in {FOLDER}/ left out")
    if result.excluded:
        names = [shown(result.root, path) for path in result.excluded[:_MOST_NAMED]]
        listed = ", ".join([*names, "…"] if result.excluded[_MOST_NAMED:] else names)
        _say("note:", "dim", f"{plural(len(result.excluded), 'changed file')} left out: {listed}")
    if not result.files:
        has_others = result.left_out or result.excluded
        _say("ok", "green", "nothing else changed" if has_others else "nothing changed")
    elif result.ok:
        files = plural(len(result.files), "file")
        _say("ok", "green", f"the code is the same in {files}: {_tally(result.files)}")


@click.command(cls=WithPaths, epilog="Example: commentree verify --since main --exclude '*.md'")
@revision_arguments
@click.option("--exclude", multiple=True, metavar="GLOB", help="Leave out matching paths.")
@click.option("--staged", is_flag=True, help="Compare OLD with what is staged.")
@click.option("--pre-commit", is_flag=True, help="Verify what the pre-commit tool was asked to.")
@click.option("--strict", is_flag=True, help="Fail on an advisory: a guarded comment changed.")
@format_option("text", "json")
def verify(
    old: str | None,
    new: str | None,
    more: tuple[str, ...],
    paths: list[str] | None,
    since: str | None,
    exclude: tuple[str, ...],
    staged: bool,
    pre_commit: bool,
    strict: bool,
    form: str,
) -> None:
    """Prove that a change touches only unprotected comments and layout.

    OLD defaults to HEAD, and NEW to the working tree. A...B is what B changed since it left A.
    """
    old, new, paths = compared([old, new, *more], paths, since)
    if since is not None and pre_commit:
        raise click.UsageError("--since takes the place of OLD, so give one or the other.")
    if staged and new is not None:
        raise click.UsageError("--staged takes the place of NEW, so give one or the other.")
    if pre_commit:
        from commentree.service.pre_commit import to_verify

        if (asked := to_verify()) is None:
            _say("note:", "dim", "not verified here: this is a merge, or a pass's proven commit")
            return
        old, new, staged = old or asked[0], new or asked[1], asked[2] and new is None
    result = service.verify(
        old, new, staged, strict=strict, since=since, paths=paths, exclude=exclude
    )
    if form == "json":
        write_result(result)
    else:
        _text(result, strict)
    warn(result.warnings)
    sys.exit(0 if result.ok else 1)
