"""Writes removals that were planned on the index, to the index and to the working tree."""

from collections.abc import Iterator

from commentree.corpus.files import File
from commentree.errors import CommentreeError
from commentree.git import staging
from commentree.proof.editing.editor import Editor, Removal, Step
from commentree.service.editing.results import EditResult, SparedComment, conclude
from commentree.syntax.sources import source_of
from commentree.unit.matching import Matcher, Placed

_LINES_TO_CODE = 10


def conclude_staged(
    staged: Editor, result: EditResult, restages: bool, dry_run: bool, exact_diff: bool
) -> None:
    """As `conclude`, for an editor of what git holds. The same comments go from the disk.

    With `restages` the index is written too. It comes second, so that after a kill it still leads
    to what is left.
    """
    repository, index = staged.workspace.repository, staged.revision.index
    writes = staged.writes() if restages else []
    blobs = staging.blobs(repository, [write.path for write in writes], index)
    filtered = staged.revision.filtered(list(blobs))
    for path, before, _ in writes:
        blob = blobs.get(path)
        if not blob or staged.revision.read_blob(path, blob, path in filtered) != before:
            raise CommentreeError(f"{path} was staged anew during the run", "Run it again.")
    disk, waiting = Editor(staged.workspace, staged.workspace.at(None), staged.rule), staged.steps
    while waiting:
        first = {step.file.path: step for step in reversed(waiting)}
        waiting = [step for step in waiting if step is not first[step.file.path]]
        files = disk.files(first)
        removals = [r for path, step in first.items() for r in _on_disk(step, files[path])]
        stay = disk.remove(removals)
        result.spared += [
            SparedComment.of(r.unit, stay[r.unit.id]) for r in removals if r.unit.id in stay
        ]
    new = {write.path: staged.contents[write.path] for write in writes}
    conclude(
        disk,
        result,
        dry_run,
        exact_diff,
        lambda: staging.replace(repository, blobs, new, index, filtered),
    )
    result.files = sorted({*result.files, *new})


def _on_disk(step: Step, file: File) -> Iterator[Removal]:
    """The step's removals in the file on disk, where a comment has the same words and code."""
    matcher = Matcher(_with_code(step.file), _with_code(file))
    pairs = matcher.by(lambda placed: (placed.unit.text, placed.code, placed.unit.symbol))
    pairs += matcher.by(lambda placed: (placed.unit.text, placed.code))
    same = {old.unit.id: new.unit for old, new in pairs}
    for removal in step.removed:
        if unit := same.get(removal.unit.id):
            shift = unit.start_line - removal.unit.start_line
            yield Removal(unit, [line + shift for line in removal.lines])


def _with_code(file: File) -> list[Placed]:
    """Each unit with the line of code that it stands beside, or else above.

    That is text, since git may hold the file in another encoding than the disk does.
    """
    lines, placed = source_of(file.data, file.language).lines(), []
    for unit in file.units:
        own = unit.text.splitlines()
        before = lines[unit.start_line - 1].partition(own[0])[0]
        after = lines[unit.end_line - 1].rpartition(own[-1])[2]
        near = (before, after, *lines[unit.end_line : unit.end_line + _LINES_TO_CODE])
        placed.append(Placed(unit, file.path, next(filter(None, map(str.strip, near)), "")))
    return placed
