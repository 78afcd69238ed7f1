"""The guard for some files: each file in a worker, and then the project around it."""

import json
import os
from collections.abc import Container, Iterable

import msgspec
from xxhash import xxh3_128_digest

from commentree.corpus.cache.store import Cache
from commentree.corpus.files import File
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.proof.guard.file import verdicts
from commentree.proof.guard.model import Guard, Verdict
from commentree.proof.guard.other_files import OtherFiles, Search
from commentree.unit.model import Unit
from commentree.workers.digests import digest_of, engine_digest
from commentree.workers.limits import Limits
from commentree.workers.worker import Lost, Task


def guards(
    reader: Reader,
    files: Iterable[File],
    project: Revision,
    only: Container[str] | None = None,
    search: Search | None = None,
    examples_too: bool = False,
) -> dict[str, Guard]:
    """The guarded units of some files, by id. The other files are those of `project`.

    `only` holds the ids to ask about, which saves the work for all others. A caller that can
    search the project faster gives its own `search`. With `examples_too`, a unit that is protected
    for its doctest, or as a whole body, is asked about as well.
    """

    def is_asked(unit: Unit) -> bool:
        is_open = not unit.protected or (examples_too and unit.protected in ("test", "syntax"))
        return is_open and (only is None or unit.id in only)

    asked = [
        (file, indexes)
        for file in files
        if (indexes := [index for index, unit in enumerate(file.units) if is_asked(unit)])
    ]
    results = _verdicts(reader, {file.path: _task(file, indexes) for file, indexes in asked})
    others, found = OtherFiles(project, search or project.search), {}
    for file, indexes in asked:
        units = [file.units[index] for index in indexes]
        if isinstance(result := results[file.path], Lost):
            why = f"the file could not be examined: {result.reason}"
            result = [Verdict(Guard(why, tuple(u.line_range)), False, False) for u in units]
        for unit, verdict in zip(units, result, strict=True):
            if guard := verdict.guard or others.guard(unit, verdict):
                found[unit.id] = guard
    return found


def _verdicts(reader: Reader, tasks: dict[str, Task]) -> dict[str, list[Verdict] | Lost]:
    """What each file itself says of its units, from the cache if the reader uses that."""
    if not (tasks and reader.options.cache):
        return reader.run(tasks)
    code = engine_digest() + digest_of([os.path.dirname(__file__)])
    keys = {p: xxh3_128_digest(code + ascii(task.arguments).encode()) for p, task in tasks.items()}
    with Cache() as cache:
        known = {
            path: msgspec.convert(json.loads(stored), list[Verdict])
            for path, key in keys.items()
            if (stored := cache.get([key]).get(key))
        }
        fresh = reader.run({path: task for path, task in tasks.items() if path not in known})
        for path, result in fresh.items():
            if not isinstance(result, Lost):
                cache.put(keys[path], json.dumps(msgspec.to_builtins(result)).encode())
    return known | fresh


def _task(file: File, asked: list[int]) -> Task:
    arguments = (file.path, file.data, file.language, file.rule, file.config.values.protect, asked)
    return Task(verdicts, arguments, Limits().seconds_for(4 * len(file.data)))
