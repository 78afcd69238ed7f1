"""Runs a declared lane on its own examples, in workers."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from commentree.checking.declared.notes import Wanted
from commentree.checking.detector import Mark
from commentree.checking.lane import Example, Lane
from commentree.config.governing import Config
from commentree.corpus.reader import Reader
from commentree.syntax.languages import catalog
from commentree.unit.rules import Rule
from commentree.workers.worker import Lost, Task

if TYPE_CHECKING:
    from commentree.syntax.analysis import Analysis

_ONE_FOR_EACH_MARKER = ("python", "typescript", "rust", "lua", "html", "commonlisp", "erlang")
"""An example that names no language is read in the one of these that fits it best."""


Case = tuple[Example, bool]
"""An example, and whether the lane must report it."""


def problems(
    reader: Reader, config: Config, lane: Lane, cases: Sequence[Case]
) -> Iterator[tuple[Case, str]]:
    """Each case on which the lane is wrong, and how."""
    seconds = reader.options.limits.seconds
    tasks = {case: Task(_problem, (lane, config.rule(), *case), seconds) for case in cases}
    for case, result in reader.run(tasks).items():
        if problem := result.reason if isinstance(result, Lost) else result:
            yield case, problem


def _fit(reading: "Analysis") -> tuple[int, ...]:
    """Greater for a reading that sees a comment earlier, and then for a longer marker, as `///`."""
    first = next(iter(reading.comments), None)
    return (-first.start, len(first.marker.opener)) if first else ()


def _problem(lane: Lane, rule: Rule, example: Example, is_invalid: bool) -> str | None:
    from commentree.checking.parsed import ParsedFile
    from commentree.syntax.analysis import analyse
    from commentree.unit.grouping import group

    own, data = lane.declaration, f"{example.text}\n".encode()
    assert own
    names = own.needs_comment or own.languages or own.queries or _ONE_FOR_EACH_MARKER
    readings = [
        analyse(data, catalog.load(name), detail="everything", decoded=True)
        for name in ([example.language] if example.language else names)
    ]
    if not own.needs_comment:
        readings = [max(readings, key=_fit)]
    files = [ParsedFile(analysis, group(analysis, rule)) for analysis in readings]
    notes = [note for file in files for note in lane.load().examine(file, file.all_units)]
    if any(isinstance(n, Mark) or (isinstance(n, Wanted) and n.message) for n in notes):
        return None if is_invalid else "the lane reports it"
    if not is_invalid:
        return None
    has_something_to_read = own.needs_comment or readings[0].comments
    return "the lane does not report it" if has_something_to_read else "it has no comment"
