"""The findings of the latest runs, kept in the cache so that an id alone can name one."""

import json
from collections.abc import Iterable
from typing import Literal, get_args

import msgspec
from xxhash import xxh3_128_digest

from commentree.checking.examining import checking_digest
from commentree.checking.findings import Finding, Quote
from commentree.corpus.cache.store import Cache

Command = Literal["audit", "audit of a change", "check"]


def _key(home: str, command: Command) -> bytes:
    return xxh3_128_digest(checking_digest() + ascii(("last findings", home, command)).encode())


def _bare(finding: Finding) -> Quote | None:
    """Of a quote, only that the comment was dropped is kept."""
    return Quote("", dropped=True) if finding.quote and finding.quote.dropped else None


def remember(home: str, command: Command, found: Iterable[Finding], use_cache: bool) -> None:
    bare = [msgspec.structs.replace(f, level=None, fixable=None, quote=_bare(f)) for f in found]
    with Cache(use_cache) as cache:
        cache.put(_key(home, command), json.dumps(msgspec.to_builtins(bare)).encode())


def findings(home: str, use_cache: bool) -> list[Finding]:
    with Cache(use_cache) as cache:
        stored = cache.get([_key(home, command) for command in get_args(Command)]).values()
    return [f for data in stored for f in msgspec.convert(json.loads(data), list[Finding])]
