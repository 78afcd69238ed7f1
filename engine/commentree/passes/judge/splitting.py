"""Narrowing a record to what fits under the caps, and keeping the rest for the next pass."""

import os
from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from commentree import files
from commentree.corpus.files import judgeable
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git.history import short
from commentree.passes import caps
from commentree.passes import record as records
from commentree.passes.caps import Load
from commentree.passes.judge.entries import by_id
from commentree.passes.pairing import pending_entries
from commentree.passes.record import SETTLED, Entry, Record, storage
from commentree.passes.record.scope import ScopeItem
from commentree.passes.record.storage import Stored
from commentree.passes.state import Pass
from commentree.passes.targets import scope_of


def waiting_entries(record: Record) -> list[Entry]:
    """The entries of a waiting file that are not settled."""
    return [entry for entry in record.entries if SETTLED not in entry.extra]


def waiting(workspace: Workspace, stored: Stored) -> list[Entry]:
    """What was split off this record."""
    full = workspace.own(storage.sibling(stored, storage.WAITING))
    found = os.path.exists(full)
    return waiting_entries(storage.from_file(workspace, full).parse()) if found else []


def _divide(pass_: Pass) -> tuple[list[Entry], list[Entry]]:
    """The first entries that fit under the caps, and the others."""
    cap, used, full = caps.limit(pass_), Load(), False
    now: list[Entry] = []
    later: list[Entry] = []
    ordered = sorted(pass_.record.entries, key=lambda entry: (entry.file, entry.start))
    for _, grouped in groupby(ordered, lambda entry: (entry.file, entry.start)):
        line = list(grouped)
        own = Load() if full else caps.planned(pass_, line)
        full = full or ((used + own).exceeds(cap) and not own.exceeds(cap))
        if full or own.exceeds(cap):
            later += line
        else:
            now, used = now + line, used + own
    if later and used == Load():
        raise CommentreeError(
            f"no split helps: {later[0].where} alone is over a cap",
            "Keep it, or ask a person to remove it outside a pass.",
        )
    return now, later


def _scope(pass_: Pass, paths: Iterable[str], entries: list[Entry]) -> tuple[ScopeItem, ...]:
    chosen = {entry.id for entry in entries}
    return tuple(
        item
        for path, file in pass_.parsed(paths).items()
        for item in scope_of(path, judgeable(file, pass_.rule), chosen)
    )


def _waiting_record(pass_: Pass, later: list[Entry]) -> Record:
    """A record of what waits. It marks the other units of those files, so none is judged again."""
    paths, waits = sorted({entry.file for entry in later}), {entry.id: entry for entry in later}
    going = {entry.id for entry in pass_.record.entries if entry.removes}
    selected = pass_.selected()
    in_pass = {unit.id for unit in selected.units()} if selected else None
    entries = []
    for blank in (entry for file in pass_.with_code(paths) for entry in pending_entries(file)):
        if own := waits.get(blank.id):
            entries.append(
                replace(own, fingerprint=blank.fingerprint, code_digest=blank.code_digest)
            )
        elif in_pass is None or blank.id in in_pass:
            entries.append(
                replace(blank, extra={SETTLED: "goes" if blank.id in going else "stays"})
            )
    return replace(pass_.record, scope=_scope(pass_, paths, later), entries=entries)


def _too_late(pass_: Pass) -> CommentreeError:
    if not pass_.own_steps:
        return CommentreeError("HEAD has moved on", "Run `commentree start --resume` first.")
    to_file = "`commentree apply --commit --channel file`, then " if pass_.stored.carrier else ""
    return CommentreeError(
        "this pass is committed already",
        f"Run {to_file}`git reset {short(pass_.baseline)}`, which keeps the record, and split.",
    )


def split(pass_: Pass) -> list[Entry]:
    """Narrow a record that is over a cap. Returns the entries that now wait."""
    if not caps.are_exceeded(pass_):
        return []
    if pass_.baseline != pass_.tip:
        raise _too_late(pass_)
    full = pass_.workspace.own(storage.sibling(pass_.stored, storage.WAITING))
    with pass_.editing() as record:
        here = by_id(pass_)
        now, later = _divide(pass_)
        later += [entry for entry in waiting(pass_.workspace, pass_.stored) if entry.id not in here]
        record.narrowing_reason = records.SPLIT
        os.makedirs(os.path.dirname(full), exist_ok=True)
        files.replace(full, records.render(_waiting_record(pass_, later)))
        record.scope, record.entries = _scope(pass_, record.paths, now), now
    return later
