"""Plans edits to comments in memory. Each is proven, and spares what a program may read."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from commentree.corpus.files import File
from commentree.corpus.revision import Revision
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.proof.editing.writing import Write
from commentree.proof.guard import guards
from commentree.unit.model import Unit
from commentree.unit.rules import Rule
from commentree.workers.worker import Lost, Task

_MAY_HOLD_PROSE = ("directive", "test", "syntax")


class Removal(NamedTuple):
    """A unit that is to go: whole, or only its comments on `lines`."""

    unit: Unit
    lines: Collection[int] = ()
    spans: Sequence[tuple[int, int]] = ()
    """The unit's bytes, where they are not all that lies between its start and its end."""

    @property
    def is_partial(self) -> bool:
        return bool(self.lines) and not set(self.lines).issuperset(self.unit.line_range)


class Refusal(NamedTuple):
    """Why a unit stays as it is."""

    kind: str
    """`protected`, `guarded` or `unproven`."""
    reason: str


class Step(NamedTuple):
    """What one edit did to one file."""

    file: File
    """The file before that edit."""
    removed: Sequence[Removal] = ()
    reworded: Sequence[Unit] = ()


class Editor:
    """Some files, as they were read and as the edits so far leave them.

    They come from `revision`, the disk or the index, where the guard also finds the other files.
    A `rule` replaces each file's own.
    """

    def __init__(self, workspace: Workspace, revision: Revision, rule: Rule | None = None) -> None:
        self.workspace, self.revision, self.rule = workspace, revision, rule
        self._original: dict[str, bytes] = {}
        self.contents: dict[str, bytes] = {}
        self._parsed: dict[str, File] = {}
        self.steps: list[Step] = []
        """The edits so far, in order."""

    def take(self, files: Iterable[File]) -> None:
        """Start from these files, which are analysed already, or take them as the edits left them.

        Nothing is read or analysed again. Writing is refused if the disk has other bytes by then.
        """
        for file in files:
            self._original.setdefault(file.path, file.data)
            if self.contents.setdefault(file.path, file.data) != file.data:
                raise CommentreeError(f"{file.path} changed during the run", "Run it again.")
            self._parsed[file.path] = file

    def restore(self, files: Iterable[File]) -> None:
        """Take back the removal that began with each of these files."""
        for file in files:
            self.contents[file.path], self._parsed[file.path] = file.data, file
            self.steps = [step for step in self.steps if step.file is not file]

    def load(self, contents: Mapping[str, bytes]) -> None:
        """Take these contents in place of the files on disk."""
        self._original |= contents
        self.contents |= contents

    def files(self, paths: Iterable[str]) -> dict[str, File]:
        """The files as the edits so far leave them. A unit to edit must be one of theirs."""
        paths = list(dict.fromkeys(paths))
        unparsed = [path for path in paths if path not in self._parsed]
        held = {path: self.contents[path] for path in unparsed if path in self.contents}
        read = self.workspace.reader.whole(self.revision.with_buffers(held), unparsed, self.rule)
        self.load({p: file.data for p, file in read.items() if not (file.unread or p in held)})
        self._parsed |= read
        return {path: self._parsed[path] for path in paths}

    def refusals(
        self, units: Sequence[Unit], unguarded: bool = False, to_reword: bool = False
    ) -> dict[str, Refusal]:
        """The units that are protected or guarded, by id. An unknown config key is an error.

        Whether the prose in a protected unit may be reworded is left to the proof.
        """
        on_disk = self.workspace.at(None).config
        for path in {unit.path for unit in units}:
            on_disk.of(path).refuse_warnings()
        found = {
            unit.id: Refusal("protected", f"it is protected ({unit.protected})")
            for unit in units
            if unit.protected and not (to_reword and unit.protected in _MAY_HOLD_PROSE)
        }
        if not unguarded:
            files = self.files(unit.path for unit in units).values()
            reader, ids = self.workspace.reader, {unit.id for unit in units}
            guarded = guards(reader, files, self.revision, ids, examples_too=to_reword)
            for id_, guard in guarded.items():
                found[id_] = Refusal("guarded", f"a program may read it: {guard.reason}")
        return found

    def remove(self, removals: Sequence[Removal], unguarded: bool = False) -> dict[str, Refusal]:
        """Remove what can go. Returns, by id, why each of the other units stays.

        With `unguarded` the guard is not asked, as when the caller has asked it already.
        """
        stay = self.refusals([removal.unit for removal in removals], unguarded)
        going: dict[str, list[Removal]] = {}
        for removal in removals:
            if removal.unit.id not in stay:
                going.setdefault(removal.unit.path, []).append(removal)
        files = self.files(going)
        tasks = {path: self._removing(files[path], going[path]) for path in going}
        for path, result in self.workspace.reader.run(tasks).items():
            if isinstance(result, Lost):
                data = files[path].data
                reasons = {r.unit.id: f"there is no proof: {result.reason}" for r in going[path]}
            else:
                data, reasons = result
            stay |= {id_: Refusal("unproven", reason) for id_, reason in reasons.items()}
            self._keep({path: data})
            if done := [removal for removal in going[path] if removal.unit.id not in reasons]:
                self.steps.append(Step(files[path], removed=done))
        return stay

    def _removing(self, file: File, removals: Sequence[Removal]) -> Task:
        from commentree.proof.rewrite.removal import remove

        spans = {r.unit.id: r.spans or [(r.unit.start_byte, r.unit.end_byte)] for r in removals}
        lines = {r.unit.id: set(r.lines) for r in removals if r.is_partial}
        protect = self.revision.config.protecting(file.path)
        # Finding the unsafe units among many takes many parses.
        return Task.on_file(remove, file.data, file.language, spans, lines, protect, parses=10)

    def reword(
        self, texts: Mapping[Unit, str], unguarded: bool = False, width: int | None = None
    ) -> dict[str, Refusal]:
        """Give all the units other words, or none. Returns, by id, why some cannot have them."""
        from commentree.proof.rewrite.rewording import Reworded, reword

        if stay := self.refusals(list(texts), unguarded, to_reword=True):
            return stay
        units: dict[str, dict[tuple[int, int], Unit]] = {}
        for unit in texts:
            units.setdefault(unit.path, {})[unit.start_byte, unit.end_byte] = unit
        files, tasks = self.files(units), {}
        for path, file in files.items():
            by_span = {span: texts[unit] for span, unit in units[path].items()}
            arguments = (file.language, by_span, self.revision.config.protecting(path), width)
            tasks[path] = Task.on_file(reword, file.data, *arguments, parses=10)
        results = self.workspace.reader.run(tasks)
        for path, result in results.items():
            if isinstance(result, Lost):
                result = dict.fromkeys(units[path], f"there is no proof: {result.reason}")
            if not isinstance(result, Reworded):
                for span, why in result.items():
                    unit = units[path][span]
                    stay[unit.id] = Refusal("protected" if unit.protected else "unproven", why)
        if stay:
            return stay
        self._keep({path: result.data for path, result in results.items()})
        origins = {
            new: units[path][span]
            for path, file in self.files(files).items()
            for span, place in results[path].places.items()
            for new in file.units_in(*place)
        }
        if refused := self.refusals(list(origins), unguarded, to_reword=True):
            self._keep({path: file.data for path, file in files.items()})
            return {
                old.id: Refusal(why.kind, f"with that text, {why.reason}")
                for new, old in origins.items()
                if (why := refused.get(new.id))
            }
        self.steps += [Step(files[path], reworded=list(units[path].values())) for path in files]
        return {}

    def _keep(self, contents: Mapping[str, bytes]) -> None:
        for path, data in contents.items():
            if data != self.contents[path]:
                self.contents[path] = data
                del self._parsed[path]

    def writes(self) -> list[Write]:
        changed = (p for p in sorted(self.contents) if self.contents[p] != self._original[p])
        return [Write(path, self._original[path], self.contents[path]) for path in changed]
