"""How much one file may cost, and how many are worked on at once."""

import contextlib
import os
from collections.abc import Mapping
from typing import Self

from msgspec import Struct, field

from commentree.errors import CommentreeError

MIB = 2**20
DEFAULTS = {"max_size": 32.0, "timeout": 10.0, "max_memory": 4096.0}
"""The default limits, by API keyword. Each has a flag and an environment variable."""
MOST, MOST_JOBS = 10_000_000, 1024


def variable(keyword: str) -> str:
    return f"COMMENTREE_{keyword.upper()}"


def how_to_raise(keyword: str) -> str:
    flag = keyword.replace("_", "-")
    return f"raise the limit with {variable(keyword)}, or in a scan with --{flag}"


def amount(keyword: str, given: object = None, default: float | None = None) -> float:
    """A limit as it was given, or else from its environment variable, or else its default."""
    name = keyword
    if given is None:
        name = variable(keyword)
        given = os.environ.get(name) or default or DEFAULTS[keyword]
    with contextlib.suppress(ValueError):
        if 0 < (number := float(str(given))) <= MOST:
            return number
    raise CommentreeError(f"{name} is {given!r}", f"Give a number above 0 and up to {MOST:,}.")


class Limits(Struct, frozen=True):
    size_mib: float = field(default_factory=lambda: amount("max_size"))
    seconds: float = field(default_factory=lambda: amount("timeout"))
    memory_mib: float = field(default_factory=lambda: amount("max_memory"))

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Self:
        """Limits from the API's keywords. The environment supplies any that is None or missing."""
        return cls(*(amount(keyword, given.get(keyword)) for keyword in DEFAULTS))

    def seconds_for(self, size: int) -> float:
        return self.seconds * (1 + size / MIB)

    def excess(self, size: int) -> str | None:
        """Why a file of this size is skipped, if it is."""
        if size <= self.size_mib * MIB:
            return None
        return f"it is over the size limit of {self.size_mib:g} MiB; {how_to_raise('max_size')}"


def default_jobs() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
