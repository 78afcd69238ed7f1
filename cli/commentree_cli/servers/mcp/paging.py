"""Sizes a tool's result for a model."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

PAGE = 12_000
"""The characters of a page's items, about 3,000 tokens."""
MOST = 20_000
"""The characters of any result."""

Offset = Annotated[int, Field(ge=0, description="How many items to skip, for a later page.")]


def continued(offset: int, shown: int, total: int) -> list[str]:
    """The line that leads to the next page, if there is one."""
    if offset + shown < total:
        return [f"{total - offset - shown:,} more: call again with offset={offset + shown}."]
    return [f"Nothing at offset {offset}; there are {total:,}."] if offset and not shown else []


def fitting(items: Sequence[str]) -> list[str]:
    """The first items that fit a page, and at least one."""
    taken, size = list[str](), 0
    for item in items:
        size += len(item) + 1
        if taken and size > PAGE:
            break
        taken.append(item)
    return taken


def page(items: Sequence[str], offset: int) -> list[str]:
    taken = fitting(items[offset:])
    return [*taken, *continued(offset, len(taken), len(items))]


def abridged(items: Sequence[str]) -> list[str]:
    """A page of a list that cannot be asked for again, and a count of the rest."""
    taken = fitting(items)
    return taken if len(taken) == len(items) else [*taken, f"And {len(items) - len(taken):,} more."]


def bounded(text: str) -> str:
    """The text cut to `MOST` characters. The middle goes, since the end says what comes next."""
    if len(text) <= MOST:
        return text
    kept = MOST // 2 - 50
    return f"{text[:kept]}\n[{len(text) - 2 * kept:,} characters left out]\n{text[-kept:]}"
