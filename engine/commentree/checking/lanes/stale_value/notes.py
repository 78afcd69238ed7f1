"""What the lane notes about a file. A `Mark` is a finding, and the rest may lead to one."""

from commentree.checking.detector import Mark, Note, UnitNote


class Number(UnitNote, frozen=True):
    """A number in a comment, beside its line of code."""

    said: str
    coded: str
    """The numbers on that line."""
    shape: str
    """The line without its numbers, by which it is known in another version."""
    agrees: bool
    is_loose: bool = False
    """The comment compares, or has other numbers, and so may not mean the line's own."""


class StatedDefault(UnitNote, frozen=True):
    """The default that a comment gives for a field, which some table may hold."""

    key: str
    value: str
    topic: list[str]
    """The words that tell the field's type from others."""


class TableEntry(Note, frozen=True):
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
