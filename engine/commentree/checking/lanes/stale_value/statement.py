"""The one line of code that a comment stands beside or directly above."""

from commentree.checking.parsed import ParsedFile, ParsedUnit

_LONGEST = 200


def statement_of(file: ParsedFile, unit: ParsedUnit) -> str:
    """The line without its comments. It is empty if there is none, or if it is very long."""
    view, first, last = file.analysis.source.view, unit.first, unit.last
    if first.placement == "trailing":
        start, end = view.rfind(b"\n", 0, first.start) + 1, first.start
    elif view.count(b"\n", last.end, last.next) == 1 and not first.marker.inner:
        start, end = last.next, view.find(b"\n", last.next)
        following = file.groups[unit.index + 1 : unit.index + 2]
        end = min([len(view) if end < 0 else end, *(group[0].start for group in following)])
    else:
        return ""
    return view[start:end].decode().strip() if end - start <= _LONGEST else ""
