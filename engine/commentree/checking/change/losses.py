"""Finds the comments that a change dropped while their code stayed."""

import re
from collections.abc import Iterator
from functools import lru_cache

from commentree.checking.change.comparison import ChangedFiles, FileVersion
from commentree.checking.findings import Finding, Quote, Site, finding_id
from commentree.unit.model import Unit

LANE = "lost-comment"
_WORD = re.compile(r"[^\W\d_]{2,}")
_NAME = re.compile(r"\w*(?:_|[a-z][A-Z])\w*|(?<=`)\w+|\w+(?=\()")
_FEWEST_WORDS, _MOST_LINES, _LINES_AROUND, _DISTINCT_CHARACTERS = 4, 6, 3, 30
_SHARE_SAID_AGAIN = 0.6


@lru_cache(maxsize=10_000)
def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def _follow(comparison: ChangedFiles, unit: Unit) -> tuple[FileVersion, int] | None:
    """Where the unit's code is now, if it stayed: a file, and an index of its lines of code."""
    old = comparison.earlier[unit.path]
    anchor, code = old.anchors[unit], old.outline.code
    size = min(anchor.end - anchor.start, 1 if anchor.documents else _MOST_LINES)
    if size <= 0:
        return None
    start, end = anchor.start, anchor.start + size
    # A line that the file has many times is known by its neighbours.
    while len(old.places(code[start:end])) > 1 and anchor.start - start < _LINES_AROUND:
        start, end = max(0, start - 1), end + 1
        if not start:
            break
    lines, offset = code[start:end], anchor.start - start
    had, new = old.places(lines), comparison.successor(unit.path)
    if new and len(has := new.places(lines)) == len(had):
        return new, has[had.index(start)] + offset
    if sum(map(len, lines)) < _DISTINCT_CHARACTERS or (new and has):
        return None
    for path, other in comparison.later.items():
        before = comparison.earlier.get(path)
        if (has := other.places(lines)) and not (before and before.places(lines)):
            return other, has[0] + offset
    return None


def _finding(unit: Unit, path: str, line: int, is_licence: bool) -> Finding:
    what = "licence notice" if is_licence else "comment"
    claim = f"the {what} was dropped"
    remedy = "Put it back." if is_licence else "Put it back if it still holds."
    return Finding(
        finding_id(LANE, claim, [unit.id]),
        LANE,
        "derived" if is_licence else "heuristic",
        claim,
        f"This change dropped a {what} and kept its code. {remedy}",
        (Site(path, line, line, unit.id, unit.fingerprint, unit.symbol, unit.root),),
        {"path": unit.path, "line": unit.start_line},
        quote=Quote(unit.text, dropped=True),
    )


def _lost_licence(comparison: ChangedFiles, unit: Unit) -> Finding | None:
    """A licence may be reworded, or give way to a short identifier, but not just go."""
    new = comparison.successor(unit.path)
    if new is None or not new.outline.code:
        return None
    licences = [each for each in new.units if each.protected == "license"]
    if not licences and comparison.earlier[unit.path].anchors[unit].start == 0:
        return _finding(unit, new.path, 1, is_licence=True)
    if any(each not in comparison.kept for each in licences):
        return None
    if place := _follow(comparison, unit):
        return _finding(unit, place[0].path, place[0].outline.rows[place[1]], is_licence=True)
    return None


def _is_replaced(comparison: ChangedFiles, said: set[str], new: FileVersion, index: int) -> bool:
    """Whether the code has a new comment of worth, or a new one anywhere says much the same."""
    after = new.outline.code[index + 1 : index + 2]
    if after and after[0].startswith('"""') and new.path.endswith(".py"):
        return True  # Sphinx reads a string below an assignment as its documentation.
    for unit in comparison.written:
        anchor = comparison.later[unit.path].anchors[unit]
        if unit.path == new.path and unit not in new.worthless and abs(anchor.start - index) <= 1:
            return True
        if len(said & _words(anchor.body)) >= _SHARE_SAID_AGAIN * len(said):
            return True
    return False


def lost(comparison: ChangedFiles) -> Iterator[Finding]:
    still_there = {unit.fingerprint for unit in comparison.kept}
    for unit in comparison.dropped:
        if unit.protected == "license":
            yield from filter(None, [_lost_licence(comparison, unit)])
        old = comparison.earlier[unit.path]
        said = _words(old.anchors[unit].body)
        if unit.protected or len(said) < _FEWEST_WORDS or unit in old.worthless:
            continue
        if not comparison.dropped_words.isdisjoint(_NAME.findall(unit.text)):
            continue  # It would have become false.
        if old.result.summary.doubt or not (place := _follow(comparison, unit)):
            continue
        new, index = place
        is_repeat = unit.fingerprint in still_there and any(
            each.fingerprint == unit.fingerprint and anchor.start == index
            for each, anchor in new.anchors.items()
        )
        if not (
            is_repeat or new.result.summary.doubt or _is_replaced(comparison, said, new, index)
        ):
            yield _finding(unit, new.path, new.outline.rows[index], is_licence=False)
