"""Completes findings for a reader: each comment in its code, and whether `--fix` may remove it."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs

from commentree.checking.findings import Finding, Quote
from commentree.checking.run import Run
from commentree.checking.suppressions import Suppression
from commentree.errors import CommentreeError
from commentree.syntax.sources import source_of

_LINES_ABOVE, _LINES_BELOW = 1, 2


def complete(
    run: Run, findings: Sequence[Finding], entries: Sequence[Suppression], ask_guard: bool
) -> list[Finding]:
    """A run's findings with `quote` and `fixable`, given the suppressions.

    Without `ask_guard`, `fixable` is None where it would take the guard to tell.
    """
    lines = _lines_of(run, {finding.sites[0].path for finding in findings})
    offered = [f for f in findings if f.removable_lines and f.sites[0].path in lines]
    if offered:
        from commentree.checking import fixable

        offered = fixable.allowed(run, offered, entries)
        offered = fixable.whole_sets(fixable.unguarded(run, offered) if ask_guard else offered)
    answers = dict.fromkeys((finding.id for finding in offered), ask_guard or None)
    return [
        structs.replace(
            f, quote=_quoted(f, lines.get(f.sites[0].path, [])), fixable=answers.get(f.id, False)
        )
        for f in findings
    ]


def _lines_of(run: Run, paths: set[str]) -> dict[str, list[str]]:
    """The lines of each file, unless it has changed since its findings were made."""
    lines = {}
    for file in run.reader.listed(run.after, paths, every_kind=True):
        with suppress(CommentreeError):
            read = run.marked.get(file.path)
            data = read.data if read else run.after.read(file.path, run.options.limits)
            lines[file.path] = source_of(data or b"", file.implied).lines()
    return lines


def _quoted(finding: Finding, lines: list[str]) -> Quote:
    site, quote = finding.sites[0], finding.quote or Quote("")
    first = max(1, site.start_line - _LINES_ABOVE)
    start = end = 0
    if site.end_line <= len(lines):
        said = [] if quote.dropped or not quote.text else quote.text.splitlines()
        top, bottom = lines[site.start_line - 1], lines[site.end_line - 1]
        start, end = len(top) - len(top.lstrip()), len(bottom)
        if said and said[0] in top and said[-1] in bottom:
            start = top.rindex(said[0])
            end = start + len(said[0]) if len(said) == 1 else bottom.index(said[-1]) + len(said[-1])
    shown = tuple(lines[first - 1 : site.end_line + _LINES_BELOW])
    return Quote(quote.text, quote.dropped, start + 1, end + 1, first, shown)
