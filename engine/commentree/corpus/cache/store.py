"""A key-value store in SQLite. Whatever is wrong with it, it costs only time."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from typing import Self

from xxhash import xxh3_64_digest

from commentree.errors import CommentreeError
from commentree.workers.limits import MIB

_FILENAME = "cache.sqlite3"
_DEFAULT_CAP_MIB = 1024
_LOCK_SECONDS = 2
_FLUSH_SECONDS, _FLUSH_BYTES = 2, 2 * MIB
_CHECKSUM, _SMALL = 8, 400
_MOST_KEYS = 999
"""An older SQLite takes no more in one statement."""


def location() -> str:
    if folder := os.environ.get("COMMENTREE_CACHE_DIR"):
        return os.path.join(os.path.expanduser(folder), _FILENAME)
    import platformdirs

    return os.path.join(platformdirs.user_cache_dir("commentree"), _FILENAME)


def clear() -> int:
    """Delete the cache, and nothing else in its folder. Returns the bytes freed."""
    freed = 0
    for path in (location(), f"{location()}-journal"):
        try:
            size = os.path.getsize(path)
            os.remove(path)
            freed += size
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            raise CommentreeError(
                f"cannot delete {path}: {error.strerror}", "Check its permissions."
            ) from error
    return freed


def _cap() -> int:
    try:
        return int(float(os.environ.get("COMMENTREE_CACHE_MIB") or _DEFAULT_CAP_MIB) * MIB)
    except (ValueError, OverflowError) as error:
        raise CommentreeError(
            "COMMENTREE_CACHE_MIB is no number", "Set it to a size in MiB."
        ) from error


class Cache:
    """Bytes by key. Each value carries a checksum, as SQLite does not notice a changed byte."""

    def __init__(self, enabled: bool = True, private: bool = False) -> None:
        """A `private` cache starts empty, and lasts for one run."""
        self._private = private
        self._db: sqlite3.Connection | None = None
        self._unwritten: dict[bytes, bytes] = {}
        self._unwritten_bytes, self._written_at = 0, time.monotonic()
        self._writable = enabled
        self.trouble: str | None = None
        if enabled:
            self._cap = _cap()
            self._open()

    @property
    def enabled(self) -> bool:
        return self._db is not None

    def _open(self) -> None:
        with self._guard():
            # For an empty name, SQLite makes a temporary file when it needs one.
            path = "" if self._private else location()
            if path:
                os.makedirs(os.path.dirname(path) or ".", mode=0o700, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=_LOCK_SECONDS, check_same_thread=False)
            self._db.execute("PRAGMA synchronous = OFF")
            self._db.execute("PRAGMA cache_size = -4096")
            if not self._db.execute("SELECT 1 FROM sqlite_master").fetchall():
                self._db.execute("PRAGMA auto_vacuum = FULL")
                self._db.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, value BLOB)")

    @contextlib.contextmanager
    def _guard(self) -> Iterator[None]:
        """After a failure, go on without writing. Delete a damaged file, for the next run."""
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError, MemoryError) as error:
            self._writable = False
            if self._private:
                self._disconnect()
                return
            self.trouble = f"the cache at {location()} is not fully usable ({error})"
            code = getattr(error, "sqlite_errorname", "")
            if code.startswith("SQLITE_READONLY"):
                return
            self._disconnect()
            if not isinstance(error, OSError) and not code.startswith(
                ("SQLITE_BUSY", "SQLITE_CANTOPEN")
            ):
                with contextlib.suppress(CommentreeError):
                    clear()

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found = (
            {key: self._unwritten[key] for key in keys if key in self._unwritten}
            if self._unwritten
            else {}
        )
        for start in range(0, len(keys), _MOST_KEYS):
            with self._guard():
                some = keys[start : start + _MOST_KEYS]
                query = f"SELECT key, value FROM entries WHERE key IN ({','.join('?' * len(some))})"
                for key, sealed in self._db.execute(query, some).fetchall() if self._db else ():
                    if type(key) is type(sealed) is bytes:
                        value = sealed[_CHECKSUM:]
                        if sealed[:_CHECKSUM] == xxh3_64_digest(key + value):
                            found[key] = value
        return found

    def put(self, key: bytes, value: bytes) -> None:
        if self._writable:
            self._unwritten[key] = value
            self._unwritten_bytes += len(value)
            if (
                self._unwritten_bytes > _FLUSH_BYTES
                or time.monotonic() > self._written_at + _FLUSH_SECONDS
            ):
                self._flush()

    def _flush(self) -> None:
        rows = [
            (key, xxh3_64_digest(key + value) + value) for key, value in self._unwritten.items()
        ]
        # Small values side by side share pages, and a warm count reads only those.
        rows.sort(key=lambda row: len(row[1]) > _SMALL)
        self._unwritten, self._unwritten_bytes = {}, 0
        if (db := self._db) and rows:
            with self._guard(), db:
                db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", rows)
                self._evict(db)
        self._written_at = time.monotonic()

    def _evict(self, db: sqlite3.Connection) -> None:
        """Drop the oldest entries, a quarter at a time, so that reading never has to write."""
        size = (
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        oldest = (
            "SELECT rowid FROM entries ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM entries)"
        )
        while db.execute(size).fetchone()[0] > self._cap:
            if not db.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})").rowcount:
                break

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def close(self) -> None:
        self._flush()
        self._disconnect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
