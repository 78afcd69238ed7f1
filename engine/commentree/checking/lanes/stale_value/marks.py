"""The marks of `stale-value`.

A wrong value or default is a finding, whose tier `is_fact` decides. A mark with one of `MESSAGES`
becomes a finding only in the light of another file, or of an earlier version.
"""

from collections.abc import Iterator
from typing import NamedTuple

from commentree.checking.detector import Mark
from commentree.unit.model import Unit

AGREES, DIFFERS = "agrees", "differs"
"""A number in a comment is on its line of code, or is not."""
STATES_DEFAULT = "states-default"
"""A comment gives the default of a field, which some table may hold."""
MESSAGES = (AGREES, DIFFERS, STATES_DEFAULT)


class TableEntry(NamedTuple):
    """One default in a table of them."""

    key: str
    value: str
    topic: list[str]
    """The words that tell its table, or its part of the table, from others."""


def wrong_value(index: int, stated: str, coded: str, is_fact: bool) -> Mark:
    return Mark(
        index,
        f"the value is not {stated}",
        f"The comment says {stated}, but the code has {coded}.",
        {"stated": stated, "value": coded},
        None if is_fact else "heuristic",
    )


def wrong_default(
    index: int, name: str, stated: str, coded: str, is_fact: bool, path: str | None = None
) -> Mark:
    """`path` names the file with the table of defaults, if the value comes from one."""
    source = path or "the code"
    return Mark(
        index,
        f"the default of `{name}` is not {stated}",
        f"The comment gives {stated} as the default of `{name}`, but {source} has {coded}.",
        {"stated": stated, "value": coded, **({"path": path} if path else {})},
        None if is_fact else "heuristic",
    )


def broken_agreements(
    before: list[tuple[Unit, Mark]], after: list[tuple[Unit, Mark]]
) -> Iterator[tuple[Unit, Mark]]:
    """The comments that stayed the same while their line of code lost the number that they give."""

    def keys(marked: list[tuple[Unit, Mark]], message: str) -> dict[object, tuple[Unit, Mark]]:
        return {
            (unit.path, unit.fingerprint, mark.claim, mark.details["code"]): (unit, mark)
            for unit, mark in marked
            if mark.message == message
        }

    agreed = keys(before, AGREES).keys() - keys(before, DIFFERS).keys()
    for key, (unit, mark) in keys(after, DIFFERS).items():
        if key in agreed:
            yield unit, wrong_value(0, mark.claim, str(mark.details["value"]), mark.tier is None)
