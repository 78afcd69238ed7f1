"""The files whose code a change edited, for the lanes that hold a comment against both versions."""

from collections.abc import Iterator
from functools import cached_property

from commentree.checking.detector import Notes, UnitNote
from commentree.corpus.files import File
from commentree.unit.model import Unit


class Prose(UnitNote, frozen=True):
    """A unit of a changed file that is written for a reader."""

    is_on_declaration: bool


class EditedFile:
    """Both versions of a file. `old` and `new` are their lines without the comments."""

    def __init__(self, notes: Notes, before: File, after: File) -> None:
        self._notes, self.before, self.after = notes, before, after
        self.old, self.new = (notes.run.code(file).written for file in (before, after))

    @cached_property
    def prose(self) -> dict[Unit, Prose]:
        """The later units on which the lane may report."""
        found = self._notes.files[self.after.path].of_type(Prose)
        return {self.after.units[note.index]: note for note in found}

    @cached_property
    def _dropped_by_line(self) -> dict[tuple[str | None, str], Unit]:
        own = (unit for unit in self._notes.run.pairing.dropped if unit.path == self.before.path)
        return {(unit.symbol, line): unit for unit in own for line in _lines(unit)}

    def earlier(self, unit: Unit) -> Unit | None:
        """What a later unit was: the one with its words, or one in its place that shares a line."""
        if same := self._notes.run.pairing.kept.get(unit):
            return same if same.path == self.before.path else None
        lines = sorted(_lines(unit), key=len, reverse=True)
        return next(
            filter(None, (self._dropped_by_line.get((unit.symbol, x)) for x in lines)), None
        )

    def said_before(self, unit: Unit, line: str) -> bool:
        """Whether a line of a later unit is older than the change, and so cannot know of it."""
        earlier = self.earlier(unit)
        if earlier is None:
            return False
        return earlier.fingerprint == unit.fingerprint or line.strip() in _lines(earlier)


def _lines(unit: Unit) -> list[str]:
    return [line.strip() for line in unit.text.split("\n") if any(map(str.isalnum, line))]


def edited_files(notes: Notes) -> Iterator[EditedFile]:
    """Those of the lane's files in which the change edited code. In a plain audit, none."""
    run = notes.run
    for before in run.pairing.earlier.values() if run.change else ():
        after = run.pairing.successor(before.path)
        if after and after.path in notes.units and run.code(before).text != run.code(after).text:
            yield EditedFile(notes, before, after)
