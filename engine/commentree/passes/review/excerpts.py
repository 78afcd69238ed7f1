"""Which lines a reviewer needs to judge a unit."""

from collections.abc import Collection, Mapping
from itertools import takewhile

from commentree.passes.citations import Citation, cited_lines
from commentree.passes.review.listing import Listing
from commentree.passes.review.model import CitedLines
from commentree.passes.state import Pass
from commentree.unit.attachment import Attachment
from commentree.unit.model import Unit

_NEIGHBOURS, _MOST_ABOVE, _MOST_BELOW, _LONGEST_CITATION, _SMALLEST_GAP = 4, 8, 16, 12, 3
_WIDEST = 400


def _cited(pass_: Pass, id_: str) -> list[Citation]:
    """What a unit's basis cites, each cut to a length that can be shown."""
    found = cited_lines(pass_, pass_.entries[id_]) if id_ in pass_.entries else ()
    return [each._replace(last=min(each.last, each.first + _LONGEST_CITATION)) for each in found]


def in_own_file(pass_: Pass, unit: Unit) -> set[int]:
    """The lines of a unit's file that its basis cites."""
    own = (each for each in _cited(pass_, unit.id) if each.path == unit.path)
    return {number for each in own for number in range(each.first, each.last + 1)}


def in_other_files(pass_: Pass, unit: Unit) -> list[CitedLines]:
    """The lines of other text files that a unit's basis cites."""
    found = []
    for path, first, last in _cited(pass_, unit.id):
        lines = pass_.lines(path)[first - 1 : last]
        if path != unit.path and "\0" not in "".join(lines):
            cut = [f"{line[:_WIDEST]} […]" if line[_WIDEST:] else line for line in lines]
            found.append(CitedLines(path, first, cut))
    return found


def choose(
    pass_: Pass, ids: Collection[str], listed: Mapping[str, Listing]
) -> dict[str, list[int]]:
    """The numbers of the lines to show, by unit id."""
    files = [pass_.files[path] for path in listed]
    code = pass_.code_of(listed)
    return {
        unit.id: _lines(unit, code[unit.id], in_own_file(pass_, unit), listed[file.path])
        for file in files
        for unit in file.units
        if unit.id in ids
    }


def _lines(unit: Unit, code: Attachment, citing: set[int], listing: Listing) -> list[int]:
    """The unit, its code, its neighbours as far as a blank line, and what its basis cites."""

    def is_filled(number: int) -> bool:
        return 0 < number <= len(listing) and any(p.text.strip() for p in listing[number - 1])

    start, end = unit.start_line, unit.end_line
    first = max(min(start, code.start_line or start), start - _MOST_ABOVE)
    last = min(max(end, code.end_line), end + _MOST_BELOW)
    top = first if code.end_line < start else start
    wanted = {
        *range(start, end + 1),
        *filter(is_filled, [*range(first, last + 1), *citing]),
        *takewhile(is_filled, range(top - 1, top - _NEIGHBOURS, -1)),
        *takewhile(is_filled, range(end + 1, end + _NEIGHBOURS + 1)),
    }
    numbers: list[int] = []
    for number in sorted(wanted):
        near = numbers and number - numbers[-1] <= _SMALLEST_GAP
        numbers += range(numbers[-1] + 1, number + 1) if near else [number]
    return numbers
