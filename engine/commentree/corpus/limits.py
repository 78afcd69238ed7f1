"""How much one file may cost, and how many are worked on at once."""

import os

from msgspec import Struct

MIB = 2**20


class Limits(Struct, frozen=True):
    size_mib: float = 32
    seconds: float = 10
    memory_mib: float = 4096

    def seconds_for(self, size: int) -> float:
        return self.seconds * (1 + size / MIB)

    def excess(self, size: int) -> str | None:
        """Why a file of this size is skipped, if it is."""
        if size <= self.size_mib * MIB:
            return None
        return f"it is over the size limit of {self.size_mib:g} MiB; --max-size raises the limit"


def default_jobs() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
