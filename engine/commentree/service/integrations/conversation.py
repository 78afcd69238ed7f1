"""What the hooks remember of one conversation with a coding agent. It is kept in the cache."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from msgspec import msgpack
from xxhash import xxh3_128_digest

from commentree.corpus.cache.store import Cache
from commentree.service.check import Finding

T = TypeVar("T")

_MOST_TO_READ = 5


class RootedFinding(NamedTuple):
    root: str
    """The top of the working tree that the finding's paths count from."""
    finding: Finding


class Conversation(NamedTuple):
    session: str | None = None
    """Without one, nothing is remembered."""
    subagent: str | None = None
    """A subagent shares its parent's session, but has not heard what the parent was told."""

    def _key(self, *what: str | None) -> bytes:
        return xxh3_128_digest(ascii(("conversation", self.session, *what)).encode())

    def recall(self, name: str, kind: type[T]) -> T | None:
        """What was noted under a name, for the whole session."""
        with Cache(self.session is not None) as cache:
            stored = cache.get([key := self._key("note", name)]).get(key)
        return None if stored is None else msgpack.decode(stored, type=kind)

    def note(self, name: str, value: object) -> None:
        with Cache(self.session is not None) as cache:
            cache.put(self._key("note", name), msgpack.encode(value))

    def tell(self, found: Iterable[RootedFinding], most: int | None = None) -> list[RootedFinding]:
        """The findings that are news, errors first. The first `most` count as told from now on.

        Once a comment was reported, neither a doubt about it nor its loss is news. Else an agent
        that deletes it as advised would be told to put it back.
        """
        news, listed = list[RootedFinding](), 0
        with Cache(self.session is not None) as cache:
            for root, finding in sorted(found, key=lambda each: _order(each.finding)):
                site, is_doubt = finding.sites[0], finding.rank is not None
                own = self._key(self.subagent, root, finding.id)
                comment = self._key(self.subagent, root, site.path, site.fingerprint or site.unit)
                is_loss = finding.quote and finding.quote.dropped and finding.tier != "derived"
                if cache.get([own, comment] if is_loss or is_doubt else [own]):
                    continue
                listed += is_doubt
                if is_doubt and listed > _MOST_TO_READ:
                    # A doubt that misses the list is no news later, until its code changes again.
                    cache.put(own, b"")
                    continue
                news.append(RootedFinding(root, finding))
                if most is None or len(news) <= most:
                    cache.put(own, b"")
                    if not is_loss:
                        cache.put(comment, b"")
        return news


def _order(finding: Finding) -> tuple[bool, int, bool]:
    """Errors, warnings, and then the comments to read again, the likeliest first."""
    return finding.rank is not None, finding.rank or 0, finding.level != "error"
