"""The record is well-formed, and every entry has a disposition and the basis that it needs."""

from collections.abc import Iterator

from commentree.consolidation import record as records
from commentree.consolidation.channels import Stored
from commentree.consolidation.gates.verdict import Finding, counted, fail, gate, ok


@gate("record-check")
def check(stored: Stored, finished: bool = True) -> Iterator[Finding]:
    """Unless `finished`, only that it can be read."""
    record, faults = records.inspect(stored.data, finished)
    for fault in faults:
        yield fail(fault.cause, fault.remedy, stored.name, fault.line)
    yield ok(
        f"{stored.name} is well-formed, with {counted(len(record.entries), 'entry', 'entries')}"
    )
