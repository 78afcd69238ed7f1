"""Units in few bytes, for a reader who pays by the word: each file once, with a margin."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from commentree.report.text import plain, preview, visible
from commentree.service.passes.judging import dispositions
from commentree.service.passes.shown_units import BaselineFile, ShownUnit

LEGEND = "margin: line, then a unit's id and what is known of it; + continues it; ^ explains"

_ROOM = 1.25
"""The most that a file should grow by. The margin gets terser until it fits."""
_MOST, _TRIFLE = 1.3, 100
"""Past this growth, unless it is so few characters, line numbers stand in for the ids."""
_ABOVE, _REACH, _BRIDGED, _WIDEST = 1, 12, 3, 240


class _Detail(IntEnum):
    """What the margin has. Each adds to the one before."""

    PLACES, IDS, LANES, MESSAGES, NUMBERS = range(5)


_HINTS = {
    _Detail.PLACES: " (dense: a number starts a unit, to be named PATH:LINE; ! marks evidence)",
    _Detail.IDS: " (! marks evidence)",
}


def _stretch(unit: ShownUnit) -> range:
    """The unit's lines, and as much of its code as lies near."""
    first = min(unit.start_line - _ABOVE, unit.code_start_line or unit.start_line)
    last = max(unit.end_line, unit.code_end_line or 0)
    return range(max(first, unit.start_line - _REACH, 1), min(last, unit.end_line + _REACH) + 1)


def _rows(units: Sequence[ShownUnit], length: int) -> list[int]:
    rows: list[int] = []
    for row in sorted({row for unit in units for row in _stretch(unit) if row <= length}):
        rows += range(rows[-1] + 1, row + 1) if rows and row - rows[-1] <= _BRIDGED else [row]
    return rows


def _judged(unit: ShownUnit) -> list[str]:
    return [f"={judged.short}"] if (judged := dispositions.spelled(unit.disposition or "")) else []


def _lanes(unit: ShownUnit) -> list[str]:
    return list(dict.fromkeys(finding.check for finding in unit.evidence if not finding.reason))


def _labels(units: Sequence[ShownUnit], detail: _Detail) -> str:
    """What follows a line's number. Units that start on one line always have their ids."""
    if detail >= _Detail.LANES or units[1:]:
        return " " + ", ".join(" ".join([u.short_id, *_judged(u), *_lanes(u)]) for u in units)
    name = f" {units[0].short_id}" if detail >= _Detail.IDS else ""
    return name + "".join(_judged(units[0])) + "!" * bool(_lanes(units[0]))


def _notes(unit: ShownUnit, with_messages: bool) -> Iterator[str]:
    """What restricts a judgement is never left out."""
    for name in ("protected", "guarded", "rejected", "retained"):
        if text := getattr(unit, name):
            yield f"{name}: {text}"
    for each in unit.escalations:
        yield f"intake: {each['kind']}, {each.get('action') or each['state']}: {each['text']}"
    for finding in unit.evidence if with_messages else ():
        yield f"suppressed: {finding.reason}" if finding.reason else finding.message


def _file(lines: Sequence[str], units: Sequence[ShownUnit], detail: _Detail) -> Iterator[str]:
    """Below `NUMBERS`, only a unit's first line and the one after a gap have a number."""
    numbered, with_ids = detail >= _Detail.NUMBERS, detail >= _Detail.IDS
    with_messages = detail >= _Detail.MESSAGES
    starting, ending = defaultdict(list), defaultdict(list)
    for unit in units:
        starting[unit.start_line].append(unit)
        ending[unit.end_line].append(unit)
    inside = {row for unit in units for row in range(unit.start_line, unit.end_line + 1)}
    previous = 0
    for row in _rows(units, len(lines)):
        text, follows, previous = lines[row - 1].rstrip(), row == previous + 1, row
        if not follows:
            yield "..." if with_ids else f"... line {row}"
        if (numbered or row + 1 in starting) and not text and row not in inside:
            continue
        margin = str(row) if numbered or (with_ids and not follows) or row in starting else ""
        if row in starting:
            margin += _labels(starting[row], detail)
        elif row in inside:
            margin += "+"
        is_cut = row not in inside and len(text) > _WIDEST
        yield f"{margin}|{visible(text[:_WIDEST] + '…' if is_cut else text)}"
        for unit in ending.get(row, ()):
            owner = f"{unit.short_id} " if ending[row][1:] else ""
            yield from (f"^ {owner}{preview(note, 200)}" for note in _notes(unit, with_messages))


def _fitted(path: str, lines: Sequence[str], units: Sequence[ShownUnit]) -> str:
    def text(detail: _Detail) -> str:
        heading = f"== {plain(path)}{_HINTS.get(detail, '')}"
        return "\n".join([heading, *_file(lines, units, detail), ""])

    size = sum(len(line) + 1 for line in lines)
    for detail in (_Detail.NUMBERS, _Detail.MESSAGES):
        if len(fitted := text(detail)) <= _ROOM * size + len(path):
            return fitted
    for detail in (_Detail.LANES, _Detail.IDS):
        if len(fitted := text(detail)) <= max(_MOST * size, size + len(path) + _TRIFLE):
            return fitted
    return min(text(_Detail.LANES), text(_Detail.PLACES), key=len)


def render(units: Sequence[ShownUnit], sources: Mapping[str, BaselineFile]) -> str:
    """Paths count from the repository's root."""
    by_path = defaultdict(list)
    for unit in units:
        by_path[unit.path].append(unit)
    return "".join(_fitted(path, sources[path].lines, own) for path, own in by_path.items())
