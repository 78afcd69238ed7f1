"""What an edit returns, and the last step that makes it."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from commentree.proof.editing.editor import Editor, Refusal, Removal
from commentree.proof.editing.patches import patch
from commentree.proof.editing.writing import Writer
from commentree.service.editing.stale import Session, UsedIds
from commentree.unit.model import Unit


class EditedComment(Struct, frozen=True):
    """A comment as it was before the edit. Of a unit that goes in part, only those lines."""

    path: str
    start_line: int
    end_line: int
    unit: str
    text: str

    @classmethod
    def of(cls, removal: Removal) -> "EditedComment":
        unit = removal.unit
        if not removal.is_partial:
            return cls(unit.path, unit.start_line, unit.end_line, unit.id, unit.text)
        lines = enumerate(unit.text.split("\n"), unit.start_line)
        text = "\n".join(line.strip() for number, line in lines if number in removal.lines)
        return cls(unit.path, min(removal.lines), max(removal.lines), unit.id, text)


class SparedComment(Struct, frozen=True):
    """A comment that had to stay."""

    path: str
    line: int
    unit: str
    kind: str
    """`protected`, `guarded` or `unproven`."""
    reason: str

    @classmethod
    def of(cls, unit: Unit, refusal: Refusal) -> "SparedComment":
        return cls(unit.path, unit.start_line, unit.id, *refusal)


class EditResult(Struct, kw_only=True):
    root: str
    """The folder that the paths count from."""
    written: bool = False
    """False for a dry run."""
    files: list[str] = []
    removed: list[EditedComment] = []
    reworded: list[EditedComment] = []
    spared: list[SparedComment] = []
    diff: str | None = None
    """A dry run's patch."""
    warnings: tuple[str, ...] = ()

    def note(self, removals: Iterable[Removal], stay: dict[str, Refusal]) -> None:
        """Add the outcome of `Editor.remove`."""
        for removal in removals:
            if refusal := stay.get(removal.unit.id):
                self.spared.append(SparedComment.of(removal.unit, refusal))
            else:
                self.removed.append(EditedComment.of(removal))


def conclude(
    editor: Editor,
    result: EditResult,
    dry_run: bool,
    exact_diff: bool,
    then: Callable[[], None] = lambda: None,
    session: Session | None = None,
) -> None:
    """Write the editor's files and call `then`, all or nothing. A dry run makes the `patch`."""
    writes = editor.writes()
    result.files, result.written = [write.path for write in writes], not dry_run
    if dry_run:
        result.diff = patch(writes, exact_diff)
    elif writes or result.removed:
        UsedIds(editor).note()
        with Writer(editor.workspace).writing(writes):
            then()
        if session:
            session.note(editor)
