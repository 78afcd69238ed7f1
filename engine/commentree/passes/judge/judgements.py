"""Checking judgements, and putting them into the record."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from commentree.errors import CommentreeError, Refused
from commentree.passes import json_lines
from commentree.passes.citations import Flaw, flaws
from commentree.passes.gates import rulings
from commentree.passes.json_lines import BadLine
from commentree.passes.judge.entries import by_id, select, units_of
from commentree.passes.record import REJECTED, Entry, dispositions, one_line
from commentree.passes.state import Pass
from commentree.unit.model import Unit

_LINE_FORM = 'Write one object a line: {"id": "…", "disposition": "keep", "basis": "…"}.'
_GUARDED = "it is guarded ({}), so `apply` will refuse it unless you give --unguard REASON"


class Judgement(Struct, frozen=True):
    id: str
    disposition: str
    basis: str | None = None
    title: str | None = None
    unguard: str | None = None
    """Why a guarded unit is safe to remove after all."""


class Objection(CommentreeError):
    """What is wrong with the judgement of one entry. `reason` is the cause without the place."""

    def __init__(self, entry: Entry, typed: str, reason: str, remedy: str) -> None:
        super().__init__(f"{entry.where} ({typed}): {reason}", remedy)
        self.reason = reason


class Batch(Struct, frozen=True):
    """Some judgements. Those of a file have its name, their lines, and the lines that were none."""

    judgements: Sequence[Judgement]
    name: str = ""
    lines: Sequence[int] = ()
    unread: Sequence[BadLine] = ()

    def placed(self, faults: list[tuple[int, CommentreeError]]) -> list[CommentreeError]:
        """All faults in order, each with its line. `faults` have the index of their judgement."""
        if not self.name:
            return [error for _, error in faults]
        bad = [BadLine(self.name, self.lines[i], e.cause, e.remedy) for i, e in faults]
        return [*sorted([*self.unread, *bad], key=lambda each: each.line)]


def read_batch(data: bytes, name: str) -> Batch:
    found, unread = json_lines.numbered(data, name, Judgement, _LINE_FORM)
    if not (found or unread):
        raise CommentreeError(f"{name} holds no judgement", _LINE_FORM)
    return Batch([each for _, each in found], name, [line for line, _ in found], unread)


def _judged(entry: Entry, judgement: Judgement) -> Entry:
    disposition = dispositions.typed(judgement.disposition)
    same = disposition is entry.disposition
    unguard = one_line(judgement.unguard or "") if disposition.removes else ""
    return replace(
        entry,
        disposition=disposition,
        basis=one_line(judgement.basis or ""),
        title=one_line(judgement.title or "") or (entry.title if same else ""),
        unguard=unguard,
        retained=entry.retained if same and not unguard else "",
    )


def _objections(entry: Entry, unit: Unit, typed: str) -> Iterator[Flaw]:
    disposition = entry.disposition
    if entry.removes and unit.protected:
        cause = f"it is protected ({unit.protected}), so it cannot be removed"
        yield Flaw(entry, cause, "Keep it.")
    if entry.removes and REJECTED in entry.extra:
        cause = f"its removal was rejected: {entry.extra[REJECTED]}"
        yield Flaw(entry, cause, "Keep it, or freeze it.")
    if disposition and disposition.needs_basis and not entry.basis:
        cite = ", citing `line N` or `path:N`" if disposition.needs_citation else ""
        yield Flaw(entry, f"`{typed}` needs a basis", f"Say what in the code supports it{cite}.")


def _proposed(
    pass_: Pass, judgements: Sequence[Judgement]
) -> tuple[dict[str, Entry], list[tuple[int, CommentreeError]]]:
    """The sound entries by id, and each fault with the index of its judgement."""
    proposed: dict[str, Entry] = {}
    errors, known, indexes, torn = [], by_id(pass_), dict[str, int](), set()
    for index, judgement in enumerate(judgements):
        try:
            entry = _judged(known.get(judgement.id) or select(pass_, [judgement.id])[0], judgement)
        except CommentreeError as error:
            errors.append((index, error))
            continue
        indexes.setdefault(entry.id, index)
        if proposed.setdefault(entry.id, entry) != entry:
            cause = f"{entry.where} ({judgement.id}) is judged twice, differently"
            errors.append((index, CommentreeError(cause, "Give each unit one judgement.")))
            torn.add(entry.id)
    typed = {id_: judgements[index].disposition for id_, index in indexes.items()}
    for entry, reason, remedy, _ in _flaws(pass_, list(proposed.values()), typed):
        index = indexes[entry.id]
        errors.append((index, Objection(entry, judgements[index].id, reason, remedy)))
        torn.add(entry.id)
    sound = {id_: entry for id_, entry in proposed.items() if id_ not in torn}
    return sound, sorted(errors, key=lambda each: each[0])


def _flaws(pass_: Pass, entries: list[Entry], typed: dict[str, str]) -> Iterator[Flaw]:
    """What is wrong with each entry, or else with its basis."""
    sound = []
    for entry, unit in zip(entries, units_of(pass_, entries), strict=True):
        if objections := list(_objections(entry, unit, typed[entry.id])):
            yield from objections
        else:
            sound.append((entry, unit.text))
    yield from flaws(pass_, sound, typed)


def judge(
    pass_: Pass, batch: Batch, skip_bad: bool = False
) -> tuple[list[Entry], list[CommentreeError]]:
    """Record a batch. Returns the new entries and the faults, which raise unless `skip_bad`."""
    with pass_.editing() as record:
        proposed, faults = _proposed(pass_, batch.judgements)
        errors = batch.placed(faults)
        if errors and not skip_bad:
            raise Refused(errors)
        record.entries = [proposed.get(entry.id, entry) for entry in record.entries]
    return list(proposed.values()), errors


def cautions(pass_: Pass, entries: Sequence[Entry]) -> list[tuple[str, str]]:
    """The place of each removal that `apply` or the gates will refuse, and why."""
    removing = [entry for entry in entries if entry.removes]
    removals = list(zip(removing, units_of(pass_, removing), strict=True))
    places = {unit.id: entry.where for entry, unit in removals}
    held = [
        (hold.entry.where, f"{hold.cause}, so the gates will refuse its removal")
        for hold in rulings.holds(pass_, removals)
    ]
    guarded = pass_.still_guarded(removals).items()
    return held + [(places[id_], _GUARDED.format(why)) for id_, why in guarded]


def reject(pass_: Pass, prefix: str, reason: str) -> Entry:
    """Make an entry pending again. It keeps its basis, by which similar ones are found."""
    if not one_line(reason):
        raise CommentreeError("the reason is empty", "Say why the comment must stay.")
    with pass_.editing():
        (entry,) = select(pass_, [prefix])
        entry.disposition, entry.retained, entry.title, entry.unguard = None, "", "", ""
        entry.extra[REJECTED] = one_line(reason)
    return entry
