"""Carries judgements from the commit at which they were made to another version of the files.

`start --resume`, the gate in a merge queue and the ledger all ask `carry`. It needs no commit, only
what each entry stores: the fingerprint of the comment's words, and the digest of its code.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from commentree.passes.pairing import pending_entries
from commentree.passes.record import SETTLED, Entry
from commentree.passes.state import Pass

Fit = Literal["same", "twin", "other code"]
"""`same`: the words and the code are those that were judged. `twin`: they are, but several comments
have them, and it is unsure which was meant. `other code`: only the words are."""


class Carried(NamedTuple):
    old: Entry
    new: Entry
    """The pending entry of the unit that `old` is now about."""
    fit: Fit


def carry(old: Sequence[Entry], new: Sequence[Entry]) -> list[Carried]:
    """Pair judged entries with those of today's units. No entry is in two pairs."""
    found: list[Carried] = []
    left_old, left_new = list[Entry](), list[Entry]()
    for judged, pending in _alike(old, new, attrgetter("fingerprint", "code_digest")):
        sure = _sure_pairs(judged, pending)
        pairs = sure or list(zip(judged, pending, strict=False))
        found += [Carried(was, now, "same" if sure else "twin") for was, now in pairs]
        paired = {id(entry) for pair in pairs for entry in pair}
        left_old += [entry for entry in judged if id(entry) not in paired]
        left_new += [entry for entry in pending if id(entry) not in paired]
    for judged, pending in _alike(left_old, left_new, attrgetter("fingerprint")):
        found += [Carried(*pair, "other code") for pair in zip(judged, pending, strict=False)]
    return found


def _alike(
    old: Iterable[Entry], new: Iterable[Entry], key: Callable[[Entry], Hashable]
) -> Iterable[tuple[list[Entry], list[Entry]]]:
    """The old and the new entries that have each key."""
    groups = defaultdict[Hashable, tuple[list[Entry], list[Entry]]](lambda: ([], []))
    for side, entries in enumerate((old, new)):
        for entry in entries:
            groups[key(entry)][side].append(entry)
    return groups.values()


def _sure_pairs(old: list[Entry], new: list[Entry]) -> list[tuple[Entry, Entry]]:
    """Pair twins in order if there are as many as before, and else by id if none is gone."""
    staying = [entry for entry in old if entry.extra.get(SETTLED) != "goes"]
    for candidates in (staying, old):
        if len(candidates) == len(new):
            return list(zip(candidates, new, strict=True))
    by_id = {entry.id: entry for entry in new}
    is_whole = staying == old and all(entry.id in by_id for entry in old)
    return [(entry, by_id[entry.id]) for entry in old] if is_whole else []


def add_digests(pass_: Pass) -> None:
    """Give a typed record's entries what `carry` needs, from the units at its baseline."""
    files = pass_.with_code(pass_.record.paths)
    known = {entry.id: entry for file in files for entry in pending_entries(file)}
    for entry, unit in pass_.pairing.pairs:
        entry.id, entry.fingerprint = unit.id, unit.fingerprint
        entry.code_digest = known[unit.id].code_digest
