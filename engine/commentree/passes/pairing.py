"""Which entry of a record stands for which unit of its baseline."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from commentree.corpus.files import File, judgeable
from commentree.passes.record import Entry
from commentree.unit.model import Unit


class Pairing(Struct):
    pairs: list[tuple[Entry, Unit]] = []
    strays: list[Entry] = []
    """Entries for no unit."""
    repeats: list[tuple[Entry, Unit]] = []
    """Further entries for a unit that has one."""
    unjudged: list[Unit] = []


def pending_entries(file: File) -> list[Entry]:
    """An entry for each unit that a pass judges, of a file that was read with its code."""
    return [
        Entry(
            file=unit.path,
            start=unit.start_line,
            end=unit.end_line,
            id=unit.id,
            fingerprint=unit.fingerprint,
            code_digest=file.code_of(unit).digest,
        )
        for unit in judgeable(file, file.rule)
    ]


def pair(entries: Iterable[Entry], units: list[Unit]) -> Pairing:
    """Match entries to units by range, and by id where given. Units on one line go in order."""
    at: defaultdict[tuple[str, int, int, str], list[Unit]] = defaultdict(list)
    for unit in units:
        for id_ in ("", unit.id):
            at[unit.path, unit.start_line, unit.end_line, id_].append(unit)
    pairing, taken = Pairing(), dict[str, Entry]()
    for entry in sorted(entries, key=lambda entry: not entry.id):
        placed = at[entry.file, entry.start, entry.end, entry.id]
        fitting = [unit for unit in placed if entry.fingerprint in ("", unit.fingerprint)]
        if free := next((unit for unit in fitting if unit.id not in taken), None):
            taken[free.id] = entry
        elif fitting:
            pairing.repeats.append((entry, fitting[0]))
        else:
            pairing.strays.append(entry)
    pairing.pairs = [(taken[unit.id], unit) for unit in units if unit.id in taken]
    pairing.unjudged = [unit for unit in units if unit.id not in taken]
    return pairing
