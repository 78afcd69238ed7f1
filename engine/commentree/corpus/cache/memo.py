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
    A blob's stamp is its id, which leads straight to the entry of its content.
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

    def _stamp_key(self, file: File, stamp: str | None) -> bytes:
        """The cache key for a file's stamp, or empty where there is nothing to look up."""
        if not (stamp and self._cache.enabled):
            return b""
        return self._key(file, stamp if file.blob else f"stamp {stamp}")

    def content_key(self, file: File, data: bytes) -> bytes:
        if file.blob and file.stamp:
            return self._key(file, file.stamp)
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
        keys = list(map(self._stamp_key, files, stamps))
        values = self._cache.get([key for key in keys if key])
        known = [
            stamp is None or self._by_stamp(file, values.get(key))
            for file, stamp, key in zip(files, stamps, keys, strict=True)
        ]
        if group_key and all(known):
            self._cache.put(group_key, msgpack.encode([file.summary for file in files]))
        return known

    def _by_stamp(self, file: File, value: bytes | None) -> bool:
        """Fill in the file from the value that the cache holds for its stamp, if it serves."""
        if value is None:
            return False
        if file.blob:
            return self._fill(file, _RESULT.decode(value))
        key, summary = value[:_KEY], value[_KEY:]
        if not (self._with_units and _SUMMARY.decode(summary).cells):
            return self._fill(file, (summary, b""))
        whole = self._cache.get([key]).get(key)
        return whole is not None and self._fill(file, _RESULT.decode(whole))

    def _fill(self, file: File, result: Packed) -> bool:
        summary, drafts = result
        if is_usable := _usable(decoded := _SUMMARY.decode(summary), file):
            file.summary, file.drafts = decoded, drafts if self._with_units else b""
        return is_usable

    def by_content(self, keys: list[bytes]) -> dict[bytes, Packed]:
        values = self._cache.get(keys) if self._cache.enabled else {}
        return {key: _RESULT.decode(value) for key, value in values.items()}

    def store(self, key: bytes, result: Packed) -> None:
        if self._cache.enabled:
            self._cache.put(key, msgpack.encode(result))

    def remember(self, file: File, key: bytes, result: Packed) -> bool:
        """Fill in the file with an answer, if that serves, and record it under the file's stamp."""
        if not self._fill(file, result):
            return False
        if key and not file.blob and (stamp_key := self._stamp_key(file, file.stamp)):
            summary, _ = result
            self._cache.put(stamp_key, key + summary)
        return True
