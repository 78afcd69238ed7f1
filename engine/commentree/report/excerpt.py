"""A finding as text: its place and message, and then its comment in the code."""

from collections.abc import Callable, Iterator

from commentree.report.text import plain, visible
from commentree.service.check import Finding, Hunk, Site

Paint = Callable[[str, str], str]
"""Gives a text in a style, such as `red` or `dim`."""

_MOST_SITES, _MOST_LINES, _WIDTH = 10, 8, 160
_MOST_LINES_TO_JUDGE, _WIDTH_TO_JUDGE = 24, 600


def _row(
    label: object, bar: str, text: str, paint: Paint, style: str = "", width: int = _WIDTH
) -> str:
    shown = visible(text.rstrip()[:width]).expandtabs(4) + ("…" if text.rstrip()[width:] else "")
    return f"{paint(f'{label:>5} {bar}', 'dim')} {paint(shown, style) if style else shown}".rstrip()


def _abridged(rows: list[str], paint: Paint) -> list[str]:
    if len(rows) <= _MOST_LINES:
        return rows
    return [*rows[: _MOST_LINES - 3], _row("…", "|", "", paint), *rows[-2:]]


def _around_key(rows: list[str], key: int, paint: Paint) -> list[str]:
    """The first rows, and those around the one whose index is `key`."""
    gap, most = [_row("…", "|", "", paint)], _MOST_LINES_TO_JUDGE
    start = min(key - most // 2, len(rows) - most)
    if start <= 3:
        return rows if len(rows) <= most + 3 else rows[: most + 3] + gap
    return rows[:2] + gap + rows[start : start + most] + (gap if rows[start + most :] else [])


def _hunk(hunk: Hunk, own_path: str, paint: Paint) -> Iterator[str]:
    """The lines that went are marked `-`, and those that came `+`."""
    yield paint("  the change:" if hunk.path == own_path else f"  in {plain(hunk.path)}:", "dim")
    yield from (_row(n.number, "|", n.text, paint) for n in hunk.above)
    yield from (_row(n.number, "-", n.text, paint, "red") for n in hunk.before)
    yield from (_row(n.number, "+", n.text, paint, "green") for n in hunk.after)
    yield from (_row(n.number, "|", n.text, paint) for n in hunk.below)


def excerpt(finding: Finding, paint: Paint = lambda text, style: text) -> list[str]:
    """The comment's lines are marked `>`. One that is gone, or is fixable, has `-`."""
    site, quote = finding.sites[0], finding.quote
    if quote is None:
        return []
    above, own, below = list[str](), list[str](), list[str]()
    indent, key = "", finding.key_line
    hunks = [hunk for hunk in finding.hunks if hunk.path == site.path]
    in_hunks = {line.number for hunk in hunks for line in (*hunk.above, *hunk.after, *hunk.below)}
    for number, line in enumerate(quote.lines, quote.first_line):
        if number < site.start_line:
            above += [_row(number, "|", line, paint)] if line.strip() else []
        elif number > site.end_line and number in in_hunks:
            break
        elif number > site.end_line or quote.dropped:
            below.append(_row(number, "|", line, paint))
            indent = line[: quote.start_column - 1] if number == site.start_line else indent
        elif finding.fixable and number in finding.removable_lines:
            own.append(_row(number, "-", line, paint, "red"))
        else:
            own.append(_row(number, ">", line, paint, "bold", _WIDTH_TO_JUDGE if key else _WIDTH))
    if quote.dropped:
        first, *rest = quote.text.splitlines()
        own = [_row("", "-", line, paint, "red") for line in (indent + first, *rest)]
    own = _around_key(own, key - site.start_line, paint) if key else _abridged(own, paint)
    edits = [row for hunk in finding.hunks for row in _hunk(hunk, site.path, paint)]
    return [*above, *own, *below, *edits]


def text(
    finding: Finding, openable: Callable[[str, str | None], str], paint: Paint
) -> Iterator[str]:
    def place(site: Site) -> str:
        return paint(f"{plain(openable(site.path, site.root))}:{site.span}", "magenta")

    first, *others = finding.sites
    level = paint(finding.level or "warning", "red" if finding.level == "error" else "yellow")
    lane = paint(finding.check, "bold") + (" [fixable]" if finding.fixable else "")
    yield f"{place(first)}  {level}  {lane}  {paint(finding.id, 'dim')}"
    yield f"  {plain(finding.said)}"
    yield from excerpt(finding, paint)
    yield from (f"  also {place(site)}" for site in others[:_MOST_SITES])
    if len(others) > _MOST_SITES:
        yield f"  and {len(others) - _MOST_SITES:,} more"
    yield ""
