"""From entries to outcomes, in order: from the cache where possible, else from the workers."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from msgspec import Struct, msgpack
from xxhash import xxh3_128_digest, xxh3_128_hexdigest

from commentree.corpus import exclusions, reading
from commentree.corpus.cache import Cache, engine_digest
from commentree.corpus.limits import MIB
from commentree.corpus.options import Options
from commentree.corpus.outcomes import Entry, Outcome
from commentree.corpus.summary import Question, Summary
from commentree.errors import CommentreeError

if TYPE_CHECKING:
    from concurrent.futures import Future

    from commentree.corpus.pool import Pool

_LOOKUP_FILES = 256
_BATCH_FILES, _BATCH_BYTES = 64, 192 * 1024
_WINDOW_FILES, _WINDOW_BYTES = 4096, 32 * MIB
_KEY = 16

_SUMMARY = msgpack.Decoder(Summary)
_RESULT = msgpack.Decoder(tuple[bytes, bytes])


class _Batch(Struct):
    arguments: list[tuple[Any, ...]] = []
    size: int = 0
    future: "Future[list[Any]] | None" = None


class _Pending(Struct):
    """An entry whose content a worker has, or soon will."""

    entry: Entry
    key: bytes
    stamp_key: bytes | None
    batch: _Batch
    index: int
    size: int


def _blob_id(data: bytes) -> str:
    """Git's name for the content, so that a commit and a working tree share their results."""
    from hashlib import sha1  # It loads OpenSSL, which a run with no cache can do without.

    digest = sha1(b"blob %d\0" % len(data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest()


def _usable(summary: Summary, entry: Entry) -> bool:
    """A file once left out as generated or minified was not analysed."""
    machine_made = summary.left_out in (exclusions.GENERATED, exclusions.MINIFIED)
    return not (entry.keep and machine_made and summary.language is None)


class Pipeline:
    """The cache has two kinds of entry: content to a result, and a file's stamp to a summary.

    A stamp is made of a file's path, size, times and inode. It spares opening the file, and unlike
    git's index it holds whatever filters or line-ending conversions stand between disk and blob.
    """

    def __init__(
        self, options: Options, with_units: bool, pool: "Pool | None" = None, batch: bool = False
    ) -> None:
        """A pool that is given stays open, and its workers keep their grammars loaded."""
        self._options, self._with_units = options, with_units
        self.cache = Cache(options.cache or batch, private=not options.cache)
        self.parsed = 0
        self._pool, self._owns_pool = pool, pool is None
        self._queue: deque[Outcome | _Pending] = deque()
        self._batch = _Batch()
        self._in_flight: dict[tuple[bytes, bool], tuple[_Batch, int]] = {}
        self._bytes_held = 0

    def run(
        self, trees: Iterable[tuple[Iterable[Entry], Question]]
    ) -> Generator[Outcome, None, None]:
        try:
            for entries, question in trees:
                self._question = question
                self._salt = self._salt_of(question)
                remaining = iter(entries)
                while chunk := list(islice(remaining, _LOOKUP_FILES)):
                    yield from self._admit(chunk)
            self._submit(more_to_come=False)
            while self._queue:
                yield self._next()
        finally:
            if self._pool and self._owns_pool:
                self._pool.close()
            self.cache.close()

    def _salt_of(self, question: Question) -> str:
        engine = engine_digest() if self.cache.enabled else b""
        asked = (
            engine,
            question.rule.digest,
            question.protect,
            question.documented,
            question.lines,
            question.probe and question.probe.digest,
        )
        return xxh3_128_hexdigest(msgpack.encode(asked))

    def _key(self, entry: Entry, stamp: str) -> bytes:
        text = f"{self._salt}\0{entry.language}\0{entry.extension}\0{stamp}"
        return xxh3_128_digest(text.encode(errors="surrogatepass"))

    def _admit(self, entries: list[Entry]) -> Iterator[Outcome]:
        limits = self._options.limits
        stamps = [None if e.left_out or e.skipped else reading.inspect(e, limits) for e in entries]
        keys = [
            self._key(e, f"stamp {stamp}") if stamp and self.cache.enabled else b""
            for e, stamp in zip(entries, stamps, strict=True)
        ]
        stamped = self.cache.get([key for key in keys if key])
        for entry, stamp, key in zip(entries, stamps, keys, strict=True):
            if stamp is None:
                item: Outcome | _Pending = Outcome(
                    entry, left_out=entry.left_out, skipped=entry.skipped
                )
            else:
                item = self._by_stamp(entry, stamped.get(key)) or self._by_content(
                    entry, stamp, key
                )
            if not self._queue and isinstance(item, Outcome):
                yield item
                continue
            self._queue.append(item)
            self._bytes_held += item.size if isinstance(item, _Pending) else len(item.drafts)
            while self._queue and (self._is_full() or self._head_is_ready()):
                yield self._next()

    def _by_stamp(self, entry: Entry, value: bytes | None) -> Outcome | None:
        if value is None:
            return None
        summary = _SUMMARY.decode(value[_KEY:])
        if not _usable(summary, entry):
            return None
        if not (self._with_units and summary.cells):
            return Outcome(entry, summary)
        result = self._result(value[:_KEY], entry)
        return Outcome(entry, summary, result[1]) if result else None

    def _result(self, key: bytes, entry: Entry) -> tuple[bytes, bytes] | None:
        value = self.cache.get([key]).get(key)
        result = _RESULT.decode(value) if value else None
        return result if result and _usable(_SUMMARY.decode(result[0]), entry) else None

    def _by_content(self, entry: Entry, stamp: str, stamp_key: bytes) -> Outcome | _Pending:
        try:
            data, stamp_holds = reading.read(entry, stamp)
        except OSError as error:
            return Outcome(entry, skipped=f"cannot read it: {error.strerror}")
        except CommentreeError as error:
            return Outcome(entry, skipped=error.cause)
        cached = self.cache.enabled
        key = self._key(entry, _blob_id(data) if cached else xxh3_128_hexdigest(data))
        if cached and (result := self._result(key, entry)):
            return self._outcome(entry, key, stamp_key if stamp_holds else None, result)
        size = 0
        if (key, entry.keep) not in self._in_flight:
            size = len(data)
            self._in_flight[key, entry.keep] = self._batch, len(self._batch.arguments)
            self._batch.arguments.append(
                (data, entry.language, entry.extension, entry.keep, self._question)
            )
            self._batch.size += size
            self.parsed += 1
            if self._batch.size >= _BATCH_BYTES or len(self._batch.arguments) >= _BATCH_FILES:
                self._submit()
        return _Pending(
            entry, key, stamp_key if stamp_holds else None, *self._in_flight[key, entry.keep], size
        )

    def _outcome(
        self, entry: Entry, key: bytes, stamp_key: bytes | None, result: tuple[bytes, bytes]
    ) -> Outcome:
        summary, drafts = result
        if stamp_key:
            self.cache.put(stamp_key, key + summary)
        return Outcome(entry, _SUMMARY.decode(summary), drafts if self._with_units else b"")

    def _submit(self, more_to_come: bool = True) -> None:
        if not self._batch.arguments:
            return
        # A run that finds everything in the cache never pays for these imports.
        from commentree.corpus.examine import examine
        from commentree.corpus.pool import Pool
        from commentree.corpus.worker import Task

        batch, self._batch, limits = self._batch, _Batch(), self._options.limits
        self._pool = self._pool or Pool(self._options.jobs, limits)
        tasks = [Task(examine, each, limits.seconds_for(len(each[0]))) for each in batch.arguments]
        batch.future, batch.arguments = self._pool.submit(tasks, more_to_come), []

    def _is_full(self) -> bool:
        return len(self._queue) > _WINDOW_FILES or self._bytes_held > _WINDOW_BYTES

    def _head_is_ready(self) -> bool:
        head = self._queue[0]
        return isinstance(head, Outcome) or bool(head.batch.future and head.batch.future.done())

    def _next(self) -> Outcome:
        item = self._queue.popleft()
        if isinstance(item, Outcome):
            self._bytes_held -= len(item.drafts)
            return item
        self._bytes_held -= item.size
        if item.batch.future is None:
            self._submit()
        result = item.batch.future.result()[item.index]  # type: ignore[union-attr]
        is_first = self._in_flight.pop((item.key, item.entry.keep), None)
        if reason := getattr(result, "reason", None):
            return Outcome(item.entry, skipped=reason)
        if is_first and self.cache.enabled:
            self.cache.put(item.key, msgpack.encode(result))
        return self._outcome(item.entry, item.key, item.stamp_key, result)
