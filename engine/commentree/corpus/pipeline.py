"""Gets each file's result, in order: from the cache where possible, else from the workers."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any
from zlib import crc32

from msgspec import Struct, structs

from commentree.config.governing import Config
from commentree.corpus import reading
from commentree.corpus.cache.memo import Memo
from commentree.corpus.cache.store import Cache
from commentree.corpus.files import File
from commentree.corpus.options import Options
from commentree.corpus.summary import OnDisk, Probe, Question
from commentree.git.repository import MOST_READ
from commentree.workers.limits import MIB, default_jobs

if TYPE_CHECKING:
    from concurrent.futures import Future

    from commentree.workers.pool import Pool

Probing = Probe | Callable[[Config], Probe] | None
"""The probe for every file, or a function that gives the one for a file's config."""

_USUAL_GROUP, _LARGEST_GROUP = 128, 512
_FILE_WEIGHT = 3 * 1024
"""A file costs about as much as so many further bytes of its content."""
_FIRST_BATCH, _BATCHES_FOR_EACH_JOB = 192 * 1024, 4
_WINDOW_FILES, _WINDOW_BYTES, _WINDOW_BYTES_FOR_EACH_JOB = 4096, 32 * MIB, 3 * MIB


class _Batch(Struct):
    arguments: list[tuple[bytes | OnDisk, str | None, str, bool, Question]] = []
    weight: int = 0
    future: "Future[list[Any]] | None" = None
    results: list[Any] | None = None


class _Pending(Struct):
    """A file whose content a worker has, or soon will."""

    file: File
    memo: Memo
    key: bytes
    batch: _Batch
    index: int
    size: int


def ends_group(path: str) -> bool:
    """Whether a group of files ends with this one. A new file thus changes only its own group."""
    return not crc32(path.encode("utf-8", "replace")) % _USUAL_GROUP


def _groups(files: Iterable[File]) -> Iterator[list[File]]:
    """Files to look up together."""
    group: list[File] = []
    for file in files:
        if group and (file.config is not group[0].config or file.rule is not group[0].rule):
            yield group
            group = []
        group.append(file)
        if ends_group(file.path) or len(group) == _LARGEST_GROUP:
            yield group
            group = []
    if group:
        yield group


def _chunks(files: list[File]) -> Iterator[list[File]]:
    """Files to read together."""
    start = size = 0
    for end, file in enumerate(files, 1):
        size += file.size
        if size >= _FIRST_BATCH or end - start == MOST_READ or end == len(files):
            yield files[start:end]
            start, size = end, 0


def _settled(file: File) -> File:
    """The file, left out if its content says so."""
    if file.summary.left_out and not (file.keep and file.language):
        file.left_out = file.summary.left_out
    return file


