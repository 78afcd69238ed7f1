"""Checks that a comment which a program may read goes only with a reason why that is safe."""

from collections.abc import Iterator, Sequence

from commentree.passes.gates.verdict import GateFinding, advise, gate, note
from commentree.passes.record import Entry
from commentree.passes.state import Pass
from commentree.unit.model import Unit

NAME = "guard-check"
HOW_TO_UNGUARD = "If no program reads it, judge it again with --unguard REASON."


@gate(NAME)
def check(pass_: Pass, removals: Sequence[tuple[Entry, Unit]]) -> Iterator[GateFinding]:
    """Advise on each guarded removal. It never fails, since the pass may predate the rule."""
    guarded = pass_.guarded([unit for _, unit in removals])
    for entry, unit in removals:
        why, place = guarded.get(unit.id), (unit.path, unit.start_line)
        if why and entry.unguard:
            yield note(f"this unit is guarded ({why}), and goes because: {entry.unguard}", *place)
        elif why:
            message = f"this unit is guarded ({why}), and goes with no reason why that is safe"
            yield advise(message, f"Keep it. {HOW_TO_UNGUARD}", *place)
