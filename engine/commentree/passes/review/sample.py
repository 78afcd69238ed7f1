"""The entries that a reviewer spot-checks."""

import math
from hashlib import sha256

from commentree.passes import record as records
from commentree.passes.record import Entry, Record, dispositions


def _weight(entry: Entry) -> int:
    """How likely an entry is to be drawn. A wrong `regenerable` leaves no trace."""
    return 6 if entry.disposition is dispositions.REGENERABLE else 2 if entry.removes else 1


def draw(record: Record, size: int) -> list[Entry]:
    """A weighted draw without replacement, which any change to the record shuffles anew."""
    seed = sha256(records.render(record)).digest()

    def arrival(index: int) -> float:
        uniform = (int.from_bytes(sha256(b"%s%d" % (seed, index)).digest()[:6]) + 1) / 2**48
        return -math.log(uniform) / _weight(record.entries[index])

    first = sorted(range(len(record.entries)), key=arrival)[:size]
    return [record.entries[index] for index in sorted(first)]