class Pipeline:
    def __init__(
        self,
        options: Options,
        pool: "Callable[[], Pool]",
        question: Question,
        probe: Probing = None,
        batch: bool = False,
    ) -> None:
        """Each file is asked the `question`, with its own rule and `protect`."""
        self._options, self._pool, self._question, self._probe = options, pool, question, probe
        self._jobs = options.jobs or default_jobs() if options.scheduler is None else pool().size
        self.cache = Cache(options.cache or batch, private=not options.cache)
        self.parsed, self._is_batch = 0, batch
        self._memos: dict[tuple[Config, int], Memo] = {}
        self._queue: deque[File | _Pending] = deque()
        self._batch = _Batch()
        self._in_flight: dict[tuple[bytes, bool], tuple[_Batch, int]] = {}
        self._bytes_held = self._weight_sent = 0
        self._window = min(self._jobs * _WINDOW_BYTES_FOR_EACH_JOB, _WINDOW_BYTES)
        # With a cache, this process needs a file's content to look for its answer.
        self._workers_read = not self.cache.enabled and options.scheduler is None

    def run(self, files: Iterable[File]) -> Generator[File, None, None]:
        """The same files, filled in."""
        with self.cache:
            for repository, own in groupby(files, attrgetter("revision.repository")):
                for group in _groups(own):
                    yield from self._admit(group, self._memo(group[0]))
                if repository and self._is_batch:
                    repository.close()
            self._submit(more_to_come=False)
            while self._queue:
                yield self._next()

    def _memo(self, file: File) -> Memo:
        if (key := (file.config, id(file.rule))) not in self._memos:
            probe = self._probe(file.config) if callable(self._probe) else self._probe
            own = {"rule": file.rule, "protect": file.config.values.protect, "probe": probe}
            self._memos[key] = Memo(self.cache, structs.replace(self._question, **own))
        return self._memos[key]

    def _admit(self, files: list[File], memo: Memo) -> Iterator[File]:
        limits = self._options.limits
        stamps = [reading.inspect(file, limits) for file in files]
        known = memo.recall(files, stamps)
        if all(known):
            if not self._queue:
                yield from map(_settled, files)
                return
            if any(stamps):
                # The cache knows most files, so the few that wait would not fill a batch.
                self._submit(more_to_come=False)
        unknown = [file for file, is_known in zip(files, known, strict=True) if not is_known]
        read = (item for chunk in _chunks(unknown) for item in self._read(chunk, memo))
        for file, is_known in zip(files, known, strict=True):
            item = file if is_known else next(read)
            self._queue.append(item)
            self._bytes_held += item.size if isinstance(item, _Pending) else len(item.drafts)
            while self._queue and self._is_full():
                yield self._next()
        while self._queue and self._head_is_ready():
            yield self._next()

    def _read(self, files: list[File], memo: Memo) -> list[File | _Pending]:
        """Each file, if the cache knows its content or it cannot be read, or else its task."""
        on_disk = [reading.on_disk(file) if self._workers_read else None for file in files]
        here = [file for file, place in zip(files, on_disk, strict=True) if not place]
        contents = reading.read_all(here)
        keys = {file: memo.content_key(file, data) for file, data in contents.items()}
        results = memo.by_content(list(keys.values()))

        def admitted(file: File, place: OnDisk | None) -> File | _Pending:
            if place:
                return _Pending(file, memo, b"", *self._enqueue(file, place, memo), file.size)
            key = keys.get(file)
            if key is None or (key in results and memo.remember(file, key, results[key])):
                return file
            if twin := self._in_flight.get((key, file.keep)):
                return _Pending(file, memo, key, *twin, size=0)
            task = self._in_flight[key, file.keep] = self._enqueue(file, contents[file], memo)
            return _Pending(file, memo, key, *task, size=len(contents[file]))

        return list(map(admitted, files, on_disk))

    def _enqueue(self, file: File, data: bytes | OnDisk, memo: Memo) -> tuple[_Batch, int]:
        batch, index = self._batch, len(self._batch.arguments)
        batch.arguments.append((data, file.implied, file.extension, file.keep, memo.question))
        batch.weight += _FILE_WEIGHT + (len(data) if isinstance(data, bytes) else data.size)
        self.parsed += 1
        # Batches grow with the run: few messages for a large one, and no long wait for the last.
        share = min(self._weight_sent // 2, self._window) // (self._jobs * _BATCHES_FOR_EACH_JOB)
        if batch.weight >= max(_FIRST_BATCH, share):
            self._weight_sent += batch.weight
            self._submit()
        return batch, index

    def _submit(self, more_to_come: bool = True) -> None:
        if not self._batch.arguments:
            return
        # A run that finds everything in the cache never pays for this import.
        from commentree.corpus.examine import examining

        batch, self._batch, limits = self._batch, _Batch(), self._options.limits
        tasks = [examining(*each, limits) for each in batch.arguments]
        batch.future, batch.arguments = self._pool().submit(tasks, more_to_come), []

    def _is_full(self) -> bool:
        return len(self._queue) > _WINDOW_FILES or self._bytes_held > self._window

    def _head_is_ready(self) -> bool:
        head = self._queue[0]
        if isinstance(head, File) or head.batch.results:
            return True
        return bool(head.batch.future and head.batch.future.done())

    def _next(self) -> File:
        item = self._queue.popleft()
        if isinstance(item, File):
            self._bytes_held -= len(item.drafts)
            return _settled(item)
        self._bytes_held -= item.size
        if (batch := item.batch).results is None:
            if batch.future is None:
                self._submit()
            batch.results = batch.future.result()  # type: ignore[union-attr]
        result = batch.results[item.index]
        is_first = self._in_flight.pop((item.key, item.file.keep), None)
        if reason := getattr(result, "reason", None):
            item.file.skipped = reason
            return item.file
        if is_first:
            item.memo.store(item.key, result)
        item.memo.remember(item.file, item.key, result)
        return _settled(item.file)
