"""A public function, type or value that has no documentation.

These are the definitions that `count --documented` counts as lacking it. In `check` the lane is a
ratchet: it reports only what the change added, or took the documentation from.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import msgpack
from xxhash import xxh3_64_hexdigest

from commentree.checking import examining
from commentree.checking.detector import Lane, Survey
from commentree.checking.findings import Finding, Site, finding_id

if TYPE_CHECKING:
    from commentree.checking.parsed import ParsedFile
    from commentree.syntax.analysis import Analysis


def _undocumented(analysis: "Analysis", _: object) -> bytes:
    """A probe: the name, role and line of each such definition. Overloads are listed once."""
    lacking = [
        d for d in analysis.definitions if d.public and d.role != "scope" and not d.documented
    ]
    lines = {d.name: (d.role, analysis.source.line_at(d.name_start)) for d in reversed(lacking)}
    return msgpack.encode(lines)


def _index(subject: "ParsedFile") -> bytes:
    """An audit finds definitions only near comments, so `_conclude` reads each file again."""
    return b"unread"


def _conclude(survey: Survey) -> Iterator[Finding]:
    """A site is the definition's line. Its `unit` is an id made of the path and the name."""
    inspector, lane = survey.inspector, survey.lane
    entries = inspector.entries(survey.indexes, every_kind=True)
    for outcome in inspector.look(entries, examining.probe(_undocumented), definitions=True):
        path, probed = outcome.path, outcome.summary.probed
        for name, (role, line) in msgpack.decode(probed).items() if probed else ():
            key = xxh3_64_hexdigest(f"{path}\0\0{name}".encode(errors="surrogateescape"))
            claim = f"`{name}` has no documentation"
            site = Site(
                path, line, line, key, xxh3_64_hexdigest(name.encode()), name, inspector.root
            )
            message = f"The public {role} {claim}."
            yield Finding(
                finding_id(lane.name, claim, [key]), lane.name, lane.tier, claim, message, (site,)
            )


LANE = Lane(
    name="undocumented", tier="derived", examine=lambda *_: (), index=_index, conclude=_conclude
)
