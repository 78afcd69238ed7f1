"""The gates on the record itself: it is well-formed, and what is gated is what was committed."""

from collections.abc import Iterator

from commentree.passes import record as records
from commentree.passes.gates.verdict import GateFinding, fail, gate, ok
from commentree.passes.record import Record, RecordFault, storage
from commentree.passes.record.storage import Stored
from commentree.passes.state import Pass
from commentree.phrases import plural

_COMMIT = "Commit it, as `commentree apply --commit` does; before a rewrite, use `gate --pre`."


def read(stored: Stored, finished: bool = True) -> tuple[Record | None, list[GateFinding]]:
    """The record, unless it is malformed. If `finished`, a pending entry is a failure too."""
    record, faults = records.inspect(stored.data, finished)
    malformed = faults and (not finished or records.inspect(stored.data, finished=False)[1])
    return None if malformed else record, _report(stored, record, faults)


@gate("record-check")
def _report(stored: Stored, record: Record, faults: list[RecordFault]) -> Iterator[GateFinding]:
    for fault in faults:
        yield fail(fault.cause, fault.remedy, stored.name, fault.line)
    yield ok(
        f"{stored.name} is well-formed, with {plural(len(record.entries), 'entry', 'entries')}"
    )


def _committed_records(pass_: Pass) -> list[Stored]:
    """The records of this baseline: the files at the tip, or else the last one in a message."""
    files = {stored.path: stored for stored in storage.in_files(pass_.workspace, pass_.tip)}
    path = pass_.stored.path
    if path and (data := pass_.at_tip.load(path)) is not None:
        files[path] = Stored(data, path, path)
    messages = storage.in_messages(step.commit for step in reversed(pass_.steps))
    written = pass_.stored.baseline_sha  # In a merge queue, this is not the baseline.
    in_files, in_messages = (
        [s for s in found if s.starts_at(pass_.baseline) or s.baseline_sha == written]
        for found in (files.values(), messages)
    )
    return in_files or in_messages[:1]


@gate("committed")
def is_committed(pass_: Pass) -> Iterator[GateFinding]:
    for path in pass_.dirty:
        yield fail("the tree is not clean: this file has uncommitted changes", _COMMIT, path)
    committed = _committed_records(pass_)
    if not committed:
        yield fail(f"the record {pass_.stored.name} is not committed", _COMMIT)
    for other in committed:
        if other.data == pass_.stored.data or records.inspect(other.data)[0] == pass_.record:
            continue
        if other.path and other.path != pass_.stored.path:
            message = f"{other.name} is another record for the same baseline"
            yield fail(message, "Keep one record for each pass.")
        else:
            against = "" if other.path else f", against {other.name}"
            yield fail(f"the record {pass_.stored.name} has uncommitted changes{against}", _COMMIT)
    yield ok("the record is committed" + (", and the tree is clean" if pass_.is_live else ""))
