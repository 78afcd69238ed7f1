"""Looks up and stores each file's answer to one `Question` in the cache."""

from msgspec import msgpack, structs
from xxhash import xxh3_128_digest, xxh3_128_hexdigest

from commentree.corpus.cache.store import Cache
from commentree.corpus.discovery import exclusions
from commentree.corpus.files import File
from commentree.corpus.summary import Packed, Question, Summary
from commentree.workers.digests import engine_digest

_KEY = 16
_SUMMARY, _RESULT = msgpack.Decoder(Summary), msgpack.Decoder(Packed)
_SUMMARIES = msgpack.Decoder(list[Summary])
_FEWEST_IN_GROUP = 16


def _blob_id(data: bytes) -> str:
    """Git's name for the content, so that a commit and a working tree share their results."""
    from hashlib import sha1  # It loads OpenSSL, which a run with no cache can do without.

    digest = sha1(b"blob %d\0" % len(data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest()


def _usable(summary: Summary, file: File) -> bool:
    """Whether a cached summary serves. One of a generated file that was left out has no units."""
    machine_made = summary.left_out in (exclusions.GENERATED, exclusions.MINIFIED)
    return not (file.keep and machine_made and summary.language is None)


class Memo:
    """The cache has three kinds of entry: content to a result, a file's stamp to a summary, and
    the stamps of a group of files to all their summaries, which spares a count most lookups.

    A stamp is made of a file's path, size, times and inode. It spares opening the file, and unlike
    git's index it holds whatever filters or line-ending conversions stand between disk and blob.
    """

    def __init__(self, cache: Cache, question: Question) -> None:
        self._cache, self.question, self._with_units = cache, question, question.depth != "counts"
        # The rule and the probe enter by their digests, and every other field as it is.
        probe = question.probe and question.probe.digest
        hashable = structs.replace(question, rule=question.rule.digest, probe=probe)
        asked = (engine_digest() if cache.enabled else b"", hashable)
        self._salt = xxh3_128_hexdigest(msgpack.encode(asked))

    def _key(self, file: File, name: str) -> bytes:
        text = f"{self._salt}\0{file.implied}\0{file.extension}\0{name}"
        return xxh3_128_digest(text.encode(errors="surrogatepass"))

    def stamp_key(self, file: File, stamp: str | None) -> bytes:
        """The cache key for a file's stamp, or empty where there is nothing to look up."""
        return self._key(file, f"stamp {stamp}") if stamp and self._cache.enabled else b""

    def content_key(self, file: File, data: bytes) -> bytes:
        return self._key(file, _blob_id(data) if self._cache.enabled else xxh3_128_hexdigest(data))

    def _group_key(self, files: list[File], stamps: list[str | None]) -> bytes:
        if self._with_units or not self._cache.enabled or len(files) < _FEWEST_IN_GROUP:
            return b""
        facts = (
            f"{file.implied}\0{file.extension}\0{'kept' if file.keep else ''}\0{stamp}\0"
            for file, stamp in zip(files, stamps, strict=True)
        )
        return xxh3_128_digest("".join([self._salt, *facts]).encode(errors="surrogatepass"))

    def recall(self, files: list[File], stamps: list[str | None]) -> list[bool]:
        """Fill in each file whose stamp tells its result, and say which need nothing more."""
        group_key = self._group_key(files, stamps)
        if value := group_key and self._cache.get([group_key]).get(group_key):
            for file, summary in zip(files, _SUMMARIES.decode(value), strict=True):
                file.summary = summary
            return [True] * len(files)
        keys = list(map(self.stamp_key, files, stamps))
        values = self._cache.get([key for key in keys if key])
        known = [
            stamp is None or self._by_stamp(file, values.get(key))
            for file, stamp, key in zip(files, stamps, keys, strict=True)
        ]
        if group_key and all(known):
            self._cache.put(group_key, msgpack.encode([file.summary for file in files]))
        return known

    def _by_stamp(self, file: File, value: bytes | None) -> bool:
        """Fill in the file from the value that the cache holds at its `stamp_key`, if it serves."""
        if value is None or not _usable(summary := _SUMMARY.decode(value[_KEY:]), file):
            return False
        if self._with_units and summary.cells:
            if not (result := self.by_content(file, value[:_KEY])):
                return False
            file.drafts = result[1]
        file.summary = summary
        return True

    def by_content(self, file: File, key: bytes) -> Packed | None:
        value = self._cache.enabled and self._cache.get([key]).get(key)
        result = _RESULT.decode(value) if value else None
        return result if result and _usable(_SUMMARY.decode(result[0]), file) else None

    def store(self, key: bytes, result: Packed) -> None:
        if self._cache.enabled:
            self._cache.put(key, msgpack.encode(result))

    def remember(self, file: File, key: bytes, result: Packed) -> None:
        """Fill in the file with an answer, and record that under its stamp, if it has one."""
        summary, drafts = result
        if key and (stamp_key := self.stamp_key(file, file.stamp)):
            self._cache.put(stamp_key, key + summary)
        file.summary, file.drafts = _SUMMARY.decode(summary), drafts if self._with_units else b""
