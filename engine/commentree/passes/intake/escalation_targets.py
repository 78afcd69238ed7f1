"""What an escalation is about, in each of the terms by which an entry may name it."""

from collections.abc import Iterable

from msgspec import Struct

from commentree.corpus.files import File
from commentree.corpus.workspace import Workspace
from commentree.syntax.analysis import analyse
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog
from commentree.unit.grouping import draft, group
from commentree.unit.model import Draft, Unit
from commentree.unit.rules import BUILT_IN
from commentree.workers.worker import Task


class EscalationTarget(Struct, frozen=True):
    path: str
    reference: str
    blocks: tuple[str, ...] = ()
    """The texts from which the regex script's fingerprint is made, one for each of its lines."""
    unit: Unit | None = None
    twin_symbols: frozenset[str] = frozenset()
    """The symbols of all the file's units with these words, if there are several."""
    relatives: frozenset[str] = frozenset()
    """The fingerprints that its comments have under other unit rules."""


class _Groupings(Struct):
    """A file's lines, and how the built-in rules group its comments."""

    lines: list[str]
    blocks: dict[int, str] = {}
    drafts: list[Draft] = []

    def block_at(self, line: int) -> str:
        return self.blocks.get(line) or "".join(self.lines[line - 1 : line])


def _groupings(data: bytes, language: str) -> _Groupings:
    analysis = analyse(data, catalog.load(language))
    found = _Groupings(analysis.source.lines())
    for rule in BUILT_IN.values():
        for each in draft(analysis, group(analysis, rule)):
            first, last = each.start_line, each.end_line
            block = "\n".join(found.lines[first - 1 : last]) if rule.legacy else ""
            found.drafts.append(each)
            if block:
                found.blocks |= dict.fromkeys(range(first, last + 1), block)
    return found


def _relatives(file: File, drafts: list[Draft]) -> dict[str, set[str]]:
    """For each unit's id, the fingerprints of the drafts that overlap it and are no unit's."""
    own = {unit.fingerprint for unit in file.units}
    found: dict[str, set[str]] = {}
    for each in (each for each in drafts if each.fingerprint not in own):
        for unit in file.units_in(each.start_byte, each.end_byte):
            found.setdefault(unit.id, set()).add(each.fingerprint)
    return found


class FileTargets:
    """The escalation targets in one file."""

    def __init__(self, file: File, groupings: _Groupings) -> None:
        self._file, self._groupings = file, groupings
        self._relatives = _relatives(file, groupings.drafts)
        symbols: dict[str, list[str]] = {}
        for unit in file.units:
            symbols.setdefault(unit.fingerprint, []).append(unit.symbol or "")
        self._twin_symbols = {key: frozenset(each) for key, each in symbols.items() if each[1:]}

    def of(self, unit: Unit, line: int | None = None) -> EscalationTarget:
        line = line or unit.start_line
        blocks = dict.fromkeys(map(self._groupings.block_at, (line, *unit.line_range)))
        return EscalationTarget(
            unit.path,
            f"{unit.path}:{line}",
            tuple(block for block in blocks if block.strip()),
            unit,
            self._twin_symbols.get(unit.fingerprint, frozenset()),
            frozenset(self._relatives.get(unit.id, ())),
        )

    def at(self, line: int) -> EscalationTarget:
        if there := self._file.units_on(line):
            return self.of(min(there, key=lambda unit: bool(unit.protected)), line)
        block, path = self._groupings.block_at(line), self._file.path
        return EscalationTarget(path, f"{path}:{line}", (block,) if block.strip() else ())

    def of_units(self) -> list[EscalationTarget]:
        return [self.of(unit) for unit in self._file.units]

    def of_other_lines(self) -> list[EscalationTarget]:
        taken = {n for unit in self._file.units for n in unit.line_range}
        path, block_at = self._file.path, self._groupings.block_at
        return [
            EscalationTarget(path, f"{path}:{number}", (block_at(number),))
            for number, text in enumerate(self._groupings.lines, 1)
            if number not in taken and text.strip()
        ]


def targets_in(workspace: Workspace, files: Iterable[File]) -> dict[str, FileTargets]:
    """The targets of each file, by path. A file in no known language has only lines."""
    files = list(files)
    tasks = {f.path: Task.on_file(_groupings, f.data, f.language) for f in files if f.language}
    parsed = workspace.run_all(tasks)
    return {
        file.path: FileTargets(file, parsed.get(file.path) or _Groupings(Source(file.data).lines()))
        for file in files
    }
