"""Completes findings for a reader: each comment in its code, and whether `--fix` may remove it."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from commentree.checking.findings import Finding, Quote
from commentree.checking.inspector import Inspector
from commentree.corpus.files import File
from commentree.syntax.decoding import Source

_LINES_ABOVE, _LINES_BELOW = 1, 2


def _lines(entry: File, data: bytes) -> list[str]:
    """A file's lines as git and a finding number them: a lone CR ends none."""
    source = Source.of(data, entry.implied)
    view = bytearray(source.view)
    for offset in source.lone_crs:
        view[offset] = ord("\r")
    return view.decode().removesuffix("\n").split("\n")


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


def complete(
    inspector: Inspector,
    findings: Sequence[Finding],
    read: Mapping[str, File] | None = None,
    ask_guard: bool = True,
) -> list[Finding]:
    """One tree's findings with `quote` and `fixable`. The files in `read` need no second parse.

    Without `ask_guard`, `fixable` stays None where it would take the guard to tell.
    """
    entries = inspector.entries({f.sites[0].path for f in findings}, every_kind=True)
    contents = {entry.path: inspector.content(entry) or b"" for entry in entries}
    lines = {entry.path: _lines(entry, contents[entry.path]) for entry in entries}
    offered = [finding for finding in findings if finding.removable_lines]
    fixable: dict[str, bool | None] = dict.fromkeys(finding.id for finding in offered)
    if offered and ask_guard:
        from commentree.checking.guarding import unguarded

        free = unguarded(inspector, offered, read or {})
        fixable = {key: key in free for key in fixable}
    return [
        structs.replace(
            f, quote=_quoted(f, lines[f.sites[0].path]), fixable=fixable.get(f.id, False)
        )
        for f in findings
    ]
